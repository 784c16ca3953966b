import json

import cv2
import numpy as np
import pytest

from pi_app.devices.video import frames
from pi_app.events import Moving, Still, Times, Unsure
from pi_app.vision import mishaps
from pi_app.vision.reader import Reader, Reading
from pi_app.vision.watcher import HAND_WAIT, TRIES, Watcher
from tests.vision.rolls import paired, picture, poses

ROLL = poses(0)


class Film:
    """Shows frames to a watcher, and holds it to its word about `until`."""

    def __init__(self, rate=15, read=None, **options):
        self.rate, self.frame, self.reads = rate, 0, 0
        self._read = read or Reader().read
        self.watcher = Watcher(self.read, **options)

    def read(self, image):
        self.reads += 1
        return self._read(image)

    @property
    def now(self):
        return self.frame / self.rate

    def show(self, images):
        sights = []
        for image in images:
            until = self.watcher.until
            seen = self.watcher.see(self.now, image)
            assert all(until <= sight.t <= self.watcher.until <= self.now for sight in seen)
            sights += seen
            self.frame += 1
        return sights

    def hold(self, image, seconds=0.4):
        return self.show([image] * round(seconds * self.rate))


def kinds(sights):
    return [type(sight) for sight in sights]


def lit(image, gain):
    return np.clip(image * np.float32(gain), 0, 255).astype(np.uint8)


@pytest.mark.parametrize("rate", [5, 15, 30])
def test_a_roll_is_still_from_its_first_still_frame(rate):
    film = Film(rate)
    assert film.hold(picture([])) == [Still(0, ())]
    thrown = film.now
    assert film.show(picture(poses(seed)) for seed in range(1, 4)) == [Moving(thrown)]
    rested = film.now
    (still,) = film.hold(picture(ROLL), 3)
    assert still.t == rested
    assert paired(ROLL, still.dice)
    assert film.reads == 2


def noise(image, n):
    return cv2.add(image, np.random.default_rng(n).integers(-20, 21, image.shape, np.int16), dtype=cv2.CV_8U)


def flicker(image, n):
    return lit(image, 1 + 0.12 * np.sin(np.arange(720) / 60 + 2 * n)[:, None, None])


def dusk(image, n):
    return lit(image, np.array([0.94, 0.95, 0.97]) ** n)


def shadow(image, n):
    return lit(image, 1 - 0.5 * np.clip((70 * n - np.arange(1280)) / 12, 0, 1)[:, None])


@pytest.mark.parametrize("light", [noise, flicker, dusk, shadow])
def test_light_is_not_movement(light):
    film, table = Film(), picture(ROLL)
    assert kinds(film.show(light(table, n) for n in range(6))) == [Still]
    reads = film.reads
    assert film.show(light(table, n) for n in range(6, 18)) == []
    assert film.reads == reads


def test_a_die_that_creeps_is_movement():
    film = Film(30)
    film.hold(picture(ROLL))
    assert (
        kinds(film.show(picture([ROLL[0]._replace(x=ROLL[0].x + n), *ROLL[1:]]) for n in range(8)))[0]
        == Moving
    )


def test_a_die_that_went_between_two_frames_is_noticed():
    film = Film()
    (before,) = film.hold(picture(ROLL))
    film.frame += 20
    moving, after = film.hold(picture(ROLL[1:]))
    assert moving == Moving(after.t)
    assert [die.face for die in paired(ROLL[1:], after.dice)] == [
        die.face for die in paired(ROLL, before.dice)[1:]
    ]


def test_a_hand_that_holds_still_is_moving_until_the_players_must_be_told():
    film, covered = Film(), picture(ROLL, hand=(600, 200))
    film.hold(picture(ROLL))
    assert kinds(film.hold(covered, 3)) == [Moving]
    assert film.watcher.until == pytest.approx(film.now, abs=0.1)
    assert [sight.reason for sight in film.hold(covered, HAND_WAIT)] == [mishaps.HAND]
    assert kinds(film.hold(picture(ROLL))) == [Moving, Still]
    assert film.reads == 3


def test_an_arm_that_the_reader_misses_is_waited_for_but_not_for_ever():
    film = Film(read=lambda image: Reading(()))
    film.hold(picture([]))
    sleeve = cv2.rectangle(picture([]), (500, 300), (700, 720), (150, 40, 150), -1)
    assert kinds(film.hold(sleeve, 1.5)) == [Moving]
    assert kinds(film.hold(sleeve, 1.5)) == [Still]


def test_a_die_under_a_sleeve_is_not_taken_for_gone_while_a_claim_could_be_open():
    dice = Reader().read(picture(ROLL)).dice
    readings = iter([Reading(dice), Reading(dice[1:])])
    film = Film(rate=5, read=lambda image: next(readings))
    film.hold(picture(ROLL))
    sleeve = cv2.rectangle(picture(ROLL), (400, 200), (800, 720), (150, 40, 150), -1)
    assert kinds(film.hold(sleeve, Times().hand + 1)) == [Moving]


@pytest.mark.parametrize(("bad_frames", "kind"), [(TRIES - 1, Still), (TRIES, Unsure)])
def test_several_frames_are_tried_before_giving_up(bad_frames, kind):
    readings = iter([Reading((), mishaps.COCKED)] * bad_frames + [Reading(())])
    film = Film(read=lambda image: next(readings))
    assert [(type(sight), sight.t) for sight in film.hold(picture(ROLL), 3)] == [(kind, 0)]
    assert film.reads == TRIES


def test_it_recovers_when_the_light_comes_on_and_when_the_tray_is_bumped():
    film, table = Film(), picture(ROLL)
    assert [sight.reason for sight in film.hold(table // 40, 1)] == [mishaps.DARK]
    assert paired(ROLL, film.hold(table, 1.5)[-1].dice)
    bumped = [pose._replace(x=pose.x + 30) for pose in ROLL]
    assert paired(bumped, film.hold(np.roll(table, 30, axis=1), 3)[-1].dice)


def test_only_the_tray_counts():
    film = Film(tray=(0.25, 0.05, 0.64, 0.95))
    inside = [pose for pose in ROLL if 320 < pose.x < 820]
    (still,) = film.hold(picture(ROLL))
    assert paired(inside, still.dice)
    assert film.watcher.picture.shape == (720, 1280, 3)
    assert film.show(picture(inside, hand=(1050, 600 - 50 * n)) for n in range(8)) == []


@pytest.mark.shared
def test_a_filmed_game_at_half_its_frame_rate(shared):
    game, watcher, sights = shared / "rendered/twelve/game", Watcher(Reader().read), []
    for n, frame in zip(range(1100), frames(game / "game.mp4"), strict=False):
        sights += [] if n % 2 else watcher.see(frame.t, frame.image)
    truth = [json.loads(line) for line in (game / "stills.jsonl").read_text().splitlines()][:12]
    stills = [sight for sight in sights if not isinstance(sight, Moving)][:12]
    assert [len(still.dice) for still in stills] == [len(true["dice"]) for true in truth]
    assert [still.t for still in stills] == pytest.approx(
        [true["first_frame"] / 30 for true in truth], abs=0.35
    )
