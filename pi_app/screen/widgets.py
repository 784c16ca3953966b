"""The parts that scenes are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from pi_app.events import Button
from pi_app.flow.flow import Flow
from pi_app.flow.page import Item, Page
from pi_app.screen import theme
from pi_app.screen.canvas import Action, Align, Box, Canvas
from pi_app.screen.photos import Darkroom, Views
from pi_app.screen.theme import Ink

TROUBLE = 6  # seconds for each in turn
BRIEF = 11  # letters of a name in a banner
ROW = 80  # a table's, at most
POP = 0.25  # seconds for anything to arrive


@dataclass(frozen=True)
class Stage:
    """All that a scene draws on and from."""

    canvas: Canvas
    flow: Flow
    views: Views
    darkroom: Darkroom


def arriving(seconds: float) -> float:
    """From 1 down to 0, easing out."""
    return (1 - min(max(seconds / POP, 0), 1)) ** 2


def banner(
    stage: Stage, box: Box, fill: Ink, icon: str, words: str, more: str = "", age: float = POP
) -> None:
    canvas, ink = stage.canvas, theme.CREAM if fill == theme.CARD else theme.NIGHT
    for player in stage.flow.machine.settings.players:  # a long name must not crowd out what to do
        if len(player.name) > BRIEF:
            words, more = (
                line.replace(player.name, f"{player.name[: BRIEF - 1].strip()}…") for line in (words, more)
            )
    canvas.box(box, fill)
    badge, rest = box.inset(18, 10).left(84, 18)
    canvas.icon(icon, badge.middle(76, 76).inset(round(4 * arriving(age)) * 6), ink)
    below, above = rest.bottom(38) if more else (rest, rest)
    canvas.text(words, above, 42 if more else 50, ink, "left", title=True)
    canvas.text(more, below, 27, ink, "left")


def buzzer(canvas: Canvas, box: Box, button: Button, letter: str = "", words: bool = True) -> None:
    """MATCH is round and orange, and NADA is square and white, like the real ones."""
    match = button == "match"
    canvas.box(box, theme.ORANGE if match else theme.CREAM, radius=box.h if match else 6)
    label = " ".join(filter(None, (button.upper() if words or not letter else "", letter and f"[{letter}]")))
    canvas.text(label, box.inset(box.h / 5, 0), max(min(box.h * 0.52, 26), box.h * 0.36), theme.NIGHT)


def chip(canvas: Canvas, box: Box, icon: str, words: str, action: Action) -> None:
    canvas.box(box, theme.CARD, radius=14)
    badge, rest = box.inset(12, 10).left(30, 8)
    canvas.icon(icon, badge)
    canvas.text(words, rest, 25)
    canvas.target(box.inset(-6), action)


def hints(canvas: Canvas, flow: Flow, box: Box) -> None:
    """What the two buttons do in a list."""
    seats = flow.seats
    first = next((player.name for player in flow.machine.settings.players if player.bot == "no"), "")
    meanings: tuple[tuple[Button, str], ...] = (("nada", "next"), ("match", "choose"))
    for (button, words), half in zip(meanings, box.grid(2, 1), strict=True):
        key, label = half.left(142, 10)
        buzzer(
            canvas,
            key.middle(key.w, 42),
            button,
            "" if flow.machine.appliance else seats.letter(first, button),
        )
        canvas.text(words, label, 25, theme.MIST, "left")


def trouble(stage: Stage, box: Box) -> bool:
    """One at a time, in turn. Says whether there is any."""
    if troubles := stage.views.troubles:
        badge, rest = box.left(34, 8)
        stage.canvas.icon("warning", badge, theme.GOLD)
        stage.canvas.paragraph(
            troubles[int(stage.flow.now / TROUBLE) % len(troubles)], rest, 21, theme.GOLD, "left"
        )
    return bool(troubles)


def card(stage: Stage, box: Box, item: Item, chosen: bool) -> None:
    """Tall cards have their icon above the label, and flat ones beside it."""
    canvas = stage.canvas
    ink, soft = (theme.NIGHT, theme.NIGHT) if chosen else (theme.CREAM, theme.MIST)
    canvas.box(
        box.inset(-4) if chosen else box,
        theme.GOLD if chosen else theme.CARD,
        theme.CREAM if chosen else None,
    )
    inner = box.inset(10, 8)
    if item.icon.startswith("pips:") and item.label.isdigit():
        canvas.icon(item.icon, inner.inset(2))
        return
    tall = box.h >= 130 or box.w < 190
    size = (
        min(36, box.h * (0.24 if tall else 0.38))
        if item.icon
        else min(48, box.h * (0.55 if len(item.label) < 4 else 0.34))
    )
    if item.icon:
        badge, inner = (
            inner.inset(0, box.h * 0.04).top(box.h * 0.42, 2)
            if tall
            else inner.left(min(box.h * 0.62, 64), 8)
        )
        _card_icon(stage, item.icon, badge, ink if chosen else theme.ORANGE)
    align: Align = "left" if item.icon and not tall else "center"
    if item.value:
        below, inner = inner.bottom(inner.h * 0.44)
        canvas.text(item.value, below, size * 0.76, soft, align)
    canvas.text(item.label, inner, size, ink, align)


def _card_icon(stage: Stage, icon: str, box: Box, ink: Ink) -> None:
    if not icon.startswith("group:"):
        stage.canvas.icon(icon, box, ink)
        return
    crops = stage.views.crops(int(icon.removeprefix("group:")))[: max(1, int(box.w // box.h))]
    for crop, cell in zip(
        crops, box.middle(min(len(crops) * box.h, box.w), box.h).grid(max(len(crops), 1), 1, 3), strict=False
    ):
        stage.darkroom.show(stage.canvas, crop, cell)


def cards(
    stage: Stage,
    page: Page,
    box: Box,
    columns: int,
    rows: int,
    draw: Callable[[Stage, Box, Item, bool], None] = card,
) -> None:
    """The page's items. If they do not fit, those around the cursor, with arrows for a finger."""
    items, room = page.items(), columns * rows
    first = 0
    if len(items) > room:
        first = min(max(page.cursor, 0), len(items) - 1) // room * room
        earlier, box = box.left(44, 10)
        later, box = box.right(44, 10)
        for name, arrow, to in (("back", earlier, first - room), ("next", later, first + room)):
            stage.canvas.icon(name, arrow, theme.MIST)
            start = to % (ceil(len(items) / room) * room)
            stage.canvas.target(arrow.inset(-8), partial(page.move, start - page.cursor))
    for n, cell in zip(range(first, len(items)), box.grid(columns, rows), strict=False):
        draw(stage, cell, items[n], n == min(page.cursor, len(items) - 1))
        stage.canvas.target(cell, partial(page.choose, n))


