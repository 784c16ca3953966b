"""Finished games, in SQLite: the leaderboard, records and personal bests."""

import sqlite3
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from math import isfinite
from pathlib import Path
from typing import TypeVar

import msgspec

from pi_app.events import Newer, Refused
from pi_app.games import GAMES
from pi_app.storage.files import data_folder, set_aside

VERSION = 1
PRACTICE = "practice"
SCORED = ("classic", "secret-throw", "all-in")  # the games in which more dice is better

# A standing repeats what the leaderboard needs of its result, so that no question needs a join.
SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS results (
    id TEXT PRIMARY KEY, played TEXT NOT NULL, game TEXT NOT NULL, seconds REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS standings (
    result TEXT NOT NULL, seat INTEGER NOT NULL, played TEXT NOT NULL, game TEXT NOT NULL,
    person TEXT, name TEXT NOT NULL, score INTEGER NOT NULL, won INTEGER NOT NULL,
    right_calls INTEGER NOT NULL, wrong_calls INTEGER NOT NULL,
    reactions TEXT NOT NULL, timed INTEGER NOT NULL, total REAL NOT NULL, fastest REAL, seconds REAL NOT NULL,
    PRIMARY KEY (result, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_person ON standings
    (person, played, name, game, won, right_calls, wrong_calls, timed, total, fastest) WHERE person NOT NULL;
CREATE INDEX IF NOT EXISTS by_fastest ON standings (fastest, played) WHERE person NOT NULL;
CREATE INDEX IF NOT EXISTS by_score ON standings (game, score DESC, played) WHERE person NOT NULL;
CREATE INDEX IF NOT EXISTS by_practice ON standings (person, seconds) WHERE game = '{PRACTICE}';
PRAGMA user_version = {VERSION};
COMMIT;
"""

T = TypeVar("T")


@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    won: bool
    bot: bool = False
    right: int = 0
    wrong: int = 0
    reactions: tuple[float, ...] = ()  # seconds from a roll going live to a right call


@dataclass(frozen=True)
class PlayedGame:
    id: str
    played: datetime  # comes back in UTC; without a zone it is local time
    game: str
    players: tuple[Standing, ...]
    seconds: float


@dataclass(frozen=True)
class Leader:
    name: str
    games: int
    wins: int
    right: int
    wrong: int
    reaction: float | None  # the mean, in seconds
    fastest: float | None

    @property
    def accuracy(self) -> float | None:
        return self.right / (self.right + self.wrong) if self.right + self.wrong else None


@dataclass(frozen=True)
class Record:
    what: str  # "fastest-call", "practice", or the game of a best score
    name: str
    value: float
    played: datetime

    @property
    def title(self) -> str:
        titles = {"fastest-call": "Fastest call", PRACTICE: "Fastest practice"}
        return titles.get(self.what) or f"Most dice in {GAMES[self.what].title}"

    @property
    def figure(self) -> str:
        return f"{self.value:.0f} dice" if self.what in SCORED else f"{self.value:.2f} s"


def history_path() -> Path:
    return data_folder() / "history.sqlite"


def verify() -> None:
    """Refuses a history that is damaged or newer, and leaves it as it is."""
    if (path := history_path()).exists():
        try:
            with closing(_open_to_read(path)) as db:
                if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                    raise Newer(f"{path}: a newer Dice Referee wrote it")
                if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                    raise Refused(f"{path}: it is damaged")
        except sqlite3.Error as error:
            # The game rolls back what a power cut left half written; a reader cannot.
            if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
                raise Refused(f"{path}: {error}") from error


class History:
    """Any thread may call. A bad file or disk shows in `notice`, and unsaved games wait in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or history_path()
        self._lock = threading.Lock()
        self._unsaved: dict[str, PlayedGame | None] = {}
        self._set_aside = self._trouble = ""
        self._ask(lambda db: None)

    @property
    def notice(self) -> str:
        return self._trouble or self._set_aside

    def add(self, result: PlayedGame) -> None:
        """Keep a result, in place of any with the same id."""
        # One that cannot be stored is the caller's mistake, and must not pass for a damaged file.
        with closing(sqlite3.connect(":memory:")) as db:
            db.executescript(SCHEMA)
            write_result(db, result)
        self._set_aside = ""  # it has been on the screen for a whole game
        self._change(result.id, result)

    def remove(self, id: str) -> None:
        self._change(id, None)

    def leaderboard(self) -> list[Leader]:
        """People, by most wins and then by fewest games. Practice does not count."""
        # Beside a lone max(), SQLite takes `name` from that row: the latest spelling.
        query = f"""
            SELECT name, count(*), sum(won), sum(right_calls), sum(wrong_calls), sum(total) / sum(timed),
                (SELECT min(fastest) FROM standings WHERE person = s.person AND game != '{PRACTICE}'),
                max(played)
            FROM standings s WHERE person NOT NULL AND game != '{PRACTICE}'
            GROUP BY person ORDER BY 3 DESC, 2, person"""
        return self._ask(lambda db: [Leader(*row[:-1]) for row in db.execute(query)])

    def records(self) -> list[Record]:
        """Those that somebody holds. The first to reach a figure keeps it."""
        contests = [
            ("fastest-call", "fastest", "fastest NOT NULL", ""),
            (PRACTICE, "seconds", f"game = '{PRACTICE}'", ""),
            *((game, "score", f"game = '{game}' AND score > 0", "DESC") for game in SCORED),
        ]

        def holders(db: sqlite3.Connection) -> Iterator[Record]:
            for what, column, entrants, order in contests:
                query = f"""SELECT name, {column}, played FROM standings WHERE person NOT NULL AND {entrants}
                    ORDER BY {column} {order}, played LIMIT 1"""
                for name, value, played in db.execute(query):
                    yield Record(what, name, value, datetime.fromisoformat(played))

        return self._ask(lambda db: list(holders(db)))

    def personal_best(self, name: str) -> float | None:
        """The fewest seconds that this person has needed in practice."""
        query = f"SELECT min(seconds) FROM standings WHERE person = ? AND game = '{PRACTICE}'"
        best: float | None = self._ask(lambda db: db.execute(query, (_person(name),)).fetchone()[0])
        return best

    def names(self) -> list[str]:
        """People, those who played last first."""
        query = (
            "SELECT name, max(played) FROM standings WHERE person NOT NULL GROUP BY person ORDER BY 2 DESC"
        )
        return self._ask(lambda db: [name for name, _ in db.execute(query)])

    def results(self) -> list[PlayedGame]:
        """Every game, oldest first."""
        return self._ask(_read_results)

    def _change(self, id: str, result: PlayedGame | None) -> None:
        with self._lock:
            self._unsaved[id] = result
        self._ask(lambda db: None)

    def _ask(self, question: Callable[[sqlite3.Connection], T]) -> T:
        """Save what waits, then answer: from the file, else from a copy of it, else from memory alone."""
        with self._lock:
            try:
                try:
                    return self._ask_file(question)
                except (sqlite3.Error, ValueError, TypeError) as error:
                    if not _is_damage(error):
                        raise
                    self._move_aside()
                    return self._ask_file(question)
            except Newer:
                self._trouble = "The history is from a newer Dice Referee. Update it to save games again."
            except (sqlite3.Error, OSError) as error:
                cause = getattr(error, "strerror", None) or error
                self._trouble = f"The history cannot be saved ({cause}). Games are kept until switch-off."
            try:
                return self._ask_memory(question, self.path)
            except (sqlite3.Error, OSError, ValueError, TypeError, Newer):
                return self._ask_memory(question, None)

    def _ask_file(self, question: Callable[[sqlite3.Connection], T]) -> T:
        if not self._unsaved and not self.path.exists():
            return self._ask_memory(question, None)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=1)) as db:
            self._bring_up_to_date(db)
            self._unsaved.clear()
            self._trouble = ""
            return question(db)

    def _ask_memory(self, question: Callable[[sqlite3.Connection], T], source: Path | None) -> T:
        with closing(sqlite3.connect(":memory:")) as db:
            if source:
                with closing(_open_to_read(source)) as file:
                    file.execute("BEGIN").execute("SELECT 1 FROM sqlite_master")  # backup waits on a lock
                    file.backup(db)
            self._bring_up_to_date(db)
            return question(db)

    def _bring_up_to_date(self, db: sqlite3.Connection) -> None:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise Newer
        if version < VERSION:
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise ValueError("some other program's database")
            db.executescript(SCHEMA)
        with db:
            for id, result in self._unsaved.items():
                db.execute("DELETE FROM results WHERE id = ?", (_text(id),))
                db.execute("DELETE FROM standings WHERE result = ?", (_text(id),))
                if result:
                    write_result(db, result)

    def _move_aside(self) -> None:
        aside = set_aside(self.path)
        journal = self.path.with_name(f"{self.path.name}-journal")
        if journal.exists():
            journal.rename(aside.with_name(f"{aside.name}-journal"))
        self._set_aside = (
            f"The history was damaged, so a new one begins. The old one is kept as {aside.name}."
        )


def _open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", timeout=1, uri=True)


def write_result(db: sqlite3.Connection, result: PlayedGame) -> None:
    id, game = _text(result.id), _text(result.game)
    played = result.played.astimezone(UTC).isoformat(timespec="microseconds")
    db.execute("INSERT INTO results VALUES (?, ?, ?, ?)", (id, played, game, result.seconds))
    for seat, player in enumerate(result.players):
        times = [seconds for seconds in player.reactions if isfinite(seconds) and seconds >= 0]
        row = (
            *(id, seat, played, game, None if player.bot else _person(player.name), _text(player.name)),
            *(player.score, player.won, player.right, player.wrong, msgspec.json.encode(times).decode()),
            *(len(times), float(sum(times)), min(times, default=None), result.seconds),
        )
        db.execute(f"INSERT INTO standings VALUES ({', '.join('?' * len(row))})", row)


def _read_results(db: sqlite3.Connection) -> list[PlayedGame]:
    players: dict[str, list[Standing]] = {}
    query = """SELECT result, name, score, won, person IS NULL, right_calls, wrong_calls, reactions
        FROM standings ORDER BY result, seat"""
    for id, name, score, won, bot, right, wrong, reactions in db.execute(query):
        times = msgspec.json.decode(reactions, type=tuple[float, ...])
        players.setdefault(id, []).append(Standing(name, score, bool(won), bool(bot), right, wrong, times))
    return [
        PlayedGame(id, datetime.fromisoformat(played), game, tuple(players.get(id, ())), seconds)
        for id, played, game, seconds in db.execute("SELECT * FROM results ORDER BY played, id")
    ]


def _is_damage(error: Exception) -> bool:
    """Anything but a disk or a lock that is in the way for now."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _text(words: str) -> str:
    return words.encode("utf-8", "replace").decode()


def _person(name: str) -> str:
    """ADA and Ada are one person."""
    return " ".join(unicodedata.normalize("NFKC", _text(name)).casefold().split())
