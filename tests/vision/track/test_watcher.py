"""Frames in, sights out."""

from itertools import chain, repeat

import cv2
import numpy as np
import pytest

from pi_app.core import reasons
from pi_app.core.dice import Die, Expected
from pi_app.core.events import Moving, Places, Still, Unsure
from pi_app.core.reasons import cure
from pi_app.vision.reader import Evidence, Reader, Reading
from pi_app.vision.track.stabilizer import Stabilizer
from pi_app.vision.track.thumbnail import Thumbnail
from pi_app.vision.track.watcher import HAND_COMPLAINT_SECONDS, UNREADABLE_SECONDS, Watcher
from tests.vision.rolls import SIZE, paired, picture, poses

ROLL = poses(0)


class Counted(Reader):
    studies = 0

    def evidence(self, expected, size=None):
        self.studies, self.expected = self.studies + 1, expected
        return super().evidence(expected, size)


class Film:
    """Shows frames to a watcher, and holds it to its word about `until`."""

    def __init__(self, rate=15, **options):
        self.rate, self.frame, self.reader, self.places = rate, 0, Counted(), []
        self.sights = []
        self.watcher = Watcher(self.reader, **options)

    @property
    def now(self):
        return self.frame / self.rate

    def show(self, images):
        sights = []
        for image in images:
            times = [self.watcher.until]
            for sight in self.watcher.see(self.now, image):
                times.append(sight.t)
                if isinstance(sight, Places):
                    self.places.append(sight)
                else:
                    sights.append(sight)
                    self.sights.append(sight)
            times += [self.watcher.until, self.now]
            assert sorted(times) == times
            self.frame += 1
        return sights

    def ever(self, state):
        return {id for places in self.places for id in getattr(places, state)}

    def hold(self, image, seconds=0.4):
        return self.show([image] * round(seconds * self.rate))

    def rolled(self, roll=ROLL):
        """The dice as they were read, in the order of the painted ones."""
        self.hold(picture([]))
        self.watcher.expected = Expected(len(roll))
        return paired(roll, self.hold(picture(roll))[-1].dice)


def kinds(sights):
    return [type(sight) for sight in sights]


def lit(image, gain):
    return np.clip(image * np.float32(gain), 0, 255).astype(np.uint8)


@pytest.mark.parametrize("rate", [5, 15, 30])
def test_a_roll_is_still_from_its_first_still_frame(rate):
    film = Film(rate)
    assert film.hold(picture([])) == [Still(0, ())]
    assert kinds(film.show(picture(poses(seed)) for seed in range(1, 4))) == [Moving]
    rested = film.now
    (still,) = film.hold(picture(ROLL), 1)
    assert still.t == rested
    assert paired(ROLL, still.dice)
    assert film.reader.studies == 2


def noise(image, n):
    return cv2.add(image, np.random.default_rng(n).integers(-20, 21, image.shape, np.int16), dtype=cv2.CV_8U)


def flicker(image, n):
    return lit(image, 1 + 0.12 * np.sin(np.arange(720) / 60 + 2 * n)[:, None, None])


def dusk(image, n):
    return lit(image, np.array([0.92, 0.95, 0.97]) ** n)


def shadow(image, n):
    return lit(image, 1 - 0.5 * np.clip((110 * n - np.arange(1280)) / 12, 0, 1)[:, None])


def shake(image, n):
    return np.roll(image, (3 * (n % 3), 4 * (n % 2) + 30 * (n > 5)), axis=(0, 1))


def focus(image, n):
    return cv2.GaussianBlur(image, (0, 0), 0.1 + n % 4)


@pytest.mark.parametrize("camera", [noise, flicker, dusk, shadow, shake, focus])
def test_light_and_the_camera_are_not_movement(camera):
    film, table = Film(), picture(ROLL)
    film.rolled()
    studies = film.reader.studies
    assert film.show(camera(table, n) for n in range(10)) == []
    assert film.reader.studies == studies


def test_a_take_needs_no_reading_and_the_other_dice_keep_their_ids():
    film = Film()
    dice = film.rolled()
    studies = film.reader.studies
    assert kinds(film.hold(picture(ROLL, hand=ROLL[0][2:4]))) == [Moving]
    assert dice[0].id in film.ever("covered")
    (still,) = film.hold(picture(ROLL[1:]), 0.8)
    assert film.ever("gone") == {dice[0].id}
    assert [die.id for die in paired(ROLL[1:], still.dice)] == [die.id for die in dice[1:]]
    assert film.reader.studies == studies


