"""Finding dice and counting pips in pictures that are plain to a person, and were not to the networks."""

import cv2
import numpy as np
import pytest

from pi_app.core import reasons
from pi_app.core.dice import Die, Expected
from pi_app.storage import photos
from pi_app.vision.annotate import annotated
from pi_app.vision.calibration import CalibratedModel
from pi_app.vision.classify.pips import PipCount, with_logos_counted
from pi_app.vision.crops import Pyramid, rotation
from pi_app.vision.detect import scoring
from pi_app.vision.detect.detection import Detection, suppress_overlaps
from pi_app.vision.detect.detector import detect
from pi_app.vision.detect.search import DiceSearch
from pi_app.vision.doubt import any_of
from pi_app.vision.reader import Reader, Reading
from tests.vision.rolls import PIPS, picture, poses

WHITE, BLACK, RED, FELT = (225, 232, 235), (32, 30, 30), (40, 35, 200), (70, 105, 55)
CORNERS = np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])
# Each face is its number, the pips' radius and their places, in widths of the die.
USUAL = {
    1: (0.09, [(0, 0)]),
    3: (0.09, [(-0.25, -0.25), (0, 0), (0.25, 0.25)]),
    5: (0.09, [*CORNERS * 0.25, (0, 0)]),
    6: (0.09, [*CORNERS * 0.25, (-0.25, 0), (0.25, 0)]),
}
UNUSUAL = {
    "a huge one": (0.24, [(0, 0)]),
    "two side by side": (0.12, [(-0.17, 0), (0.17, 0)]),
    "two close on the diagonal": (0.11, CORNERS[:2] * 0.1),
    "a huddled four": (0.125, CORNERS * 0.15),
    "a huddled six": (0.1, [(x, y) for x in (-0.13, 0.13) for y in (-0.23, 0, 0.23)]),
}


def table(colour=FELT, shape=(480, 640)):
    return cv2.add(
        np.full((*shape, 3), colour, np.uint8), np.random.default_rng(0).integers(0, 7, (*shape, 3), np.uint8)
    )


