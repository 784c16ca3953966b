"""What the scenes of every game share: the layout, the scoreboard and the proof of a verdict."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from pi_app.flow.playing import GamePage
from pi_app.referee.rulings import Kind, Ruling
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import no_picture, ring
from pi_app.screen.theme import Ink
from pi_app.screen.widgets import POP, TROUBLE, Stage, arriving, banner, chip, table, trouble

MOST_SEATS = 20  # on the screen at once
LOOKS: dict[Kind, tuple[Ink, str]] = {
    "match": (theme.CREAM, "tick"),  # never green, which in Nada! means "search now"
    "nada": (theme.CREAM, "tick"),
    "wrong": (theme.RED, "cross"),
    "tie": (theme.SKY, "equal"),
    "void": (theme.SKY, "roll"),
    "undo": (theme.SKY, "undo"),
    "discard": (theme.SKY, "roll"),
    "bid-true": (theme.GREEN, "tick"),
    "bid-false": (theme.RED, "cross"),
}


class Layout(NamedTuple):
    banner: Box
    table: Box
    footer: Box
    seats: Box

    @classmethod
    def of(cls, stage: Stage, players: int) -> "Layout":
        seats, rest = stage.canvas.whole.inset(theme.MARGIN).right(310 if players <= 6 else 420, theme.GAP)
        head, rest = rest.top(112, theme.GAP)
        foot, rest = rest.bottom(54, theme.GAP)
        return cls(head, rest, foot, seats)


def footer(stage: Stage, page: GamePage, box: Box, words: str) -> None:
    pause, box = box.right(140, 10)
    undo, box = box.right(140, 10)
    chip(stage.canvas, undo, "undo", "Undo", page.undo)
    chip(stage.canvas, pause, "pause", "Pause", page.back)
    if stage.flow.now % TROUBLE > TROUBLE * 2 / 3 or not trouble(stage, box):
        stage.canvas.text(words, box, 28, theme.MIST, "left")


def scoreboard(
    stage: Stage,
    page: GamePage,
    box: Box,
    lit: str,
    idle: Callable[[str], bool],
    extra: Callable[[str, Box], None],
) -> None:
    """A card for each player. `lit` has the call or the turn, and `extra` fills the lower half."""
    canvas, game = stage.canvas, page.sitting.referee.game
    names = list(game.scores)
    first = names.index(lit) // MOST_SEATS * MOST_SEATS if lit else 0
    columns = 1 if len(names) <= 6 else 2
    rows = ceil(min(len(names), MOST_SEATS) / columns)
    cells = box.top(min(box.h, rows * 184))[0].grid(columns, rows, 10)
    for seat, cell in zip(range(first, len(names)), cells, strict=False):
        name, resting = names[seat], idle(names[seat])
        canvas.box(cell, theme.WELL if resting else theme.CARD, theme.GOLD if name == lit else None, line=6)
        roomy = cell.h >= 90
        head, rest = cell.inset(11, 9).top((cell.h - 18) * (0.54 if roomy else 1), 5)
        size = min(head.h, 60 if columns == 1 else 38)
        badge, head = head.left(size, 8)
        score = canvas.text(
            str(game.scores[name]), head, size * 0.88, theme.seat_ink(seat), "right", title=True
        )
        label = head.right(score, 6)[1]
        canvas.icon("sleep" if resting else f"seat:{seat}", badge, theme.MIST)
        canvas.text(name, label, min(size * 0.66, 34), theme.MIST if resting else theme.CREAM, "left")
        if roomy:
            extra(name, rest)


def verdict(stage: Stage, head: Box, box: Box, ruling: Ruling, age: float = POP, also: str = "") -> None:
    """The ruling in words, over the frozen picture with the dice ringed."""
    canvas, (ink, icon) = stage.canvas, LOOKS[ruling.kind]
    why = str(ruling.why)
    odds = f"Its chance was {_percent(ruling.chance)}" if ruling.bid else ""
    banner(
        stage,
        head,
        ink,
        icon,
        str(ruling),
        ". ".join(filter(None, (why, odds, photo_finish(ruling), also))),
        age,
    )
    canvas.box(box, theme.WELL, ink, line=6)
    image = stage.views.picture(ruling.proof.picture) if ruling.proof else None
    if image is None:
        if ruling.proof:
            no_picture(canvas, box, "This picture was not kept")
        else:
            canvas.icon(icon, box.middle(200, 200), ink)
        return
    shown = stage.darkroom.show(canvas, image, box.inset(10), stage.views.tray)
    for die in ruling.ringed:
        wild = ruling.bid is not None and die.face != str(ruling.bid.face)
        around = shown.around(die, 1.62 + round(arriving(age) * 4) / 4)
        ring(canvas, around, theme.GOLD if wild or ruling.kind == "wrong" else theme.GREEN, dashed=wild)


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def photo_finish(ruling: Ruling) -> str:
    call = ruling.call
    if call and call.runner_up:
        return f"{call.player} by {call.lead * 1000:.0f} ms"
    return f"Called in {call.reaction:.2f} s" if call and call.reaction and ruling.dice else ""


def series_table(stage: Stage, box: Box, games: list[dict[str, int]]) -> None:
    """Each game's scores and the totals, best first."""
    seats = list(games[0])
    totals = {name: sum(scores[name] for scores in games) for name in seats}
    ranked = sorted(seats, key=lambda name: -totals[name])[:MOST_SEATS]
    shown = list(enumerate(games, 1))[-5 if len(seats) <= 6 else -3 :] if len(games) > 1 else []
    head = ["", *(f"Game {n}" if len(seats) <= 6 else str(n) for n, _ in shown), "Total" if shown else "Dice"]
    halves = (
        [ranked] if len(ranked) <= 6 else [ranked[: ceil(len(ranked) / 2)], ranked[ceil(len(ranked) / 2) :]]
    )
    for names, half in zip(halves, box.grid(len(halves), 1), strict=True):
        rows = [[name, *(str(scores[name]) for _, scores in shown), str(totals[name])] for name in names]
        table(stage.canvas, half, head, rows, [f"seat:{seats.index(name)}" for name in names])
