import sys
from pathlib import Path

import click

from pi_app.cli.paths import FILE, FILE_TO_WRITE
from pi_app.cli.photos import Photographs
from pi_app.cli.terminal import say
from pi_app.core.errors import Refused
from pi_app.core.messages import msg, plural
from pi_app.storage import dice_sets, photos
from pi_app.storage.files import about, cannot_write, set_aside
from pi_app.vision.classify.teaching import Lesson


@click.command("teach")
@click.argument("files", metavar="PHOTO...", nargs=-1, required=True)
@click.option(
    "--out",
    metavar="FILE",
    required=True,
    type=FILE_TO_WRITE,
    help="The dice set to write.",
)
@click.option("--add-to", metavar="SET", type=FILE, help="An earlier dice set to add to. Its names are kept.")
def command(files: tuple[str, ...], out: Path, add_to: Path | None) -> None:
    """Learn a dice set from photographs of rolls. Every symbol should show a few times."""
    lesson = Lesson(dice_sets.load(add_to) if add_to else None)
    photographs, dice = Photographs(files, msg("Learning")), 0
    if out.suffix.lower() in photos.SUFFIXES or photographs.include(out):
        cause = msg("--out names a photograph; give the dice set a name of its own, such as dice.json")
        raise Refused(about(out, cause))
    for name, image in photographs:
        try:
            dice += (clear := lesson.add(image))
        except Refused as refusal:
            photographs.report(Refused(about(Path(name), refusal.message)))
            continue
        if not clear:
            photographs.wipe()
            say(about(Path(name), msg("no dice to learn from")), err=True)
    dice_set = lesson.dice_set()
    try:
        if out.is_file() and out.stat().st_size:  # it may hold names that somebody typed
            say(msg("The earlier file is kept as {file}.", file=str(set_aside(out, "old"))))
    except OSError as error:
        raise cannot_write(out, error) from error
    dice_sets.save(dice_set, out)
    learnt = {
        "faces": plural("{n} face", "{n} faces", len(dice_set.symbols)),
        "dice": plural("{n} die", "{n} dice", dice),
    }
    if dice_set.palette is not None:
        say(msg("Learnt {faces} from {dice}, in two colours.", **learnt))
    else:
        say(msg("Learnt {faces} from {dice}, but not two colours.", **learnt))
        say(msg("With dice of one colour, Nada! is played on the two halves of the tray."))
    say(msg("Wrote {file}.", file=str(out)))
    if rare := tuple(symbol.name for symbol in dice_set.symbols if symbol.seen < 3):
        say(msg("Seen fewer than three times: {faces}. More rolls would make the set surer.", faces=rare))
    if photographs.failed:
        sys.exit(1)
