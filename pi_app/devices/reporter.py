"""Keeps the promises of a `Report` for a device, and notices its stuck buttons."""

from collections.abc import Iterable

from msgspec.structs import replace

from pi_app.devices.buzzers import Edge, Report

STUCK = 10.0  # seconds; longer than any hold of the console button


class Reporter:
    def __init__(self) -> None:
        self._until = -float("inf")
        self._held_since: dict[str, float] = {}

    def report(
        self, now: float, edges: Iterable[Edge], until: float, held: Iterable[str], trouble: str = ""
    ) -> Report:
        """`held` names the buttons that are down, as the screen should call them."""
        in_order = [self._no_earlier_than_promised(edge) for edge in sorted(edges, key=lambda edge: edge.t)]
        self._until = max(self._until, min(until, now))
        self._held_since = {name: self._held_since.get(name, now) for name in held}
        stuck = [f"{name} is stuck down." for name, since in self._held_since.items() if now - since >= STUCK]
        return Report(in_order, self._until, (trouble, *stuck) if trouble else tuple(stuck))

    def _no_earlier_than_promised(self, edge: Edge) -> Edge:
        late = self._until - edge.t
        if late <= 0:
            return edge
        return replace(edge, t=self._until, uncertainty=edge.uncertainty + late, clock="")
