"""The keyboard on the screen."""

from math import ceil

from pi_app.screen import theme
from pi_app.screen.frame import frame
from pi_app.screen.widgets import Stage, cards
from pi_app.views.naming import NameScene


def name(stage: Stage, scene: NameScene) -> None:
    canvas = stage.canvas
    field, box = frame(stage).top(84, theme.GAP + 4)
    canvas.box(field.middle(760, field.h), theme.WELL, theme.CARD)
    words, ink = (f"{scene.typed}_", theme.CREAM) if scene.typed else (scene.old, theme.MIST)
    canvas.text(words, field.middle(700, field.h), 52, ink)
    cards(stage, box, ceil(len(stage.view.cards) / 4), 4)
