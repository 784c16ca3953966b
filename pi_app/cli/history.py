"""`dice-referee history`: the leaderboard and records, or every game for other programs."""

import csv
import io
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean

import click

from pi_app.events import Refused
from pi_app.storage.history import History, PlayedGame

COLUMNS = ("id", "played", "game", "seconds", "name", "bot", "score", "won", "right", "wrong")


@click.command("history")
@click.option("--json", "as_json", is_flag=True, help="Every game, one JSON object a line.")
@click.option("--csv", "as_csv", is_flag=True, help="Every game, one row a player, for a spreadsheet.")
def command(as_json: bool, as_csv: bool) -> None:
    """Show the leaderboard and records, or export every game."""
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    history = History()
    output = (_json if as_json else _csv)(history.results()) if as_json or as_csv else _tables(history)
    if history.notice:
        raise Refused(f"{history.path}: {history.notice}")
    click.echo(output, nl=False)


def _json(results: list[PlayedGame]) -> bytes:
    games = (asdict(result) | {"played": result.played.isoformat(timespec="seconds")} for result in results)
    return "".join(f"{json.dumps(game)}\n" for game in games).encode()


def _csv(results: list[PlayedGame]) -> bytes:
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
    parts = _printable(words).split(";")
    starts = (unicodedata.normalize("NFKC", part).lstrip(' "')[:1] for part in parts)
    return ";".join("'" * (start in set("=+-@")) + part for start, part in zip(starts, parts, strict=True))


def _tables(history: History) -> str:
    leaders = [
        (
            *(leader.name, str(leader.wins), str(leader.games)),
            "-" if leader.accuracy is None else f"{leader.accuracy:.0%}",
            *("-" if time is None else f"{time:.2f} s" for time in (leader.reaction, leader.fastest)),
        )
        for leader in history.leaderboard()
    ]
    records = [(r.title, r.name, f"{r.played.astimezone():%Y-%m-%d}", r.figure) for r in history.records()]
    tables = [
        _table([heads, *rows], left)
        for heads, rows, left in (
            (("Player", "Wins", "Games", "Right", "Reaction", "Fastest"), leaders, 1),
            (("Record", "Held by", "Since", ""), records, 3),
        )
        if rows
    ]
    return "\n".join(tables) or "Nobody has finished a game yet.\n"


def _table(rows: Sequence[Sequence[str]], left: int) -> str:
    """The first `left` columns are set to the left, and the rest to the right."""
    cells = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return cell + gap if column < left else gap + cell

    return "".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() + "\n" for row in cells)


def _printable(words: str) -> str:
    """A name must not move the terminal's cursor or start a new row."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in words)


def _width(words: str) -> int:
    spacing = (c for c in words if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)
