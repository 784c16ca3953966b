"""The scores so far, the winner, and looking at a verdict again."""

from math import sin

from pi_app.messages import msg
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.frame import footer, frame
from pi_app.screen.scenes import game as common
from pi_app.screen.scenes.menus import grid
from pi_app.screen.widgets import ROW, Stage, cards
from pi_app.views.badges import color_of, picture_of
from pi_app.views.game import PauseScene, ReviewScene, WinnerScene

CONFETTI = 3.0  # seconds


def pause(stage: Stage, scene: PauseScene) -> None:
    canvas, best = stage.canvas, scene.standings[:5]
    line, box = frame(stage).top(48, theme.GAP)
    for one, cell in zip(best, line.middle(len(best) * 240, line.h).grid(len(best), 1, 24), strict=True):
        badge, words = cell.left(48, 8)
        canvas.icon(f"seat:{one.badge}", badge)
        _, name = words.left(
            canvas.text(common.score(sum(one.scores)), words, 36, color_of(one.badge), "left", True), 10
        )
        canvas.text(one.name, name, 28, align="left")
    grid(stage, box)


def winner(stage: Stage, scene: WinnerScene) -> None:
    canvas = stage.canvas
    _confetti(stage, stage.view.age if scene.winners else CONFETTI)
    buttons, box = frame(stage).bottom(84, theme.GAP)
    podium, box = box.left(300 if len(scene.standings) <= 6 else 150, 30)
    cup, faces = podium.middle(podium.w, 340).top(170, 10)
    canvas.icon("trophy" if scene.winners else "people", cup, theme.GOLD)
    for badge, cell in zip(scene.winners, faces.grid(min(len(scene.winners), 4) or 1, 1, 6), strict=False):
        canvas.icon(f"seat:{badge}", cell)
    common.standings(stage, box.middle(box.w, min(box.h, ROW * (len(scene.standings) + 1))), scene.standings)
    cards(stage, buttons, len(stage.view.cards), 1)


def _confetti(stage: Stage, age: float) -> None:
    whole = stage.canvas.whole
    for n in range(24 if age < CONFETTI else 0):
        fallen = age / CONFETTI * (1.8 + n % 5 / 5) - n * 7 % 10 / 14
        x = whole.w * (n + 0.5) / 24 + 24 * sin(3 * age + n)
        stage.canvas.icon(picture_of(n), Box(x - 24, fallen * whole.h - 48, 48, 48), color_of(n % 12))


def review(stage: Stage, scene: ReviewScene) -> None:
    head, box = footer(stage, stage.canvas.whole.inset(theme.MARGIN)).top(120, theme.GAP)
    side, box = box.right(290, theme.GAP + 6)
    label, side = side.top(54)
    if scene.verdict:
        stage.canvas.text(msg("{n} of {all}", n=scene.number, all=scene.of), label, 34, theme.MIST)
        common.banner(stage, head, scene.verdict.banner)
        common.proof(stage, box, scene.verdict)
    count = len(stage.view.cards)
    cards(stage, side.top(min(side.h, count * 104))[0], 1, count)
