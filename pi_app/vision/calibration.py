"""Small models turn the networks' outputs into probabilities that can be trusted.

Each model answers one question of yes or no, such as whether a detection is a die, from a named tuple of
features. `models.calibrate` fits the coefficients, which lie in calibration.json beside the weights.
It leaves the four models of colour as they are.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pi_app.vision.arrays import Floats
from pi_app.vision.networks import WEIGHTS

COEFFICIENTS_FILE = WEIGHTS / "calibration.json"

EXPECTED_COUNT_ODDS = 30  # The count that the game expects is this much likelier than any other.
DECIDED_LOG_ODDS = 9  # Beyond this, no expectation can change an answer.
MOST_UNDECIDED = 20  # This bounds the work of `with_count`, which grows with the cube of this.

FeaturesT = TypeVar("FeaturesT", bound=NamedTuple)


@dataclass(frozen=True)
class Coefficients:
    """A logistic regression with one small hidden layer beside it."""

    least: Floats  # of each feature in the fitted data; beyond this range a feature is clipped
    most: Floats
    weights: Floats  # a row for each feature; column 0 is the linear term, and the others are hidden units
    biases: Floats
    heights: Floats  # the weight of each hidden unit in the answer


class CalibratedModel(Generic[FeaturesT]):
    def __init__(self, name: str, features: type[FeaturesT]) -> None:
        self.name, self.feature_names = name, list(features._fields)

    @cached_property
    def coefficients(self) -> Coefficients:
        stored = json.loads(COEFFICIENTS_FILE.read_text("utf-8"))[self.name]
        if stored.pop("features") != self.feature_names:
            raise ValueError(f"The model {self.name} was fitted to other features. Fit it again.")
        return Coefficients(**{key: np.array(values, float) for key, values in stored.items()})

    def log_odds(self, features: FeaturesT) -> Floats:
        """Return the log of the odds that the answer is yes, for each row of the features."""
        fitted = self.coefficients
        sums = as_table(features).clip(fitted.least, fitted.most) @ fitted.weights + fitted.biases
        return np.asarray(sums[:, 0] + np.tanh(sums[:, 1:]) @ fitted.heights)


def as_table(features: NamedTuple) -> Floats:
    """Return a column for each feature. A feature that is a single number holds for every row."""
    rows = max((len(feature) for feature in features if isinstance(feature, np.ndarray)), default=1)
    table = np.empty((rows, len(features)))
    for column, feature in enumerate(features):
        table[:, column] = feature
    return table


def probability(log_odds: Floats | float) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def error_probability(log_odds: Floats) -> Floats:
    """Return the chance that the likelier answer is the wrong one."""
    return probability(-np.abs(log_odds))


def with_count(log_odds: Floats, expected: int) -> Floats:
    """Return the log odds of each answer, given that the number of yeses is probably the expected one."""
    undecided = np.flatnonzero(np.abs(log_odds) < DECIDED_LOG_ODDS)[:MOST_UNDECIDED]
    wanted = expected - int(np.delete(log_odds > 0, undecided).sum())
    log_odds = log_odds.copy()
    if len(undecided) and 0 <= wanted <= len(undecided):
        # counts[i, n + 1] becomes the chance that exactly n of the undecided answers other than i are yes.
        counts = np.zeros((len(undecided), len(undecided) + 2))
        counts[:, 1] = 1
        others = probability(log_odds[undecided]) * (1 - np.eye(len(undecided)))
        for yes in others.T[..., None]:
            counts[:, 1:] = counts[:, 1:] * (1 - yes) + counts[:, :-1] * yes
        if_yes, if_no = 1 + EXPECTED_COUNT_ODDS * counts[:, [wanted, wanted + 1]].T
        log_odds[undecided] += np.log(if_yes / if_no)
    return log_odds
