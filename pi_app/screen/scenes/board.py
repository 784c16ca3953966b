"""The leaderboard."""

from pi_app.messages import msg
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.frame import frame
from pi_app.screen.widgets import Stage, cards, table
from pi_app.views.board import Board, BoardScene

HEAD = ("", msg("Wins"), msg("Games"), msg("Accuracy"), msg("Speed"))


def board(stage: Stage, scene: BoardScene) -> None:
    button, box = frame(stage).bottom(66, theme.GAP)
    cards(stage, button.middle(380, button.h), 1, 1)
    leaderboard(stage, box, scene.board)


def leaderboard(stage: Stage, box: Box, history: Board) -> None:
    canvas = stage.canvas
    if not history.leaders and not history.records:
        words, cup = box.middle(box.w, 260).bottom(70)
        canvas.icon("trophy", cup, theme.GOLD)
        canvas.text(msg("Finish a game, and your name goes here"), words, 36)
        return
    records, leaders = box.right(380, 2 * theme.GAP)
    table(canvas, leaders, HEAD, history.leaders, ["trophy", *["star"] * len(history.leaders)])
    for (title, holder, figure), cell in zip(history.records, records.grid(1, 5, 8), strict=False):
        canvas.box(cell, theme.WELL, theme.CARD, line=3)
        above, below = cell.inset(16, 6).top(cell.h * 0.36)
        canvas.text(title, above, 23, theme.MIST, "left")
        value, who = below.right(140, 8)
        canvas.text(holder, who, 31, align="left")
        canvas.text(figure, value, 31, theme.GOLD, "right")
