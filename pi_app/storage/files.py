"""Where files live, and how they are read and written without losing anything."""

import codecs
import os
from itertools import count
from pathlib import Path

import platformdirs

from pi_app.events import Refused


def config_folder() -> Path:
    return platformdirs.user_config_path("dice-referee")


def data_folder() -> Path:
    return platformdirs.user_data_path("dice-referee")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"{path}: cannot be opened: {error.strerror}") from error
    if len(data) > limit:
        raise Refused(f"{path}: too big: the limit is {limit / 2**20:g} MB")
    return data


def read_text(path: Path, limit: int) -> str:
    """Text as editors save it, with any BOM and any line ends. Bytes that are not text become surrogates."""
    data = read_bytes(path, limit)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        text = data.decode("utf-8-sig", "surrogateescape")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """After a power cut the file is either the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sentence(refusal: Refused) -> str:
    """So that more can be said after it."""
    return str(refusal) if str(refusal).endswith((".", "?")) else f"{refusal}."


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Move a file out of the way, to a name that nothing else has."""
    names = (path.with_name(f"{path.name}.{why}-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))
