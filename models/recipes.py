"""These are the kinds of scene that training sees. Each is made from a seed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from models import dice, glyphs
from models.rooms import Album, Room
from models.scenes import Scene, render
from pi_app.vision.arrays import Floats, Image


@dataclass(frozen=True)
class Stock:
    atlas: Image
    album: Album


def tilt(rng: Generator, slanted: float) -> float:
    """Return a camera's tilt: on a mount, or with the chance `slanted` on a laptop's lid or in a hand."""
    return rng.uniform(0.36, 0.85) if rng.random() < slanted else rng.uniform(0, 0.34)


def printed(rng: Generator, stock: Stock, makes: Floats, count: int, pips: bool) -> Floats:
    """Return dice of these makes. Some sets print each face in an ink of its own."""
    rolled, inks = makes[rng.integers(len(makes), size=count)], rng.random() < 0.12
    for one in rolled:
        symbol = glyphs.BLANK if rng.random() < 0.02 else int(rng.integers(len(stock.atlas)))
        dice.print_faces(rng, one, -int(rng.integers(1, 7)) if pips else symbol, len(stock.atlas))
        if one["sticker"] and rng.random() < 0.8:
            one["glyph_size"] *= min(1, one["sticker"] + 0.1)
        if inks:
            one["ink"] = [dice.ink_for(rng, np.sqrt(one["ground"])) ** 2 for _ in range(6)]
    if pips and rng.random() < 0.1:
        dice.print_logo(rng, rolled, len(stock.atlas))
    return rolled


def some_makes(rng: Generator, pips: bool) -> Floats:
    luck = rng.random()
    if not pips and luck < 0.5:
        return dice.two_tone(rng) if luck < 0.4 else dice.stickered(rng)
    return np.stack([dice.fancy(rng, pips) for _ in range(rng.choice([1, 1, 2, 2, 8]))])


def any_scene(stock: Stock, seed: int) -> Scene:
    """Draw anything that the detector and the pose network may meet."""
    rng = np.random.default_rng([11, seed])
    die = np.exp(rng.uniform(*np.log((27, 50) if rng.random() < 0.95 else (50, 120))))
    side = int(np.clip(die * 8.5, 288, 400)) // 8 * 8
    pips, flat = rng.random() < 0.45, rng.random() < 0.05
    count = 0 if rng.random() < 0.04 else int(rng.uniform(0.04, 0.24) * (side / die) ** 2) + 1
    makes = some_makes(rng, pips)
    rolled = printed(rng, stock, makes, count, pips)
    if pips and len(makes) > 2:
        rolled["half"] *= rng.uniform(0.7, 1.3, count)
    if flat:
        rolled["gloss"] = rolled["sparkle"] = rolled["depth"] = rolled["clear"] = 0
    return render(
        rng,
        stock.atlas,
        rolled,
        (side, side),
        die,
        tilt=0 if flat else tilt(rng, 0.36),
        flat=flat,
        touching=rng.choice([0, 0.2, 0.7]),
        mishaps=0 if flat else rng.choice([0, 0, 0.1] if pips else [0, 0.15, 0.35]),
        things=rng.choice([0, 0, 2, 5, 10]) if count else 12,
        hand=rng.random() < 0.17,
        harsh=rng.choice([0, 0.4]) if flat else rng.choice([0.4, 0.7, 1]),
        room=None if flat else Room(rng, stock.album),
    )


def close_up(stock: Stock, seed: int) -> Scene:
    """Draw one die that fills much of the picture, often in a cup and seen by a grey, soft camera."""
    rng = np.random.default_rng([18, seed])
    side, pips = 128, rng.random() < 0.85
    die, make = side * rng.uniform(0.3, 0.62 if rng.random() < 0.75 else 0.88), dice.fancy(rng, pips)
    if rng.random() < 0.3:
        make["body"] = make["ground"] = dice.black(rng) ** 2
        make["ink"] = dice.white(rng) ** 2
    rolled = printed(rng, stock, make[None], int(rng.random() < 0.93), pips)
    cup = die < 0.62 * side and rng.random() < 0.75
    from_straight_above = cup and rng.random() < 0.55
    scene = render(
        rng,
        stock.atlas,
        rolled,
        (side, side),
        die,
        tilt=0 if from_straight_above else tilt(rng, 0.12) * rng.choice([0.4, 1]),
        flat=from_straight_above,
        margin=side / die * 0.4 if cup else min(0.75, side / die / 2),
        harsh=rng.choice([0.3, 1]),
        room=Room(rng, stock.album, clutter=0.1, defocus=0.2, cup=cup, awkward=cup and rng.random() < 0.3),
    )
    if rng.random() < 0.4:
        grey = cv2.cvtColor(scene.image(), cv2.COLOR_BGR2GRAY)
        scene.jpeg = cv2.imencode(".jpg", cv2.convertScaleAbs(grey, alpha=rng.uniform(0.55, 1.1)))[1]
        scene.labels["colours"] = np.repeat(scene.labels["colours"].reshape(-1, 2, 3) @ dice.LUMA, 3, 1)
    return scene


def camouflage_scene(stock: Stock, seed: int) -> Scene:
    """Draw dice of the table's own colour, often in a light so even that they hardly have an outline."""
    rng = np.random.default_rng([19, seed])
    die, pips, flat = rng.uniform(30, 48), rng.random() < 0.65, rng.random() < 0.4
    rolled, shape = printed(rng, stock, dice.make(rng, pips)[None], 7, pips), (int(die * 7) // 8 * 8,) * 2
    room, slant = Room(rng, stock.album, clutter=0.1, defocus=0, awkward=True), 0 if flat else tilt(rng, 0.1)
    return render(
        rng, stock.atlas, rolled, shape, die, tilt=slant, flat=flat, margin=0.7, harsh=0.4, room=room
    )


def mishap_scene(stock: Stock, seed: int) -> Scene:
    """Draw many stacked and cocked dice, which other scenes have too few of to learn from."""
    rng = np.random.default_rng([14, seed])
    die, pips = rng.uniform(30, 42), rng.random() < 0.15
    rolled, side = printed(rng, stock, some_makes(rng, pips), 16, pips), int(die * 8) // 8 * 8
    room, slant = Room(rng, stock.album, clutter=0.05, defocus=0.02), tilt(rng, 0.15)
    draw = partial(render, rng, stock.atlas, rolled, (side, side), die)
    return draw(tilt=slant, margin=1, touching=0.15, mishaps=0.5, harsh=0.6, room=room)


def row_scene(stock: Stock, seed: int) -> Scene:
    """Draw dice in rows, where those in the middle show no side and hardly an edge."""
    rng = np.random.default_rng([15, seed])
    die, pips = rng.uniform(32, 52), rng.random() < 0.2
    make = dice.make(rng, pips)
    if rng.random() < 0.5:
        make["body"] = make["ground"] = dice.white(rng) ** 2
        make["ink"] = dice.ink_for(rng, np.sqrt(make["ground"])) ** 2
    rolled = printed(rng, stock, make[None], rng.choice([6, 9, 12, 16, 16, 25]), pips)
    shape, room = (int(die * 7.5) // 8 * 8,) * 2, Room(rng, stock.album, defocus=0.02)
    return render(
        rng, stock.atlas, rolled, shape, die, tilt=tilt(rng, 0.3), harsh=0.8, in_rows=True, room=room
    )


def crowd(rng: Generator, stock: Stock, rolled: Floats, die: float, slanted: float, room: Room) -> Scene:
    side = int(die * (2.2 + 1.15 * len(rolled) ** 0.5)) // 8 * 8
    harsh, slant = rng.choice([0.5, 0.7, 1]), tilt(rng, slanted)
    return render(rng, stock.atlas, rolled, (side, side), die, tilt=slant, margin=1, harsh=harsh, room=room)


def colour_scene(stock: Stock, seed: int) -> Scene:
    """Draw a few dice of two colours, often stickered, under many lamps and on gaudy tables."""
    rng = np.random.default_rng([17, seed])
    pips = seed % 4 == 0
    makes = some_makes(rng, pips) if pips else dice.stickered(rng) if seed % 2 else dice.two_tone(rng)
    room = Room(rng, stock.album, clutter=0.25, defocus=0.03, patches=0.4)
    return crowd(rng, stock, printed(rng, stock, makes, 8, pips), rng.uniform(34, 50), 0.15, room)


def pip_scene(stock: Stock, seed: int) -> Scene:
    """Draw a crowd of pip dice of many makes."""
    rng = np.random.default_rng([16, seed])
    makes = np.stack([dice.fancy(rng, True) for _ in range(16)])
    room = Room(rng, stock.album, clutter=0.1, defocus=0.06)
    return crowd(rng, stock, printed(rng, stock, makes, 20, True), np.exp(rng.uniform(3.2, 3.8)), 0.35, room)


def symbol_scene(stock: Stock, seed: int, stickers: bool = False) -> Scene:
    """Draw a crowd for the embedding network, from half of the atlas so that each symbol recurs."""
    rng = np.random.default_rng([12 + stickers, seed])
    makes = np.stack([*dice.two_tone(rng), *dice.two_tone(rng), *(dice.fancy(rng, False) for _ in range(4))])
    if stickers:
        makes = np.concatenate([dice.stickered(rng) for _ in range(4)])
    rolled, runs = makes[np.arange(32) % len(makes)], len(stock.atlas) // glyphs.RUN
    for one in rolled:
        top = rng.integers(runs // 2) * 2 * glyphs.RUN + rng.integers(glyphs.RUN)
        dice.print_faces(rng, one, glyphs.BLANK if rng.random() < 0.002 else int(top), len(stock.atlas))
    room = Room(rng, stock.album, clutter=0.1, defocus=0.04)
    return crowd(rng, stock, rolled, np.exp(rng.uniform(np.log(36), np.log(62))), 0.3, room)


def whole_roll(stock: Stock, seed: int) -> Scene:
    """Draw a roll such as the reader is given, with every die in view. Calibration is fitted to these.

    Every other one is hard, with clutter, an awkward table or a poor camera.
    """
    rng = np.random.default_rng([21, seed])
    if special := {7: camouflage_scene, 8: close_up}.get(seed % 10):
        return special(stock, 10**6 + seed)
    hard, pips = seed % 2 == 1, rng.random() < 0.45
    count = int(rng.choice([0, 1, int(rng.integers(2, 13))], p=[0.06, 0.08, 0.86]))
    rolled, die = printed(rng, stock, some_makes(rng, pips), count, pips), rng.uniform(36, 52)
    side = int(die * (4.8 + 1.3 * max(4, count) ** 0.5)) // 16 * 16
    has_mishaps = count > 1 and rng.random() < (0.08 if pips else 0.3)
    return render(
        rng,
        stock.atlas,
        rolled,
        (side, side),
        die,
        tilt=tilt(rng, 0.3) * 0.92,
        margin=1.7,
        touching=rng.choice([0, 0.1, 0.4]),
        mishaps=1.3 / count if has_mishaps else 0,
        things=rng.choice([0, 0, 0, 3, 8]) if hard else 0,
        hand=rng.random() < 0.05,
        harsh=rng.choice([0.3, 0.6, 0.8] if hard else [0.2, 0.4, 0.6]),
        room=Room(rng, stock.album, defocus=0.05) if hard else None,
    )


KINDS: dict[str, Callable[[Stock, int], Scene]] = {
    "scenes": any_scene,
    "closeups": close_up,
    "camouflage": camouflage_scene,
    "mishaps": mishap_scene,
    "rows": row_scene,
    "colours": colour_scene,
    "pips": pip_scene,
    "symbols": symbol_scene,
    "stickers": partial(symbol_scene, stickers=True),
    "calibration": whole_roll,
}
