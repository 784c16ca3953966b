from heapq import merge
from pathlib import Path

import click

from pi_app.cli.report import json_option, print_ruling, print_summary, say
from pi_app.events import Event, Refused, Sight, Tick
from pi_app.registry import referee_for
from pi_app.storage import log
from pi_app.storage.games import LOG


@click.command("replay")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--video", type=click.Path(path_type=Path), help="Take what the camera saw from this film.")
@click.option("--dice", metavar="SET", help="The film's dice: pips, or a file that teach wrote.")
@json_option
def command(logs: tuple[Path, ...], video: Path | None, dice: str | None, as_json: bool) -> None:
    """Referee recorded games."""
    failed = False
    for path in logs:
        try:
            if len(logs) > 1 and not as_json:
                say(f"{path}:")
            replay(path, video, dice, as_json)
        except Refused as refusal:
            click.echo(f"dice-referee: {refusal}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def replay(path: Path, video: Path | None, dice: str | None, as_json: bool) -> None:
    game = log.read(path / LOG if path.is_dir() else path)
    if game.warning:
        click.echo(f"dice-referee: warning: {game.warning}", err=True)
    referee = referee_for(game.start)
    for event in filmed(game, video, dice) if video else game.events:
        for ruling in referee.hear(event):
            print_ruling(ruling, as_json)
        if referee.refusal and not as_json:
            say(f"{event.t:7.2f}  Refused: {referee.refusal}")
    print_summary(referee, as_json)


def filmed(game: log.Log, video: Path, dice: str | None) -> list[Event]:
    """The log's events, with the film's sights in place of its own."""
    from pi_app.app.eyes import reader_for
    from pi_app.devices.video import frames
    from pi_app.storage import dice_sets
    from pi_app.vision.watcher import Watcher

    watcher = Watcher(reader_for(game.start.game, dice_sets.choose(dice)))
    seen: list[Event] = []
    end = 0.0
    for frame in frames(video):
        seen += watcher.see(frame.t, frame.image)
        end = frame.t
    heard = [event for event in game.events if not isinstance(event, Sight)]
    return list(merge([*seen, Tick(end)], heard, key=lambda event: event.t))
