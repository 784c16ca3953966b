"""Generated rolls of taught symbols from icon families that training never saw. Needs the `train` extra."""

from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from models import dice, glyphs, scenes
from pi_app.events import COLORS
from pi_app.vision.reader import Reader
from pi_app.vision.teaching import Lesson

SYMBOLS, ROLLS_A_BOX = 12, 200


def box_of_dice(rng, atlas):
    """An orange and a white die of one make, and twelve symbols."""
    pair = np.stack([dice.make(rng, pips=False)] * 2)
    pair["sticker"] = pair["clear"] = pair["marble"] = 0
    shades = np.array([dice.orange(rng), dice.white(rng)]) ** 2
    pair["body"], pair["ground"], pair["ink"] = shades, shades, shades[::-1, None]
    return pair, rng.choice(np.arange(1, len(atlas)), SYMBOLS, replace=False)


def roll(rng, atlas, pair, tops):
    """A picture with every die in full view, and each die's place, colour and symbol."""
    while True:
        rolled = pair[np.arange(len(tops)) % 2]
        for die, top in zip(rolled, tops, strict=True):
            dice.print_faces(rng, die, top, len(atlas))
        width = rng.uniform(45, 70)
        side = int(width * (4 + 1.25 * len(tops) ** 0.5)) // 32 * 32
        options = {"tilt": rng.uniform(0, 0.26), "margin": 1.3, "touching": 0.1, "harsh": 0.6}
        scene = scenes.render(rng, atlas, rolled, (side, side), width, **options)
        if (scene.labels["seen"] == 1).all():
            return scene.image(), scene.labels["at"], [COLORS[i % 2] for i in range(len(tops))]


def matched(colors, faces):
    groups = {frozenset(i for i, face in enumerate(faces) if face == one) for one in faces}
    return {group for group in groups if {colors[i] for i in group} == set(COLORS)}


def outcome(reading, places, colors, tops):
    if reading.reason:
        return f"unsure: {reading.reason}"
    if len(reading.dice) != len(places):
        return "wrong"
    seen = [min(reading.dice, key=lambda die: np.hypot(die.x - x, die.y - y)) for x, y in places]
    same = len(set(seen)) == len(seen) and [die.color for die in seen] == colors
    return (
        "right" if same and matched(colors, [die.face for die in seen]) == matched(colors, tops) else "wrong"
    )


def trials(atlas, box):
    rng = np.random.default_rng([3, box])
    pair, symbols = box_of_dice(rng, atlas)
    lesson = Lesson()
    for _ in range(4):
        lesson.add(roll(rng, atlas, pair, np.repeat(symbols, 2))[0])
    dice_set = lesson.dice_set()
    while True:
        tops = rng.choice(symbols, rng.integers(2, 13))
        image, places, colors = roll(rng, atlas, pair, tops)
        reading = Reader(dice_set).read(image)
        yield outcome(reading, places, colors, tops), image, reading


def unseen_atlas(icons):
    rng = np.random.default_rng(0)
    return glyphs.atlas(
        [ink for family in ("game-icons", "mingcute") for ink in glyphs.icons(icons, family, 600, rng)]
    )


@click.command()
@click.option("--rolls", default=10_000)
@click.option(
    "--first-box", default=0, help="The seed of the first box of dice; each box is rolled 200 times."
)
@click.option(
    "--icons", type=click.Path(exists=True, path_type=Path), default="models/node_modules/@iconify-json"
)
def main(rolls, first_box, icons):
    cv2.setNumThreads(1)
    atlas, tally = unseen_atlas(icons), Counter()
    for done in range(0, rolls, ROLLS_A_BOX):
        box = trials(atlas, first_box + done // ROLLS_A_BOX)
        tally.update(next(box)[0] for _ in range(min(ROLLS_A_BOX, rolls - done)))
        print(
            tally.total(),
            "rolls:",
            ", ".join(f"{n} {result}" for result, n in tally.most_common()),
            flush=True,
        )


if __name__ == "__main__":
    main()