def table(
    canvas: Canvas, box: Box, head: Sequence[str], rows: Sequence[Sequence[str]], icons: Sequence[str] = ()
) -> None:
    """A name and some figures in each row."""
    height = min(ROW, box.h / (len(rows) + 1))
    lines = box.top(height * (len(rows) + 1))[0].grid(1, len(rows) + 1, 0)
    for n, (row, line) in enumerate(zip([head, *rows], lines, strict=True)):
        ink, size = (theme.CREAM, min(height * 0.62, 38)) if n else (theme.MIST, min(height * 0.6, 24))
        if n:
            canvas.box(line.inset(0, 2), theme.CARD, radius=10)
        figures, name = line.inset(14, 0).right(min(118, line.w / 7) * (len(row) - 1), 8)
        if icons:
            badge, name = name.left(height * 0.76, 10)
            if n:
                canvas.icon(icons[n - 1], badge, theme.GOLD)
        canvas.text(row[0], name, size, ink, "left")
        for figure, cell in zip(row[1:], figures.grid(len(row) - 1, 1, 6), strict=True):
            canvas.text(figure, cell, size, ink, "right")


def notice(canvas: Canvas, words: str) -> None:
    width = min(canvas.whole.w - 160, 1060)
    height = min(len(canvas.wrap(words, 28, width - 60)), 6) * 35 + 36
    box = canvas.whole.inset(0, 10).bottom(height)[0].middle(width, height)
    canvas.box(box, theme.CREAM, theme.ORANGE)
    canvas.paragraph(words, box.inset(30, 16), 28, theme.NIGHT)
