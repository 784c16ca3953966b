"""Add real photographs to the pool.

The photographs' labels give each die's face and rough place. The present weights supply the exact place.
"""

import json
import pickle
from pathlib import Path

import click
import cv2
import numpy as np

from models.scenes import LABEL, Scene
from pi_app.vision import finding
from pi_app.vision.crops import Pyramid

FOLDERS = ("byler", "epanemu", "penlington")


def offers(pyramid: Pyramid) -> list[finding.Spot]:
    scales = finding.scales(pyramid.width, pyramid.height)
    return [spot for copy, scale in enumerate(scales) for spot in finding.survey(pyramid, scale, copy).spots]


def real_scene(folder: Path, line: dict) -> Scene:
    jpeg = np.fromfile(folder / line["file"], np.uint8)
    pyramid = Pyramid(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    spots = offers(pyramid)
    offered = np.array([[*spot.at, spot.size] for spot in spots]).reshape(-1, 3)
    labels = np.zeros(len(line["dice"]), LABEL)
    for label, die in zip(labels, line["dice"], strict=True):
        at, size = np.array([die["x"], die["y"]], float), die["size"]
        tries = [
            spot for spot in spots if np.hypot(*spot.at - at) < 0.5 * size and 0.5 < spot.size / size < 1.5
        ]
        tries.append(finding.Spot(at, size * 0.9, -2, finding.UNITS))
        for _ in range(2):
            finding.inspect(pyramid, tries, len(finding.VIEWS))
        best = max(tries, key=lambda spot: spot.belief + np.log(spot.pips[int(die["face"])] + 0.02))
        label["at"], label["frame"] = best.at, np.eye(2) * best.size
        label["lean"], label["face"], label["seen"] = (
            best.seen[finding.LEAN] * best.size,
            -int(die["face"]),
            1,
        )
    wrong = [not (np.hypot(*(labels["at"] - one[:2]).T) < 0.45 * one[2]).any() for one in offered]
    no_hand, no_things = np.zeros((1, 1), np.uint8), np.zeros((0, 2))
    return Scene(jpeg, labels, no_hand, no_things, line["view"] != "top", real=True, mistakes=offered[wrong])


@click.command()
@click.argument("cache", type=click.Path(exists=True, path_type=Path))
@click.argument("photos", type=click.Path(exists=True, path_type=Path))
def main(cache: Path, photos: Path) -> None:
    """Add the training folders of PHOTOS, which holds labels.jsonl, to CACHE."""
    cv2.setNumThreads(1)
    lines = map(json.loads, (photos / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    scenes = [real_scene(photos, line) for line in lines if line["file"].split("/")[0] in FOLDERS]
    (cache / "scenes-real.pickle").write_bytes(pickle.dumps(scenes))


if __name__ == "__main__":
    main()
