"""How `replay` and `demo` print a game."""

import json

import click

from pi_app.referee.base import Referee
from pi_app.referee.rulings import Ruling

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def say(text: str) -> None:
    """Names come from files, so they may hold codes that would drive the terminal."""
    click.echo("".join(char if char.isprintable() else " " for char in text))


def print_ruling(ruling: Ruling, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(ruling.as_json()))
    else:
        say(f"{ruling.t:7.2f}  {ruling}{f' ({ruling.why})' if ruling.why else ''}")


def print_summary(referee: Referee, as_json: bool) -> None:
    if as_json:
        click.echo(
            json.dumps({"scores": dict(referee.scores), "over": referee.over, "winners": referee.winners})
        )
        return
    say("Scores: " + ", ".join(f"{name} {score}" for name, score in referee.scores.items()))
    say(f"Won by {' and '.join(referee.winners)}" if referee.winners else "The game is not finished")
