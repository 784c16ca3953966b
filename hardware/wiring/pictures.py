"""Draws the wiring pictures from the program's own pins. Usage: python -m hardware.wiring.pictures FOLDER"""

import sys
from pathlib import Path

from hardware.wiring.breadboard import breadboard
from hardware.wiring.header import header, starter_wires, upgrade_wires
from hardware.wiring.shapes import (
    BLACK,
    GREEN,
    RED,
    YELLOW,
    Point,
    box,
    line,
    svg,
    text,
)


def tabs() -> str:
    def lead(color: str, x: float, y: float, *on: Point) -> list[str]:
        return [
            box(x - 4, y - 22, 8, 24, "#b9a", 1),
            line(color, 4, (x, y), *on),
            box(x - 7, y - 6, 14, 26, "#9cd"),
        ]

    plain = [text(170, 26, "A button with two tabs", 17), box(122, 56, 96, 26, "#f80", 12)]
    plain += [box(110, 74, 120, 12, "#c60"), box(130, 86, 80, 84, "#e70"), box(60, 87, 220, 9, "#c9a063", 0)]
    plain += [
        box(118, 97, 104, 16, "#444"),
        text(286, 91, "cardboard", 13, "start"),
        text(230, 110, "nut", 13, "start"),
    ]
    plain += [*lead(GREEN, 150, 192, (150, 300)), *lead(GREEN, 190, 192, (190, 300))]
    plain += [text(138, 290, "to its pin", 14, "end"), text(202, 290, "“other tab”", 14, "start")]
    plain += [text(170, 340, "Either way round")]

    lit = [text(620, 26, "A button with a microswitch", 17), box(545, 46, 150, 40, "#f80", 20)]
    lit += [box(530, 74, 180, 12, "#c60"), box(590, 86, 60, 50, "#e70"), box(580, 136, 80, 34, "#ddd")]
    lit += [box(572, 170, 96, 56, "#333"), box(668, 180, 28, 8, "#b9a", 1), box(668, 206, 28, 8, "#b9a", 1)]
    lit += [text(664, 184, "NO", 12, "end", "#fff"), text(664, 210, "NC", 12, "end", "#fff")]
    lit += [
        line(GREEN, 4, (700, 184), (750, 184)),
        box(684, 177, 26, 14, "#9cd"),
        text(758, 184, "to its pin", 14, "start"),
    ]
    lit += [text(704, 210, "stays free", 14, "start"), text(598, 216, "COM", 12, fill="#fff")]
    lit += [*lead(BLACK, 598, 248, (598, 300)), text(610, 290, "to GND, or “other tab”", 14, "start")]
    for side, color, words in ((-1, YELLOW, "lamp −"), (1, RED, "lamp +")):
        x = 620 + 40 * side
        lit += [
            line("#b9a", 8, (x, 150), (x + 20 * side, 150)),
            line(color, 4, (x + 26 * side, 150), (x + 90 * side, 150)),
        ]
        lit += [text(x + 98 * side, 150, words, 14, "end" if side < 0 else "start")]
    lit += [text(620, 340, "Go by the letters: NO and NC can change places")]
    return svg(860, 364, [*plain, *lit])


def pictures() -> dict[str, str]:
    return {
        "starter-header.svg": header(
            starter_wires(), "Pins 1, 2, 4 and 17 carry power. No button may touch them."
        ),
        "header.svg": header(
            upgrade_wires(), "Never let 5 V touch a GPIO pin. For four players, leave out seats 5 and 6."
        ),
        "tabs.svg": tabs(),
        "breadboard.svg": breadboard(),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        Path(sys.argv[1], name).write_text(picture, encoding="utf-8")
