"""The settings file. Saving keeps the comments and the order that a person gave it."""

import re
import tomllib
from collections.abc import MutableMapping, MutableSequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec import inspect

from pi_app.events import Newer, Refused
from pi_app.flow.settings import VERSION, Settings
from pi_app.storage.files import config_folder, read_text, sentence, set_aside, write_whole

BIGGEST = 2**18

Keys = tuple[str | int, ...]


class Typo(Exception):
    def __init__(self, keys: Keys, cause: str) -> None:
        self.keys, self.cause = keys, cause


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load(path: Path | None = None) -> Settings:
    path = path or settings_path()
    if not path.exists():
        return Settings()
    text = read_text(path, BIGGEST)
    try:
        data = tomllib.loads(text.encode().decode())
    except UnicodeError as error:
        raise Refused(f"{path}: this is not text in UTF-8") from error
    except RecursionError:
        raise Refused(f"{path}: nested too deep: no setting has more than three levels") from None
    except ValueError as error:
        raise Refused(f"{path}: this is not TOML: {error}") from error
    if not text.strip():
        raise Refused(f"{path}: the file is empty")
    version = data.get("version", VERSION)
    if isinstance(version, int) and version > VERSION:
        raise Newer(f"{path}: a newer Dice Referee wrote it (version {version}; this one reads {VERSION})")
    try:
        return _convert(data)
    except Typo as typo:
        name = ".".join(key for key in typo.keys if isinstance(key, str))
        raise Refused(f"{path}: line {_line(text, typo.keys)}: {name}: {typo.cause}") from None


def load_or_set_aside(path: Path | None = None) -> tuple[Settings, str]:
    """For a machine with no keyboard, which must start whatever the file holds."""
    path = path or settings_path()
    try:
        return load(path), ""
    except Refused as refusal:
        try:
            fate = (
                "It is left as it is"
                if isinstance(refusal, Newer)
                else f"It is kept as {set_aside(path).name}"
            )
        except OSError:
            fate = "It is left as it is"
        return Settings(), f"{sentence(refusal)} {fate}, and the usual settings are used."


def save(settings: Settings, path: Path | None = None) -> None:
    path = path or settings_path()
    load(path)  # never overwrite a file that cannot be read
    document = tomlkit.parse(read_text(path, BIGGEST)) if path.exists() else tomlkit.document()
    _update(document, msgspec.json.decode(msgspec.json.encode(settings)))
    if "controls" in (camera := document.get("camera", {})) and not settings.camera.controls:
        del camera["controls"]
    write_whole(path, tomlkit.dumps(document).encode())


def _update(table: MutableMapping[str, Any], values: dict[str, Any]) -> None:
    spelt = {key.lower(): key for key in table}
    for name, value in values.items():
        key = spelt.get(name, name)
        if isinstance(value, dict) and key in table and name != "controls":
            _update(table[key], value)
        elif name == "players" and value and table.get(key):
            _update_players(table[key], value)
        elif table.get(key) != value:
            table[key] = value


def _update_players(rows: MutableSequence[Any], players: list[dict[str, Any]]) -> None:
    """Row by row, so that a comment stays with its player."""
    names = [player["name"] for player in players]
    for n in reversed(range(len(rows))):
        if len(rows) > len(players) and rows[n].get("name") not in names:
            del rows[n]
    del rows[len(players) :]
    for row, player in zip(rows, players, strict=False):
        _update(row, player)
    for player in players[len(rows) :]:
        rows.append(player)


def _convert(data: dict[str, Any]) -> Settings:
    try:
        return msgspec.convert(_spelt(data, inspect.type_info(Settings), ()), Settings)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        keys = tuple(int(key) if key.isdigit() else key for key in re.findall(r"\w+", place))
        raise Typo(keys, cause[0].lower() + cause[1:].replace("`", "")) from error


def _spelt(value: object, kind: inspect.Type, keys: Keys) -> object:
    """The value with our own words in lower case. A word that is not ours is a typo."""
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {field.name: field.type for field in kind.fields}
        for key in value:
            if key.lower() not in fields:
                raise Typo((*keys, key), f"there is no such setting. {_suggest(key, list(fields))}")
        return {key.lower(): _spelt(item, fields[key.lower()], (*keys, key)) for key, item in value.items()}
    if isinstance(kind, inspect.ListType) and isinstance(value, list):
        return [_spelt(item, kind.item_type, (*keys, n)) for n, item in enumerate(value)]
    if isinstance(kind, inspect.LiteralType) and isinstance(value, str):
        if value.strip().lower() not in kind.values:
            raise Typo(keys, f'"{value}" is not a choice. {_suggest(value, list(map(str, kind.values)))}')
        return value.strip().lower()
    return value


def _suggest(word: str, choices: list[str]) -> str:
    close = get_close_matches(word.lower(), choices, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"There are: {', '.join(choices)}"


def _line(text: str, keys: Keys) -> int:
    """Finds each key in turn, below the one before. tomllib does not say where things were."""
    position, pattern = 0, re.compile("")
    for key in keys:
        if isinstance(key, str):
            word = re.escape(key)
            pattern = re.compile(rf"""(?im)^[^#\n]*?(?<![\w-])["']?{word}["']?\s*[=.\]]""")
            found = pattern.search(text, position)
            position = found.start() if found else position
        else:
            for _ in range(key):
                found = pattern.search(text, position + 1)
                position = found.start() if found else position
    return text.count("\n", 0, position) + 1
