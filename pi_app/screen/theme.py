"""The one look. Sizes are for a screen 1280 wide, and are scaled to the real one."""

Ink = tuple[int, int, int]

NIGHT: Ink = (17, 18, 48)
DUSK: Ink = (44, 28, 84)
CARD: Ink = (50, 50, 104)
WELL: Ink = (13, 14, 38)
CREAM: Ink = (250, 246, 235)
MIST: Ink = (184, 184, 222)
ORANGE: Ink = (255, 138, 36)
GOLD: Ink = (255, 208, 64)
GREEN: Ink = (74, 222, 128)
RED: Ink = (255, 104, 112)
SKY: Ink = (110, 198, 255)

MARGIN = 20
GAP = 14

# Every seat has a picture and a name as well as a colour.
SEATS: tuple[tuple[str, Ink], ...] = (
    ("cat", (255, 128, 176)),
    ("fish", (90, 200, 255)),
    ("star", (255, 214, 80)),
    ("tree", (110, 226, 140)),
    ("moon", (190, 160, 255)),
    ("boat", (255, 150, 110)),
    ("snail", (190, 226, 90)),
    ("bell", (90, 226, 214)),
    ("heart", (255, 120, 120)),
    ("key", (226, 196, 160)),
    ("umbrella", (140, 166, 255)),
    ("lightning", (236, 236, 246)),
)


def seat_ink(seat: int) -> Ink:
    return SEATS[(seat + seat // len(SEATS)) % len(SEATS)][1]
