"""A folder for each game, with its log and the pictures of its verdicts."""

import shutil
from contextlib import suppress
from pathlib import Path

from pi_app.storage.files import data_folder

LOG = "game.jsonl"
PICTURES_CAP = 200 * 2**20


def games_folder() -> Path:
    return data_folder() / "games"


def _numbered(parent: Path | None = None) -> list[Path]:
    """Oldest first. They are numbered, not dated, because a Pi's clock jumps."""
    try:
        folders = [folder for folder in (parent or games_folder()).iterdir() if folder.name.isdecimal()]
    except OSError:
        return []
    return sorted(folders, key=lambda folder: int(folder.name))


def every_game() -> list[Path]:
    return [folder for folder in _numbered() if (folder / LOG).is_file()]


def last_game() -> Path | None:
    return next((folder for folder in reversed(_numbered()) if (folder / LOG).is_file()), None)


def new_game(after: Path | None = None) -> Path:
    """A folder that does not exist yet, and comes after one that a full disk may have refused."""
    numbers = [int(folder.name) for folder in (*_numbered(), after) if folder]
    return games_folder() / f"{max(numbers, default=0) + 1:06}"


def take_in(parent: Path) -> None:
    """Moves in the games that only another machine's folder has. Our last stays last, for it may go on."""
    last = last_game()
    here = {_first_line(folder) for folder in every_game()}
    new = [folder for folder in _numbered(parent) if _first_line(folder) not in here]
    games_folder().mkdir(parents=True, exist_ok=True)
    first = int(new_game().name)
    for number, folder in enumerate([*new, last] if new and last else new, first):
        shutil.move(folder, games_folder() / f"{number:06}")


def _first_line(folder: Path) -> bytes:
    """It holds the game's id."""
    try:
        with (folder / LOG).open("rb") as log:
            return log.readline(2**17).strip()
    except OSError:
        return b""


def prune_pictures(cap: int) -> None:
    """The oldest pictures make room. Logs are kept for good."""
    for folder in reversed(_numbered()):
        for picture in folder.glob("*.jpg"):
            with suppress(OSError):
                cap -= picture.stat().st_size
                if cap < 0:
                    picture.unlink()
