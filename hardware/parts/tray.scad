// The tray's wall, in quarters that fit a small printer. Screwed to the board, it holds the felt down.
// The wall is upright, because dice would lean on a slope.
include <sizes.scad>

part = "tray-left";  // [tray-left, tray-right]

flange = 12;

module quarter() intersection() {
    cube([tray.x, tray.y, tray_wall]);
    difference() {
        union() {
            linear_extrude(tray_wall) offset(wall) rounded(tray, 4);
            linear_extrude(3) offset(wall + flange) rounded(tray, 4);
        }
        linear_extrude(3 * tray_wall, center = true) rounded(tray, 4);
        edge = tray / 2 + [1, 1] * (wall + flange / 2);
        for (at = [[15, edge.y], [tray.x / 2 - 10, edge.y], [edge.x, 15]])
            translate(at) cylinder(d = screw, h = 10, center = true);
    }
}

module tray() for (turn = [0, 180]) rotate(turn) {
    quarter();
    mirror([1, 0]) quarter();
}

if (part == "tray-right") quarter();
if (part == "tray-left") mirror([1, 0]) quarter();
