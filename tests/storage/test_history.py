import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from pi_app.storage.history import History, Leader, PlayedGame, Standing

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)
ADA = Standing("Ada", 20, True, False, 5, 1, (1.0, 2.0))
BEN = Standing("Ben", 12, False, False, 2, 2, (0.75,))
BOT = Standing("Robo", 36, True, True, 9, 0, (0.1,))


def game(n, *players, kind="classic", seconds=300.0):
    return PlayedGame(str(n), NOON + timedelta(hours=n), kind, players or (ADA, BEN), seconds)


def practice(n, name, seconds):
    return game(n, Standing(name, 12, True), kind="practice", seconds=seconds)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd ?#% name" / "history.sqlite"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_an_empty_history_answers_and_writes_nothing(path):
    history = History(path)
    assert history.leaderboard() == history.records() == history.names() == history.results() == []
    assert history.personal_best("Ada") is None
    assert not history.notice and not path.exists()


def test_results_last_and_can_be_replaced_or_removed(path):
    history = History(path)
    for result in (game(1), game(2), game(3), game(1, BEN, BOT)):
        history.add(result)
    history.remove("2")
    history.remove("never there")
    assert History(path).results() == [game(1, BEN, BOT), game(3)]


def test_the_leaderboard_leaves_out_bots_and_practice_and_ignores_case(path):
    history = History(path)
    history.add(game(2, Standing("ADA", 3, False, False, 1, 1, (6.0,)), BOT))
    history.add(game(1))
    history.add(practice(3, "Cy", 30))
    assert history.leaderboard() == [
        Leader("ADA", 2, 1, 6, 2, 3.0, 1.0),
        Leader("Ben", 1, 0, 2, 2, 0.75, 0.75),
    ]
    assert history.leaderboard()[0].accuracy == 0.75
    assert history.names() == ["Cy", "ADA", "Ben"]


def test_records_belong_to_the_first_person_to_set_them(path):
    history = History(path)
    history.add(game(1, ADA, BEN, BOT))
    history.add(game(2, Standing("Cy", 20, True)))
    history.add(game(3, Standing("Cy", 31, True), kind="all-in"))
    history.add(game(4, Standing("Cy", 5, True), kind="liars-dice"))
    for n, (name, seconds) in enumerate([("Ada", 41.5), ("Ada", 38.25), ("Ben", 35), ("Ada", 50)]):
        history.add(practice(10 + n, name, seconds))
    assert [(r.title, r.name, r.figure) for r in history.records()] == [
        ("Fastest call", "Ben", "0.75 s"),
        ("Fastest practice", "Ben", "35.00 s"),
        ("Most dice in Nada!", "Ada", "20 dice"),
        ("Most dice in All In", "Cy", "31 dice"),
    ]
    assert history.personal_best("ada") == 38.25


def test_odd_names_and_times_are_kept_as_well_as_they_can_be(path):
    history = History(path)
    odd = Standing("x\ud800", 1, True, reactions=(float("nan"), -1, 2.0))
    history.add(game(1, Standing("'); DROP TABLE results; --", 1, True), odd))
    assert [p.name for p in History(path).results()[0].players] == ["'); DROP TABLE results; --", "x?"]
    assert history.records()[0].value == 2 and not history.notice


@pytest.mark.parametrize("harm", ["garbage", "cut", "pages", "table"])
def test_a_damaged_file_is_set_aside_untouched(path, harm):
    History(path).add(game(1))
    data = path.read_bytes()
    if harm == "table":
        sql(path, "DROP TABLE standings")
    else:
        harmed = {
            "garbage": b"hello" * 99,
            "cut": data[:5000],
            "pages": data[:4096].ljust(len(data), b"\xff"),
        }
        path.write_bytes(harmed[harm])
    damaged = path.read_bytes()
    history = History(path)
    at_first = history.notice
    history.add(game(2))
    assert "history.sqlite.damaged-1" in at_first + history.notice
    history.add(game(2))
    assert history.notice == ""
    assert path.with_name("history.sqlite.damaged-1").read_bytes() == damaged
    assert History(path).results() == [game(2)]


def test_a_newer_file_is_left_alone(path):
    History(path).add(game(1))
    sql(path, "PRAGMA user_version = 2")
    newer = path.read_bytes()
    history = History(path)
    history.add(game(2))
    assert history.results() == [game(2)] and "newer" in history.notice
    assert path.read_bytes() == newer and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = 1", "readonly"), ("max_page_count = 1", "full")]
)
def test_games_wait_in_memory_until_the_disk_mends(path, monkeypatch, pragma, cause):
    history = History(path)
    history.add(game(1))
    connect = sqlite3.connect

    def bad_disk(name, *args, **options):
        db = connect(name, *args, **options)
        if name == path:
            db.execute(f"PRAGMA {pragma}")
        return db

    long_game = game(2, Standing("Cy", 1, True, reactions=(1.5,) * 5000))
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", bad_disk)
        history.add(long_game)
        assert cause in history.notice
        assert history.names() == ["Cy", "Ada", "Ben"]
    history.add(game(3))
    assert not history.notice
    assert History(path).results() == [game(1), long_game, game(3)]


def test_a_folder_that_cannot_be_made_loses_no_play(path):
    path.parent.touch()
    history = History(path)
    history.add(game(1))
    assert history.results() == [game(1)] and "cannot be saved" in history.notice


def test_any_thread_may_call(path):
    history = History(path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: (history.add(game(n)), history.leaderboard()), range(12)))
    assert History(path).leaderboard()[0].games == 12


def test_a_result_that_cannot_be_stored_harms_neither_the_file_nor_later_games(path):
    history = History(path)
    history.add(game(1))
    with pytest.raises(sqlite3.Error):
        history.add(game(2, Standing("Ada", [3], True)))
    history.add(game(3))
    assert History(path).results() == [game(1), game(3)] and not history.notice
