"""The winner, and looking at a verdict again."""

from math import sin

from pi_app.flow.playing import ReviewPage, WinnerPage
from pi_app.referee.nada import NadaReferee
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.scenes import game as common
from pi_app.screen.scenes.menus import footer, frame
from pi_app.screen.widgets import ROW, Stage, cards

CONFETTI = 3.0  # seconds


def winner(stage: Stage, page: WinnerPage) -> None:
    canvas, referee = stage.canvas, page.referee
    _confetti(stage, stage.flow.now - page.opened)
    buttons, box = frame(stage, page).bottom(84, theme.GAP)
    podium, box = box.left(300 if len(referee.scores) <= 6 else 150, 30)
    cup, faces = podium.middle(podium.w, 340).top(170, 10)
    canvas.icon("trophy", cup, theme.GOLD)
    for name, cell in zip(
        referee.winners[:4], faces.grid(min(len(referee.winners), 4) or 1, 1, 6), strict=False
    ):
        canvas.icon(f"seat:{referee.start.players.index(name)}", cell)
    games = referee.series.table if isinstance(referee, NadaReferee) else (referee.scores,)
    height = min(box.h, ROW * (len(referee.scores) + 1))
    common.series_table(stage, box.middle(box.w, height), [dict(scores) for scores in games])
    cards(stage, page, buttons, 4, 1)


def _confetti(stage: Stage, age: float) -> None:
    whole = stage.canvas.whole
    for n in range(24 if age < CONFETTI else 0):
        picture, ink = theme.SEATS[n % len(theme.SEATS)]
        fallen = age / CONFETTI * (1.8 + n % 5 / 5) - n * 7 % 10 / 14
        x = whole.w * (n + 0.5) / 24 + 24 * sin(3 * age + n)
        stage.canvas.icon(picture, Box(x - 24, fallen * whole.h - 48, 48, 48), ink)


def review(stage: Stage, page: ReviewPage) -> None:
    box = footer(stage, stage.canvas.whole.inset(theme.MARGIN))
    head, box = box.top(112, theme.GAP)
    side, box = box.right(270, theme.GAP + 6)
    label, side = side.top(60)
    if page.rulings:
        stage.canvas.text(f"{page.index + 1} of {len(page.rulings)}", label, 34, theme.MIST)
        common.verdict(stage, head, box, page.rulings[page.index])
    cards(stage, page, side.top(310)[0], 1, 3)
