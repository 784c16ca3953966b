"""What the scenes of every game share: the layout, the banner, the seats and the proof of a verdict."""

from collections.abc import Callable, Collection, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.messages import Message, Text, msg
from pi_app.screen import text, theme
from pi_app.screen.canvas import Box
from pi_app.screen.frame import TROUBLE, notice, trouble
from pi_app.screen.photos import Shown, no_picture, ring
from pi_app.screen.theme import Ink
from pi_app.screen.widgets import POP, Stage, arriving, chip, table
from pi_app.views.badges import color_of
from pi_app.views.commands import GoBack, TakeBack
from pi_app.views.game import Banner, GameScene, Mark, Mood, Ring, Seat, Standing, Verdict

MOST_SEATS = 20  # on the screen at once
BRIEF = 11  # letters of a name in a banner
MOODS: dict[Mood, Ink] = {
    "live": theme.GREEN,
    "call": theme.GOLD,
    "roll": theme.CARD,
    "wait": theme.CARD,
    "amiss": theme.ORANGE,
    "right": theme.CREAM,  # never green, which means "search now"
    "wrong": theme.RED,
    "neutral": theme.SKY,
}
MARKS: dict[Mark, tuple[Ink, bool]] = {  # and whether the ring is dashed
    "won": (theme.GREEN, False),
    "missed": (theme.GOLD, False),
    "wrong": (theme.RED, False),
    "wild": (theme.GOLD, True),
    "doubt": (theme.ORANGE, True),
}


class Layout(NamedTuple):
    banner: Box
    table: Box
    footer: Box
    seats: Box

    @classmethod
    def of(cls, stage: Stage, players: int) -> "Layout":
        seats, rest = stage.canvas.whole.inset(theme.MARGIN).right(310 if players <= 6 else 420, theme.GAP)
        head, rest = rest.top(120, theme.GAP)
        foot, rest = rest.bottom(54, theme.GAP)
        return cls(head, notice(stage, rest), foot, seats)


def banner(stage: Stage, box: Box, said: Banner, names: Collection[str] = (), age: float = POP) -> None:
    canvas, fill = stage.canvas, MOODS[said.mood]
    ink = theme.CREAM if fill == theme.CARD else theme.NIGHT
    canvas.box(box, fill)
    badge, rest = box.inset(18, 8).left(84, 18)
    canvas.icon(said.icon, badge.middle(76, 76).inset(round(4 * arriving(age)) * 6), ink)
    more = canvas.words(*(_brief(one, names) for one in said.more))
    below, above = rest.bottom(38 if len(more) < 72 else 50) if more else (rest, rest)
    canvas.paragraph(_brief(said.words, names), above, 42 if more else 50, ink, "left", title=True)
    canvas.paragraph(more, below, 27, ink, "left")
    if said.countdown is not None:
        bar = box.inset(20, 4).bottom(8)[0]
        canvas.box(bar._replace(w=bar.w * ceil(said.countdown * 60) / 60), theme.NIGHT, radius=4)


def _brief(words: Text, names: Collection[str]) -> Text:
    """A long name must not crowd out what to do."""
    if not isinstance(words, Message):
        return words
    long = {
        key: text.letters(name) for key, name in words.args.items() if isinstance(name, str) and name in names
    }
    short = {key: "".join(name[: BRIEF - 1]).strip() + "…" for key, name in long.items() if len(name) > BRIEF}
    return replace(words, args={**words.args, **short})


def footer(stage: Stage, scene: GameScene, box: Box) -> None:
    pause, box = box.right(150, 10)
    chip(stage.canvas, pause, "pause", msg("Pause"), GoBack())
    if scene.can_undo:
        undo, box = box.right(170, 10)
        chip(stage.canvas, undo, "undo", msg("Undo"), TakeBack())
    if stage.view.now % TROUBLE > TROUBLE * 2 / 3 or not trouble(stage, box):
        stage.canvas.paragraph(stage.canvas.words(*scene.progress), box, 28, theme.MIST, "left")


