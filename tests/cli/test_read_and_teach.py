import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from pi_app.cli import dice_referee
from pi_app.core.errors import Refused
from pi_app.storage import photos
from tests.vision.rolls import PIPS, picture, poses


def run(*words):
    return CliRunner().invoke(dice_referee, words, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(autouse=True)
def album(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photos.save(picture(poses(0, 24)), Path("roll.jpg"))
    photos.save(picture([]), Path("empty.jpg"))


def test_read_prints_a_line_for_each_photograph_that_opens():
    photos.save(picture(poses(0), hand=(600, 200)), Path("hand.jpg"))
    result = run("read", "roll.jpg", "gone.jpg", "empty.jpg", "hand.jpg", "--json")
    roll, empty, hand = lines(result)
    assert (result.exit_code, result.stderr.count("gone.jpg: cannot be opened")) == (1, 1)
    assert (roll["file"], roll["verdict"], len(roll["dice"])) == ("roll.jpg", "match", 24)
    assert list(roll["dice"][0]) == ["x", "y", "size", "color", "face"]
    assert empty == {"file": "empty.jpg", "verdict": "empty", "matches": [], "dice": []}
    assert (hand["verdict"], hand["reason"]) == ("unsure", "a hand is over the dice")


def test_read_speaks_to_people_and_overwrites_no_picture():
    roll = [pose._replace(face=face) for pose, face in zip(poses(0, 4, PIPS), "3361", strict=True)]
    photos.save(picture(roll), Path("pips.jpg"))
    result = run("read", "pips.jpg", "pips.jpg", "--dice", "pips", "--annotate", "drawn")
    assert result.stdout == "pips.jpg: match: 3\n  2 orange: 3, 6\n  2 white: 1, 3\n" * 2
    assert {path.name for path in Path("drawn").iterdir()} == {"pips-read.jpg", "pips-read-2.jpg"}


def test_teaching_again_keeps_the_earlier_set():
    Path("dice.json").write_text("my names")
    assert "dice.json.old-1" in run("teach", "--out", "dice.json", "roll.jpg").stdout
    assert Path("dice.json.old-1").read_text() == "my names"


def test_pip_dice_are_not_added_to_a_set_of_picture_dice():
    photos.save(picture(poses(0, 6, PIPS)), Path("pips.jpg"))
    run("teach", "--out", "dice.json", "roll.jpg")
    result = run("teach", "--add-to", "dice.json", "--out", "more.json", "pips.jpg")
    assert (result.exit_code, "pips.jpg: Pip dice and picture dice cannot" in result.stderr) == (1, True)
    before, after = (json.loads(Path(name).read_text())["symbols"] for name in ("dice.json", "more.json"))
    assert after == before


def test_a_misspelt_word_for_the_dice_is_told_the_right_one():
    with pytest.raises(Refused, match='give "pips"'):
        run("read", "roll.jpg", "--dice", "pip")


def test_what_teach_writes_read_uses():
    result = run("teach", "roll.jpg", "empty.jpg", "--out", "sets/dice.json")
    assert (result.exit_code, result.stderr) == (0, "empty.jpg: no dice to learn from\n")
    assert (
        f"Learnt {len({pose.face for pose in poses(0, 24)})} faces from 24 dice, in two colours"
        in result.stdout
    )
    file = Path("sets/dice.json")
    file.write_text(file.read_text().replace("symbol-", "mine-"))
    (roll,) = lines(run("read", "roll.jpg", "--dice", str(file), "--json"))
    assert all(die["face"].startswith("mine-") for die in roll["dice"])


def test_teach_says_how_one_colour_plays_and_which_faces_were_rare():
    faces = ["cat", "cat", "cat", "key"]
    roll = [pose._replace(color="white", face=face) for pose, face in zip(poses(0, 4), faces, strict=True)]
    photos.save(picture(roll), Path("white.jpg"))
    told = run("teach", "white.jpg", "--out", "dice.json").stdout
    (rare,) = (one["name"] for one in json.loads(Path("dice.json").read_text())["symbols"] if one["seen"] < 3)
    assert "halves of the tray" in told
    assert f"fewer than three times: {rare}." in told


@pytest.mark.parametrize(
    ("out", "cause"),
    [("roll.jpg", "names a photograph"), ("dice.json", "No dice"), ("sets/", "names a folder")],
)
def test_teach_writes_nothing_when_it_refuses(out, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(Refused, match=cause):
        run("teach", "--out", out, "empty.jpg")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_folder_stands_for_its_photographs_and_a_tilde_for_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert run("teach", "~", "--out=~/sets/dice.json").exit_code == 0
    result = run("read", ".", "sets", "--dice=~/sets/dice.json", "--annotate=~/drawn", "--json")
    assert [(line["file"], line["verdict"]) for line in lines(result)] == [
        ("empty.jpg", "empty"),
        ("roll.jpg", "match"),
    ]
    assert (result.exit_code, "sets: there is no photograph" in result.stderr) == (1, True)
    assert sorted(path.name for path in Path().iterdir()) == ["drawn", "empty.jpg", "roll.jpg", "sets"]


def test_a_files_name_cannot_steer_the_terminal():
    Path("empty.jpg").rename("a\u202eb.jpg")
    result = run("read", "a\u202eb.jpg", "c\u202e\x1b[2J.jpg")
    assert (result.stdout, result.stderr[:25]) == ("ab.jpg: no dice\n", "dice-referee: c [2J.jpg: ")


def test_a_tilde_that_names_nobody_is_part_of_the_name():
    with pytest.raises(Refused, match=r"~nobody-here/set\.json: cannot be opened"):
        run("read", "roll.jpg", "--dice", "~nobody-here/set.json")
