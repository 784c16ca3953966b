"""Labelled pictures of rolls: a camera, lights, a table, dice, perhaps a hand, and a cheap sensor."""

from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from models import backdrops, dice, glyphs, hands, raycast
from models.backdrops import noise, tinted

LABEL = np.dtype(
    [
        ("at", "f4", 2),  # the centre of the top face
        ("frame", "f4", (2, 2)),  # columns: its two edges
        ("lean", "f4", 2),  # from the centre of the bottom face to that of the top
        ("lie", "i4"),
        ("seen", "f4"),  # the share of the top face that shows
        ("face", "i4"),
        ("colours", "f4", 6),  # of the body, and of what the symbol is printed on
    ]
)
CORNERS = np.array(list(product((-1, 1), repeat=3)), float)
GRID = np.array([(u, v, 1) for u, v in product(np.linspace(-0.7, 0.7, 5), repeat=2)])
GRAIN = np.clip(noise(np.random.default_rng(0), (320, 320), 3) * 50 + 128, 0, 255).astype(np.uint8)


@dataclass
class Scene:
    jpeg: np.ndarray
    labels: np.ndarray
    hand: np.ndarray  # a mask at a quarter of the size
    things: np.ndarray  # the places of things that are not dice
    upright: bool  # seen so obliquely that the picture must not be turned
    real: bool = False
    # x, y and width of what the finder has taken for dice
    mistakes: np.ndarray = field(default_factory=lambda: np.zeros((0, 3)))

    def image(self) -> np.ndarray:
        return cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR)


class Camera:
    """Looks at the origin, where a die is `die` pixels wide. The picture may be a corner of a wider one."""

    def __init__(self, rng: Generator, shape: tuple[int, int], die: float, tilt: float, flat: bool) -> None:
        distance = 2000 if flat else max(np.exp(rng.uniform(2.2, 3.6)), max(shape) / die * 1.1)
        roll = rng.normal(0, 0.1) if tilt > 0.35 else rng.uniform(0, 2 * np.pi)
        aside = rng.uniform(-0.44, 0.44, 2) * (rng.random() < 0.6 and tilt <= 0.35 and not flat)
        turn = dice.turned((0, 0, 1), roll) @ np.diag([1, -1, -1]) @ dice.turned((1, 0, 0), tilt)
        self.eye = -distance * np.array([*aside, 1]) @ turn
        focal = die * (distance - 1)
        middle = np.array(shape[::-1]) / 2 - aside * focal
        self.matrix = np.array([[focal, 0, middle[0]], [0, focal, middle[1]], [0, 0, 1]]) @ turn
        self.rays = np.linalg.inv(self.matrix)

    def project(self, points: np.ndarray) -> np.ndarray:
        seen = (points - self.eye) @ self.matrix.T
        return seen[..., :2] / seen[..., 2:]

    def on_table(self, pixels: np.ndarray) -> np.ndarray:
        rays = np.c_[pixels, np.ones(len(pixels))] @ self.rays.T
        return (self.eye + rays * (1 - self.eye[2]) / rays[:, 2:])[:, :2]


def lamps(rng: Generator, flat: bool) -> tuple[np.ndarray, np.ndarray]:
    """Lights that add up to about 1 on the table."""
    direct = rng.uniform(0, 0.2) if flat else rng.uniform(0.1, 0.88)
    rows = []
    for share in rng.dirichlet(np.ones(rng.choice([1, 1, 2]))):
        up, around, warmth = (
            np.radians(rng.uniform(14, rng.choice([35, 88, 88, 88]))),
            rng.uniform(0, 7),
            rng.normal(0, 0.1),
        )
        colour = np.exp([-warmth, 0, warmth]) * direct * share / np.sin(up) ** 0.8
        rows.append(
            [
                np.cos(up) * np.cos(around),
                np.cos(up) * np.sin(around),
                np.sin(up),
                *colour,
                rng.uniform(0.05, 1),
            ]
        )
    return np.array(rows), np.full(3, 1 - direct)


