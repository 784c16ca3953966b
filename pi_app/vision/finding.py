"""Where the top faces are. The finder offers places at several scales, and the inspector looks at each."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from pi_app.vision import networks
from pi_app.vision.crops import FACE, FACE_SPAN, WIDE, WIDE_SPAN, Floats, Image, Pyramid, levelled, turn

# The inspector's outputs, and the units that they come in.
IS_FACE, COVERED = 0, 1
LIE, PIPS, SHIFT, POSE = slice(2, 5), slice(5, 12), slice(12, 14), slice(14, 19)
LEAN, COLOURS = slice(19, 21), slice(21, 27)
UNITS = np.array([1] * 12 + [0.1] * 5 + [1, 1, 0.3, 0.3] + [0.4] * 6, np.float32)

CELL = 4
EASY_WIDTH, LEAST_WIDTH = 19, 13.5  # of a die, in the finder's pixels
SMALLEST = 22  # pixels across a face that can still be read
FAINTEST_PEAK = 0.15
MOST_OFFERS = 400
# A closer look is the mean of these views: a turn, a mirror and a zoom.
VIEWS = ((0.0, 1, 1.0), (0.0, -1, 1.06), (0.2, 1, 0.94), (0.2, -1, 1.0))


def chance(logit: float) -> float:
    return 1 / (1 + math.exp(-max(-30, logit)))


def chances(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())


@dataclass(eq=False)
class Spot:
    """A place that may be a top face, and what the networks make of it."""

    at: Floats
    size: float
    peak: float  # the finder's logit
    seen: Floats  # the inspector's outputs
    kinship: float = 0  # log odds from how well it goes with the other dice

    @property
    def belief(self) -> float:
        """The log of the odds that this is a top face."""
        sideways = 12 * max(0, self.squash - 0.2)
        return float(self.seen[IS_FACE] + 2 * self.peak - 3 + self.kinship - sideways)

    @property
    def pips(self) -> Floats:
        """The chances of a symbol, and of one to six pips."""
        return chances(self.seen[PIPS])

    @property
    def squash(self) -> float:
        return math.hypot(*self.seen[POSE][1:3])

    def crop(self, pyramid: Pyramid, side: int = FACE, span: float = FACE_SPAN) -> Image:
        _, wide, skew, cos, sin = self.seen[POSE]
        square = np.array([[1 + wide, skew], [skew, 1 - wide]]) @ turn(math.atan2(sin, cos) / 4)
        return pyramid.cut(self.at, square * self.size, side, span)


@dataclass
class Survey:
    """What the finder sees at one scale."""

    scale: float
    spots: list[Spot]
    hand: Floats  # logits, one a cell


def survey(pyramid: Pyramid, scale: float, copy: int) -> Survey:
    small = pyramid.scaled(scale)
    height, width = small.shape[:2]
    padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=(110,) * 3)
    batch = padded.transpose(2, 0, 1)[None].astype(np.float32, order="C")
    batch *= 1 / 64
    batch -= 1.75
    out = networks.run("finder", batch, copy)[0]
    rows, columns = out.shape[1:]
    maps = out.reshape(6, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2).reshape(6, rows * 2, columns * 2)
    maps = maps[:, : -(-height // CELL), : -(-width // CELL)]
    peaks = (maps[0] == cv2.dilate(maps[0], None)) & (maps[0] > math.log(FAINTEST_PEAK / (1 - FAINTEST_PEAK)))  # type: ignore[call-overload]
    spots = []
    for row, column in zip(*np.nonzero(peaks), strict=True):
        peak, dx, dy, size, *_ = maps[:, row, column].tolist()
        at = (np.array([column + dx, row + dy]) + 0.5) * CELL / scale - 0.5
        spots.append(Spot(at, 24 * math.exp(size) / scale, peak, UNITS * 0))
    return Survey(scale, spots, maps[5])


def inspect(pyramid: Pyramid, spots: list[Spot], views: int = 1) -> None:
    """Move each spot onto its face, and note what shows there."""
    if not spots:
        return
    turns = [turn(angle * mirror) @ np.diag([mirror * zoom, zoom]) for angle, mirror, zoom in VIEWS[:views]]
    crops = [pyramid.cut(spot.at, view * spot.size, WIDE, WIDE_SPAN) for spot in spots for view in turns]
    seen = networks.run_each("inspector", levelled(np.stack(crops))).reshape(len(spots), views, -1) * UNITS
    for one, (angle, mirror, zoom), view in zip(seen.transpose(1, 0, 2), VIEWS, turns, strict=False):
        one[:, SHIFT], one[:, LEAN] = one[:, SHIFT] @ view.T, one[:, LEAN] @ view.T
        pose = one[:, POSE]
        pose[:, 0] += math.log(zoom)
        pose[:, 1:3] = (pose[:, 1:3] * [1, mirror]) @ turn(2 * angle * mirror).T
        pose[:, 3:] = (pose[:, 3:] * [1, mirror]) @ turn(4 * angle * mirror).T
    for spot, mean in zip(spots, seen.mean(1), strict=True):
        spot.seen = mean
        if mean[IS_FACE] > -2:
            spot.at = spot.at + mean[SHIFT] * spot.size
            spot.size *= math.exp(mean[POSE][0])


def apart(spots: list[Spot], gap: float, ratio: float = math.inf) -> list[Spot]:
    """Without the spots that lie within `gap` widths of an earlier one whose size is within `ratio`."""
    if not spots:
        return []
    at, size = np.array([complex(*spot.at) for spot in spots]), np.array([spot.size for spot in spots])
    larger = np.maximum.outer(size, size)
    clash = (np.abs(at[:, None] - at) < gap * larger) & (larger < ratio * np.minimum.outer(size, size))
    kept = np.zeros(len(spots), bool)
    for i in range(len(spots)):
        kept[i] = not (clash[i] & kept).any()
    return [spot for spot, keep in zip(spots, kept, strict=True) if keep]


def usual_size(spots: list[Spot]) -> float:
    """The size that the most evidence speaks for."""
    sizes = np.log([spot.size for spot in spots])
    evidence = np.clip([spot.belief for spot in spots], 0.01, 8) ** 2
    alike = np.abs(sizes[:, None] - sizes) < 0.4
    return float(np.exp(np.median(sizes[alike[(alike @ evidence).argmax()]])))


def faces_among(pyramid: Pyramid, surveys: list[Survey]) -> list[Spot]:
    offers = sorted((spot for one in surveys for spot in one.spots), key=lambda spot: -spot.peak)
    spots = apart(offers[:MOST_OFFERS], 0.3, 1.5)
    inspect(pyramid, spots)
    _note_kinship(spots)
    spots = [spot for spot in spots if spot.belief > -5]
    inspect(pyramid, [spot for spot in spots if _needs_a_closer_look(spot)], len(VIEWS))
    _note_kinship(spots)
    likely = [spot for spot in spots if spot.belief > -1 and spot.size > SMALLEST]
    if not likely:
        return []
    usual = usual_size(likely)
    # A steeply cocked die shows only what looks like sides. If the finder is sure of it, it stays as a doubt.
    spots = likely + [s for s in spots if -5 < s.belief <= -1 and s.peak > 1 and 0.75 < s.size / usual < 1.3]
    spots.sort(key=lambda spot: -spot.belief)
    return _without_sides(apart([spot for spot in spots if 0.5 < spot.size / usual < 2], 0.55))


def _note_kinship(spots: list[Spot]) -> None:
    """Dice come in sets. What has the size and colour of a clear die is likelier to be one too."""
    for spot in spots:
        spot.kinship = 0
    clear = [spot for spot in spots if spot.belief > 3]
    for spot in [spot for spot in spots if spot.belief < 4]:
        others = [other for other in clear if math.dist(other.at, spot.at) > 0.6 * other.size]
        if others:
            sizes = np.abs(np.log([other.size / spot.size for other in others]))
            shades = np.abs([other.seen[COLOURS] - spot.seen[COLOURS] for other in others]).max(1)
            spot.kinship = (
                2.5 if ((sizes < 0.15) & (shades < 0.2)).any() else 0 if sizes.min() < 0.3 else -1.5
            )


def _without_sides(spots: list[Spot]) -> list[Spot]:
    """A low lamp can light a die's side better than its top. A side is squashed, and lies under a top."""

    def is_side(spot: Spot, top: Spot) -> bool:
        way = (spot.at - top.at) / top.size
        return bool(spot.squash > top.squash + 0.08 and way @ way < 0.9 and way @ top.seen[LEAN] < -0.15)

    return [spot for spot in spots if spot.squash < 0.12 or not any(is_side(spot, top) for top in spots)]


