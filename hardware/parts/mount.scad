// The camera mount: a foot, an elbow and a sliding head join two battens. No part needs supports.
include <sizes.scad>

part = "foot";  // [foot, elbow, head]

bore = batten + play;
sleeve = bore + 2 * wall;
grip = 45;

camera_holes = [21, 12.5];  // the lens is in line with the pair nearer the ribbon
standoff = 5;               // clears the ribbon's socket
lens = 9;                   // from the back of the camera's board to the front of its lens

mast = ceil((lens_height + lens + standoff + wall) / 5) * 5;
arm = ceil((mast_y + sleeve / 2 + 30) / 5) * 5;

module set_screw() rotate([0, 90, 0]) cylinder(d = screw, h = sleeve);

module foot() difference() {
    union() {
        linear_extrude(wall) rounded([90, 2 * (mast_gap - 18)], 6);
        block([sleeve, sleeve, grip + 15]);
        hull() {
            block([84, wall, wall]);
            block([sleeve, wall, grip]);
        }
    }
    translate([0, 0, -1]) block([bore, bore, 2 * grip]);
    corners([70, 34]) cylinder(d = screw, h = 20, center = true);
    translate([0, 0, grip]) rotate(90) set_screw();
}

// The origin is the top of the mast. The arm rests on it and points along -y.
module elbow() difference() {
    rotate([90, 0, 90]) linear_extrude(sleeve, center = true) polygon([
        [sleeve / 2, bore + wall], [sleeve / 2, -grip], [-sleeve / 2, -grip], [-grip, -wall], [-grip, bore + wall]]);
    translate([0, 0, -2 * grip]) block([bore, bore, 2 * grip + 1]);
    block([bore, 3 * grip, bore]);
    translate([0, 0, -grip / 2]) set_screw();
    translate([0, -grip / 2, bore / 2]) set_screw();
}

// The origin is on the underside of the arm, straight above the lens.
module head() difference() {
    holes = [0, -camera_holes.y / 2, -wall - standoff];
    union() {
        translate([0, holes.y, -wall]) block([sleeve, 30, sleeve]);
        translate(holes) corners(camera_holes) cylinder(d = 4.4, h = standoff + 1);
    }
    block([bore, 100, bore]);
    translate(holes - [0, 0, 1]) corners(camera_holes) cylinder(d = 1.7, h = standoff + wall);
    translate([0, holes.y, bore / 2]) set_screw();
}

module camera() translate([0, 0, -wall - standoff]) mirror([0, 0, 1]) {
    color("green") translate([0, -2.4]) block([25, 24, 1]);
    color("black") cylinder(d = 9, h = lens);
}

module mount() {
    color("burlywood") translate([0, mast_y]) block([batten, batten, mast]);
    color("burlywood") translate([0, mast_y + sleeve / 2 - arm / 2 + 0.1, mast]) block([batten, arm, batten]);
    color("darkorange") {
        translate([0, mast_y]) foot();
        translate([0, mast_y, mast]) elbow();
        translate([0, 0, mast]) head();
    }
    translate([0, 0, mast]) camera();
}

echo(str("Lens ", lens_height, " mm above the floor. Cut a mast of ", mast, " mm and an arm of ", arm, " mm."));
if (part == "foot") foot();
if (part == "elbow") translate([0, 0, sleeve / 2]) rotate([0, -90, 0]) elbow();
if (part == "head") translate([0, 0, bore + wall]) rotate([180, 0, 0]) head();
