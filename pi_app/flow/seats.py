"""Whose button is which."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from pi_app.events import Button
from pi_app.flow.ports import Pod
from pi_app.flow.settings import Player

KEYBOARD = ("as", "kl", "zx", "nm", "qw", "op", "df", "hj", "cv", "er", "ty", "ui")  # MATCH and NADA


@dataclass(frozen=True)
class Buzz:
    """A button went down. `player` is empty if it is nobody's."""

    t: float
    player: str
    button: Button
    uncertainty: float = 0.0
    clock: str = ""


class Seats:
    """A person has the buttons that they pressed for, or else the next free buzzer; and two keys as well."""

    def __init__(self, players: Sequence[Player], pods: Sequence[Pod]) -> None:
        self._made_from = (deepcopy(players), pods)
        people = [player for player in players if player.bot == "no"]
        chosen = {key for player in people for key in (player.match, player.nada)}
        free = iter(pod for pod in pods if not {pod.match, pod.nada} & chosen)
        self._meanings: dict[str, tuple[str, Button]] = {}
        self.lamps: dict[str, str] = {}
        for pod in pods:
            self._give("", pod.match, pod.nada)
        for n, (match, nada) in enumerate(map(tuple, KEYBOARD[: max(len(people), 1)])):
            self._give(people[n].name if people else "", f"key:{match}", f"key:{nada}")
        for player in people:
            own = (pod for pod in pods if player.match in (pod.match, pod.nada))
            buzzer = next(own if player.match else free, None)
            if buzzer:
                self.lamps[player.name] = buzzer.lamp
                self._give(player.name, buzzer.match, buzzer.nada)
        for player in people:
            self._give(player.name, player.match, player.nada)
        self._letters = {
            what: key[4:].upper() for key, what in self._meanings.items() if key.startswith("key:")
        }

    def describes(self, players: Sequence[Player], pods: Sequence[Pod]) -> bool:
        return self._made_from == (players, pods)

    def _give(self, player: str, match: str, nada: str) -> None:
        if match and nada:
            for key in (match, nada):
                self._meanings.pop(key, None)  # so that the latest come last
            self._meanings |= {match: (player, "match"), nada: (player, "nada")}

    def meaning(self, key: str) -> tuple[str, Button] | None:
        if key.startswith("pad:") and key not in self._meanings:  # so that a new encoder can work the set-up
            return "", "nada" if key[-1] in "13579" else "match"
        return self._meanings.get(key)

    def letter(self, player: str, button: Button) -> str:
        """The key to show on the screen."""
        return self._letters.get((player, button), "")
