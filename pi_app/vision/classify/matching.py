"""Matching groups a roll's dice by symbol, names each group, and lists the other likely groupings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from pi_app.core.dice import COLORS, Color
from pi_app.vision.arrays import Flags, Floats
from pi_app.vision.calibration import probability
from pi_app.vision.classify.box import BoxModel, Recognition
from pi_app.vision.classify.embedding import Face, clarities, likeness
from pi_app.vision.classify.grouping import cluster
from pi_app.vision.classify.registration import laid_over, unshaded
from pi_app.vision.classify.symbols import unused_names

PAIR_PRIOR = -2.0  # the log odds that two dice show one symbol, before they are looked at
UNTHINKABLE = -9.0  # log odds below which another grouping is not worth a doubt
SECOND_LOOK_DOUBT = 0.01  # the chance of a mistake, above which a face is worth a second look
MOST_SECOND_LOOKS = 5  # for each kind of second look: one costs as much as embedding two faces
SPOILT_CLARITY_LOSS = 0.05  # a face that is this much less clear than its roll may lie in glare or shadow
# No poor pose explains a lower likeness than these: to a known symbol, and between two unknown faces.
UNLIKE_A_SYMBOL, UNLIKE_A_DIE = 0.4, 0.5
LEAST_CHANCE = 1e-6  # no chance is taken to be nearer than this to 0 or 1


@dataclass(frozen=True)
class Group:
    """The dice of a roll that show one symbol, by their numbers in the roll."""

    dice: list[int]
    name: str
    new: bool  # the box has never met the symbol
    doubt: float  # the chance that the name is wrong


@dataclass(frozen=True)
class Rival:
    """Another grouping, which would change a match. It joins or parts these dice."""

    log_odds: float
    dice: list[int]


def second_looks(faces: Sequence[Face], box: BoxModel) -> list[Face]:
    """Return the faces, with the doubtful ones seen better.

    An unclear face has its shading divided out. One that is nearly like a known symbol, or another die, is
    laid over that.
    """
    faces = list(faces)
    if box.symbols and _sure(box.recognise(faces)).all():
        return faces
    clarity = clarities(faces)
    spoilt = clarity < np.median(clarity) - SPOILT_CLARITY_LOSS
    for n in np.argsort(clarity)[:MOST_SECOND_LOOKS].tolist():
        if spoilt[n]:
            faces[n] = unshaded(faces[n], [*box.looks, *faces[:n], *faces[n + 1 :]])
    if box.symbols:
        alike = likeness(faces, box.looks)
        for n in _promising(alike, _sure(box.recognise(faces)), UNLIKE_A_SYMBOL):
            faces[n] = laid_over(faces[n], box.looks[alike[n].argmax()])
    recognition = box.recognise(faces)
    alike = likeness(faces, faces) * (1 - np.eye(len(faces)))
    paired = probability(_same_symbol(faces, box, recognition)).max(1) > 1 - SECOND_LOOK_DOUBT
    moved = set()
    for n in _promising(alike, paired | (recognition.new < SECOND_LOOK_DOUBT), UNLIKE_A_DIE):
        if (nearest := int(alike[n].argmax())) not in moved:
            faces[n] = laid_over(faces[n], faces[nearest])
            moved.add(n)
    return faces


def _sure(recognition: Recognition) -> Flags:
    return np.asarray(recognition.chances.max(1) > 1 - SECOND_LOOK_DOUBT)


def _promising(alike: Floats, sure: Flags, least: float) -> list[int]:
    """Return the rows that are worth a second look, beginning with those that come nearest to a column."""
    best = np.where(sure, 0, alike.max(1))
    return [n for n in np.argsort(-best)[:MOST_SECOND_LOOKS].tolist() if best[n] > least]


def match(
    faces: Sequence[Face],
    box: BoxModel,
    recognition: Recognition,
    colors: Sequence[Color] | None,
    reserved: Collection[str] = (),
) -> tuple[list[Group], list[Rival]]:
    """Group and name the faces. Without two `colors`, any two dice of one symbol count as a match."""
    same = _same_symbol(faces, box, recognition)
    groups = sorted(cluster(same, 0), key=min)
    return _name(groups, box, recognition, reserved), _rivals(same, groups, colors)


def _same_symbol(faces: Sequence[Face], box: BoxModel, recognition: Recognition) -> Floats:
    """Return the log odds for each two dice. Where one is new to the box, they are compared directly."""
    both_known = np.outer(1 - recognition.new, 1 - recognition.new)
    directly = probability(box.spread.evidence(faces, faces, likeness(faces, faces)) + PAIR_PRIOR)
    same = (recognition.chances @ recognition.chances.T + (1 - both_known) * directly).clip(
        LEAST_CHANCE, 1 - LEAST_CHANCE
    )
    np.fill_diagonal(same, 0.5)
    return np.asarray(np.log(same / (1 - same)))


def _shares(groups: list[list[int]]) -> Floats:
    """Return a row for each group, which takes the mean of its dice when it multiplies a column."""
    shares = np.zeros((len(groups), sum(map(len, groups))))
    for row, group in zip(shares, groups, strict=True):
        row[group] = 1 / len(group)
    return shares


def _name(
    groups: list[list[int]], box: BoxModel, recognition: Recognition, reserved: Collection[str]
) -> list[Group]:
    """Give each known name to the group that is surest of it. The other groups get new names."""
    unused, names = unused_names({*box.names, *reserved}), box.names
    chances = _shares(groups) @ recognition.chances
    named = []
    for number, (dice, row) in enumerate(zip(groups, chances, strict=True)):
        best = int(row.argmax()) if names else None
        if best is not None and row.sum() > 0.5 and chances[:, best].argmax() == number:
            named.append(Group(dice, names[best], new=False, doubt=float(1 - row[best])))
        else:
            named.append(Group(dice, next(unused), new=True, doubt=float(row.sum())))
    return named


def _rivals(same: Floats, groups: list[list[int]], colors: Sequence[Color] | None) -> list[Rival]:
    def is_match(dice: list[int]) -> bool:
        return len(dice) > 1 if colors is None else set(COLORS) <= {colors[die] for die in dice}

    shares = _shares(groups)
    group_to_die = shares @ same
    group_to_group = group_to_die @ shares.T
    # Two groups might be one.
    rivals = [
        Rival(group_to_group[a, b], groups[a] + groups[b])
        for a, b in np.argwhere(np.triu(group_to_group > UNTHINKABLE, 1)).tolist()
        if is_match(groups[a] + groups[b])
    ]
    for home, group in enumerate(groups):
        if len(group) < 2:
            continue
        # One group might be two.
        if is_match(group):
            within = same[np.ix_(group, group)]
            one, other = cluster(within, -np.inf, fewest=2)
            rivals.append(Rival(-within[np.ix_(one, other)].mean(), group))
        # One die might belong with another group.
        to_its_own = group_to_die[home, group] * len(group) / (len(group) - 1)
        gain = group_to_die[:, group] - to_its_own
        rivals += [
            Rival(gain[other_group, n], [group[n], *groups[other_group]])
            for other_group, n in np.argwhere(gain > UNTHINKABLE).tolist()
            if other_group != home and (is_match(group) or is_match([group[n], *groups[other_group]]))
        ]
    return [rival for rival in rivals if rival.log_odds > UNTHINKABLE]
