// The sizes that the parts share, in mm. Change them here, then run `make -C hardware`.

tray = [300, 200];   // inside; room for all 36 dice
tray_wall = 25;      // high enough to stop a die, low enough to reach over
die = 16;

field_of_view = [66, 41];  // degrees along and across the tray: Camera Module 3
margin = 15;               // seen beyond the tray on each side, so that aiming is easy

batten = 20;         // the square wood or tube of the mast and the arm
mast_gap = 45;       // from the inside of the tray to the middle of the mast

pod = [150, 90, 72];   // deep enough for a microswitch and its connectors
console = [70, 70, 72];
match_button = 60;     // round and domed
nada_button = 33;      // square and flat
match_at = [-30, 7];   // from the middle of the pod
nada_at = [42, 7];
button_hole = 24.5;    // measure yours: some need 28 or 30

wall = 4;
play = 0.4;          // added to every socket
screw = 3.4;         // clears a 3 mm screw
$fn = 40;

// The lens's height above the tray's floor: the tops of the dice must be in view, right into the corners.
function clearing(side) = (tray[side] / 2 + margin) / tan(field_of_view[side] / 2);
lens_height = ceil((die + max(clearing(0), clearing(1))) / 10) * 10;

mast_y = tray.y / 2 + mast_gap;
board = [tray.x + 60, tray.y + 180];   // with room for the Pi and the breadboard behind the tray
board_y = board.y / 2 - tray.y / 2 - 30;

module rounded(size, radius) offset(radius) square([size.x, size.y] - 2 * [radius, radius], center = true);
module corners(size) for (x = [-1, 1], y = [-1, 1]) translate([x * size.x, y * size.y] / 2) children();
module block(size) linear_extrude(size.z) square([size.x, size.y], center = true);
module words(line, size) text(line, size, "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 12);
