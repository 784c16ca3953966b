"""When to read. That is dear, so it waits until something new has come to rest."""

from math import inf

import numpy as np

from pi_app.vision.follow.glance import Glance, Tones
from pi_app.vision.follow.study import MUCH_SHARPER, SETTLE, Study
from pi_app.vision.follow.surface import SOME, Scene, grown
from pi_app.vision.follow.tracks import Tracks

RESTLESS = 0.35  # seconds that something must lie still, to be read while other things move
PAUSES = (0.25, 2.0)  # seconds after a reading that brought no news: the first, and the longest
A_THROW = 3  # dice, in area: so much that is new waits for no pause


class Lull:
    """`pending` says that something may have to be read soon."""

    def __init__(self, t: float) -> None:
        self.pending = True
        self._began = t
        self._read: Tones | None = None  # the picture of which all is known
        self._next, self._pause = -inf, PAUSES[0]

    def due(self, scene: Scene, tracks: Tracks, study: Study | None, complete: bool) -> bool:
        t, seen = scene.glance.t, study.glance.tones if study else self._read
        if seen is None:
            return t >= self._began + (RESTLESS if scene.rolling else SETTLE)
        unexplained = not study and (
            tracks.vacant.any() or (tracks.at_rest and tracks.patches.sharpness > MUCH_SHARPER)
        )
        fresh = scene.foreign & ~grown(scene.held, scene.die / 3)
        if scene.dice(fresh) > SOME:
            fresh = fresh & scene.glance.tones.since(seen).cells & ~grown(scene.moving, 1)
        self.pending = bool(unexplained)
        if scene.dice(fresh) <= SOME:
            return self.pending and t >= self._next
        apart, settled = fresh & ~scene.hands, (scene.stirred < t - RESTLESS).view(np.uint8)
        # Dice that lie against a hand cannot be told from it, so unless the roll is complete it is read too.
        wanted = apart if complete else fresh
        self.pending |= scene.dice(wanted) > SOME
        if t < self._next and scene.dice(apart) < A_THROW:
            return False
        at_once = scene.dice(apart) > SOME and not (scene.rolling or (complete and tracks.there.all()))
        if tracks.in_play and tracks.covered.any():  # a hand is at work, and parts of it may seem to be apart
            at_once = at_once and scene.dice(scene.moving) < SOME
        at_last = scene.dice(wanted & settled) > SOME > scene.dice(apart & ~settled)
        return bool(unexplained or at_once or at_last)

    def done(self, t: float, glance: Glance | None, news: bool) -> None:
        """After a reading. With no `glance`, it has left something to be read again."""
        self._read = glance.tones if glance else self._read
        self._pause = PAUSES[0] if news else min(2 * self._pause, PAUSES[1])
        self._next = t + self._pause
