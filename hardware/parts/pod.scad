// A player's buzzer pod, and the console button's. Shells print face down, without supports.
include <sizes.scad>

part = "pod";  // [pod, pod-lid, console, console-lid]

skin = 2.4;
top = 4;
post = 9;
lead = 6.5;

function posts(size) = [size.x - post - 4, size.y - post - 4];

// Its children are engraved in the top.
module shell(size, holes) difference() {
    linear_extrude(size.z) rounded(size, 8);
    translate([0, 0, -1]) linear_extrude(size.z - top + 1) difference() {
        offset(-skin) rounded(size, 8);
        corners(posts(size)) circle(d = post + 1);
    }
    corners(posts(size)) cylinder(d = 2.5, h = 30, center = true);
    for (at = holes) translate(at) cylinder(d = button_hole, h = size.z + 1);
    // The lid closes this notch over the lead.
    translate([0, size.y / 2]) rotate([90, 0, 0]) linear_extrude(4 * skin, center = true) rounded([lead, 2 * lead], 3);
    translate([0, 0, size.z - 1]) linear_extrude(2) children();
}

module lid(size) linear_extrude(3) difference() {
    rounded(size, 8);
    corners(posts(size)) circle(d = screw);
}

module pod() shell(pod, [match_at, nada_at]) {
    translate([match_at.x, -34]) words("MATCH", 9);
    translate([nada_at.x, -34]) words("NADA", 9);
    // Ridges tell a finger that this is NADA.
    translate(nada_at) for (gap = [3, 6, 9]) difference() {
        square(nada_button + 2 * gap + 3, center = true);
        square(nada_button + 2 * gap, center = true);
    }
}

module console() shell(console, [[0, 7]]) translate([0, -23]) words("UNDO", 9);

module buttons() {
    color("darkorange") translate(match_at) {
        cylinder(d = match_button, h = 8);
        translate([0, 0, 8]) scale([1, 1, 0.35]) sphere(d = match_button - 8);
    }
    color("white") translate(nada_at) linear_extrude(9) rounded([nada_button, nada_button], 3);
}

if (part == "pod") translate([0, 0, pod.z]) rotate([180, 0, 0]) pod();
if (part == "console") translate([0, 0, console.z]) rotate([180, 0, 0]) console();
if (part == "pod-lid") lid(pod);
if (part == "console-lid") lid(console);
