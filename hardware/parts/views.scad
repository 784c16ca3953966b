// The pictures of the build guide.
include <sizes.scad>
use <mount.scad>
use <pod.scad>
use <tray.scad>

part = "table";  // [table, pod, printed]

module buzzer() {
    color("slateblue") render() pod();
    color("white") translate([0, 0, pod.z - 1]) linear_extrude(0.8) offset(-2) rounded(pod, 8);
    translate([0, 0, pod.z]) buttons();
}

module table() {
    color("burlywood") translate([0, board_y, -9]) block([board.x, board.y, 9]);
    color("darkslategray") block([tray.x, tray.y, 1]);
    color("dimgray") render() tray();
    mount();
    for (i = [0 : 11]) color(i % 2 ? "white" : "darkorange")
        translate([cos(137.5 * i) * 1.5, sin(137.5 * i)] * 24 * sqrt(i + 0.5)) rotate(50 * i) block([die, die, die + 1]);
    color("green") translate([-110, mast_y + 40]) block([85, 56, 12]);
    color("lightsteelblue") translate([90, mast_y + 65]) block([165, 55, 9]);
    for (seat = [[-120, -260, 0], [120, -260, 0], [-300, -20, -90], [300, -20, 90]])
        translate([seat.x, seat.y, -9]) rotate(seat.z) buzzer();
    translate([260, 220, -9]) {
        color("slateblue") render() console();
        color("red") translate([0, 7, console.z]) cylinder(d = 30, h = 7);
    }
    // What the camera sees of the tray.
    color("gold", 0.15) hull() {
        block([tray.x, tray.y, die]);
        translate([0, 0, lens_height]) cube(1, center = true);
    }
}

// The very files that go to the printer, as they lie on its bed.
module printed() color("darkorange") for (file = [
    ["pod", -170, 70], ["pod-lid", -170, -70], ["console", -30, 70], ["console-lid", -30, -70],
    ["tray-left", 210, 20], ["tray-right", 220, 20], ["foot", 100, -70], ["elbow", 230, -60], ["head", 310, -60],
]) translate([file[1], file[2]]) import(str("stl/", file[0], ".stl"));

if (part == "table") table();
if (part == "pod") buzzer();
if (part == "printed") printed();