def draw_die(image, center, width, angle, face, body=WHITE, ink=BLACK):
    """Draw a die from straight above, with rounded corners and a soft shadow."""

    def fixed_point(places, shift=0.0):
        return ((center + (np.array(places) @ rotation(angle).T + shift) * width) * 16).astype(np.int32)

    def rounded_square(canvas, colour, shift=0.0):
        outline = fixed_point(CORNERS[[0, 2, 1, 3]] * 0.4, shift)
        cv2.fillPoly(canvas, [outline], colour, cv2.LINE_AA, 4)
        cv2.polylines(canvas, [outline], True, colour, round(width * 0.2), cv2.LINE_AA, 4)

    light = np.full(image.shape, 255, np.uint8)
    rounded_square(light, (140, 140, 140), shift=0.06)
    image[:] = cv2.multiply(image, cv2.blur(light, (width // 7,) * 2), scale=1 / 255)
    rounded_square(image, body)
    radius, places = face
    for place in fixed_point(places).tolist():
        cv2.circle(image, place, round(radius * width * 16), ink, -1, cv2.LINE_AA, 4)
    return image


def read_pips(image):
    reading = Reader("pips").read(cv2.GaussianBlur(image, (0, 0), 0.7))
    return reading.reason, sorted(int(die.face) for die in reading.dice)


def printed_paper(seed):
    """Return five dice of the paper's own colour, lying on large print."""
    rng, image = np.random.default_rng(seed), table((170, 190, 200))
    for y in range(30, 500, 38):
        words = "".join(rng.choice(list("abdegopq OBD8 "), 60))
        cv2.putText(
            image, words, (0, y), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.7, 1.3), RED, 3, cv2.LINE_AA
        )
    for n, number in enumerate([1, 3, 5, 6, 6]):
        center = np.array([90 + 115 * n, rng.uniform(80, 400)])
        draw_die(image, center, 64, rng.uniform(0, 2), USUAL[number], body=(160, 185, 198))
    return image


@pytest.mark.parametrize("name", UNUSUAL)
@pytest.mark.parametrize(("ground", "body", "ink"), [(FELT, WHITE, BLACK), ((62, 62, 62), BLACK, WHITE)])
def test_pips_are_counted_however_they_are_laid_out(name, ground, body, ink):
    image = draw_die(table(ground), np.array([300, 200]), 56, 0.4, UNUSUAL[name], body, ink)
    reason, numbers = read_pips(image)
    assert numbers == [len(UNUSUAL[name][1])]
    # A dark die round a huge pale pip can itself pass for a pip, and may be declined.
    assert not reason or (name, body) == ("a huge one", BLACK)


@pytest.mark.parametrize("width", [50, 75, 100])
@pytest.mark.parametrize(("body", "ink"), [(WHITE, BLACK), (BLACK, WHITE)])
def test_one_die_may_fill_the_picture(width, body, ink):
    image = draw_die(table((85, 85, 85), (128, 128)), np.array([62, 65]), width, 0.1, USUAL[5], body, ink)
    assert read_pips(image) == ("", [5])


@pytest.mark.parametrize("name", ["two side by side", "a huddled four", "a huddled six"])
@pytest.mark.parametrize(
    ("floor", "body", "ink"), [(45, (22,) * 3, (170,) * 3), (105, (150,) * 3, (15,) * 3)]
)
def test_a_die_that_fills_a_cup_is_never_dropped_or_miscounted_without_doubt(name, floor, body, ink):
    image = table((80, 80, 80), (128, 128))
    for radius, grey in ((62, 60), (57, 110), (53, 70), (48, 95), (42, floor)):
        cv2.circle(image, (64, 64), radius, (grey,) * 3, -1, cv2.LINE_AA)
    draw_die(image, np.array([62, 60]), 54, 0.3, UNUSUAL[name], body, ink)
    reason, numbers = read_pips(image)
    assert reason or numbers == [len(UNUSUAL[name][1])]


@pytest.mark.shared
@pytest.mark.parametrize("name", ["dark-2", "dark-3", "dark-6", "white-6"])
def test_a_real_die_in_a_cup_is_read(shared, name):
    reading = Reader("pips").read(photos.load(shared / f"faults/pictures/cup-{name}.png"))
    assert (reading.reason, [die.face for die in reading.dice]) == ("", [name[-1]])


@pytest.mark.parametrize("patch_width", [80, 110, 200])
def test_a_white_die_on_an_orange_patch_is_white(patch_width):
    image, orange = table((170, 185, 190)), (35, 125, 235)
    cv2.rectangle(image, (320 - patch_width // 2, 140, patch_width, 200), orange, -1)
    for n, body in enumerate([orange, WHITE, WHITE, WHITE, orange]):
        draw_die(image, np.array([80 + 120 * n, 200 + 20 * n]), 56, 0.3 * n, USUAL[5], body)
    reading = Reader("pips").read(cv2.GaussianBlur(image, (0, 0), 0.7))
    colors = [die.color for die in sorted(reading.dice, key=lambda die: die.x)]
    assert (reading.reason, colors) == ("", ["orange", "white", "white", "white", "orange"])


@pytest.mark.parametrize("seed", range(4))
def test_pale_dice_on_print_are_never_dropped_without_doubt(seed):
    reason, numbers = read_pips(printed_paper(seed))
    assert reason or numbers == [1, 3, 5, 6, 6]


@pytest.mark.shared
@pytest.mark.parametrize(("name", "count"), [("065", 2), ("076", 4), ("104", 4), ("154", 3), ("164", 3)])
def test_a_real_die_of_another_make_is_never_dropped_without_doubt(shared, name, count):
    reading = Reader("pips").read(photos.load(shared / f"photos/rune-cups/{name}.jpg"))
    assert reading.reason or len(reading.dice) == count


@pytest.mark.parametrize("width", [18, 19, 21])
def test_dice_that_are_barely_large_enough_are_never_dropped_without_doubt(width):
    image = table(shape=(720, 1280))
    for n in range(8):
        draw_die(image, np.array([150 + 140 * n, 250 + 30 * n]), 2 * width + n % 3 * 2, 0.3 * n, USUAL[3])
    reason, numbers = read_pips(cv2.resize(image, (640, 360), interpolation=cv2.INTER_AREA))
    assert reason or numbers == [3] * 8


def test_what_may_be_no_die_is_ringed_in_red_on_the_annotated_picture():
    reading = Reading((), reasons.FAINT, doubtful=(Die(300, 200, 40, "other", "?"),))
    assert annotated(table(), reading, "")[200, 271].tolist() == [0, 0, 255]


def test_dice_that_the_detector_barely_saw_cast_doubt_on_the_count():
    search = DiceSearch(Pyramid(picture(poses(0, 6))))
    plain = any_of(search.count_doubts())
    for die in search.dice:
        die.score = -1.5
    assert any_of(search.count_doubts()) > 10 * plain


@pytest.mark.parametrize("seed", range(2))
def test_a_quarter_turn_changes_no_verdict(seed):
    first, *turned = (Reader("pips").read(np.rot90(printed_paper(seed), n).copy()) for n in range(4))
    for reading in turned:
        assert bool(reading.reason) == bool(first.reason)
        assert reading.reason or sorted(die.face for die in reading.dice) == sorted(
            die.face for die in first.dice
        )


@pytest.mark.parametrize("quarter_turns", range(4))
def test_the_detector_gives_places_in_the_picture_as_it_is(quarter_turns):
    (pose,) = roll = poses(3, 1)
    best = max(detect(Pyramid(picture(roll)), 0.3, quarter_turns).candidates, key=lambda one: one.score)
    assert best.center == pytest.approx((pose.x, pose.y), abs=5)


@pytest.mark.parametrize("expected", [None, 12])
def test_a_crowd_is_read_whole_or_declined_with_the_limit(expected):
    tile = cv2.resize(picture(poses(0, 36, PIPS)), None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    some, too_many = (
        Reader("pips").evidence(Expected(expected)).add(np.tile(tile, (2, n, 1))) for n in (1, 3)
    )
    assert (some.reason, len(some.dice)) == ("", 72)
    assert too_many.reason == reasons.CROWDED == "there are more than 100 dice"


def test_the_circles_of_a_board_are_no_die():
    image = table((200, 220, 228))
    for home, colour in (((150, 130), RED), ((480, 340), FELT)):
        for place in (home + CORNERS * 36).tolist():
            cv2.circle(image, place, 26, colour, -1, cv2.LINE_AA)
            cv2.circle(image, place, 26, BLACK, 2, cv2.LINE_AA)
    assert read_pips(draw_die(image, np.array([330, 220]), 52, 0.5, USUAL[3])) == ("", [3])


def test_the_shadow_of_an_arm_is_no_hand():
    image, light = table((150, 170, 205)), np.full((480, 640, 3), 255, np.uint8)
    draw_die(image, np.array([200, 300]), 50, 0.5, USUAL[5])
    cv2.line(light, (640, 0), (430, 200), (150, 140, 125), 150)
    for tip in ((270, 220), (290, 290), (340, 335), (420, 350)):
        cv2.line(light, (430, 200), tip, (150, 140, 125), 42)
    assert read_pips(cv2.multiply(image, cv2.blur(light, (9, 9)), scale=1 / 255)) == ("", [5])


def test_a_logo_among_pip_dice_is_a_one():
    roll = [pose._replace(face=face) for pose, face in zip(poses(2, 5), ["star", *"2356"], strict=True)]
    assert read_pips(picture(roll)) == ("", [1, 2, 3, 5, 6])


@pytest.mark.parametrize(
    ("others", "number", "sure"), [([2, 6], 1, True), ([1, 4], 6, True), ([1, 6], 6, False), ([], 3, False)]
)
def test_a_logo_stands_for_whichever_of_one_and_six_the_dice_lack(others, number, sure):
    logo, *_ = with_logos_counted([PipCount(3, -9, is_logo=True), *(PipCount(n, 9) for n in others)])
    assert (logo.number, logo.log_odds > 2) == (number, sure)


def test_only_a_detection_that_is_kept_suppresses_another():
    first, second, third = row = [Detection(np.array([x, 0.0]), 10, 0) for x in (0, 4, 8)]
    pip = Detection(np.zeros(2), 2, 0)
    assert suppress_overlaps([*row, pip], gap=0.5, ratio=2) == [first, third, pip]
    assert suppress_overlaps([second, first, third, pip], gap=0.5) == [second]


def test_coefficients_that_were_fitted_to_other_features_are_refused():
    with pytest.raises(ValueError, match="other features"):
        CalibratedModel("die", scoring.TopFaceFeatures).log_odds(
            scoring.TopFaceFeatures(np.ones(1), np.ones(1))
        )