def _needs_a_closer_look(spot: Spot) -> bool:
    moved = max(np.abs(spot.seen[SHIFT]).max(), abs(spot.seen[POSE][0]) / 1.5)
    return bool(spot.belief < 2.5 or moved > 0.12 or chances(spot.seen[LIE])[0] < 0.5)


def scales(width: int, height: int) -> list[float]:
    """Thirds, from the scale at which a die of 40 pixels shows to that at which one fills the picture."""
    found = [min(0.65, max(0.35, math.sqrt(113_000 / (width * height))))]
    while min(width, height) * found[-1] > 90:
        found.append(found[-1] / 3)
    return found


def find(pyramid: Pyramid, size: float | None = None) -> tuple[list[Spot], bool]:
    """The top faces, and whether a hand is in view. Knowing the dice's `size` saves the search for it."""
    tried = [min(1.0, EASY_WIDTH / size)] if size else scales(pyramid.width, pyramid.height)
    surveys = [survey(pyramid, scale, copy) for copy, scale in enumerate(tried)]
    spots = faces_among(pyramid, surveys)
    if spots and not size:
        size = usual_size(spots)
        if size * tried[0] < LEAST_WIDTH and tried[0] < 0.8:
            surveys = [survey(pyramid, min(1.0, EASY_WIDTH / size), len(tried))]
            spots = faces_among(pyramid, surveys)
    size = size or max(pyramid.width, pyramid.height) / 22
    best = min(surveys, key=lambda one: abs(math.log(size * one.scale / 22)))
    return spots, _is_hand(best, size)


def _is_hand(seen: Survey, die: float) -> bool:
    """A hand is as large as many dice. Mere fingers must be plain, and reach in from the edge."""
    count, parts, boxes, _ = cv2.connectedComponentsWithStats((seen.hand > -1.5).astype(np.uint8))
    rows, columns = parts.shape
    for part in range(1, count):
        left, top, width, height, _ = boxes[part]
        at_edge = min(left, top, columns - left - width, rows - top - height) <= 1
        logits, cell = seen.hand[parts == part], (CELL / seen.scale / die) ** 2
        if (logits > 0).sum() * cell > 7.5 or (at_edge and (logits > 3).sum() * cell > 1.5):
            return True
    return False
