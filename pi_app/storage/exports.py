"""Every game, for other programs. The same in every language."""

import csv
import io
import json
import unicodedata
from dataclasses import asdict
from statistics import fmean

from pi_app.storage.printable import printable
from pi_app.storage.results import PlayedGame

COLUMNS = ("id", "played", "game", "seconds", "name", "bot", "score", "won", "right", "wrong")


def as_json(results: list[PlayedGame]) -> bytes:
    games = (asdict(result) | {"played": result.played.isoformat(timespec="seconds")} for result in results)
    return "".join(f"{json.dumps(game)}\n" for game in games).encode()


def as_csv(results: list[PlayedGame]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow((*COLUMNS, "mean_reaction", "fastest_reaction"))
    for result in results:
        played = f"{result.played.astimezone():%Y-%m-%d %H:%M:%S}"
        game = (_inert(result.id), played, _inert(result.game), f"{result.seconds:.2f}")
        for p in result.players:
            times = [f"{of(p.reactions):.3f}" if p.reactions else "" for of in (fmean, min)]
            writer.writerow(
                (*game, _inert(p.name), int(p.bot), p.score, int(p.won), p.right, p.wrong, *times)
            )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _inert(words: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and where commas are decimal, splits at ";"."""
    parts = printable(words).split(";")
    starts = (unicodedata.normalize("NFKC", part).lstrip(' "')[:1] for part in parts)
    return ";".join("'" * (start in set("=+-@")) + part for start, part in zip(starts, parts, strict=True))