def table_light(
    camera: Camera,
    shape: tuple[int, int],
    die: float,
    rolled: np.ndarray,
    lights: np.ndarray,
    ambient: np.ndarray,
) -> np.ndarray:
    """The light that reaches the table between the dice, worked out at half size."""
    small = (shape[0] // 2, shape[1] // 2)
    reach = np.minimum(1 - rolled["rounding"] * 0.3, rolled["ball"] * 0.6) * rolled["half"]
    corners = rolled["centre"][:, None] + CORNERS @ rolled["axes"] * reach[:, None, None]
    total = np.zeros((*small, 3), np.float32)
    for *towards, blue, green, red, softness in [*lights, (0, 0, 1, *ambient, 1.3)]:
        lit = np.ones((*small, 3), np.float32)
        shadows = camera.project(corners - corners[..., 2:] / towards[2] * np.array(towards)) / 2
        for shadow, one in zip(shadows, rolled, strict=True):
            cv2.fillConvexPoly(
                lit,
                cv2.convexHull(shadow.round().astype(np.int32)),
                (one["body"] * one["clear"] * 1.4).tolist(),
            )
        blur = (int(softness * die * 0.12) * 2 + 1,) * 2
        total += cv2.transform(cv2.blur(cv2.blur(lit, blur), blur), np.diag([blue, green, red]) * towards[2])
    return cv2.resize(total, shape[::-1])


def photograph(rng: Generator, light: np.ndarray, die: float, harsh: float) -> np.ndarray:
    """Uneven light, exposure, a colour cast, blur, sharpening, noise and JPEG. `harsh` runs from 0 to 1."""
    shape = light.shape[:2]
    field = np.exp(noise(rng, (48, 48), rng.uniform(15, 50)) * rng.uniform(0, 0.4) * harsh)
    if rng.random() < 0.2 * harsh:
        field *= 1 - rng.uniform(0.2, 0.75) * np.clip(noise(rng, (48, 48), 25) * rng.uniform(2, 30), 0, 1)
    warmth = rng.normal(0.06, 0.28) * harsh
    gain = np.exp([-warmth * 1.3, rng.normal(0, 0.06) * harsh, warmth * 0.7]) * np.exp(
        rng.normal(-0.15, 0.5 * harsh)
    )
    gain *= rng.uniform(0.1, 0.4) if rng.random() < 0.1 * harsh else 1
    light = light * tinted(cv2.resize(field, shape[::-1]), gain) + rng.uniform(0, 0.1 * harsh) ** 2
    light = cv2.GaussianBlur(light, (0, 0), 0.5 + rng.random() ** 3 * harsh * die / 36)
    if rng.random() < 0.5:
        light = light * 1.4 / (1 + 0.6 * light)
    image = cv2.sqrt(np.maximum(light, 0))
    grain = rng.uniform(0, 0.18) ** 2 * harsh
    image += cv2.transform(backdrops.speckle(rng, *shape), (np.eye(3) * 0.7 + 0.3) * grain)
    if rng.random() < 0.4 * harsh:
        image += (image - cv2.GaussianBlur(image, (0, 0), rng.uniform(1, 2.5))) * rng.uniform(0.2, 1.2)
    image = cv2.convertScaleAbs(np.maximum(image, 0), alpha=255)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(96 - 50 * harsh * rng.random() ** 2)])[
        1
    ]


