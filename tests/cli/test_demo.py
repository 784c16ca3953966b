import json

import pytest

from tests.cli.test_replay import run


@pytest.mark.parametrize("game", ["secret-throw", "liars-dice"])  # the soak benchmark plays the others
def test_bots_finish_a_game_through_the_real_reader(game):
    *rulings, summary = map(
        json.loads, run("demo", "--game", game, "--seed", 1, "--json").stdout.splitlines()
    )
    assert summary["over"] and summary["winners"]
    assert "void" not in [ruling["ruling"] for ruling in rulings]


def test_with_no_display_playing_says_so_and_runs_the_demo(monkeypatch, peek):
    result = run()
    assert "There is no display" in result.stderr
    assert "Won by" in result.stdout


def test_the_same_seed_gives_the_same_game(peek):
    assert (
        run("demo", "--seed", 5).stdout == run("demo", "--seed", 5).stdout != run("demo", "--seed", 6).stdout
    )
