"""The dice that people own: any two colours or only one, and what the players say of a misread die."""

import numpy as np
import pytest

from pi_app.core import reasons
from pi_app.core.dice import BoxContents, Expected
from pi_app.core.errors import Refused
from pi_app.virtual.painter import Pose
from pi_app.vision.classify import shades
from pi_app.vision.reader import Reader
from tests.vision.rolls import PIPS, paired, picture, poses

ONE_COLOR = BoxContents((10, 0), ("white", "white"))


def dyed(image, bgr):
    """Return the picture with its orange made another colour."""
    blue, green, red = image.astype(float).transpose(2, 0, 1)
    orangeness = ((red - blue) / 150).clip(0, 1)[..., None] * (red > green)[..., None]
    return (image * (1 - orangeness) + np.array(bgr) * orangeness * red[..., None] / 240).astype(np.uint8)


def in_a_game(reader, image):
    evidence = reader.evidence(Expected())
    reading = evidence.add(image)
    reader.learn(evidence)
    return reading


@pytest.mark.parametrize(
    ("bgr", "name"), [((35, 30, 205), "red"), ((190, 80, 30), "blue"), ((30, 125, 240), "orange")]
)
def test_dice_are_counted_and_their_colours_named(bgr, name):
    reading = Reader().read(dyed(picture(poses(1, 9, PIPS)), bgr))
    assert reading.contents == BoxContents((5, 4), (name, "white"))


def test_dice_of_one_colour_are_counted_as_one_side():
    roll = [pose._replace(color="white") for pose in poses(1, 10, PIPS)]
    assert Reader().read(picture(roll)).contents == ONE_COLOR


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        ((0.9, 0.87, 0.7), "white"),
        ((0.1, 0.1, 0.12), "black"),
        ((0.5, 0.5, 0.52), "grey"),
        ((0.95, 0.85, 0.15), "yellow"),
        ((0.1, 0.55, 0.25), "green"),
        ((0.45, 0.15, 0.6), "purple"),
        ((0.95, 0.6, 0.65), "pink"),
        ((0.45, 0.28, 0.12), "brown"),
    ],
)
def test_a_shade_has_its_everyday_name(rgb, name):
    assert shades.shade_name(np.array(rgb[::-1] * 2)) == name


def test_the_sides_follow_the_names_that_the_players_were_told():
    roll = poses(1, 8, PIPS)
    reader = Reader("pips", contents=BoxContents((4, 4), ("white", "red")))
    reading = in_a_game(reader, dyed(picture(roll), (35, 30, 205)))
    assert all(die.color != pose.color for die, pose in zip(paired(roll, reading.dice), roll, strict=True))


@pytest.mark.parametrize("faces", [PIPS, ("cat", "star", "key")])
def test_the_halves_of_the_tray_stand_for_two_colours(faces):
    roll = [
        Pose("white", faces[n % 3], x, 150 + 70 * n, 20 * n) for n, x in enumerate((200, 400, 560, 720, 1000))
    ]
    reading = in_a_game(Reader(contents=ONE_COLOR), picture(roll))
    assert reading.reason == ""
    assert [die.color for die in paired(roll, reading.dice)] == ["orange"] * 3 + ["white"] * 2
    reading = in_a_game(Reader(contents=ONE_COLOR), picture([*roll, Pose("white", faces[0], 650, 620, 0)]))
    assert (reading.reason, [round(die.y, -1) for die in reading.doubtful]) == (reasons.ON_THE_LINE, [620])


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_glare_is_called_glare(seed):
    roll = poses(seed, 8, PIPS)
    y, x = np.mgrid[:720, :1280]
    veil = 0.985 * np.exp(-((np.hypot(x - roll[0].x, y - roll[0].y) / 33) ** 6))[..., None]
    reading = in_a_game(Reader("pips"), (picture(roll) * (1 - veil) + 255 * veil).astype(np.uint8))
    assert reading.reason == reasons.GLARE


def test_corrected_pips_hold_for_faces_like_it_and_for_no_others():
    def roll(seed):
        return [
            pose._replace(face=face) for pose, face in zip(poses(seed, 8), [*"1234556", "star"], strict=True)
        ]

    reader, first = Reader("pips"), roll(1)
    reading = in_a_game(reader, picture(first))
    reader.correct_pips(picture(first), reading.dice, paired(first, reading.dice)[-1], 6)
    for seed in (1, 2, 3):
        reading = in_a_game(reader, picture(roll(seed)))
        assert (reading.reason, [die.face for die in paired(roll(seed), reading.dice)]) == (
            "",
            list("12345566"),
        )


@pytest.mark.parametrize("logo", ["cat", "star", "fish"])
def test_a_logo_that_was_played_as_a_one_is_a_six_for_good_once_the_players_say_so(logo):
    def roll(seed):
        return [pose._replace(face=face) for pose, face in zip(poses(seed, 6), [*"23456", logo], strict=True)]

    def play(seed):
        evidence = reader.evidence(Expected(6))
        dice = evidence.add(picture(roll(seed))).dice
        reader.learn(evidence)
        return dice, paired(roll(seed), dice)[-1]

    reader = Reader("pips")
    play(0)
    dice, misread = play(1)
    assert misread.face == "1"
    reader.correct_pips(picture(roll(1)), dice, misread, 6)
    assert [play(seed)[1].face for seed in range(6)] == ["6"] * 6


def test_a_corrected_colour_holds_for_that_shade_and_for_no_others():
    def with_a_red_die(roll):
        image, (x, y) = picture(roll), (roll[0].x, roll[0].y)
        image[y - 55 : y + 55, x - 55 : x + 55] = dyed(image[y - 55 : y + 55, x - 55 : x + 55], (35, 30, 205))
        return image

    reader, first = Reader(), poses(1, 8)
    reading = in_a_game(reader, with_a_red_die(first))
    red = paired(first, reading.dice)[0]
    assert red.color != "white"
    reader.correct_color(with_a_red_die(first), reading.dice, red, "white")
    for roll in (first, poses(2, 8)):
        seen = paired(roll, in_a_game(reader, with_a_red_die(roll)).dice)
        assert [die.color for die in seen] == ["white", *(pose.color for pose in roll[1:])]


def test_a_correction_of_a_die_that_is_not_in_the_picture_is_refused():
    reading = Reader().read(picture(poses(1, 4)))
    with pytest.raises(Refused, match="cannot be made out"):
        Reader().correct_symbols(picture([]), reading.dice, *reading.dice[:2], same=True)