def test_a_take_that_uncovers_a_stain_is_read_once_with_no_search_for_the_taken_die():
    film = Film()
    dice = film.rolled()
    studies = film.reader.studies
    film.hold(picture(ROLL, hand=ROLL[0][2:4]))
    stained = cv2.circle(
        picture(ROLL[1:]), (round(ROLL[0].x), round(ROLL[0].y)), SIZE // 2, (40, 60, 120), -1
    )
    film.hold(stained, 3)
    assert film.ever("gone") == {dice[0].id}
    assert (film.reader.studies, film.reader.expected) == (studies + 1, Expected())


@pytest.mark.parametrize("color", [(150, 40, 150), (84, 98, 22), (60, 70, 16)])
def test_a_die_under_a_sleeve_is_never_gone_even_if_that_has_the_felts_colour(color):
    film = Film(rate=5)
    film.rolled()
    sleeve = cv2.rectangle(picture(ROLL), (400, 200), (720, 720), color, -1)
    cv2.rectangle(sleeve, (400, 200), (720, 730), [level * 0.7 for level in color], 8)
    assert kinds(film.hold(sleeve, HAND_COMPLAINT_SECONDS)) == [Moving]
    assert film.ever("covered")
    assert not film.ever("gone")
    assert [sight.reason for sight in film.hold(sleeve, 0.4)] == [reasons.HAND]
    assert kinds(film.hold(picture(ROLL))) == [Still]


@pytest.mark.parametrize("wait", [0, 1])
def test_a_hand_is_seen_in_the_very_frame_in_which_it_covers_a_die(wait):
    film = Film()
    film.rolled()
    film.show([picture(ROLL)] * (6 + wait))
    covered = film.now
    assert film.show([picture(ROLL, hand=ROLL[0][2:4])]) == [Moving(covered)]


def test_a_hand_over_the_lens_takes_nothing():
    film = Film()
    film.rolled()
    film.hold(cv2.resize(np.uint8([[(70, 90, 140), (60, 80, 120)]]), (1280, 720)), 1)
    assert (len(film.ever("covered")), film.ever("gone")) == (12, set())


BLANKS = [(0, 0, 0), (16, 16, 16), (0, 135, 0), (128, 128, 128), (255, 255, 255)]


def blank(color):
    return np.full((720, 1280, 3), color, np.uint8)


@pytest.mark.parametrize("color", BLANKS)
def test_a_blank_picture_is_a_fault_and_no_empty_table(color):
    assert Film().hold(blank(color), 1) == [Unsure(0, reasons.BLANK)]


def test_a_few_blank_frames_are_passed_over_and_more_are_told_from_the_first():
    film = Film()
    film.rolled()
    for color in BLANKS:
        assert film.show([blank(color)] * 3 + [picture(ROLL)]) == []
    lost = film.now
    assert film.hold(blank(BLANKS[2]), 1) == [Unsure(lost, reasons.BLANK)]
    assert paired(ROLL, film.hold(picture(ROLL))[-1].dice)
    assert not film.ever("covered")


def test_a_finger_that_arrives_during_a_dropout_is_given_the_benefit_of_the_doubt():
    film = Film()
    dice = film.rolled()
    lost = film.now
    film.show([blank(BLANKS[0])] * 4 + [picture(ROLL, hand=ROLL[0][2:4])])
    assert (film.places[-1].t, dice[0].id in film.places[-1].covered) == (lost, True)


def test_a_hand_with_more_corners_than_the_table_is_not_taken_for_the_camera_moving():
    table = cv2.resize(np.uint8([[(130, 170, 20), (140, 185, 25)]]), (640, 360))
    table[:30] = 60  # The tray has an edge, but no corner.
    hand = cv2.resize(np.random.default_rng(0).integers(90, 250, (12, 20, 3), np.uint8), (300, 180))
    stabilizer, nothing = Stabilizer(), np.zeros((90, 160), np.uint8)
    for n in range(8):
        image = table.copy()
        image[120 + 4 * n : 300 + 4 * n, :300] = hand
        stabilizer.stabilize(n / 15, Thumbnail(image))
        if n == 0:
            stabilizer.set_keyframe(0, cv2.rectangle(nothing, (0, 26), (80, 80), 1, -1))
    assert stabilizer.drift < 0.3


