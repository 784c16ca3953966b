"""Every seat has a picture as well as a colour. A badge is a number that stands for both."""

BADGES: tuple[tuple[str, tuple[int, int, int]], ...] = (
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


def picture_of(badge: int) -> str:
    return BADGES[badge % len(BADGES)][0]


def color_of(badge: int) -> tuple[int, int, int]:
    """When the pictures come round again, they do so in other colours."""
    return BADGES[(badge + badge // len(BADGES)) % len(BADGES)][1]
