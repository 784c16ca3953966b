"""The classifier gives each die of a roll its colour and its face, and lets the box learn from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from pi_app.core import reasons
from pi_app.core.dice import COLORS, Color, Expected
from pi_app.vision.arrays import Floats
from pi_app.vision.calibration import probability
from pi_app.vision.classify import colors, corrections, learning, shades
from pi_app.vision.classify.box import BoxModel, Recognition
from pi_app.vision.classify.colors import ColorSorting
from pi_app.vision.classify.embedding import Face, clarities, embed, illegibility
from pi_app.vision.classify.matching import match, second_looks
from pi_app.vision.classify.pips import PipCount, count_pips, have_pips, with_logos_counted
from pi_app.vision.classify.shelf import Shelf
from pi_app.vision.classify.symbols import Example
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.detection import Detection, poses_of
from pi_app.vision.doubt import NEGLIGIBLE_CHANCE, Doubt, doubts_about
from pi_app.vision.outputs import Colorings, PoseOutput

NEW_NAME_WEIGHT = 0.3  # how often a new name for a known symbol would change a ruling
SPOILT_SHARE = 0.003  # of all faces, which look like no symbol at all
UNCLEAR_LOSS = 0.03  # of clarity, against the box's examples: a clearer stranger is believed
MOST_DOUBT_TO_LEARN = 0.2  # a die whose name is less sure than this is no example
PALETTE_RATE = 0.2  # of a learnt palette: each roll that the colour network has seen replaces this share
LINE_WIDTHS = 0.5  # a die whose middle is nearer than this to the line between the halves touches it

T = TypeVar("T")


@dataclass
class Knowledge:
    """What a reader knows of its dice before it sees a roll."""

    shelf: Shelf
    pips: bool | None = None  # whether the dice show pips, if the players have said
    colors_matter: bool = True
    halves: bool = False  # the left half of the picture stands for orange, and the right for white
    color_names: Sequence[str] = ()  # what the players call the two sides
    used_names: set[str] = field(default_factory=set)  # in this game; no other symbol may get them
    sizes: dict[tuple[int, ...], float] = field(default_factory=dict)  # of a die, by the picture's shape


@dataclass(frozen=True)
class Classification:
    """Its lists have an entry for each of the `dice`."""

    dice: list[Detection]
    box: BoxModel
    palette: Floats | None
    shades: Floats
    colors: list[Color]
    names: list[str]
    learnable: list[bool]
    doubts: list[Doubt]

    @property
    def color_names(self) -> tuple[str, str]:
        """What the two sides really are. Dice of one colour have its name twice."""
        if self.palette is not None and set(COLORS) <= set(self.colors):
            return shades.palette_names(self.palette)
        name = shades.common_name(self.shades)
        return name, name


class RollClassifier:
    """It keeps what the networks have said of each die, so that a later frame pays only for doubtful ones."""

    def __init__(self, knowledge: Knowledge, expected: Expected, photograph: bool) -> None:
        self._knowledge, self._expected, self._photograph = knowledge, expected, photograph
        self._colorings: dict[Detection, Floats] = {}
        self._counts: dict[Detection, PipCount] = {}
        self._faces: dict[Detection, Face] = {}

    def forget(self, dice: Sequence[Detection]) -> None:
        for die in dice:
            for cache in (self._colorings, self._counts, self._faces):
                cache.pop(die, None)

    def faces(self, picture: Pyramid, dice: list[Detection]) -> list[Face]:
        return _cached(self._faces, dice, lambda new: embed([die.crop(picture) for die in new]))

    def box_for(self, picture: Pyramid, dice: list[Detection]) -> BoxModel:
        shelf, pips = self._knowledge.shelf, self._knowledge.pips
        if pips is None:
            pips = have_pips(dice, shelf.in_use.pips if shelf.in_use else None)
        # A photograph is read with the set that was asked for, even if it holds other dice.
        return shelf.latest(pips) if pips or self._photograph else shelf.box_for(self.faces(picture, dice))

    def classify(self, picture: Pyramid, dice: list[Detection], box: BoxModel) -> Classification:
        seen_shades, sides = self._sides(picture, dice, box)
        if box.pips:
            names, chances = self._count(picture, dice, box)
            doubts = doubts_about(reasons.PIPS, chances, dice)
        else:
            in_two_colors = self._knowledge.halves or sides.palette is not None
            names, chances, doubts = self._name(picture, dice, box, sides.colors if in_two_colors else None)
        # A logo's number is a guess, which must not outweigh the players' word later on.
        logos = np.array([box.pips and self._counts[die].is_logo for die in dice])
        learnable = ((chances < MOST_DOUBT_TO_LEARN) & ~logos).tolist()
        return Classification(
            dice, box, sides.palette, seen_shades, sides.colors, names, learnable, sides.doubts + doubts
        )

    def learnt_box(self, picture: Pyramid, roll: Classification) -> BoxModel:
        """Return the roll's box as it stands now, with the roll's examples and its palette."""
        knowledge = self._knowledge
        box = next((box for box in knowledge.shelf.boxes if box.key == roll.box.key), roll.box)
        named: dict[str, list[Example]] = {}
        for n, face in enumerate(self.faces(picture, roll.dice)):
            if roll.learnable[n]:
                color = "other" if knowledge.halves else roll.colors[n]
                named.setdefault(roll.names[n], []).append(Example(face, color))
        box = learning.learn(box, named, knowledge.used_names)
        if roll.palette is None or box.taught or not knowledge.colors_matter:
            return box
        if (
            box.palette is None
            or shades.gap(roll.palette, box.palette).diagonal().max() > shades.SAME_COLOR_GAP
        ):
            return replace(box, palette=roll.palette)
        return replace(box, palette=box.palette + PALETTE_RATE * (roll.palette - box.palette))

    def _sides(self, picture: Pyramid, dice: list[Detection], box: BoxModel) -> tuple[Floats, ColorSorting]:
        """Return each die's shade and side. The colour network is asked only if a glance does not tell."""
        halves, rough_shades = self._knowledge.halves, poses_of(dice)[:, PoseOutput.ROUGH_SHADE]
        oranges = self._expected.orange if len(dice) == self._expected.dice else None
        if not halves and (
            sides := colors.at_a_glance(rough_shades, box, oranges, self._knowledge.color_names)
        ):
            return rough_shades, sides
        rows = _cached(self._colorings, dice, lambda new: list(colors.measure(picture, new)))
        seen = Colorings.of(np.array(rows))
        return seen.shade, _by_halves(picture, dice) if halves else self._by_color(dice, seen, box, oranges)

    def _by_color(
        self, dice: list[Detection], colorings: Colorings, box: BoxModel, oranges: int | None
    ) -> ColorSorting:
        knowledge = self._knowledge
        sorting = colors.sort(dice, colorings, box, oranges, knowledge.color_names)
        sides, doubts = list(sorting.colors), sorting.doubts
        if sorting.palette is not None and box.color_corrections:
            for n, (die, shade) in enumerate(zip(dice, colorings.shade, strict=True)):
                if color := corrections.corrected_color(box, sorting.palette, shade, sides[n]):
                    sides[n], doubts = color, [doubt for doubt in doubts if doubt.about != (die,)]
        # In a photograph of untaught pip dice, only the numbers are asked for.
        matter = knowledge.colors_matter and (box.taught or not (box.pips and self._photograph))
        return ColorSorting(sides, sorting.palette, doubts if matter else [])

    def _count(self, picture: Pyramid, dice: list[Detection], box: BoxModel) -> tuple[list[str], Floats]:
        """Return each die's number, and the chance that it is wrong."""
        counts = with_logos_counted(_cached(self._counts, dice, lambda new: count_pips(picture, new)))
        names = [str(count.number) for count in counts]
        chances = probability(-np.array([count.log_odds for count in counts]))
        if box.has_corrected_faces:
            for n, face in enumerate(self.faces(picture, dice)):
                if number := corrections.corrected_pips(box, face, counts[n]):
                    names[n], chances[n] = number, 0
        return names, chances

    def _name(
        self, picture: Pyramid, dice: list[Detection], box: BoxModel, sides: list[Color] | None
    ) -> tuple[list[str], Floats, list[Doubt]]:
        """Return each die's name, the chance that it would be a false example, and the doubts."""
        faces = second_looks(self.faces(picture, dice), box)
        self._faces.update(zip(dice, faces, strict=True))
        recognition = box.recognise(faces)
        groups, rivals = match(faces, box, recognition, sides, self._knowledge.used_names)
        blur = illegibility(faces)
        doubts = [Doubt(reasons.BLURRED, blur, tuple(dice))]
        for rival in rivals:
            chance = float(probability(rival.log_odds))
            doubts.append(Doubt(reasons.LOOK_ALIKE, chance, tuple(dice[n] for n in rival.dice)))
        names, chances = [""] * len(dice), np.full(len(dice), blur)
        for group in groups:
            for n in group.dice:
                names[n], chances[n] = group.name, max(blur, 0 if group.new else group.doubt)
            # A name matters for its own sake where there is no match to find. Otherwise only a new one does.
            if self._photograph:
                chance = group.doubt if sides is None else 0
            else:
                chance = NEW_NAME_WEIGHT * group.doubt if group.new else 0
            doubts.append(Doubt(reasons.LOOK_ALIKE, chance, tuple(dice[n] for n in group.dice)))
        if not self._photograph:
            # Dice that show the same strange face are spoilt together or not at all, so they are one doubt.
            spoilt = _spoilt(faces, box, recognition)
            for group in groups:
                if (chance := float(spoilt[group.dice].max())) > NEGLIGIBLE_CHANCE:
                    doubts.append(Doubt(reasons.LOOK_ALIKE, chance, tuple(dice[n] for n in group.dice)))
        return names, chances, doubts


def _spoilt(faces: list[Face], box: BoxModel, recognition: Recognition) -> Floats:
    """Return for each face the chance that glare, a shadow or a poor pose hides a known symbol."""
    unclear = clarities(faces) < box.usual_clarity - UNCLEAR_LOSS
    return np.asarray(unclear * recognition.new * SPOILT_SHARE / (SPOILT_SHARE + box.novelty))


def _by_halves(picture: Pyramid, dice: list[Detection]) -> ColorSorting:
    from_line = np.array([(die.center[0] - picture.width / 2) / die.size for die in dice])
    on_the_line = doubts_about(reasons.ON_THE_LINE, 1.0 * (np.abs(from_line) < LINE_WIDTHS), dice)
    return ColorSorting([COLORS[int(widths > 0)] for widths in from_line], None, on_the_line)


def _cached(
    cache: dict[Detection, T], dice: list[Detection], compute: Callable[[list[Detection]], Sequence[T]]
) -> list[T]:
    if new := [die for die in dice if die not in cache]:
        cache.update(zip(new, compute(new), strict=True))
    return [cache[die] for die in dice]