def test_a_die_that_is_pushed_aside_has_moved_and_is_not_gone():
    film = Film()
    dice = film.rolled()
    pushed = [ROLL[0]._replace(x=ROLL[0].x + SIZE * 0.7, y=ROLL[0].y + SIZE * 0.7, angle=17), *ROLL[1:]]
    assert paired(pushed, film.hold(picture(pushed), 1)[-1].dice)[0].id not in [die.id for die in dice]
    assert (film.ever("moved"), film.ever("gone")) == ({dice[0].id}, set())


def test_a_quick_throw_against_the_edge_is_read_though_one_die_lands_just_as_an_old_one_lay():
    """Dice that touch the border pass for a hand, which seems to cover the rest of the old roll."""
    film = Film()
    roll = [ROLL[0]._replace(x=45 + 95 * n, y=300, angle=0, face="cat") for n in range(6)]
    film.rolled(roll)
    again = [*(pose._replace(x=pose.x - 12, color="white", face="fish") for pose in roll[:5]), roll[5]]
    assert paired(again, film.hold(picture(again), 1.5)[-1].dice)


def test_dice_that_land_where_taken_ones_lay_do_not_pass_for_the_old_roll():
    film = Film()
    roll = [ROLL[0]._replace(x=45 + 95 * n, y=300, angle=0, face="cat") for n in range(6)]
    film.rolled(roll)
    nudged = [pose._replace(x=pose.x - 12, color="white", face="fish") for pose in roll[:3]]
    film.hold(picture(nudged), 0.15)
    again = [*nudged, *roll[3:]]
    assert paired(again, film.hold(picture(again), 1.5)[-1].dice)


def test_a_roll_is_read_beside_a_hand_that_never_rests():
    film, roll = Film(), [pose for pose in ROLL if pose.x < 800]
    film.hold(picture([]))
    sights = film.show(picture(roll, hand=(1080, 300 + 25 * (n % 4))) for n in range(15))
    assert paired(roll, sights[-1].dice)


def scripted(monkeypatch, readings):
    monkeypatch.setattr(Evidence, "add", lambda *_: next(readings))
    monkeypatch.setattr(Reader, "learn", lambda *_: None)


def one_die(face, reason=""):
    dice = (Die(ROLL[0].x, ROLL[0].y, SIZE, "orange", face),)
    return Reading(dice, reason, dice if reason else (), 0.5 if reason else 0)


def test_no_roll_rests_on_one_frame(monkeypatch):
    scripted(monkeypatch, iter([one_die("cat"), one_die("fish")]))
    (still,) = Film().hold(picture(ROLL[:1]))
    assert still.dice[0].face == "fish"


def test_a_roll_that_lacks_a_die_is_read_again_but_no_die_is_invented(monkeypatch):
    both = Reading((*one_die("cat").dice, Die(ROLL[1].x, ROLL[1].y, SIZE, "white", "cat")))
    scripted(monkeypatch, chain([one_die("cat")] * 2, repeat(both)))
    film = Film()
    film.watcher.expected = Expected(3)
    assert [len(sight.dice) for sight in film.hold(picture(ROLL[:2]), 9) if isinstance(sight, Still)] == [
        1,
        2,
    ]
    assert film.reader.studies < 6


def test_dice_that_cannot_be_read_are_tried_again_and_again(monkeypatch):
    scripted(monkeypatch, iter([one_die("cat", reasons.COCKED)] * 7 + [one_die("cat")] * 3))
    film = Film()
    assert film.hold(picture(ROLL[:1]), UNREADABLE_SECONDS) == []
    assert kinds(film.hold(picture(ROLL[:1]), 3)) == [Unsure, Still]


@pytest.mark.parametrize(("expected", "told"), [(None, Still), (1, Still), (2, Unsure)])
def test_a_logo_that_looks_like_a_die_does_not_spoil_a_throw(monkeypatch, expected, told):
    """If the game lacks a die, the logo may be that die."""
    logo, thrown = Die(ROLL[1].x, ROLL[1].y, SIZE, "white", "?"), one_die("cat").dice[0]

    def add(_, image):
        seen = tuple(die for die in (thrown, logo) if image[round(die.y), round(die.x), 2] > 150)
        return Reading(seen, reasons.FAINT, (logo,), 0.5) if logo in seen else Reading(seen)

    monkeypatch.setattr(Evidence, "add", add)
    monkeypatch.setattr(Reader, "learn", lambda *_: None)
    film, dice = Film(), [pose._replace(color="orange") for pose in ROLL[:2]]
    film.watcher.expected = Expected(expected)
    film.hold(picture(dice[1:]), 1)
    film.hold(picture(dice), 1)
    assert isinstance(film.sights[-1], told)


