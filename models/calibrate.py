"""Fit the reader's calibrated models to generated rolls, and write calibration.json."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import pool
from models.scenes import Scene
from models.truths import Truths
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.calibration import COEFFICIENTS_FILE, CalibratedModel, Coefficients, as_table
from pi_app.vision.classify import pips
from pi_app.vision.crops import BORDER_BGR, Pyramid
from pi_app.vision.detect import hands, scoring, tilt
from pi_app.vision.detect.search import DiceSearch
from pi_app.vision.outputs import COCKED, FLAT, STACKED

# Mistakes are rare, so each fit is held near the coefficients that it began with. This is the cost, in nats,
# of moving a coefficient by one logit for each standard deviation of its feature.
STIFFNESS = 2.0
WEBCAM_SHAPE = (576, 1024)  # in which generated dice are as small as real ones usually are

Example = tuple[
    CalibratedModel[Any], NamedTuple, Floats | float
]  # a model, its features and the true answers


def as_photographed(scene: Scene, number: int) -> Image:
    """Return the scene's picture. Two in three are laid in a corner of a larger one."""
    image = scene.image()
    if number % 3 == 0 or len(scene.labels) == 1:
        return image
    below, beside = np.maximum(0, np.array(WEBCAM_SHAPE) - image.shape[:2]).tolist()
    return cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=BORDER_BGR)


def examples(scene: Scene, search: DiceSearch) -> Iterator[Example]:
    """Yield each question that the reader asks about this scene, with its true answers."""
    detections, plane, truths = search.detections, search.plane, Truths(scene, search.detections)
    if search.expected is None:
        yield scoring.UNSEEN_DIE_MODEL, search.unseen_die_features(), truths.has_unseen_die()
    for scan in search.hand_scans if scene.hand_known else ():
        if hand := hands.hand_features(scan, search.size):
            yield hands.HAND_MODEL, hand, truths.has_hand()
    if plane is None:
        return
    top_face = scoring.top_face_features(detections)
    die = scoring.die_features(detections, scoring.TOP_FACE_MODEL.log_odds(top_face), plane, search.pyramid)
    yield scoring.TOP_FACE_MODEL, top_face, truths.is_top_face()
    yield scoring.DIE_MODEL, die, truths.is_die()
    log_odds = np.array([detection.log_odds for detection in detections])
    yield (
        scoring.MISSED_DIE_MODEL,
        scoring.missed_die_features(detections, die, log_odds),
        truths.marks_missed_die(),
    )

    search.mishaps()  # This has the tilt classifier look at the doubtful dice.
    mishap, not_looked_at = tilt.mishap_features(detections, plane), [one.tilt is None for one in detections]
    yield tilt.MISHAP_MODEL, mishap, 1 - truths.lies(FLAT)
    yield tilt.HIDDEN_MODEL, tilt.hidden_features(detections), truths.is_hidden()
    for model, way in ((tilt.COCKED_MODEL, COCKED), (tilt.STACKED_MODEL, STACKED)):
        features = tilt.tilt_features(detections, mishap, search.expected)
        yield model, features, np.where(not_looked_at, np.nan, truths.lies(way))

    if (scene.labels["face"] < 0).any():
        numbers, counted = pips.numbers_and_features(search.pyramid, detections)
        face = truths.label("face")
        yield pips.PIPS_MODEL, counted, np.where(face < 0, -face == numbers, np.nan)


def fit(start: Coefficients, features: Floats, answers: Floats) -> tuple[Coefficients, float, float]:
    """Return new coefficients, and the loss before and after."""
    least, most = np.percentile(features, [0.02, 99.98], axis=0)
    least, most = np.minimum(least, start.least), np.maximum(most, start.most)
    features = features.clip(least, most)
    mean, deviation = features.mean(0), features.std(0) + 0.01
    standard, truth = torch.tensor((features - mean) / deviation), torch.tensor(answers)
    first = [start.weights * deviation[:, None], start.biases + mean @ start.weights, start.heights]
    weights, biases, heights = parameters = [torch.tensor(part, requires_grad=True) for part in first]
    optimiser = torch.optim.LBFGS(parameters, max_iter=100, line_search_fn="strong_wolfe")

    def misfit() -> Tensor:
        sums = standard @ weights + biases
        log_odds = sums[:, 0] + sums[:, 1:].tanh() @ heights
        return F.binary_cross_entropy_with_logits(log_odds, truth, reduction="sum")

    def loss() -> Tensor:
        optimiser.zero_grad()
        moves = [
            (now - torch.tensor(then)).square().sum() for now, then in zip(parameters, first, strict=True)
        ]
        total = misfit() + STIFFNESS * torch.stack(moves).sum()
        total.backward()
        return total

    before = misfit().item()
    optimiser.step(loss)
    new_weights = weights.detach().numpy() / deviation[:, None]
    new_biases = biases.detach().numpy() - mean @ new_weights
    return (
        Coefficients(least, most, new_weights, new_biases, heights.detach().numpy()),
        before,
        misfit().item(),
    )


@click.command()
@click.argument("cache", type=click.Path(exists=True, path_type=Path))
def main(cache: Path) -> None:
    """Fit the models to the weights in this checkout, on the calibration scenes in CACHE."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    tables = defaultdict(list)
    for number, scene in enumerate(pool.load_scenes(cache, "calibration")):
        in_a_game = number % 7 < 2 and len(scene.labels) > 1
        search = DiceSearch(
            Pyramid(as_photographed(scene, number)), None, len(scene.labels) if in_a_game else None
        )
        for model, features, answers in examples(scene, search):
            tables[model].append(np.c_[as_table(features), answers])
    stored = json.loads(COEFFICIENTS_FILE.read_text("utf-8"))
    for model, parts in tables.items():
        rows = np.concatenate(parts)
        rows = rows[~np.isnan(rows).any(1)]
        fitted, before, after = fit(model.coefficients, rows[:, :-1], rows[:, -1])
        yeses = int(rows[:, -1].sum())
        stored[model.name] |= {key: part.round(4).tolist() for key, part in asdict(fitted).items()}
        print(f"{model.name:12}{len(rows):6} rows, {yeses} yes, loss {before:.0f} to {after:.0f}")
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(stored.items()))
    COEFFICIENTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
