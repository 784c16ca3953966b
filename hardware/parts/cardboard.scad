// The same table from corrugated cardboard: a cutting plan, and how it goes together.
include <sizes.scad>

part = "cardboard-plan";  // [cardboard-plan, cardboard]

tube = 40;
card = 3;
mast = lens_height + 40;   // the camera hangs under the arm, by its clip
arm = mast_y + tube / 2 + 35;
brace = 120;
holes = [30, 24];   // the threads of the starter's MATCH and NADA; the console button's is NADA's

module label(at, lines) color("black") translate([at.x, at.y, 2])
    for (i = [0 : len(lines) - 1]) translate([0, -22 * i]) linear_extrude(1) words(lines[i], 12);

module sheet() color("burlywood") linear_extrude(1) children();

module fold(from, to) color("firebrick") for (t = [0 : 14 : norm(to - from) - 7]) translate([0, 0, 1])
    linear_extrude(1) hull() for (s = [t, t + 6]) translate(from + (to - from) * s / norm(to - from)) circle(1.2, $fn = 6);

// An open box, laid flat. Its children are cut out.
module net(size) {
    sheet() difference() {
        union() {
            square([size.x + 2 * size.z, size.y], center = true);
            square([size.x, size.y + 2 * size.z], center = true);
        }
        children();
    }
    for (side = [-1, 1]) {
        fold([-size.x, side * size.y] / 2, [size.x, side * size.y] / 2);
        fold([side * size.x, -size.y] / 2, [side * size.x, size.y] / 2);
    }
}

module strip(length) {
    sheet() square([length, 5 * tube], center = true);
    for (i = [-1.5 : 1.5]) fold([-length / 2, i * tube], [length / 2, i * tube]);
}

module triangle() polygon([[0, 0], [brace, 0], [0, brace]]);

module plan() {
    translate([-400, 200]) {
        net([tray.x, tray.y, tray_wall]);
        label([0, 22], ["Tray", str(tray.x, " × ", tray.y), str("walls ", tray_wall)]);
    }
    translate([20, 200]) {
        strip(mast);
        label([0, 0], [str("Mast: ", mast, " × ", 5 * tube)]);
        label([0, -tube], [str("fold every ", tube)]);
    }
    translate([370, 200]) {
        strip(arm);
        label([0, 0], [str("Arm: ", arm, " × ", 5 * tube)]);
    }
    translate([-400, -150]) {
        sheet() square(board, center = true);
        label([0, 22], ["Board: two layers, glued", str(board.x, " × ", board.y)]);
    }
    translate([0, -110]) {
        net(pod) for (n = [0, 1]) translate([match_at, nada_at][n]) circle(d = holes[n]);
        label([0, -pod.y / 2 - pod.z - 25], ["Pod: one a player", str(pod.x, " × ", pod.y, ", sides ", pod.z), str("holes ", holes[0], " and ", holes[1], ", ", nada_at.x - match_at.x, " apart"), str("second top ", pod.x - 10, " × ", pod.y - 10)]);
    }
    translate([285, -110]) {
        net(console) circle(d = holes[1]);
        label([0, -pod.y / 2 - pod.z - 25], ["Console", str(console.x, " × ", console.y, ", sides ", console.z), str("hole ", holes[1])]);
    }
    translate([425, -170]) {
        sheet() triangle();
        label([55, -82], ["6 braces", str(brace, " × ", brace)]);
    }
    label([150, -365], ["Sizes in mm. Score and fold the dashed lines."]);
}

pi_at = [110, 235];

module cap(at, hole, colour) color(colour) translate([at.x, at.y, pod.z]) cylinder(d = hole + 4, h = 7);

module lead(points) color("firebrick") for (n = [1 : len(points) - 1])
    hull() for (end = [n - 1, n]) translate(points[end]) sphere(2, $fn = 6);

module table() {
    color("tan") translate([0, board_y, -2 * card]) block([board.x, board.y, 2 * card]);
    color("burlywood") {
        linear_extrude(tray_wall) difference() {
            square(tray + 2 * [card, card], center = true);
            square(tray, center = true);
        }
        translate([0, mast_y]) block([tube, tube, mast]);
        translate([0, mast_y + tube / 2 - arm / 2, mast]) block([tube, arm, tube]);
    }
    color("peru") for (side = [-1, 1]) {
        translate([side * (tube + card) / 2, mast_y + tube / 2, mast + tube]) rotate([-90, 0, -90])
            linear_extrude(card, center = true) triangle();
        translate([side * (tube + card) / 2, mast_y - tube / 2]) rotate([90, 0, 90])
            linear_extrude(card, center = true) triangle();
        translate([side * tube / 2, mast_y - tube / 2]) rotate([90, 0, 90 - side * 90])
            linear_extrude(card, center = true) triangle();
    }
    color("darkslategray") block([tray.x, tray.y, 1]);
    color("dimgray") translate([0, 0, mast - 43]) block([85, 30, 28]);
    color("gray") translate([0, 20, mast - 15]) block([36, 70, 15]);
    color("black") translate([0, 0, mast - 48]) cylinder(d = 20, h = 6);
    color("white") for (y = [25, 45]) translate([0, y, mast - 17]) block([tube + 9, 5, tube + 19]);
    color("seagreen") translate(pi_at) block([85, 56, 12]);
    for (seat = [[-110, -210, 0], [110, -210, 0], [290, 20, 90], [-290, 20, -90]]) {
        translate([seat.x, seat.y]) rotate(seat.z) {
            color("burlywood") block(pod);
            for (n = [0, 1]) cap([match_at, nada_at][n], holes[n], ["darkorange", "white"][n]);
        }
        lead([[seat.x, seat.y], [sign(seat.x) * 195, max(seat.y, -145)], [sign(seat.x) * 195, 275], pi_at]);
    }
    translate([270, 215]) {
        color("burlywood") block(console);
        cap([0, 0], holes[1], "red");
    }
    lead([[270, 215], pi_at]);
}

if (part == "cardboard-plan") plan();
if (part == "cardboard") table();
