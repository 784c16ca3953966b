"""Who was first."""

from pi_app.events import Blind, Press, Sight, Start, tie_window
from pi_app.referee.base import HAIR

LONGEST = 0.3  # seconds: however unsure a device is of its clock, nobody waits longer


class Race:
    """Open from the first valid press until no other could beat it or tie with it."""

    def __init__(self, start: Start, press: Press, sight: Sight) -> None:
        self.sight = sight  # at the first press
        self.seen = not isinstance(sight, Blind)
        self.presses = [press]  # earliest first
        self._start = start

    def join(self, press: Press) -> None:
        if all(press.player != other.player for other in self.presses):
            self.presses.append(press)

    @property
    def closes(self) -> float:
        first, start = self.presses[0], self._start
        wait = first.uncertainty + max(first.uncertainty, start.rival_wait)
        if start.version > 1:
            wait = min(wait, max(LONGEST, start.rival_wait))
        return first.t + max(start.times.tie_window, wait)

    @property
    def tied(self) -> list[str]:
        """Those between whom nobody can tell."""
        first, *rest = self.presses
        least = self._start.times.tie_window
        close = [
            press.player for press in rest if press.t - first.t <= tie_window(first, press, least) + HAIR
        ]
        return [first.player, *close] if close else []
