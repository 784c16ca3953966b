from pathlib import Path

import cv2
import numpy as np
import pytest

from pi_app.core import reasons
from pi_app.core.dice import Expected, matches, right_call
from pi_app.storage import photos
from pi_app.virtual.painter import Pose
from pi_app.vision.classify import colors
from pi_app.vision.reader import Reader
from tests.bench import accuracy
from tests.vision.rolls import PIPS, SIZE, names, one_to_one, paired, picture, poses


def test_faces_keep_their_names_for_a_whole_game():
    reader, pairs = Reader(), set()
    for seed, count in enumerate([12, 36, 7, 2, 12, 1, 36]):
        roll = poses(seed, count)
        pairs |= names(roll, reader.read(picture(roll)))
    assert one_to_one(pairs)
    assert {name for _, name in pairs} == {f"symbol-{n}" for n in range(1, 13)}


@pytest.mark.parametrize("dice", ["pips", None])
def test_pips_are_counted_whether_or_not_they_are_announced(dice):
    roll = poses(1, 24, PIPS)
    assert names(roll, Reader(dice).read(picture(roll))) == {(face, face) for face in PIPS}


@pytest.mark.parametrize("width", [30, 40, 100, 250, 600])
def test_dice_of_any_size_are_found(width):
    roll = [Pose("white", face, 110 + 100 * i, 100 + 20 * i, 25 * i) for i, face in enumerate("625")]
    image = picture(roll)[: 720 if width < 200 else 240, : 1280 if width < 200 else 420]
    scale = width / SIZE
    reading = Reader("pips").read(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    assert (reading.reason, [die.face for die in reading.dice]) == ("", list("625"))
    assert [die.size for die in reading.dice] == pytest.approx([width] * 3, rel=0.15)


def test_any_two_colours_stand_for_orange_and_white():
    roll, reader = poses(2, 10, PIPS), Reader("pips")
    blue_and_white = picture(roll)[..., ::-1].copy()
    assert names(roll, reader.read(blue_and_white))
    only_blue = [pose for pose in roll if pose.color == "orange"]
    assert names(only_blue, reader.read(picture(only_blue)[..., ::-1].copy()))
    assert {die.color for die in Reader("pips").read(picture(only_blue)[..., ::-1].copy()).dice} == {"other"}


def test_a_blank_face_is_a_face():
    roll = [Pose(color, face, 200 + 150 * i, 300, 0) for i, (color, face) in enumerate(
        [("orange", "star"), ("white", "moon"), ("white", "key"), ("orange", "cat")]
    )]  # fmt: skip
    image = picture(roll)
    for pose in roll[:2]:
        image[274:326, pose.x - 26 : pose.x + 26] = image[273, pose.x]
    reading = Reader().read(image)
    faces = [die.face for die in paired(roll, reading.dice)]
    assert (reading.reason, right_call(reading.dice)) == ("", "match")
    assert faces[0] == faces[1]
    assert len(set(faces)) == 3


def test_a_hand_is_a_reason_not_to_rule():
    assert Reader().read(picture(poses(3), hand=(600, 250))).reason == reasons.HAND


def test_darkness_is_not_an_empty_table():
    assert Reader().read(picture(poses(3)) // 40).reason == reasons.DARK


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 2), (33, 47), (720, 1280)])
def test_a_picture_of_nothing_is_empty(shape):
    reading = Reader().read(np.random.default_rng(0).integers(90, 130, (*shape, 3), np.uint8))
    assert (reading.dice, reading.reason) == ((), "")


@pytest.mark.parametrize(
    ("name", "reason"), [("cocked", reasons.COCKED), ("stacked", reasons.STACKED), ("flat", "")]
)
def test_a_die_that_does_not_lie_flat_is_pointed_out(name, reason):
    """Drawn by `models.scenes`. The symbols are from Game Icons (CC BY 3.0) and MingCute (Apache 2.0)."""
    reading = Reader().read(photos.load(Path(__file__).with_name("pictures") / f"{name}.jpg"))
    assert (reading.reason, len(reading.doubtful)) == (reason, 1 if reason else 0)


