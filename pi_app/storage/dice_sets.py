"""Dice set files: JSON, with each example crop as a PNG."""

import struct
from pathlib import Path
from typing import Annotated, Literal

import cv2
import msgspec
import numpy as np
from msgspec import Meta, Struct

from pi_app.events import Newer, Refused
from pi_app.storage.files import read_text, write_whole
from pi_app.vision.crops import FACE, Image
from pi_app.vision.dice_set import LONGEST_NAME, MOST_CROPS, MOST_SYMBOLS, DiceSet, tidy_name

KIND, VERSION = "dice-referee dice set", 1
LIMIT = 96 * 2**20
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", FACE, FACE)

Shade = Annotated[list[Annotated[float, Meta(ge=-1, le=2)]], Meta(min_length=6, max_length=6)]


class _Header(Struct):
    kind: str
    version: Annotated[int, Meta(ge=1)]


class _Symbol(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    crops: Annotated[list[bytes], Meta(min_length=1, max_length=MOST_CROPS)]


class _File(_Header):
    pips: bool
    colors: tuple[Shade, Shade] | None
    symbols: Annotated[list[_Symbol], Meta(min_length=1, max_length=MOST_SYMBOLS)]


def choose(name: str | None) -> DiceSet | Literal["pips"] | None:
    """What `--dice` names."""
    if name is None:
        return None
    if name.lower() == "pips":
        return "pips"
    if name.isalpha() and not Path(name).exists():
        raise Refused(f'{name}: cannot be opened: give "pips", or a file that `dice-referee teach` wrote')
    return load(Path(name).expanduser())


def load(path: Path) -> DiceSet:
    text = read_text(path, LIMIT).encode("utf-8", "surrogateescape")
    if not text.strip():
        raise Refused(f"{path}: is empty, not a dice set")
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != KIND:
            raise Refused(f"{path}: is not a dice set")
        if header.version > VERSION:
            raise Newer(
                f"{path}: is a dice set of version {header.version}, which needs a newer Dice Referee"
            )
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"{path}: is not a dice set, or is damaged: {error}") from error
    symbols = {}
    for symbol in file.symbols:
        name = tidy_name(symbol.name)
        if not name or name in symbols:
            raise Refused(
                f"{path}: the name {symbol.name!r} {'is used twice' if name else 'cannot be shown'}"
            )
        symbols[name] = [_crop(png, f"{path}: a picture of {name}") for png in symbol.crops]
    return DiceSet(symbols, np.array(file.colors) if file.colors else None, file.pips)


def save(dice_set: DiceSet, path: Path) -> None:
    symbols = [
        _Symbol(name, [cv2.imencode(".png", crop)[1].tobytes() for crop in crops])
        for name, crops in dice_set.symbols.items()
    ]
    colors = None if dice_set.palette is None else dice_set.palette.astype(float).round(3).tolist()
    data = msgspec.json.encode(_File(KIND, VERSION, dice_set.pips, colors, symbols))
    try:
        write_whole(path, msgspec.json.format(data, indent=1) + b"\n")
    except (OSError, ValueError) as error:
        raise Refused(f"{path}: cannot be written: {getattr(error, 'strerror', error)}") from error


def _crop(png: bytes, what: str) -> Image:
    """The header is checked first, so that a huge picture is never decoded."""
    crop = (
        cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if png.startswith(_PNG_START) else None
    )
    if crop is None:
        raise Refused(f"{what} is damaged")
    return crop
