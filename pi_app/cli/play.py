import re

import click

from pi_app.cli import demo
from pi_app.cli.terminal import say
from pi_app.events import Refused
from pi_app.messages import msg
from pi_app.storage import settings
from pi_app.words import words


def _size(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{3,4})[x×](\d{3,4})", text.strip().lower())
    if not found:
        raise click.BadParameter(words(msg("give a width and a height, such as 800x480")))
    return int(found[1]), int(found[2])


@click.command("play")
@click.option("--fullscreen", is_flag=True, help="Fill the screen.")
@click.option("--size", metavar="WxH", callback=_size, help="The window's size, such as 800x480.")
@click.option(
    "--appliance", is_flag=True, help="Run as the installed Pi does: full screen, and guided at first."
)
@click.pass_context
def command(ctx: click.Context, fullscreen: bool, size: tuple[int, int] | None, appliance: bool) -> None:
    """Play a game.

    On the real table once one is set up, otherwise on the virtual table.
    """
    from pi_app.app.launch import play
    from pi_app.app.window import has_display

    if has_display():
        play(size, fullscreen or appliance, appliance)
    elif appliance or settings.load().table == "real":
        raise Refused(
            msg("there is no display for the real table. `dice-referee doctor` says how to get one")
        )
    else:
        say(msg("There is no display, so here is a game between bots."), err=True)
        ctx.invoke(demo.command)