def render(
    rng: Generator,
    atlas: np.ndarray,
    rolled: np.ndarray,
    shape: tuple[int, int],
    die: float,
    *,
    tilt: float,
    flat: bool = False,
    margin: float = 0.0,
    touching: float = 0.0,
    mishaps: float = 0.0,
    things: int = 0,
    hand: bool = False,
    harsh: float = 1.0,
    in_rows: bool = False,
) -> Scene:
    """Throw `rolled` and photograph them. A `flat` scene looks drawn: no perspective and little shading."""
    size = np.array(shape[::-1])
    camera = Camera(rng, shape, die, tilt, flat)
    spots = camera.on_table(margin * die + rng.random((len(rolled), 2)) * (size - 2 * margin * die))
    if in_rows:
        dice.arrange(rng, rolled)
    lies = dice.FLAT if in_rows else dice.throw(rng, rolled, spots, touching, mishaps)
    lights, ambient = lamps(rng, flat)
    if not flat and rng.random() < 0.1 * harsh + 0.08:
        # The lamp stands just where the top faces mirror it into the camera.
        towards = camera.eye * [-1, -1, 1] / np.linalg.norm(camera.eye) + rng.normal(0, 0.07, 3)
        lights[0, 3:6] *= lights[0, 2] ** 0.8
        lights[0, :3] = towards / np.linalg.norm(towards)
        rolled["shine"] = rng.uniform(10, 90)
        rolled["gloss"] = min(2, rng.uniform(0.1, 0.8) * harsh / lights[0, 4])
    table, places = backdrops.backdrop(rng, shape, die, atlas, things)
    bounce = np.array(cv2.mean(table)[:3]) ** 2 * 0.6
    table *= table
    if not flat and rng.random() < 0.25:
        glare = np.clip(noise(rng, shape, rng.uniform(150, 400)), 0, 2) ** 2 * rng.uniform(0.02, 0.3)
        table += glare[..., None] * (0.5 + table)
    image = table * table_light(camera, shape, die, rolled, lights, ambient)

    def on_dice(points: np.ndarray) -> np.ndarray:
        return camera.project(
            rolled["centre"][:, None] + points @ rolled["axes"] * rolled["half"][:, None, None]
        )

    corners = on_dice(CORNERS)
    boxes = np.clip(np.c_[corners.min(1), corners.max(1) + 2], 0, [*size, *size]).astype(np.int64)
    owner = np.full(shape, -1, np.int16)
    raycast.cast(image, owner, rolled, boxes, camera.eye, camera.rays, lights, ambient, bounce, atlas, GRAIN)
    cover = np.zeros(shape, np.float32)
    if hand or rng.random() < 0.06:
        skin, outline = hands.hand(rng, shape, die, lights[0], flat)
        shift = np.c_[np.eye(2), rng.normal(0, die * 0.7, 2)]
        shadow = cv2.blur(cv2.warpAffine(outline, shift, shape[::-1]), (int(die * rng.uniform(0.1, 1)),) * 2)
        image *= 1 - shadow[..., None] * rng.uniform(0.1, 0.7)
        if hand:
            cover = outline
            image += (skin - image) * cover[..., None]
            owner[cover > 0.5] = -1

    labels = np.zeros(len(rolled), LABEL)
    top, right, left, up, down, bottom = on_dice(
        np.array([(0, 0, 1), (1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1), (0, 0, -1)])
    ).transpose(1, 0, 2)
    labels["at"], labels["lean"], labels["frame"] = top, top - bottom, np.stack([right - left, down - up], 2)
    labels["lie"], labels["face"] = lies, rolled["face"][:, 4]
    labels["colours"] = np.sqrt(np.c_[rolled["body"], rolled["ground"]])
    x, y = np.clip(on_dice(GRID).round().astype(int) + 1, 0, size + 1).transpose(2, 0, 1)
    labels["seen"] = (np.pad(owner, 1, constant_values=-1)[y, x] == np.arange(len(rolled))[:, None]).mean(1)
    mask = (cover[2::4, 2::4] * 255).astype(np.uint8)
    return Scene(photograph(rng, image, die, harsh), labels, mask, places, upright=tilt > 0.35)


def any_scene(atlas: np.ndarray, seed: int) -> Scene:
    """Anything that the finder and the inspector may meet."""
    rng = np.random.default_rng([1, seed])
    die = np.exp(rng.uniform(*np.log([(30, 64), (64, 110), (110, 260)][rng.choice(3, p=[0.87, 0.09, 0.04])])))
    side = int(np.clip(die * 10, 384, 576)) // 8 * 8
    pips, flat = rng.random() < 0.48, rng.random() < 0.05
    count = 0 if rng.random() < 0.04 else int(rng.uniform(0.03, 0.22) * (side / die) ** 2) + 1
    makes = [dice.make(rng, pips) for _ in range(rng.choice([1, 2, 2, 8, 8]))]
    if not pips and rng.random() < 0.4:
        makes = list(dice.two_tone(rng))
    rolled = np.zeros(count, raycast.DIE)
    for i in range(count):
        rolled[i] = makes[rng.integers(len(makes))]
        symbol = glyphs.BLANK if rng.random() < 0.04 else rng.integers(len(atlas))
        dice.print_faces(rng, rolled[i], -rng.integers(1, 7) if pips else symbol, len(atlas))
    if pips and len(makes) > 2:
        rolled["half"] *= rng.uniform(0.78, 1.22, count)
    if flat:
        rolled["gloss"] = rolled["sparkle"] = rolled["depth"] = rolled["clear"] = 0
    oblique = rng.random() < (0.18 if pips else 0.08)
    tilt = 0 if flat else rng.uniform(0.35, 0.8) if oblique else rng.uniform(0, 0.3)
    return render(
        rng,
        atlas,
        rolled,
        (side, side),
        die,
        tilt=tilt,
        flat=flat,
        touching=rng.choice([0, 0.2, 0.7]),
        mishaps=0 if flat or oblique else rng.choice([0, 0.1, 0.2] if pips else [0.1, 0.25, 0.45]),
        things=rng.choice([0, 0, 2, 5, 10]) if count else 12,
        hand=rng.random() < 0.17,
        harsh=rng.choice([0, 0.4]) if flat else rng.choice([0.5, 1, 1]),
    )


