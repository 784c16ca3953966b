"""What a fault in the program itself leaves behind."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pi_app.storage.files import data_folder

REPORT = "crash.txt"


def report(folder: Path | None) -> Path:
    """Writes the exception that is being handled beside the game's log. Returns the folder."""
    logging.exception("Dice Referee failed")
    folder = folder or data_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / REPORT).write_text(traceback.format_exc(), encoding="utf-8")
    return folder


def _marker() -> Path:
    return data_folder() / "resuming"


def died_resuming() -> bool:
    """A hang or a crash that Python cannot catch would otherwise come back at every start."""
    with suppress(OSError):
        _marker().unlink()
        return True
    return False


@contextmanager
def resuming() -> Iterator[None]:
    with suppress(OSError):
        _marker().touch()
    try:
        yield
    finally:
        with suppress(OSError):
            _marker().unlink()