def test_a_doubtful_thing_that_arrives_does_not_make_clutter_of_the_die_that_lay_there(monkeypatch):
    die, pawn = one_die("cat").dice[0], Die(ROLL[1].x, ROLL[1].y, SIZE / 2, "white", "?")

    def add(_, image):
        seen = (die,) if image[round(die.y), round(die.x), 2] > 150 else ()
        with_pawn = (*seen, pawn) if image[round(pawn.y), round(pawn.x), 2] > 150 else seen
        return Reading(with_pawn, reasons.FAINT, (pawn,), 0.5) if seen else Reading(())

    monkeypatch.setattr(Evidence, "add", add)
    film, dice = Film(), [pose._replace(color="orange") for pose in ROLL[:2]]
    film.hold(picture(dice[:1]), 0.5)
    film.hold(picture(dice), 1.5)
    assert Still not in kinds(film.sights)


def blocky(image, n):
    return cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 8])[1], cv2.IMREAD_COLOR)


@pytest.mark.parametrize(
    ("camera", "reason", "blamed"),
    [
        (lambda image, n: image, reasons.LOOK_ALIKE, reasons.LOOK_ALIKE),
        (lambda image, n: np.roll(image, 12 * (n % 2), axis=1), reasons.LOOK_ALIKE, reasons.SHAKING),
        (lambda image, n: lit(image, 1 - n % 2 / 3), reasons.LOOK_ALIKE, reasons.FLICKER),
        (lambda image, n: lit(image, (0.3, 0.7, 1)), reasons.UNCLEAR_COLOR, reasons.COLORED_LIGHT),
        (lambda image, n: lit(image, 0.18), reasons.FAINT, reasons.DARK),
        (blocky, reasons.LOOK_ALIKE, reasons.BLOCKY),
    ],
)
def test_a_poor_picture_is_named_with_its_cure(monkeypatch, camera, reason, blamed):
    dice = tuple(Die(pose.x, pose.y, SIZE, pose.color, pose.face) for pose in ROLL)
    monkeypatch.setattr(Evidence, "add", lambda *_: Reading(dice, reason, dice[:1], 0.5))
    images = [camera(picture(ROLL), n) for n in range(2)]
    assert [sight.reason for sight in Film().show(images * 9)] == [blamed]
    assert cure(blamed)


def test_it_recovers_when_the_light_comes_on_and_when_the_camera_is_turned_away():
    film, table = Film(), picture(ROLL)
    assert [sight.reason for sight in film.hold(table // 40, 0.7)] == [reasons.DARK]
    assert paired(ROLL, film.hold(table)[-1].dice)
    turned = [pose._replace(x=1279 - pose.x, y=719 - pose.y) for pose in ROLL]
    assert paired(turned, film.hold(table[::-1, ::-1].copy(), 1)[-1].dice)


def test_pip_dice_that_were_left_in_the_tray_do_not_blind_the_reader():
    film = Film()
    film.hold(picture([pose._replace(color="white", face="3") for pose in poses(5, 3)]))
    dice = film.rolled()
    assert [die.color for die in dice] == [pose.color for pose in ROLL]
    assert len({die.face for die in dice}) == len({pose.face for pose in ROLL})


def test_only_the_tray_counts():
    film = Film(tray=(0.25, 0.05, 0.64, 0.95))
    inside = [pose for pose in ROLL if 320 < pose.x < 820]
    (still,) = film.hold(picture(ROLL))
    assert paired(inside, still.dice)
    assert film.watcher.picture.shape == (720, 1280, 3)
    assert film.show(picture(inside, hand=(1050, 600 - 50 * n)) for n in range(8)) == []


@pytest.mark.parametrize("shape", [(1, 1), (2, 700), (9, 9), (17, 4000)])
def test_a_tray_of_any_size_is_watched(shape):
    rng = np.random.default_rng(0)
    sights = Film().show(rng.integers(256, size=(*shape, 3), dtype=np.uint8) for _ in range(8))
    assert not any(isinstance(sight, Still) and sight.dice for sight in sights)