def scoreboard(
    stage: Stage, seats: Sequence[Seat], box: Box, extra: Callable[[Seat, Box], None]
) -> dict[str, Box]:
    """A card for each player, whose lower half `extra` fills. Returns where each score is."""
    canvas, places = stage.canvas, {}
    first = next((n for n, seat in enumerate(seats) if seat.lit), 0) // MOST_SEATS * MOST_SEATS
    columns = 1 if len(seats) <= 6 else 2
    rows = ceil(min(len(seats), MOST_SEATS) / columns)
    cells = box.top(min(box.h, rows * 184))[0].grid(columns, rows, 10)
    for seat, cell in zip(seats[first:], cells, strict=False):
        edge = theme.GOLD if seat.lit else color_of(seat.badge) if seat.pressed else None
        canvas.box(cell, theme.WELL if seat.resting else theme.CARD, edge, line=6)
        roomy = cell.h >= 90
        head, rest = cell.inset(12, 9).top((cell.h - 18) * (0.54 if roomy else 1), 5)
        size = min(head.h, 60 if columns == 1 else 38)
        badge, head = head.left(size, 8)
        width = canvas.text(score(seat.score), head, size * 0.88, color_of(seat.badge), "right", title=True)
        places[seat.name], label = head.right(width, 6)
        canvas.icon("sleep" if seat.resting else f"seat:{seat.badge}", badge, theme.MIST)
        if seat.total is not None:
            total, label = label.middle(label.w, min(label.h, 66)).bottom(min(label.h, 66) * 0.4)
            canvas.text(msg("Total {n}", n=seat.total), total, total.h * 0.9, theme.GOLD, "left")
        name = seat.name if roomy or not (seat.pressed and seat.status) else seat.status
        canvas.text(
            name,
            label,
            min(label.h * 0.85, size * 0.66, 34),
            theme.MIST if seat.resting else theme.CREAM,
            "left",
        )
        if roomy:
            extra(seat, rest)
    return places


def score(number: int) -> str:
    """The title face's zero has a mark in it, which fills it up from across the table."""
    return str(number).replace("0", "O")


def proof(stage: Stage, box: Box, verdict: Verdict) -> Shown | None:
    """The frozen picture, with the dice ringed."""
    canvas, ink = stage.canvas, MOODS[verdict.banner.mood]
    canvas.box(box, theme.WELL, ink, line=6)
    shown = stage.photos.show(canvas, verdict.picture, box.inset(10))
    if shown:
        rings(stage, shown, verdict.rings, round(arriving(verdict.age) * 4) / 4)
    elif verdict.picture:
        no_picture(canvas, box, msg("This picture was not kept"))
    else:
        canvas.icon(verdict.banner.icon, box.middle(200, 200), ink)
    return shown


def rings(stage: Stage, shown: Shown, marks: Sequence[Ring], wider: float = 0) -> None:
    for one in marks:
        around = shown.around(one.spot, 1.62 + wider)
        ring(stage.canvas, around, *MARKS[one.mark])
        if one.mark == "wrong":  # colour alone must not say it
            corner = around.right(around.w * 0.42)[0].top(around.w * 0.42)[0]
            stage.canvas.box(corner, theme.RED, radius=corner.w)
            stage.canvas.icon("cross", corner.inset(corner.w * 0.2), theme.NIGHT)


def standings(stage: Stage, box: Box, ranked: Sequence[Standing]) -> None:
    """Each game's scores and the totals."""
    ranked, games, few = ranked[:MOST_SEATS], len(ranked[0].scores), len(ranked) <= 6
    shown = range(games)[-4 if few else -2 :] if games > 1 else range(0)
    head: list[Text] = ["", *(msg("Game {n}", n=n + 1) if few else str(n + 1) for n in shown)]
    head.append(msg("Total") if shown else msg("Dice"))
    halves = [ranked] if few else [ranked[: ceil(len(ranked) / 2)], ranked[ceil(len(ranked) / 2) :]]
    for some, half in zip(halves, box.grid(len(halves), 1), strict=True):
        rows = [[one.name, *(str(one.scores[n]) for n in shown), str(sum(one.scores))] for one in some]
        table(stage.canvas, half, head, rows, [f"seat:{one.badge}" for one in some])
