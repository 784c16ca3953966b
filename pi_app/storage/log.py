"""A game's log: JSON Lines, in order of time."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pi_app.events import LOG_VERSION as VERSION
from pi_app.events import Event, Line, Lost, Refused, Start
from pi_app.referee import referee_for
from pi_app.storage.files import read_text

BIGGEST = 64 * 2**20
LONGEST_LINE = 2**17
DEEPEST = 16
WORDS = {"event", "game", "bids", "button", "color"}  # our own words, in which case does not matter


@dataclass(frozen=True)
class Log:
    start: Start
    events: list[Event]
    warning: str = ""


def read(path: Path) -> Log:
    lines = [(n, text) for n, text in enumerate(read_text(path, BIGGEST).split("\n"), 1) if text.strip()]
    events: list[Event] = []
    warning = ""
    for number, text in lines:
        try:
            events.append(_checked(_parse(text), events))
        except msgspec.ValidationError as error:
            raise Refused(f"{path}: line {number}: {_plain(error)}") from error
        except (msgspec.DecodeError, UnicodeError) as error:
            if not (events and number == lines[-1][0] and text.lstrip()[0] in "{\0"):
                raise Refused(f"{path}: line {number}: this is not JSON in UTF-8") from error
            warning = f"{path}: line {number} was cut short, and is dropped"
        except Refused as error:
            raise Refused(f"{path}: line {number}: {error}") from error
    if not events:
        raise Refused(f"{path}: the log is empty")
    assert isinstance(events[0], Start)
    return Log(events[0], events[1:], warning)


def _parse(text: str) -> Event:
    if len(text) > LONGEST_LINE:
        raise Refused(f"too long: the limit is {LONGEST_LINE:,} characters")
    try:
        line = _tidy(msgspec.json.decode(text), DEEPEST)
    except RecursionError:
        raise _too_deep() from None
    version = line.get("version") if isinstance(line, dict) else None
    if isinstance(version, int) and version != VERSION:
        cause = "a newer Dice Referee wrote it" if version > VERSION else "there is no such version"
        raise Refused(f"the log is version {version}, and this program reads version {VERSION}: {cause}")
    event: Event = msgspec.convert(line, Line)
    return event


def _too_deep() -> Refused:
    return Refused(f"nested too deep: the limit is {DEEPEST} levels")


def _tidy(value: object, depth: int, key: str = "") -> object:
    if not depth:
        raise _too_deep()
    if isinstance(value, dict):
        return {name: _tidy(item, depth - 1, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item, depth - 1) for item in value]
    return value.strip().lower() if key in WORDS and isinstance(value, str) else value


def _checked(event: Event, earlier: list[Event]) -> Event:
    if not earlier:
        if not isinstance(event, Start):
            raise Refused('a log must begin with a "start" event')
        referee_for(event)
        return event
    start = earlier[0]
    assert isinstance(start, Start)
    if isinstance(event, Start):
        raise Refused('a second "start": a log holds one game or series')
    if event.t < earlier[-1].t:
        raise Refused(f"time runs backwards, from {earlier[-1].t} to {event.t}")
    player = event.player or None if isinstance(event, Lost) else getattr(event, "player", None)
    if player is not None and player not in start.players:
        raise Refused(f'"{player}" is not one of the players')
    return event


def _plain(error: msgspec.ValidationError) -> str:
    text = str(error).replace("`$.", "`").replace(" - at ", " in ").replace("enum ", "").replace("`", '"')
    return text[0].lower() + text[1:]


class Writer:
    """Each line reaches the system before its ruling is shown; the wait for the card is the disk thread's."""

    def __init__(self, path: Path, disk: Executor) -> None:
        self.trouble = ""
        self._path, self._disk = path, disk
        self._unwritten = b""
        self._file: int | None = None

    def write(self, event: Event) -> None:
        self._unwritten += msgspec.json.encode(event) + b"\n"
        self.flush()

    def flush(self) -> None:
        """What a full disk refuses is kept, and written when there is room."""
        if not self._unwritten:
            return
        try:
            if self._file is None:
                self._file = self._open()
            while self._unwritten:
                self._unwritten = self._unwritten[os.write(self._file, self._unwritten) :]
        except OSError as error:
            self.trouble = f"This game is not being saved: {error.strerror}"
        else:
            self.trouble = ""
            self._disk.submit(os.fsync, self._file)

    def _open(self) -> int:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._path.exists():
            _mend_tail(self._path)
        return os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o644)

    def close(self) -> None:
        self.flush()
        if self._file is not None:
            self._disk.submit(os.close, self._file)
            self._file = None


def _mend_tail(path: Path) -> None:
    """Drops a torn last line, or ends one that lacks only its line break."""
    data = path.read_bytes().rstrip()
    begins = data.rfind(b"\n") + 1
    with path.open("r+b") as file:
        file.seek(begins)
        with suppress(msgspec.DecodeError, UnicodeError):
            msgspec.json.decode(data[begins:].removeprefix(b"\xef\xbb\xbf"))
            file.seek(len(data))
            file.write(b"\n")
        file.truncate()
