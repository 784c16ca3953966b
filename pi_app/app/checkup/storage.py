"""Checks the files and the room for more. Changes none of them."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from pi_app.app.checkup.finding import Finding, fault, note, ok
from pi_app.events import Refused
from pi_app.flow.settings import Settings
from pi_app.storage import games, history, log
from pi_app.storage import settings as settings_file
from pi_app.storage.files import config_folder, data_folder

LEAST_ROOM = 50 * 2**20


def check(settings: Settings) -> Iterator[Finding]:
    yield _folder("Settings", config_folder())
    yield _folder("Games", data_folder())
    yield from _readable(settings_file.load, "Mend the file, or delete it to start afresh.")
    yield from _readable(
        history.verify, "Update Dice Referee if it is newer. If not, the game sets it aside."
    )
    if last := games.last_game():
        yield from _readable(
            lambda: log.read(last / games.LOG), "That game cannot be resumed. Start another."
        )
    for folder in {config_folder(), data_folder()}:
        for aside in sorted(folder.rglob("*.damaged-*")):
            yield note(
                f"{aside} was damaged and set aside.", "Mend it and give it its name back, or delete it."
            )
    if settings.dice:
        from pi_app.storage import dice_sets

        yield from _readable(lambda: dice_sets.choose(settings.dice), "Teach the dice again.")


def _folder(what: str, folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"dice")
    except OSError as error:
        cure = "Check its owner and the free space. A worn-out card turns read-only: replace it."
        return fault(f"{what} cannot be saved in {folder}: {error.strerror}.", cure)
    free = shutil.disk_usage(nearest).free
    if free < LEAST_ROOM:
        return fault(f"Only {free >> 20} MB are free for {folder}.", "Delete what you can spare.")
    return ok(f"{what} go in {folder}, with {free / 2**30:.1f} GB free.")


def _readable(read: Callable[[], object], cure: str) -> Iterator[Finding]:
    try:
        read()
    except Refused as refusal:
        yield fault(str(refusal), cure)
