"""Lists, names and the leaderboard."""

from functools import lru_cache
from math import ceil

import pygame

from pi_app.flow.home import HomePage
from pi_app.flow.idle import BoardPage, IdlePage
from pi_app.flow.page import Page
from pi_app.flow.players import NamePage
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.widgets import Stage, arriving, cards, hints, table, trouble


def frame(stage: Stage, page: Page) -> Box:
    """The title, the note and the footer of a page. Returns the room between them."""
    canvas = stage.canvas
    head, rest = canvas.whole.inset(theme.MARGIN + 10, theme.MARGIN).top(76, 6)
    slide = round(arriving(stage.flow.now - page.opened) * 30)
    canvas.text(page.title, head._replace(y=head.y - slide), 52, title=True)
    if page.note:
        note, rest = rest.top(38, 8)
        canvas.text(page.note, note, 28, theme.MIST)
    return footer(stage, rest)


def footer(stage: Stage, box: Box) -> Box:
    foot, rest = box.bottom(54, theme.GAP)
    keys, message = foot.right(500, theme.GAP)
    if stage.flow.page.is_a_list:
        hints(stage.canvas, stage.flow, keys)
    trouble(stage, message)
    return rest.inset(0, 4)


def menu(stage: Stage, page: Page) -> None:
    box, count = frame(stage, page), len(page.items())
    columns = count if count < 4 else 3 if count in (5, 6, 9) else 4
    rows = min(ceil(count / columns), 4)
    cards(stage, page, box.middle(min(box.w, columns * 400), min(box.h, rows * 260)), columns, rows)


def home(stage: Stage, page: HomePage) -> None:
    canvas, players = stage.canvas, page.settings.players
    box = footer(stage, canvas.whole.inset(theme.MARGIN + 10, theme.MARGIN))
    logo, box = box.top(130)
    canvas.text(page.title, logo._replace(y=logo.y + 6), 92, theme.WELL, title=True)
    width = canvas.text(page.title, logo, 92, theme.GOLD, title=True)
    ends = logo.middle(width + 290, 104)
    face = theme.SEATS[int(stage.flow.now / 2) % len(theme.SEATS)][0]
    canvas.icon(f"die:orange:{face}", ends.left(104)[0])
    canvas.icon(f"die:white:{face}", ends.right(104)[0])
    line, box = box.top(60, theme.GAP)
    named = len(players) <= 5
    cells = line.middle(min(len(players) * (236 if named else 66), line.w), 52).grid(
        max(len(players), 1), 1, 10
    )
    for seat, (player, cell) in enumerate(zip(players, cells, strict=False)):
        badge, name = cell.left(52, 10) if named else (cell, cell)
        canvas.icon(f"seat:{seat}", badge)
        canvas.text(player.name if named else "", name, 30, align="left")
    cards(stage, page, box, 3, 2)


def name(stage: Stage, page: NamePage) -> None:
    canvas = stage.canvas
    field, box = frame(stage, page).top(84, theme.GAP + 4)
    canvas.box(field.middle(760, field.h), theme.WELL, theme.CARD)
    words, ink = (f"{page.text}_", theme.CREAM) if page.text else (page.old, theme.MIST)
    canvas.text(words, field.middle(700, field.h), 52, ink)
    cards(stage, page, box, 9 if page.recent else 8, 4)


def board(stage: Stage, page: BoardPage) -> None:
    canvas, history = stage.canvas, page.machine.board
    box = frame(stage, page)
    button, box = box.bottom(66, theme.GAP)
    cards(stage, page, button.middle(380, button.h), 1, 1)
    if not history.leaders and not history.records:
        words, cup = box.middle(box.w, 260).bottom(70)
        canvas.icon("trophy", cup, theme.GOLD)
        canvas.text("Finish a game, and your name goes here", words, 36)
    else:
        records, leaders = box.right(400, 2 * theme.GAP)
        places = ["trophy", *["star"] * len(history.leaders)]
        table(canvas, leaders, ("", "Wins", "Games", "Right", "Speed"), history.leaders, places)
        for (title, holder, figure), cell in zip(history.records, records.grid(1, 5, 8), strict=False):
            canvas.box(cell, theme.WELL, theme.CARD, line=3)
            above, below = cell.inset(16, 6).top(cell.h * 0.36)
            canvas.text(title, above, 23, theme.MIST, "left")
            value, who = below.right(130, 8)
            canvas.text(holder, who, 31, align="left")
            canvas.text(figure, value, 31, theme.GOLD, "right")
    if isinstance(page, IdlePage):
        canvas.target(canvas.whole, page.back)
        if page.dim:
            canvas.put(_shade(canvas.pixels(canvas.whole.w), canvas.pixels(canvas.whole.h)), canvas.whole)


@lru_cache(maxsize=1)
def _shade(width: int, height: int) -> pygame.Surface:
    shade = pygame.Surface((width, height))
    shade.set_alpha(210)
    return shade
