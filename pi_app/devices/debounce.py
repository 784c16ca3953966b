"""Turns one switch's raw edges into presses, each stamped at its first contact."""

from collections import deque

BOUNCE = 0.012  # the longest that a switch may chatter; firmware/buttons.c has the same two times
HOLD = 0.003  # a contact shorter than this is a spike
PATIENCE = 0.25  # an edge that is this late is not coming


class Switch:
    """Edges may reach it late. The pin's present level shows when one is still on its way."""

    def __init__(self, closed: bool) -> None:
        self.down = closed
        self._closed = closed  # as the last edge left it
        self._edges: deque[float] = deque()  # those that may yet count
        self._known = -float("inf")  # every edge that matters has arrived up to here
        self._changed = -float("inf")
        self._waiting_since: float | None = None
        self._changes: list[tuple[float, bool]] = []

    @property
    def until(self) -> float:
        """No press still to come began before this."""
        undecided = self._edges[0] if self._edges and not self.down else self._known
        return min(undecided, self._known - BOUNCE)

    def edge(self, t: float, closed: bool) -> None:
        """Bounce can mislabel an edge, so one that repeats the level counts as well."""
        t = max(t, self._changed)  # a late edge from before the last change was only its bounce
        self._steady_until(t)
        self._edges.append(t)
        self._closed = closed
        self._forget(t - BOUNCE)

    def changes(self, now: float, closed: bool) -> list[tuple[float, bool]]:
        """The stamp and direction of each change confirmed since the last call, given the pin's level."""
        if closed != self._closed:
            if self._waiting_since is None:
                self._waiting_since = now
            if now - self._waiting_since >= PATIENCE:
                self.edge(self._edges[-1] if self._edges else self._waiting_since, closed)
        if closed == self._closed:
            self._waiting_since, self._known = None, now
            self._steady_until(now)
        changes, self._changes = self._changes, []
        return changes

    def _steady_until(self, t: float) -> None:
        if self._closed == self.down:
            self._forget(t - BOUNCE)
        elif t - self._edges[-1] >= (HOLD if self._closed else BOUNCE):
            self.down = self._closed
            self._changed = self._edges[0] if self.down else self._edges[-1] + BOUNCE
            self._changes.append((self._changed, self.down))
            self._edges.clear()

    def _forget(self, before: float) -> None:
        while self._edges and self._edges[0] < before:
            self._edges.popleft()
