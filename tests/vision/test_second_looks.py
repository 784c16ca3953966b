"""What one die alone cannot tell: its lean beside the others', and its face laid over another."""

import cv2
import numpy as np
import pytest

from pi_app.vision import mishaps
from pi_app.vision.faces import DIFFERENT, SAME, describe, likeness
from pi_app.vision.finding import LEAN, LIE, UNITS, Spot
from pi_app.vision.overlay import looked_at_again


def seen_from_above(count, under_camera):
    spots = []
    for at in np.random.default_rng(count).uniform(100, 700, (count, 2)):
        spots.append(Spot(at, 50, 5, UNITS * 0))
        spots[-1].seen[LIE.start], spots[-1].seen[LEAN] = 2, (at - under_camera) / 1100
    return spots


@pytest.mark.parametrize("under_camera", [(400, 400), (400, 900)])
@pytest.mark.parametrize("count", [1, 2, 6, 36])
def test_a_lean_that_perspective_explains_is_no_mishap(count, under_camera):
    assert mishaps.mishaps(seen_from_above(count, under_camera)) == {}


@pytest.mark.parametrize("count", [5, 36])
def test_a_die_that_leans_unlike_the_others_is_cocked(count):
    spots = seen_from_above(count, (400, 900))
    spots[3].seen[LEAN] += (0.3, 0.35)
    assert mishaps.mishaps(spots) == {mishaps.COCKED: [3]}


def letter(strokes, angle=0, shift=0):
    face = np.full((64, 64, 3), 225, np.uint8)
    for stroke in strokes:
        cv2.polylines(face, [np.array(stroke)], False, (30, 30, 30), 3, cv2.LINE_AA)
    warp = cv2.getRotationMatrix2D((31.5, 31.5), angle, 1) + np.array([[0, 0, shift], [0, 0, -shift]])
    return cv2.warpAffine(face, warp, (64, 64), borderMode=cv2.BORDER_REPLICATE)


def test_a_second_look_forgives_a_shift_but_not_a_stroke():
    v = [[(20, 17), (32, 47), (44, 17)]]
    crops = [letter(v), letter(v, 90, shift=3), letter([*v, [(24, 27), (40, 27)]], 180)]
    faces = describe(crops)
    first = likeness(faces, faces)
    second = looked_at_again(first, crops, faces)
    assert second[0, 1] > max(SAME, first[0, 1])
    assert second[0, 2] < DIFFERENT
