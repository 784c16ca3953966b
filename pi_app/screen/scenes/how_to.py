"""Each game in three pictures, for those who cannot read the words beneath them."""

from pi_app.flow.home import HowToPage
from pi_app.screen import theme
from pi_app.screen.scenes.menus import frame
from pi_app.screen.widgets import Stage, buzzer, cards

# The icons, the button or icon that they lead to, and the words.
Panel = tuple[tuple[str, ...], str, str]

MATCH: Panel = (
    ("die:orange:cat", "equal", "die:white:cat"),
    "match",
    "The same picture on both colours? Shout it, and press MATCH",
)
TAKE: Panel = (("hand", "next", "die:orange:cat"), "tick", "Then be quick: take or click one of those dice")
NADA: Panel = (
    ("die:orange:fish", "cross", "die:white:moon"),
    "nada",
    "None? Shout Nada, and press NADA. Wrong? You sit out the round",
)
PANELS: dict[str, tuple[Panel, ...]] = {
    "secret-throw": (
        (
            ("die:orange:star", "ask", "die:white:star"),
            "cup",
            "Choose your colours in secret. Then all roll together",
        ),
        MATCH,
        (*NADA[:2], "None? Press NADA. A right call wins every die"),
    ),
    "all-in": (
        (*MATCH[:2], "All 36 dice at once. The same picture on both colours? Press MATCH"),
        (*TAKE[:2], "Take one of those dice. Then roll one colour again"),
        (*NADA[:2], "None? NADA wins all the dice of one colour"),
    ),
    "practice": (
        (*MATCH[:2], "Beat the clock! The same picture on both colours? Press MATCH"),
        TAKE,
        (*NADA[:2], "None? Press NADA. A wrong call adds 5 seconds"),
    ),
    "liars-dice": (
        (("cup", "eye", "pips:4"), "ask", "Look only at your own dice. Ones are wild"),
        (
            ("pips:4", "pips:4", "pips:1"),
            "plus",
            "Bid how many of a face there are in all. Each bid is higher",
        ),
        (("hand", "next", "camera"), "cross", "Or say liar! Whoever is wrong loses a die"),
    ),
}


def how_to(stage: Stage, page: HowToPage) -> None:
    canvas = stage.canvas
    buttons, box = frame(stage, page).bottom(76, theme.GAP + 6)
    for (icons, result, words), cell in zip(
        PANELS.get(page.settings.game, (MATCH, TAKE, NADA)), box.grid(3, 1), strict=True
    ):
        canvas.box(cell, theme.WELL, theme.CARD, line=3)
        row, rest = cell.inset(22, 26).top(120, 20)
        for icon, place in zip(icons, row.grid(3, 1, 8), strict=True):
            canvas.icon(icon, place if ":" in icon else place.inset(16))
        outcome, rest = rest.top(84, 8)
        if result == "match" or result == "nada":
            buzzer(canvas, outcome.middle(190, 76), "match" if result == "match" else "nada")
        else:
            canvas.icon(result, outcome, theme.GOLD)
        canvas.paragraph(words, rest, 30)
    count = len(page.items())
    cards(stage, page, buttons.middle(count * 300, buttons.h), count, 1)
