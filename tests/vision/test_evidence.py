"""What adds up over the frames of a roll, and over the rolls of a game."""

from concurrent.futures import Future
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pi_app.core import reasons
from pi_app.core.dice import Expected
from pi_app.virtual.painter import Pose
from pi_app.vision import networks
from pi_app.vision.calibration import with_count
from pi_app.vision.crops import Pyramid
from pi_app.vision.detect.search import DiceSearch
from pi_app.vision.reader import Reader
from tests.vision.rolls import PIPS, names, one_to_one, paired, picture, poses


def play(reader, image, expected=None):
    evidence = reader.evidence(Expected(expected))
    reading = evidence.add(image)
    reader.learn(evidence)
    return reading


def blurred(image, blur=5):
    return cv2.GaussianBlur(image, (0, 0), blur)


def test_a_clear_roll_settles_in_one_frame_and_the_next_costs_no_network(monkeypatch):
    image, evidence = picture(poses(0)), Reader().evidence(Expected(12))
    first = evidence.add(image)
    assert first.settled
    monkeypatch.setattr(networks, "run", lambda *_: pytest.fail("a network was run"))
    assert evidence.add(image).dice == first.dice


def test_a_hand_beside_the_dice_is_no_reason_to_decline():
    roll = [pose for pose in poses(3, 20) if pose.x < 700]
    assert one_to_one(names(roll, Reader().evidence().add(picture(roll, hand=(1020, 200)))))


@pytest.mark.parametrize("expected", [5, 7, 36])
def test_the_expected_number_neither_invents_a_die_nor_hides_one(expected):
    roll = poses(1, 6)
    assert one_to_one(names(roll, Reader().evidence(Expected(expected)).add(picture(roll))))


@pytest.mark.parametrize("orange", [5, 7])
def test_a_roll_of_the_wrong_mix_is_read_as_it_lies(orange):
    roll = poses(1)
    reading = Reader().evidence(Expected(12, orange)).add(picture(roll))
    assert ([die.color for die in paired(roll, reading.dice)], reading.reason) == (
        [p.color for p in roll],
        "",
    )


def test_the_expected_number_decides_only_a_close_case():
    odds = np.array([10.0, 10.0, -0.5, -7.0])
    assert [int((with_count(odds, expected) > 0).sum()) for expected in (1, 2, 3, 4)] == [2, 2, 3, 2]


def test_a_faint_detection_that_shows_no_known_symbol_is_no_die_but_a_plain_one_is():
    search = DiceSearch(Pyramid(picture(poses(1, 3))))
    dice = faint, known, plain = search.dice
    faint.shape_log_odds, known.shape_log_odds, plain.shape_log_odds = 1.0, 1.0, 5.0
    for _ in range(2):
        search.add_symbol_evidence(dice, np.array([-3.0, 3.0, -3.0]))
        assert search.dice == [known, plain]


def test_a_die_that_a_hand_has_uncovered_is_found_in_a_later_frame():
    roll, evidence = poses(2, 6), Reader().evidence(Expected(6))
    assert len(evidence.add(picture(roll[1:])).dice) == 5
    assert names(roll, evidence.add(picture(roll)))


def test_a_camera_that_is_still_focusing_gives_doubt_and_then_the_old_names():
    reader, first, second = Reader(), poses(0, 36), poses(1)
    known = names(first, play(reader, picture(first)))
    evidence = reader.evidence(Expected(12))
    assert not evidence.add(blurred(picture(second))).settled
    sharp = evidence.add(picture(second))
    assert names(second, sharp) <= known
    assert evidence.add(blurred(picture(second))) == sharp


@pytest.mark.parametrize("blur", [2, 3, 4, 5, 7])
def test_a_blurred_face_never_gets_a_new_name(blur):
    reader, first = Reader(), poses(0, 36)
    known = {name for _, name in names(first, play(reader, picture(first)))}
    for count in (1, 2, 8):
        reading = reader.evidence(Expected(count)).add(blurred(picture(poses(count, count)), blur))
        assert reading.reason or {die.face for die in reading.dice} <= known


