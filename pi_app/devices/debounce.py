"""Turns one switch's raw edges into presses, each stamped at its first contact."""

from collections import deque

BOUNCE = 0.012  # the longest that a switch may chatter; firmware/panel.c has the same two times
HOLD = 0.003  # a contact shorter than this is a spike
PATIENCE = 0.25  # an edge that is this late is not coming,
TRIES = 8  # if it was looked for this often: one long stall of the whole program proves nothing


class Switch:
    """Edges may reach it late. The pin's present level shows when one is still on its way."""

    def __init__(self, closed: bool) -> None:
        self.down = closed
        self._closed = closed  # as the last edge left it
        self._edges: deque[float] = deque()  # the last one, and those within its bounce
        self._released = -float("inf")
        self._told = closed
        self._agreed = -float("inf")  # when the pin last showed what the edges say
        self._tries: list[float] = []  # when it has not, since the last edge
        self._changes: list[tuple[float, bool]] = []

    @property
    def until(self) -> float:
        """No press still to come began before this, unless all of it is on its way."""
        undecided = self._edges[0] if self._closed and not self.down else self._agreed
        return min(undecided, self._agreed - BOUNCE)

    def edge(self, t: float, closed: bool) -> None:
        """Bounce can mislabel an edge, so one that repeats the level counts as well."""
        if t < self._released:  # that release was called too soon, and this is still the same press
            self.down, self._released = True, -float("inf")
        else:
            self._steady_until(t)
        self._closed, self._tries = closed, []
        self._edges.append(t)
        while self._edges[0] < t - BOUNCE:
            self._edges.popleft()

    def changes(self, now: float, closed: bool) -> list[tuple[float, bool]]:
        """The stamp and direction of each change confirmed since the last call, given the pin's level."""
        if closed != self._closed:
            self._tries.append(now)
            if len(self._tries) >= TRIES and now - self._tries[0] >= PATIENCE:
                mislabelled = self._edges and self._edges[-1] >= self._agreed - BOUNCE
                self.edge(self._edges[-1] if mislabelled else self._tries[0], closed)
        if closed == self._closed:
            self._agreed, self._tries = now, []
            self._steady_until(now)
        changes, self._changes = self._changes, []
        return changes

    def _steady_until(self, t: float) -> None:
        if self._closed != self.down and t - self._edges[-1] >= (HOLD if self._closed else BOUNCE):
            self.down = self._closed
            if not self.down:
                self._released = self._edges[-1] + BOUNCE
            if self.down != self._told:
                self._told = self.down
                self._changes.append((self._edges[0] if self.down else self._released, self.down))
            self._edges.clear()
