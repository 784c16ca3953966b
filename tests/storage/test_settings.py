import re
from pathlib import Path

import msgspec
import pytest

from pi_app.events import Refused
from pi_app.flow.settings import CameraSettings, Player, Settings
from pi_app.storage import settings

MINE = """# for the café
game = "all-in"

[times]
claim = 3  # small hands

[[players]]
name = "007"

[[players]]
name = "小林"
bot = "sharp"
"""


@pytest.fixture
def path():
    settings.settings_path().parent.mkdir(parents=True)
    return settings.settings_path()


def test_every_setting_comes_back():
    chosen = Settings(table="real", players=[Player('A "b"\\', delay=0.5, match="gpio:17", nada="key:'")])
    for controls in ({"gain": 2.0, "shutter": 1.0}, {"gain": 1.0}, {}):
        chosen.camera = CameraSettings("pi:0", (0.1, 0.2, 0.9, 0.8), controls)
        chosen.players.append(Player(f"N{len(controls)}"))
        settings.save(chosen)
        assert settings.load() == chosen
    chosen.players = []
    settings.save(chosen)
    assert settings.load() == chosen


def test_saving_keeps_comments(path):
    path.write_text(MINE, "utf-8")
    chosen = settings.load()
    chosen.volume, chosen.players[0].name = 0.2, "Ada"
    settings.save(chosen)
    assert settings.load() == chosen
    assert {"# for the café", "# small hands"} <= set(re.findall("#.*", path.read_text("utf-8")))


def test_a_comment_stays_with_its_player(path):
    path.write_text(MINE + "delay = 1  # too quick\n", "utf-8")
    chosen = settings.load()
    chosen.players.append(Player("Cy"))
    settings.save(chosen)
    del chosen.players[0]
    settings.save(chosen)
    assert settings.load() == chosen
    assert "delay = 1  # too quick" in path.read_text("utf-8")


def test_one_time_changed_leaves_the_others_as_they_were(path):
    path.write_text(MINE, "utf-8")
    assert settings.load().times == msgspec.structs.replace(Settings().times, claim=3)


def test_a_file_as_people_save_it(path):
    path.write_text(MINE, "utf-8")
    clean = settings.load()
    shouted = MINE.replace("game", "GAME").replace("all-in", "All-In").replace("[times]", "[Times]")
    path.write_bytes(("\ufeff" + shouted).replace("\n", "\r\n\r\n").encode())
    assert settings.load() == clean
    settings.save(clean)
    assert settings.load() == clean


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("claim", "clam", 'line 5: times.clam: there is no such setting. Did you mean "claim"'),
        ("all-in", "allin", 'line 2: game: "allin" is not a choice. Did you mean "all-in"'),
        ("claim = 3", "claim = -3", "line 5: times.claim: expected float >= 0"),
        ("claim = 3", "claim = nan", "line 5: times.claim"),
        ('name = "小林"', "name = 4", "line 11: players.name: expected str, got int"),
        ("[times]", "[time]", 'line 4: time: .* Did you mean "times"'),
        ("= 3", "3", "this is not TOML: .*line 5"),
        ("= 3", "= " + "[" * 5000, "nested too deep"),
        ("café", "x" * 300_000, "too big"),
        (MINE, "", "the file is empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_typo_gets_the_key_the_line_and_a_suggestion(path, old, new, why):
    path.write_text(MINE.replace(old, new), "utf-8")
    with pytest.raises(Refused, match=f"settings.toml: {why}"):
        settings.load()


def test_a_damaged_file_is_set_aside_and_never_overwritten(path):
    for n in (1, 2):
        path.write_bytes(b"\xff\x00 %d" % n)
        with pytest.raises(Refused):
            settings.save(Settings())
        chosen, notice = settings.load_or_set_aside()
        assert chosen == Settings()
        assert f"kept as settings.toml.damaged-{n}" in notice
    assert path.with_name("settings.toml.damaged-1").read_bytes() == b"\xff\x00 1"


def test_a_newer_file_is_left_where_it_is(path):
    path.write_text("version = 2\nnovelty = true\n")
    assert "a newer Dice Referee" in settings.load_or_set_aside()[1]
    assert path.exists()


def test_the_manual_gives_every_setting_at_its_usual_value(path):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    example = re.search("```toml\n(.*?)```", manual, re.DOTALL)[1]
    path.write_text(example, "utf-8")
    assert settings.load() == Settings()
    for kind in (Settings, CameraSettings, Player, type(Settings().times)):
        assert all(re.search(rf"\b{name}\b", example) for name in kind.__struct_fields__)
