"""Lists, and the first page."""

from math import ceil

from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.frame import footer, frame
from pi_app.screen.widgets import Stage, cards, lay_out
from pi_app.views.badges import picture_of
from pi_app.views.menus import HomeScene
from pi_app.views.table import Scene


def menu(stage: Stage, _: Scene) -> None:
    grid(stage, frame(stage))


def grid(stage: Stage, box: Box) -> None:
    count = len(stage.view.cards)
    columns = max(count, 1) if count < 4 else 3 if count in (5, 6, 9) else 4
    rows = min(ceil(count / columns), 4) or 1
    cards(stage, box.middle(min(box.w, columns * 400), min(box.h, rows * 260)), columns, rows)


def logo(stage: Stage, box: Box) -> None:
    canvas, name = stage.canvas, "Dice Referee"
    canvas.text(name, box._replace(y=box.y + 6), 92, theme.WELL, title=True)
    ends = box.middle(canvas.text(name, box, 92, theme.GOLD, title=True) + 290, 104)
    face = picture_of(int(stage.view.now / 2))
    canvas.icon(f"die:orange:{face}", ends.left(104)[0])
    canvas.icon(f"die:white:{face}", ends.right(104)[0])


def home(stage: Stage, scene: HomeScene) -> None:
    canvas, players = stage.canvas, scene.players
    head, box = footer(stage, canvas.whole.inset(theme.MARGIN + 10, theme.MARGIN)).top(130)
    logo(stage, head)
    line, box = box.top(60, theme.GAP)
    named = len(players) <= 5
    line = line.middle(min(len(players) * (236 if named else 66), line.w), 52)
    for player, cell in zip(players, line.grid(max(len(players), 1), 1, 10), strict=False):
        badge, name = cell.left(52, 10) if named else (cell, cell)
        canvas.icon(f"seat:{player.badge}", badge)
        canvas.text(player.name if named else "", name, 30, align="left")
    columns = ceil((len(stage.view.cards) - 1) / 2)
    play, rest = box.left(box.w / (columns + 1), theme.GAP)
    lay_out(stage, [play, *rest.grid(columns, 2)])
