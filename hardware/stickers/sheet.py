"""Prints the sticker sheet as SVG, in millimetres: a row for each pair of dice, one of each colour."""

from collections.abc import Iterator
from importlib.resources import files

from pi_app.virtual.box import DICE, PICTURES

PAGE = (210, 279)  # as wide as A4 and as long as Letter, so that it fits either
STICKER = 13  # the flat of a 16 mm die with rounded corners
PICTURE = 12
TOP = 26
ORANGE = "#f06400"
# Left edge, paper and ink.
COLORS = {"orange": (23, ORANGE, "#fff"), "white": (109, "#fff", ORANGE)}


def picture(name: str) -> str:
    """The picture's shapes, in whatever ink they are used with."""
    svg = (files("pi_app.artwork") / "pictures" / f"{name}.svg").read_text(encoding="utf-8")
    shapes = svg[svg.index(">") + 1 : svg.rindex("</svg>")].replace("#000", "currentColor")
    return f'<g id="{name}" fill="currentColor" transform="scale({PICTURE / 100})">{shapes}</g>'


def text(x: float, y: float, words: str, size: float = 3) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="middle">{words}</text>'


def block(color: str) -> Iterator[str]:
    """Stickers touch, so that one straight cut parts two rows."""
    left, paper, ink = COLORS[color]
    width, height, inset = 6 * STICKER, len(DICE) * STICKER, (STICKER - PICTURE) / 2
    yield text(left + width / 2, TOP - 3, f"For the {color} dice: one row a die")
    yield f'<g id="{color}" color="{ink}" transform="translate({left} {TOP})">'
    yield f'<rect x="-1" y="-1" width="{width + 2}" height="{height + 2}" fill="{paper}"/>'
    for row, die in enumerate(DICE):
        for column, face in enumerate(die):
            yield f'<use href="#{face}" x="{column * STICKER + inset}" y="{row * STICKER + inset}"/>'
    cuts = [f"M-2 {y}h{width + 4}" for y in range(0, height + 1, STICKER)]
    cuts += [f"M{x} -2v{height + 4}" for x in range(0, width + 1, STICKER)]
    yield f'<path d="{"".join(cuts)}" stroke="#999" stroke-width="0.08"/></g>'


def sheet() -> str:
    width, height = PAGE
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"'
        f' viewBox="0 0 {width} {height}" font-family="DejaVu Sans, sans-serif">',
        f"<defs>{''.join(map(picture, PICTURES))}</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        text(width / 2, 15, "Dice Referee: stickers for 36 blank 16 mm dice", 5),
        *block("orange"),
        *block("white"),
        '<path d="M23 264v3h100v-3" fill="none" stroke="#000" stroke-width="0.2"/>',
        text(73, 266, "100 mm", 2.5),
        text(157, 267, "Print at 100%, on matte label paper."),
        "</svg>",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(sheet())
