"""The Pi's header, with every wire on it."""

from hardware.wiring.shapes import BLACK, BLUE, GREEN, ORANGE, RED, VIOLET, YELLOW, box, dot, line, svg, text
from pi_app.devices.pins import CONSOLE, SEATS, SPARE_GROUND

# What is on header pins 1 to 40: a GPIO's number, or a supply.
HEADER = (
    *(
        "3.3 V",
        "5 V",
        2,
        "5 V",
        3,
        "GND",
        4,
        14,
        "GND",
        15,
        17,
        18,
        27,
        "GND",
        22,
        23,
        "3.3 V",
        24,
        10,
        "GND",
    ),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND", 6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)
GROUNDS = ((9, 6), (14, 20), (25, 30), (34, 39))  # the header pins nearest to each seat's MATCH and NADA
SEAT_COLORS = (GREEN, BLUE, ORANGE, "#c27")

Wires = dict[int, tuple[str, str]]  # by header pin: where it goes, and its colour


def pin_of(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def starter_wires() -> Wires:
    wires = {pin_of(CONSOLE): ("Console", VIOLET), pin_of(SPARE_GROUND): ("Console, other tab", VIOLET)}
    for seat, (pins, grounds, color) in enumerate(zip(SEATS, GROUNDS, SEAT_COLORS, strict=False), 1):
        for button, gpio, ground in zip(("MATCH", "NADA"), pins, grounds, strict=False):
            wires[pin_of(gpio)] = (f"Seat {seat} {button}", color)
            wires[ground] = (f"Seat {seat} {button}, other tab", color)
    return wires


def upgrade_wires() -> Wires:
    wires = {1: ("3.3 V rail", ORANGE), 2: ("5 V, to the fuse", RED), 6: ("GND rail", BLACK)}
    for seat, pins in enumerate(SEATS, 1):
        for use, gpio, color in zip(("MATCH", "NADA", "lamp"), pins, (GREEN, BLUE, YELLOW), strict=True):
            wires[pin_of(gpio)] = (f"Seat {seat} {use}", color)
    return wires | {pin_of(CONSOLE): ("Console", VIOLET)}


def header(wires: Wires, warning: str) -> str:
    shapes = [box(20, 50, 480, 720, "#dcefdf", 22), dot(452, 78, 11, "#fff"), dot(48, 78, 11, "#fff")]
    shapes += [text(400, 24, "The Pi from above, with its USB sockets towards you", 17)]
    shapes += [
        box(421, 100, 62, 564, BLACK),
        text(250, 78, "The memory card is under this end", 13, fill="#575"),
    ]
    for x in (60, 195, 330):
        shapes += [
            box(x, 706, 110, 76, "#aab"),
            text(x + 55, 744, "USB or", 13),
            text(x + 55, 762, "network", 13),
        ]
    for pin, on_it in enumerate(HEADER, 1):
        side, y = (-1 if pin % 2 else 1), 116 + 28 * ((pin - 1) // 2)
        x, name = 452 + 14 * side, f"GPIO {on_it}" if isinstance(on_it, int) else on_it
        anchor = "end" if side < 0 else "start"
        if pin in wires:
            use, color = wires[pin]
            shapes += [
                line(color, 6, (x, y), (x + 60 * side, y)),
                dot(x, y, 13, "#fff"),
                dot(x, y, 11.5, color),
            ]
            shapes += [
                text(x + 70 * side, y, f'{use} <tspan fill="#777" font-size="12">{name}</tspan>', 15, anchor)
            ]
        else:
            shapes += [dot(x, y, 9, "#555")]
        shapes += [text(x, y, str(pin), 12 if pin in wires else 10, fill="#fff" if pin in wires else "#bbb")]
    return svg(830, 830, [*shapes, text(415, 808, warning, 16, fill=RED)])
