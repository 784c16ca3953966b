import json
import sys
from collections import Counter
from itertools import count
from pathlib import Path

import click
import msgspec

from pi_app.cli.photos import Photographs
from pi_app.events import Refused, matches, verdict
from pi_app.storage import dice_sets, photos
from pi_app.vision.annotate import annotated
from pi_app.vision.reader import Reader, Reading


@click.command("read")
@click.argument("files", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--dice", metavar="SET", help="'pips' for ordinary dice, or a file that teach wrote.")
@click.option("--json", "for_programs", is_flag=True, help="Print one JSON object for each photograph.")
@click.option(
    "--annotate",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Draw each reading on a copy there.",
)
def command(files: tuple[str, ...], dice: str | None, for_programs: bool, annotate: Path | None) -> None:
    """Read the dice in photographs of up to 64 megapixels."""
    dice_set, photographs = dice_sets.choose(dice), Photographs(files, "Reading")
    for name, image in photographs:
        reading = Reader(dice_set).read(image)
        photographs.wipe()
        click.echo(as_json(name, reading) if for_programs else _for_people(name, reading))
        if annotate:
            try:
                photos.save(annotated(image, reading, _headline(reading)), _unused(annotate, Path(name).stem))
            except Refused as refusal:
                photographs.report(refusal)
    if photographs.failed:
        sys.exit(1)


def as_json(name: str, reading: Reading) -> str:
    line = {
        "file": name,
        "verdict": verdict(reading.dice),
        "matches": matches(reading.dice),
        "dice": reading.dice,
    }
    if reading.reason:
        line |= {"verdict": "unsure", "reason": reading.reason, "doubtful": reading.doubtful}
    return json.dumps(msgspec.to_builtins(line))


def _headline(reading: Reading) -> str:
    if reading.reason:
        places = ", ".join(f"({die.x:.0f}, {die.y:.0f})" for die in reading.doubtful)
        return f"unsure: {reading.reason}" + (f", at {places}" if places else "")
    words = {
        "match": f"match: {', '.join(matches(reading.dice))}",
        "one-color": "no two colours to match",
        "empty": "no dice",
    }
    return words.get(verdict(reading.dice), "nada")


def _for_people(name: str, reading: Reading) -> str:
    lines = [f"{click.format_filename(name)}: {_headline(reading)}"]
    for color, number in sorted(Counter(die.color for die in reading.dice).items()):
        faces = sorted(
            (die.face for die in reading.dice if die.color == color), key=lambda face: (len(face), face)
        )
        lines.append(f"  {number} {color}: {', '.join(faces)}")
    return "\n".join(lines)


def _unused(folder: Path, stem: str) -> Path:
    """Nothing is overwritten, least of all a photograph."""
    paths = (folder / f"{stem[:50]}-read{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    return next(path for path in paths if not path.exists())