@pytest.mark.parametrize("coloured", ["bodies", "stickers"])
def test_stickered_dice_are_sorted_by_whichever_part_has_the_colour(coloured):
    roll = poses(4, 10)
    image = picture([Pose("white", pose.face, pose.x, pose.y, 0) for pose in roll])
    y, x = np.mgrid[-SIZE // 2 : SIZE // 2, -SIZE // 2 : SIZE // 2]
    sticker = np.hypot(x, y) < 0.41 * SIZE
    for pose in roll:
        die = image[pose.y - SIZE // 2 : pose.y + SIZE // 2, pose.x - SIZE // 2 : pose.x + SIZE // 2]
        bare, ink = die.min(2) > 150, sticker & (die[..., 0] < 150)
        die[bare & (sticker if coloured == "stickers" else ~sticker)] = (
            (220, 130, 50) if pose.color == "orange" else (50, 215, 235)
        )
        die[ink] = 25
    assert one_to_one(names(roll, Reader().read(image)))


@pytest.mark.parametrize(("miscounted", "asked"), [(0, False), (1, True)])
def test_the_colour_network_is_asked_only_if_a_glance_does_not_add_up(miscounted, asked, monkeypatch):
    reader, roll, measured, measure = Reader(), poses(5), [], colors.measure
    reader.read(picture(poses(4)))
    monkeypatch.setattr(colors, "measure", lambda *given: measured.append(given) or measure(*given))
    reading = reader.evidence(Expected(12, 6 + miscounted)).add(picture(roll))
    assert [die.color for die in paired(roll, reading.dice)] == [pose.color for pose in roll]
    assert bool(measured) == asked


@pytest.mark.parametrize("extra", [1, 2])
def test_more_dice_than_the_game_expects_are_all_seen(extra):
    reader, roll = Reader(), poses(5, 12 + extra)
    reader.read(picture(poses(4)))
    assert paired(roll, reader.evidence(Expected(12, 6)).add(picture(roll)).dice)


def lit(image, lamp):
    return cv2.transform(image, np.diag(lamp))


@pytest.mark.parametrize("lamp", [(0.45, 0.75, 1.0), (1.0, 0.85, 0.7)])
def test_white_dice_stay_white_under_a_coloured_lamp(lamp):
    roll = poses(5)
    assert one_to_one(names(roll, Reader().read(lit(picture(roll), lamp))))


def test_white_dice_stay_white_on_an_orange_tray():
    roll = poses(6)
    image = picture(roll)
    image[(image[..., 2] < 45) & (image[..., 1] > 60)] = (40, 150, 235)
    assert one_to_one(names(roll, Reader().read(image)))


@pytest.mark.parametrize("color", ["orange", "white"])
def test_dice_of_one_colour_are_not_split_by_a_shadow(color):
    image = picture([pose._replace(color=color) for pose in poses(7)])
    image[:, :702] = lit(image[:, :702], (0.55, 0.5, 0.45))
    reading = Reader().read(image)
    assert (reading.reason, {die.color for die in reading.dice}) == ("", {color})


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_photograph_reads_the_same_however_it_is_turned(quarters):
    def faces(image):
        reading = Reader().read(image)
        groups = {
            die.face: sorted(d.color for d in reading.dice if d.face == die.face) for die in reading.dice
        }
        return reading.reason, sorted(groups.values())

    image = photos.load(Path(__file__).with_name("pictures") / "slanted.jpg")
    assert faces(np.rot90(image, quarters).copy()) == faces(image)


def test_dice_are_read_from_a_laptops_lid():
    """Drawn like those above, 40 degrees off straight down. Each of four symbols shows on both colours."""
    reading = Reader().read(photos.load(Path(__file__).with_name("pictures") / "slanted.jpg"))
    assert (reading.reason, len(reading.dice), len(matches(reading.dice))) == ("", 8, 4)


@pytest.mark.parametrize("blur", [2, 3, 4, 6])
def test_a_blurred_roll_is_read_rightly_or_not_at_all(blur):
    for seed in range(3):
        roll = poses(seed, 8)
        reading = Reader().read(cv2.GaussianBlur(picture(roll), (0, 0), blur))
        assert reading.reason or right_call(reading.dice) == right_call(roll)


@pytest.mark.shared
def test_no_rendered_roll_is_read_wrongly():
    counts = accuracy.tally(accuracy.labels("rendered/meadow", "rolls/")[::3], accuracy.fresh(None))
    assert counts["wrong"] == 0
    assert counts["right"] >= 20


@pytest.mark.shared
def test_photographs_that_training_left_out_are_read():
    counts = accuracy.tally(accuracy.labels("photos", "damiantab")[::3], accuracy.fresh("pips"))
    assert counts["wrong"] == 0
    assert counts["right"] >= 18
