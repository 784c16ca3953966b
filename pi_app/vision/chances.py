"""Every judgement that the reader makes, as a chance. `models.calibrate` fits them to a validation set.

A question, such as whether a spot is a die, has named clues. They are weighed by a small formula that is
kept in chances.json, beside the weights that it belongs to.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from pi_app.vision import networks
from pi_app.vision.crops import Floats

Clues = dict[str, Floats | float]

# Mistakes come together in bad pictures, so many faint doubts amount to less than their sum. Their odds are
# raised to this power, which fits whole rolls of the validation set best.
CLUSTERING = 1.2

EXPECTED = 30  # how much likelier the number of dice that the game expects is than another

# Calibration listens in: it is told each question, what it was about, and its clues.
listener: Callable[[str, Any, Clues], None] | None = None


@dataclass(frozen=True)
class Formula:
    """A weighted sum of the clues and of a few soft steps. A clue is never taken beyond its known range."""

    clues: list[str]
    least: Floats
    most: Floats
    weights: Floats  # a row for each clue; the first column is the plain sum, and the others are steps
    biases: Floats
    heights: Floats  # of the steps

    def log_odds(self, clues: Clues) -> Floats:
        sums = table(clues, self.clues).clip(self.least, self.most) @ self.weights + self.biases
        return np.asarray(sums[:, 0] + np.tanh(sums[:, 1:]) @ self.heights)


def table(clues: Clues, names: list[str]) -> Floats:
    rows = np.empty(
        (max((len(c) for c in clues.values() if isinstance(c, np.ndarray)), default=1), len(names))
    )
    for column, name in enumerate(names):
        rows[:, column] = clues[name]
    return rows


@cache
def formulas() -> dict[str, Formula]:
    stored = json.loads((networks.WEIGHTS / "chances.json").read_text("utf-8"))
    return {
        question: Formula(parts.pop("clues"), **{key: np.array(part, float) for key, part in parts.items()})
        for question, parts in stored.items()
    }


def judge(question: str, about: object, clues: Clues) -> Floats:
    """The log of the odds that the answer is yes, for each row of the clues."""
    if listener:
        listener(question, about, clues)
    return formulas()[question].log_odds(clues)


def chance(log_odds: Floats | float) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def either_way(log_odds: Floats) -> Floats:
    """The chance that the likelier answer is the wrong one."""
    return chance(-np.abs(log_odds))


def with_count(odds: Floats, expected: int) -> Floats:
    """The log odds of each, given that the number of yeses is likely to be the expected one."""
    open_ = np.flatnonzero(np.abs(odds) < 9)[:20]
    wanted, chances = expected - int(np.delete(odds > 0, open_).sum()), chance(odds[open_])
    odds = odds.copy()
    if 0 <= wanted <= len(open_):
        # Row i holds the chance of each number of yeses among the open questions other than i, after a 0.
        counts = np.zeros((len(open_), len(open_) + 2))
        counts[:, 1] = 1
        for there in (chances * (1 - np.eye(len(open_)))).T[..., None]:
            counts[:, 1:] = counts[:, 1:] * (1 - there) + counts[:, :-1] * there
        odds[open_] += np.log((1 + EXPECTED * counts[:, wanted]) / (1 + EXPECTED * counts[:, wanted + 1]))
    return odds


@dataclass(frozen=True)
class Doubt:
    """One way in which the ruling might differ."""

    reason: str
    chance: float
    about: tuple[object, ...] = ()


def doubts(reason: str, chances: Floats, about: list[Any]) -> list[Doubt]:
    return [Doubt(reason, p, (one,)) for p, one in zip(chances.tolist(), about, strict=True) if p > 1e-4]


def any_of(doubts: list[Doubt]) -> float:
    """The chance that one of them comes true."""
    each = np.array([doubt.chance for doubt in doubts])
    return float(1 - np.prod((1 - each) ** CLUSTERING / ((1 - each) ** CLUSTERING + each**CLUSTERING)))