def mishap_scene(atlas: np.ndarray, seed: int) -> Scene:
    """Many stacked and cocked dice, which other scenes have too few of to learn from."""
    rng = np.random.default_rng([4, seed])
    die, pips = rng.uniform(32, 50), rng.random() < 0.2
    makes = (
        np.stack([dice.make(rng, pips) for _ in range(2)]) if pips or seed % 3 == 0 else dice.two_tone(rng)
    )
    rolled = makes[rng.integers(2, size=18)]
    for one in rolled:
        dice.print_faces(rng, one, -rng.integers(1, 7) if pips else rng.integers(len(atlas)), len(atlas))
    side = int(die * 10) // 8 * 8
    options = {"tilt": rng.uniform(0, 0.26), "margin": 1, "touching": 0.1, "mishaps": 0.55, "harsh": 0.6}
    return render(rng, atlas, rolled, (side, side), die, **options)


def row_scene(atlas: np.ndarray, seed: int) -> Scene:
    """Dice in rows, where those in the middle show no side and hardly an edge."""
    rng = np.random.default_rng([5, seed])
    die, pips = rng.uniform(32, 60), rng.random() < 0.2
    make = dice.make(rng, pips)
    if rng.random() < 0.5:
        make["body"] = make["ground"] = dice.white(rng) ** 2
        make["ink"] = dice.ink_for(rng, np.sqrt(make["ground"])) ** 2
    rolled = np.stack([make] * rng.choice([6, 9, 12, 16, 16, 25]))
    for one in rolled:
        dice.print_faces(rng, one, -rng.integers(1, 7) if pips else rng.integers(len(atlas)), len(atlas))
    side = int(die * 8) // 8 * 8
    return render(rng, atlas, rolled, (side, side), die, tilt=rng.uniform(0, 0.4), harsh=0.8, in_rows=True)


def sticker_scene(atlas: np.ndarray, seed: int) -> Scene:
    """Stickered dice, whose body and face differ in colour."""
    rng = np.random.default_rng([7, seed])
    die, makes = rng.uniform(30, 46), []
    for _ in range(rng.choice([2, 2, 6])):
        make = dice.make(rng, False)
        shades = [rng.choice([dice.vivid, dice.vivid, dice.orange, dice.black])(rng), dice.white(rng)]
        body, ground = rng.permutation(shades) if rng.random() < 0.85 else (shades[0], dice.vivid(rng))
        make["body"], make["ground"], make["ink"] = body**2, ground**2, dice.ink_for(rng, ground) ** 2
        make["sticker"], make["sticker_power"] = rng.uniform(0.7, 0.9), rng.choice([2, 5, 12])
        makes.append(make)
    rolled = np.stack(makes * (18 // len(makes)))
    for one in rolled:
        dice.print_faces(rng, one, rng.integers(len(atlas)), len(atlas))
        one["glyph_size"] *= one["sticker"] + 0.1
    side = int(die * 8) // 8 * 8
    return render(rng, atlas, rolled, (side, side), die, tilt=rng.uniform(0, 0.3), margin=1, harsh=0.7)


def pip_scene(atlas: np.ndarray, seed: int) -> Scene:
    """A crowd of pip dice of many makes."""
    rng = np.random.default_rng([6, seed])
    die = np.exp(rng.uniform(np.log(30), np.log(64)))
    rolled = np.stack([dice.make(rng, True) for _ in range(24)])
    for one in rolled:
        dice.print_faces(rng, one, -rng.integers(1, 7), len(atlas))
    side = int(die * 8) // 8 * 8
    return render(rng, atlas, rolled, (side, side), die, tilt=rng.random() ** 2 * 0.6, margin=1, harsh=0.9)


def symbol_scene(atlas: np.ndarray, seed: int) -> Scene:
    """A crowd of dice for the describer. Every so often a die is blank."""
    rng = np.random.default_rng([2, seed])
    die = np.exp(rng.uniform(np.log(34), np.log(66)))
    rolled = np.zeros(40, raycast.DIE)
    makes = [*dice.two_tone(rng), *(dice.make(rng, False) for _ in range(6))]
    for i in range(len(rolled)):
        rolled[i] = makes[i % len(makes)]
        top = glyphs.BLANK if rng.random() < 0.002 else rng.integers(len(atlas))
        dice.print_faces(rng, rolled[i], top, len(atlas))
    side = int(die * 9.5) // 8 * 8
    tilt = rng.uniform(0, 0.3) if rng.random() < 0.88 else rng.uniform(0.35, 0.65)
    return render(rng, atlas, rolled, (side, side), die, tilt=tilt, margin=1, harsh=rng.choice([0.4, 0.8, 1]))
