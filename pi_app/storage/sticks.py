"""USB sticks, wherever the system has put them."""

import getpass
import os
from contextlib import suppress
from pathlib import Path

FORGET_PIN = "forget-pin"


def places() -> list[Path]:
    """Where the installer mounts sticks, then where Linux desktops and Macs do."""
    user = ""
    with suppress(OSError, KeyError):  # a user with no name
        user = getpass.getuser()
    return [Path("/media/dice-referee"), Path("/media", user), Path("/run/media", user), Path("/Volumes")]


def find() -> list[Path]:
    """Those that can be written come first. An empty folder that a stick left behind is not one."""
    found = []
    for place in places():
        with suppress(OSError):
            found += [path for path in sorted(place.iterdir()) if _is_stick(path)]
    return sorted(found, key=lambda path: not os.access(path, os.W_OK))


def holding(pattern: str) -> list[Path]:
    """The files at the top of any stick, newest first, in whatever case its file system shows them."""
    found = []
    for stick in find():
        with suppress(OSError):
            found += [path for path in stick.iterdir() if Path(path.name.lower()).match(pattern)]
    return sorted(found, key=lambda path: (path.stem.lower(), path), reverse=True)


def _is_stick(path: Path) -> bool:
    try:
        next(path.iterdir(), None)  # which mounts it, or fails if it has been pulled out
    except OSError:
        return False
    return os.path.ismount(path)
