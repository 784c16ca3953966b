import sys
from pathlib import Path

import click

from pi_app.cli.photos import Photographs
from pi_app.events import Refused
from pi_app.storage import dice_sets
from pi_app.storage.files import set_aside
from pi_app.vision.teaching import Lesson


@click.command("teach")
@click.argument("files", metavar="PHOTO...", nargs=-1, required=True)
@click.option(
    "--out",
    metavar="FILE",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The dice set to write.",
)
def command(files: tuple[str, ...], out: Path) -> None:
    """Learn a dice set from photographs of rolls. Every symbol should show a few times."""
    if out.suffix.lower() in (".jpg", ".jpeg", ".png") or out.resolve() in {
        Path(name).resolve() for name in files
    }:
        raise Refused(
            f"{out}: --out names a photograph; give the dice set a name of its own, such as dice.json"
        )
    lesson, photographs = Lesson(), Photographs(files, "Learning")
    for name, image in photographs:
        if not lesson.add(image):
            photographs.wipe()
            click.echo(f"{click.format_filename(name)}: no dice to learn from", err=True)
    counts = [len(group.crops) for group in lesson.groups]
    dice_set = lesson.dice_set()
    if out.is_file() and out.stat().st_size:  # it may hold names that somebody typed
        try:
            click.echo(f"The earlier file is kept as {click.format_filename(set_aside(out, 'old'))}.")
        except OSError as error:
            raise Refused(f"{out}: cannot be replaced: {error.strerror}") from error
    dice_sets.save(dice_set, out)
    colors = "in two colours" if dice_set.palette is not None else "but not two colours, which Nada! needs"
    click.echo(f"Learnt {len(dice_set.symbols)} faces from {sum(counts)} dice, {colors}.")
    click.echo(f"Wrote {click.format_filename(out)}.")
    if rare := sum(len(crops) < 3 for crops in dice_set.symbols.values()):
        click.echo(f"{rare} of them showed fewer than three times. More rolls would make the set surer.")
    if photographs.failed:
        sys.exit(1)
