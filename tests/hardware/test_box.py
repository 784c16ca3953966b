from collections import Counter
from importlib.resources import files
from itertools import combinations

import numpy as np
import pygame
import pytest

from pi_app.virtual.box import DICE, PICTURES


def test_the_dice_are_all_different_and_favour_no_picture():
    assert len({frozenset(die) for die in DICE}) == len(DICE) == 18
    assert {len(set(die)) for die in DICE} == {6}
    assert Counter(face for die in DICE for face in die) == dict.fromkeys(PICTURES, 9)
    shared = [sum(a in die and b in die for die in DICE) for a, b in combinations(PICTURES, 2)]
    assert (min(shared), max(shared)) == (3, 5)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_bold_black_ink_inside_its_circle(name):
    picture = pygame.image.load(str(files("pi_app.artwork") / "pictures" / f"{name}.svg"))
    ink = pygame.surfarray.array_alpha(picture) > 127
    assert ink.shape == (100, 100)
    assert ink.mean() > 0.2
    assert not pygame.surfarray.array3d(picture)[ink].any()
    assert np.hypot(*(np.argwhere(ink) - 49.5).T).max() <= 50
