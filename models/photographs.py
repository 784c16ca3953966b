"""Add real photographs to the pool, and the places where the present finder goes wrong.

The photographs' labels give each die's face and rough place. The present weights supply the exact place.
"""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np

from models.scenes import LABEL, Scene
from pi_app.vision import finding
from pi_app.vision.crops import Pyramid

FOLDERS = ("byler", "epanemu", "penlington")
MINED = 12  # shards


def offers(pyramid: Pyramid) -> list[finding.Spot]:
    scales = finding.scales(pyramid.width, pyramid.height)
    return [spot for copy, scale in enumerate(scales) for spot in finding.survey(pyramid, scale, copy).spots]


def with_offers(scene: Scene) -> Scene:
    """The scene, with the finder's mistakes as its things, for the inspector to learn to turn down."""
    pyramid = Pyramid(scene.image())
    spots = finding.survey(pyramid, 224 / pyramid.width, 0).spots
    dice = scene.labels[scene.labels["seen"] > 0.15]["at"]
    wrong = [[*s.at, s.size] for s in spots if not (np.hypot(*(dice - s.at).T) < 0.45 * s.size).any()]
    return replace(scene, things=np.array(wrong)) if wrong else scene


def real_scene(folder: Path, line: dict) -> Scene:
    jpeg = np.fromfile(folder / line["file"], np.uint8)
    pyramid = Pyramid(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    spots = offers(pyramid)
    things = np.array([[*spot.at, spot.size] for spot in spots]).reshape(-1, 3)
    labels = np.zeros(len(line["dice"]), LABEL)
    for label, die in zip(labels, line["dice"], strict=True):
        at, size = np.array([die["x"], die["y"]], float), die["size"]
        tries = [
            spot for spot in spots if np.hypot(*spot.at - at) < 0.5 * size and 0.5 < spot.size / size < 1.5
        ]
        tries.append(finding.Spot(at, size * 0.9, -2, 0, finding.UNITS))
        for _ in range(2):
            finding.inspect(pyramid, tries, len(finding.VIEWS))
        best = max(tries, key=lambda spot: spot.belief + np.log(spot.pips[int(die["face"])] + 0.02))
        label["at"], label["frame"] = best.at, np.eye(2) * best.size
        label["lean"], label["face"], label["seen"] = (
            best.seen[finding.LEAN] * best.size,
            -int(die["face"]),
            1,
        )
    return Scene(jpeg, labels, np.zeros((1, 1), np.uint8), things, upright=line["view"] != "top", real=True)


@click.command()
@click.argument("cache", type=click.Path(exists=True, path_type=Path))
@click.argument("photos", type=click.Path(exists=True, path_type=Path))
def main(cache: Path, photos: Path) -> None:
    """Add the training folders of PHOTOS, which holds labels.jsonl, to CACHE."""
    cv2.setNumThreads(1)
    lines = map(json.loads, (photos / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    scenes = [real_scene(photos, line) for line in lines if line["file"].split("/")[0] in FOLDERS]
    for path in sorted(cache.glob("scenes-[0-9]*.pickle"))[-MINED:]:
        path.write_bytes(pickle.dumps(list(map(with_offers, pickle.loads(path.read_bytes())))))
    (cache / "scenes-real.pickle").write_bytes(pickle.dumps(scenes))


if __name__ == "__main__":
    main()
