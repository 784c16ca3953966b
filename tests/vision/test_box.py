"""The model of the box, on drawn faces: finding symbols, telling boxes apart, and taking corrections."""

import random
from functools import cache

import cv2
import numpy as np
import pytest

from pi_app.vision.classify import corrections, learning
from pi_app.vision.classify.box import BoxModel
from pi_app.vision.classify.embedding import embed
from pi_app.vision.classify.matching import match, second_looks
from pi_app.vision.classify.shelf import Shelf
from pi_app.vision.classify.symbols import INDISTINCT, MOST_EXAMPLES, Example, distinctness

VIEWS = 10


@cache
def views(letter):
    """Return several faces of one letter, each turned, a little off centre and noisy."""
    rng, crops = np.random.default_rng(ord(letter)), []
    face = np.full((64, 64, 3), 220, np.uint8)
    (width, height), _ = cv2.getTextSize(letter, cv2.FONT_HERSHEY_SIMPLEX, 1.3, 3)
    cv2.putText(
        face, letter, (32 - width // 2, 30 + height // 2), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (40,) * 3, 3
    )
    for _ in range(VIEWS):
        warp = cv2.getRotationMatrix2D((31.5, 31.5), rng.uniform(0, 360), rng.normal(1, 0.02))
        warp[:, 2] += rng.normal(0, 0.6, 2)
        turned = cv2.warpAffine(face, warp, (64, 64), borderMode=cv2.BORDER_REPLICATE)
        crops.append((turned + rng.normal(0, 8, turned.shape)).clip(0, 255).astype(np.uint8))
    return embed(crops)


def faces(letters, view=0):
    return [views(letter)[(view + letters[:n].count(letter)) % VIEWS] for n, letter in enumerate(letters)]


def read(box, roll):
    looked_at = second_looks(roll, box)
    groups, _ = match(looked_at, box, box.recognise(looked_at), None)
    names = {die: group.name for group in groups for die in group.dice}
    return [names[die] for die in range(len(roll))]


def filed(box, **named):
    """Add faces under names as they are given, right or wrong."""
    return learning.learn(box, {name: [Example(face) for face in some] for name, some in named.items()})


def played(box, letters, rolls=4):
    for view in range(0, 2 * rolls, 2):
        roll, named = faces(letters * 2, view), {}
        for name, face in zip(read(box, roll), roll, strict=True):
            named.setdefault(name, []).append(face)
        box = filed(box, **named)
    return box


@pytest.fixture(scope="module")
def box():
    return played(BoxModel(), "AEKOSX")


def test_play_alone_finds_the_symbols(box):
    names = read(box, faces("AEKOSXAEKOSX", view=8))
    assert names[:6] == names[6:] == box.names


def test_a_symbol_that_was_never_met_gets_a_new_name(box):
    assert read(box, faces("AYY")) == ["symbol-1", "symbol-7", "symbol-7"]


def test_two_symbols_that_were_taken_for_one_are_parted():
    box = filed(BoxModel(), mixed=views("C")[:8] + views("G")[:3], other=views("X")[:4])
    assert read(box, faces("CGX", view=8)) == ["mixed", "symbol-1", "other"]


@pytest.mark.parametrize("letter", "GS")
def test_views_that_differ_by_no_stroke_stay_one_symbol(letter):
    larger = embed([cv2.resize(face.crop[5:-5, 5:-5], (64, 64)) for face in views(letter)[5:]])
    assert distinctness(*(tuple(map(Example, some)) for some in (views(letter)[:5], larger))) < INDISTINCT


def test_one_symbol_under_two_names_is_joined():
    assert filed(BoxModel(), first=views("K")[:5], second=views("K")[5:8], other=views("O")).names == [
        "first",
        "other",
    ]


def test_a_misfiled_example_finds_its_way_home(box):
    after = filed(box, **{"symbol-1": views("X")[9:]})
    assert [new.seen - old.seen for new, old in zip(after.symbols, box.symbols, strict=True)] == [0] * 5 + [1]


def test_a_box_keeps_few_examples_however_long_it_plays():
    many = embed(
        [np.roll(face.crop, shift, axis) for face in views("S") for shift, axis in ((1, 0), (1, 1), (-1, 0))]
    )
    (symbol,) = filed(BoxModel(), only=many).symbols
    assert (len(symbol.examples), symbol.seen) == (MOST_EXAMPLES, 30)


def test_another_box_is_noticed_and_the_first_is_taken_up_again(box):
    other = Shelf((box,)).box_for(faces("HJTY47"))
    assert not other.symbols
    shelf = Shelf((box,)).with_box(played(other, "HJTY47", rolls=2))
    assert shelf.box_for(faces("SEA", view=9)) is box
    assert shelf.box_for(faces("TH", view=9)) is shelf.in_use


def test_a_stray_die_or_two_are_no_other_box(box):
    assert Shelf((box,)).box_for(faces("AEHJ")) is box


def test_two_pictures_that_are_called_the_same_stay_one_symbol(box):
    box = played(corrections.same_symbol(box, *faces("AO", view=9)), "AEKOSX")
    a, o, e = read(box, faces("AOE", view=8))
    assert a == o != e


def test_same_moves_only_a_misread_face_and_merges_no_symbols(box):
    smudged = views("E")[9].crop.copy()
    cv2.circle(smudged, (38, 30), 12, (220,) * 3, -1)
    (smudged,) = embed([smudged])
    box = corrections.same_symbol(box, smudged, views("K")[9])
    names = read(box, [smudged, *faces("KAEOSX", view=8)])
    assert names[0] == names[1]
    assert len(set(names)) == 6


def test_faces_that_are_called_different_stay_apart_however_alike(box):
    one, other = faces("SS", view=8)
    box = played(corrections.different_symbols(box, one, other), "AEKOSX")
    assert len(set(read(box, [one, other]))) == 2


@pytest.mark.parametrize("seed", range(6))
def test_the_latest_correction_always_holds(box, seed):
    luck = random.Random(seed)
    for _ in range(5):
        one, other = luck.sample([face for letter in "AEO" for face in views(letter)[7:]], 2)
        same = luck.random() < 0.5
        box = (corrections.same_symbol if same else corrections.different_symbols)(box, one, other)
        first, second = read(played(box, "AEO", rolls=1), [one, other])
        assert (first == second) == same
        assert len(set(box.names)) == len(box.names)
