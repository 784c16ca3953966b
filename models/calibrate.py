"""Fit the reader's chances to the validation set, and write chances.json."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import boxes, validate
from models.truths import Truths
from pi_app.vision import chances, networks
from pi_app.vision.crops import Floats

STEPS = 6
# Where validation holds few mistakes, the fit is a plain sum, near what common sense makes of the clues.
COMMON_SENSE: dict[str, dict[str, float]] = {
    "cocked": {"leveller: cocked": 0.6, "cocked": 0.3, "odd lean": 3, "nearest": -1},
    "die after all": {"expert": 0.6, "odds": 0.7},
    "die of the set": {"odds": 1, "fit": 4},
    "hand": {"area": 1.5, "plain area": 1, "plainest": 0.3, "at the edge": 1},
    "hidden": {"covered": 1},
    "known": {"fit": 20, "lead": 8},
    "overlooked": {"peak": 1, "odds": 0.2, "nearest die": 2, "odd size": -5},
    "overlooked after all": {"expert": 0.5, "a die is near": 0.7},
    "pips": {"lead": 0.4, "counter's lead": 0.2, "expert's lead": 0.3, "no pips": -0.1, "covered": -1},
    "same when laid over": {"at first": 0.5, "unlikeness": -2, "misfit": -2},
    "stacked": {"leveller: stacked": 0.8, "stacked": 0.3, "larger": 0.6, "one short": 2},
    "third colour": {"own": 7, "kin": 12, "others": -6, "share": -6},
    "two colours": {"alike": -0.6, "gap": 6, "unlike the box": -6, "fewest": 1},
}

Answers = dict[str, tuple[list[str], Floats]]  # for each question its clues, and rows that end in the answer


def listen(some: list[boxes.Box]) -> Answers:
    """Read every roll, and note each question with its true answer. Also prints the score."""
    names: dict[str, list[str]] = {}
    rows = defaultdict(list)

    def note(question: str, about: Any, clues: chances.Clues) -> None:
        if about is not None or question == "hand":
            names[question] = list(clues)
            rows[question].append(np.c_[chances.table(clues, list(clues)), truths.answer(question, about)])

    chances.listener, score = note, validate.Score()
    for box in some:
        truths = Truths()
        for scene, reading in validate.readings(box, truths.show):
            score.add(box, scene, reading)
            if not reading.reason:
                truths.accept(reading)
    chances.listener = None
    score.report()
    tables = {question: np.concatenate(parts) for question, parts in rows.items()}
    return {q: (names[q], np.unique(table[~np.isnan(table).any(1)], axis=0)) for q, table in tables.items()}


def fit(rows: Floats, sense: Floats) -> tuple[dict[str, Any], float]:
    """A formula, and its loss."""
    rng, clues = np.random.default_rng(0), rows[:, :-1]
    least, most = np.percentile(clues, [0.02, 99.98], axis=0)
    middle, spread = clues.mean(0), np.maximum(clues.std(0), (most - least) / 8) + 1e-6
    x, answer = torch.tensor((clues.clip(least, most) - middle) / spread), torch.tensor(rows[:, -1])
    steps, pull = (0, 1.5) if sense.any() else (STEPS, 0.3)
    usual = torch.tensor(sense * spread)
    shapes = (x.shape[1], 1 + steps), (1 + steps,), (steps,)
    weights, biases, heights = (torch.tensor(rng.normal(0, 0.3, s), requires_grad=True) for s in shapes)
    optimiser = torch.optim.LBFGS([weights, biases, heights], max_iter=120, line_search_fn="strong_wolfe")

    def misfit() -> Tensor:
        sums = x @ weights + biases
        return F.binary_cross_entropy_with_logits(
            sums[:, 0] + sums[:, 1:].tanh() @ heights, answer, reduction="sum"
        )

    def loss() -> Tensor:
        optimiser.zero_grad()
        # Steps cost more than the plain sum, which carries over better to pictures of another kind.
        total = misfit() + pull * (weights[:, 0] - usual).square().sum() + 1.5 * weights[:, 1:].square().sum()
        total = total + 0.4 * heights.square().sum() + 0.01 * biases.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    plain = weights.detach().numpy() / spread[:, None]
    parts = {
        "least": least,
        "most": most,
        "weights": plain,
        "biases": biases.detach().numpy() - middle @ plain,
    }
    parts["heights"] = heights.detach().numpy()
    return {key: part.round(4).tolist() for key, part in parts.items()}, misfit().item()


def write(answers: Answers) -> None:
    path = networks.WEIGHTS / "chances.json"
    stored = json.loads(path.read_text("utf-8"))
    for question, (names, rows) in answers.items():
        formula, loss = fit(rows, np.array([COMMON_SENSE.get(question, {}).get(name, 0) for name in names]))
        stored[question] = {"clues": names, **formula}
        print(f"{question:22}{len(rows):7} rows,{rows[:, -1].sum():7.0f} yes, loss {loss:7.1f}")
    lines = (f"{json.dumps(question)}: {json.dumps(formula)}" for question, formula in sorted(stored.items()))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    chances.formulas.cache_clear()


@click.command()
@click.argument("cache", type=click.Path(exists=True, path_type=Path))
def main(cache: Path) -> None:
    """Fit the chances to the weights in this checkout. One answer leads to the next, so run it twice."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    write(listen(boxes.load(cache)))


if __name__ == "__main__":
    main()
