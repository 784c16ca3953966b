"""A folder for each game, with its log and the pictures of its verdicts."""

from contextlib import suppress
from pathlib import Path

from pi_app.storage.files import data_folder

LOG = "game.jsonl"
PICTURES_CAP = 200 * 2**20


def games_folder() -> Path:
    return data_folder() / "games"


def _numbered() -> list[Path]:
    """Oldest first. They are numbered, not dated, because a Pi's clock jumps."""
    try:
        folders = [folder for folder in games_folder().iterdir() if folder.name.isdecimal()]
    except OSError:
        return []
    return sorted(folders, key=lambda folder: int(folder.name))


def last_game() -> Path | None:
    return next((folder for folder in reversed(_numbered()) if (folder / LOG).is_file()), None)


def new_game(after: Path | None = None) -> Path:
    """A folder that does not exist yet, and comes after one that a full disk may have refused."""
    numbers = [int(folder.name) for folder in (*_numbered(), after) if folder]
    return games_folder() / f"{max(numbers, default=0) + 1:06}"


def prune_pictures(cap: int) -> None:
    """The oldest pictures make room. Logs are kept for good."""
    for folder in reversed(_numbered()):
        for picture in folder.glob("*.jpg"):
            with suppress(OSError):
                cap -= picture.stat().st_size
                if cap < 0:
                    picture.unlink()