def test_frames_too_noisy_to_read_alone_are_read_together():
    roll, evidence, rng = poses(4), Reader().evidence(Expected(12)), np.random.default_rng(0)
    dim = picture(roll) * 0.25
    frames = [(dim + rng.normal(0, 40, dim.shape)).clip(0, 255).astype(np.uint8) for _ in range(4)]
    readings = [evidence.add(frame) for frame in frames]
    assert not readings[0].settled
    assert readings[-1].doubt < readings[0].doubt
    assert one_to_one(names(roll, readings[-1]))


def test_pip_dice_left_in_the_tray_do_not_blind_the_reader():
    reader, left = Reader(), picture(poses(9, 3, PIPS))[..., ::-1]
    assert len(play(reader, left.copy()).dice) == 3
    pairs = set()
    for seed in range(3):
        pairs |= names(poses(seed), play(reader, picture(poses(seed)), 12))
    assert one_to_one(pairs)


def test_the_size_of_earlier_dice_is_not_final():
    reader, roll = Reader(), poses(2)
    giant = picture([Pose("white", "star", 100, 100, 10), Pose("orange", "cat", 220, 90, 50)])[:180, :320]
    assert len(play(reader, cv2.resize(giant, (1280, 720))).dice) == 2
    assert one_to_one(names(roll, play(reader, picture(roll))))


def test_a_warm_lamp_in_mid_game_changes_no_name_and_no_colour():
    reader, pairs = Reader(), set()
    for seed, lamp in enumerate([(1, 1, 1), (0.45, 0.75, 1), (0.45, 0.75, 1), (1, 1, 1)]):
        pairs |= names(poses(seed), play(reader, cv2.transform(picture(poses(seed)), np.diag(lamp)), 12))
    assert one_to_one(pairs)


def test_a_roll_that_was_not_accepted_leaves_no_trace():
    reader, roll = Reader(), poses(1, 5)
    reader.evidence().add(picture(poses(0, 36)))
    assert reader.evidence().add(picture(roll)) == Reader().evidence().add(picture(roll))


def test_names_outlast_a_restart():
    before, first, second = Reader(), poses(0, 6), poses(1, 36)
    before.reserve(["symbol-1", "symbol-2"])
    reading = play(before, picture(first))
    after = Reader()
    after.reserve(["symbol-1"])
    after.recall(picture(first), reading.dice)
    pairs = names(second, play(after, picture(second)))
    assert names(first, reading) < pairs
    assert one_to_one(pairs)
    assert "symbol-1" not in {name for _, name in pairs}


def test_darkness_is_doubt_until_the_light_comes_on():
    roll, evidence = poses(3), Reader().evidence()
    assert evidence.add(picture(roll) // 40).reason == reasons.DARK
    assert names(roll, evidence.add(picture(roll)))


def test_a_busy_learner_holds_up_no_frame_and_loses_no_roll():
    class Busy:
        def submit(self, job):
            return Future()

    reader, roll = Reader(), poses(1, 5)
    reader.learner = Busy()
    before = names(roll, play(reader, picture(roll)))
    reader.digest()
    assert reader.shelf.in_use is None
    assert names(roll[1:], play(reader, picture(roll[1:]))) <= before
    assert len(reader.shelf.in_use.symbols) == len(before)


@pytest.mark.parametrize(("count", "shaded"), [(5, [0]), (5, [1]), (5, [2]), (5, [3]), (2, [0, 1])])
def test_the_edge_of_a_shadow_makes_no_new_symbol_in_a_well_known_box(well_known_box, count, shaded):
    roll = poses(1, count)
    image = picture(roll)
    for die in (roll[n] for n in shaded):
        image[die.y - 50 : die.y + 50, die.x : die.x + 50] //= 3
    reading = Reader(known=[well_known_box]).evidence(Expected(count)).add(image)
    assert reading.reason or {die.face for die in reading.dice} <= set(well_known_box.names)


@pytest.fixture(scope="module")
def well_known_box():
    reader = Reader()
    play(reader, picture(poses(0, 36)))
    reader.digest()
    box = reader.shelf.in_use
    return box.with_symbols(replace(symbol, seen=30) for symbol in box.symbols)
