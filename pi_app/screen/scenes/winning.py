"""The loud moment: the dice that were won fly to the winner's card, and the score counts up as they land."""

from math import cos, pi, sin

from msgspec.structs import replace

from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import Shown
from pi_app.screen.widgets import Stage
from pi_app.views.game import Seat, Verdict

LIFT_OFF, SPREAD, FLIGHT, SPARKLE = 0.3, 0.6, 0.45, 0.5  # seconds


def _flown(verdict: Verdict) -> list[float]:
    """How far each die has got, from 0 to 1."""
    gap = min(SPREAD / max(verdict.dice, 1), 0.15)
    return [min(max((verdict.age - LIFT_OFF - n * gap) / FLIGHT, 0), 1) for n in range(verdict.dice)]


def counting_up(seat: Seat, verdict: Verdict) -> Seat:
    to_come = round((seat.score - seat.was) * (1 - _flown(verdict).count(1) / max(verdict.dice, 1)))
    return replace(
        seat, score=seat.score - to_come, total=None if seat.total is None else seat.total - to_come
    )


def fly(stage: Stage, verdict: Verdict, shown: Shown | None, table: Box, score: Box) -> None:
    to_x, to_y = score.center
    for n, done in enumerate(_flown(verdict)):
        if not 0 < done < 1:
            continue
        spot = verdict.rings[n].spot if shown and n < len(verdict.rings) else None
        x, y = (shown.around(spot, 1) if shown and spot else table).center
        x, y = x + (to_x - x) * done**2, y + (to_y - y) * done**2 - 70 * sin(pi * done)
        box = Box(x, y, 0, 0).inset(-42)
        if not (spot and stage.photos.cutout(stage.canvas, verdict.picture, spot, box)):
            stage.canvas.icon("die:white" if n % 2 else "die:orange", box.inset(8))
    burst = (verdict.age - LIFT_OFF - FLIGHT) / (SPREAD + SPARKLE)
    for n in range(10 if 0 < burst < 1 else 0):
        reach, angle = 50 + 110 * burst**0.5, 2 * pi * n / 10 + burst
        star = Box(to_x + reach * cos(angle), to_y + reach * sin(angle), 0, 0)
        stage.canvas.icon("star", star.inset(-20 + round(burst * 3) * 4), theme.GOLD)
