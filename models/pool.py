"""Render the training pictures once, in seeded shards, so that training spends its time on training."""

import pickle
from pathlib import Path

import click
import cv2
import numpy as np

from models import glyphs, scenes
from pi_app.vision import finding
from pi_app.vision.crops import FACE, FACE_SPAN, Pyramid

SHARD = 500
KINDS = {
    "scenes": scenes.any_scene,
    "mishaps": scenes.mishap_scene,
    "rows": scenes.row_scene,
    "pips": scenes.pip_scene,
    "stickers": scenes.sticker_scene,
}


def load_scenes(cache: Path) -> list[scenes.Scene]:
    return [scene for path in sorted(cache.glob("*.pickle")) for scene in pickle.loads(path.read_bytes())]


def load_faces(cache: Path) -> tuple[list[np.ndarray], np.ndarray]:
    """Squared-up crops, and the glyph that each shows."""
    paths = sorted(cache.glob("shown-*.npy"))
    shards = [np.load(path.with_name(path.name.replace("shown", "faces")), mmap_mode="r") for path in paths]
    return [crop for shard in shards for crop in np.asarray(shard)], np.concatenate(
        [np.load(p) for p in paths]
    )


def with_mistakes(scene: scenes.Scene, scale: float) -> scenes.Scene:
    """Note what the present finder takes for dice, so that both networks learn to turn it down."""
    spots = finding.survey(Pyramid(scene.image()), scale, 0).spots
    dice = scene.labels[scene.labels["seen"] > 0.15]["at"]
    wrong = [[*s.at, s.size] for s in spots if not (np.hypot(*(dice - s.at).T) < 0.45 * s.size).any()]
    scene.mistakes = np.array(wrong).reshape(-1, 3)
    return scene


@click.command()
@click.argument("cache", type=click.Path(path_type=Path))
@click.argument("kind", type=click.Choice([*KINDS, "faces"]))
@click.argument("shards", type=int)
@click.option("--icons", type=click.Path(path_type=Path), default="models/node_modules/@iconify-json")
def main(cache: Path, kind: str, shards: int, icons: Path) -> None:
    """Fill CACHE with SHARDS shards of 500 scenes each. Shards that are there already are kept."""
    cv2.setNumThreads(1)
    cache.mkdir(parents=True, exist_ok=True)
    if not (cache / "atlas.npy").exists():
        np.save(cache / "atlas.npy", glyphs.training_atlas(icons))
    atlas = np.load(cache / "atlas.npy")
    for shard in range(shards):
        seeds = range(shard * SHARD, (shard + 1) * SHARD)
        if any(cache.glob(f"{kind}-{shard:03}.*")):
            continue
        if kind in KINDS:
            made = [with_mistakes(KINDS[kind](atlas, seed), 0.35 + seed % 2 * 0.15) for seed in seeds]
            (cache / f"{kind}-{shard:03}.pickle").write_bytes(pickle.dumps(made))
            continue
        crops, shown = [], []
        for seed in seeds:
            scene = scenes.symbol_scene(atlas, seed)
            pyramid = Pyramid(scene.image())
            for label in scene.labels[scene.labels["seen"] > 0.95]:
                crops.append(pyramid.cut(label["at"], label["frame"], FACE, FACE_SPAN))
                shown.append(label["face"])
        np.save(cache / f"faces-{shard:03}.npy", crops)
        np.save(cache / f"shown-{shard:03}.npy", shown)


if __name__ == "__main__":
    main()
