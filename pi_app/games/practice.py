"""Nada! for one, against the clock."""

from dataclasses import dataclass

from pi_app.games.classic import Classic

WRONG_CALL = 5.0  # seconds added to the clock


@dataclass(frozen=True, kw_only=True)
class Practice(Classic):
    name = "practice"
    title = "Practice"
    fewest = 1
    most = 1
