"""A game of Nada!."""

from functools import partial
from math import ceil, inf, sqrt

from pi_app.events import Button, Unsure
from pi_app.flow.nada import VERDICT, NadaPage
from pi_app.flow.page import Item
from pi_app.flow.playing import search_time
from pi_app.games.practice import Practice
from pi_app.referee.claims import Claim
from pi_app.referee.waits import PileChoice
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import no_picture, ring
from pi_app.screen.scenes import game as common
from pi_app.screen.widgets import Stage, banner, buzzer, cards

MOODS = {"live": theme.GREEN, "call": theme.GOLD, "wait": theme.CARD, "amiss": theme.ORANGE}
BUTTONS: tuple[Button, Button] = ("match", "nada")


def nada(stage: Stage, page: NadaPage) -> None:
    referee, now, ruling = page.referee, page.sitting.horizon, page.verdict
    layout = common.Layout.of(stage, len(page.start.players))
    words = _progress(page)
    if page.between_games and now > referee.rulings[-1].t + VERDICT:
        banner(
            stage,
            layout.banner,
            theme.GOLD,
            "trophy",
            f"On to game {len(referee.series.table)}",
            page.next_roll,
        )
        common.series_table(stage, layout.table, [dict(scores) for scores in referee.series.done])
    elif ruling:
        discard = referee.rulings[-1]
        also = str(discard) if discard.kind == "discard" else ""
        common.verdict(stage, layout.banner, layout.table, ruling, now - ruling.t, also)
        words = words if page.sitting.hands or referee.over else page.next_roll
    else:
        prompt = page.prompt
        icon = f"seat:{page.start.players.index(page.caller)}" if page.caller else prompt.icon
        banner(stage, layout.banner, MOODS[prompt.mood], icon, prompt.words, prompt.more)
        _table(stage, page, layout.table, MOODS[prompt.mood])
        _countdown(stage, page, layout.banner)
    common.footer(stage, page, layout.footer, words)
    resting = partial(referee.sits_out, t=now)
    common.scoreboard(stage, page, layout.seats, page.caller, resting, partial(_seat, stage, page))


def _progress(page: NadaPage) -> str:
    referee, game = page.referee, page.referee.game
    parts = (
        [f"Game {len(referee.series.table)} of {page.start.games}"]
        if page.start.games > 1
        else [str(game.title)]
    )
    parts.append(f"Round {game.round} of {game.rounds}" if game.rounds else f"Round {game.round}")
    if isinstance(game, Practice):
        running = max(page.sitting.horizon - referee.table.since, 0) if page.live else 0
        parts[0] = f"{search_time(referee) + running:.1f} s" + (
            f"  ·  Best {page.best:.1f} s" if page.best else ""
        )
    return "  ·  ".join(parts)


def _table(stage: Stage, page: NadaPage, box: Box, edge: theme.Ink) -> None:
    canvas, image, sight = stage.canvas, stage.views.frame, page.referee.table.sight
    canvas.box(box, theme.WELL, edge, line=6)
    count = len(page.items())
    if page.picker:
        columns = ceil(sqrt(count * 1.7))
        cards(stage, page, box.inset(22), columns, ceil(count / columns), partial(_symbol, page.picker))
    elif count:
        columns = min(count, 5)
        rows = ceil(count / columns)
        cards(stage, page, box.middle(box.w - 44, min(box.h - 44, rows * 220)), columns, rows)
    elif page.asking:
        _colours(stage, page, box)
    elif image is None:
        no_picture(canvas, box, "No camera" if page.referee.table.blind else "")
    else:
        shown = stage.darkroom.show(canvas, image, box.inset(10), stage.views.tray)
        for die in sight.dice if isinstance(sight, Unsure) else ():
            ring(canvas, shown.around(die, 1.7), theme.ORANGE, dashed=True)
        for die in page.in_reach:
            canvas.target(shown.around(die, 1.45), partial(page.take, die))


def _colours(stage: Stage, page: NadaPage, box: Box) -> None:
    for button, color, half in zip(
        BUTTONS, ("orange", "white"), box.middle(620, 290).grid(2, 1, 60), strict=True
    ):
        key, die = half.bottom(76, 24)
        stage.canvas.icon(f"die:{color}", die)
        buzzer(stage.canvas, key.middle(220, key.h), button)
        if len(page.asking) == 1:
            stage.canvas.target(half, partial(stage.flow.touch, next(iter(page.asking)), button))


def _symbol(claim: Claim, stage: Stage, box: Box, item: Item, chosen: bool) -> None:
    stage.canvas.box(
        box.inset(-5) if chosen else box,
        theme.GOLD if chosen else theme.CARD,
        theme.CREAM if chosen else None,
    )
    ink = theme.NIGHT if chosen else theme.CREAM
    image = stage.views.picture(claim.roll.picture) if claim.roll else None
    if image is None:
        stage.canvas.text(item.label, box.inset(8), 30, ink)
    else:
        stage.darkroom.symbol(stage.canvas, image, claim.showing(item.label)[0], box.inset(8), ink)


def _countdown(stage: Stage, page: NadaPage, head: Box) -> None:
    wait, deadline = page.referee.wait, page.referee.deadline
    if isinstance(wait, Claim | PileChoice) and deadline < inf:
        whole = page.picker.picker_time if page.picker else deadline - wait.call.t
        share = min(max((deadline - page.sitting.now) / (whole or 1), 0), 1)
        bar = head.inset(20, 5).bottom(8)[0]
        stage.canvas.box(bar._replace(w=bar.w * ceil(share * 60) / 60), theme.NIGHT, radius=4)


def _seat(stage: Stage, page: NadaPage, name: str, box: Box) -> None:
    canvas, hands, game = stage.canvas, page.sitting.hands, page.referee.game
    if name in game.gone or (page.referee.sits_out(name, page.sitting.horizon) and name not in page.asking):
        canvas.text("Has left" if name in game.gone else "Sits out", box, 26, theme.MIST)
        return
    if name in page.start.bots:
        canvas.text(f"{page.start.bots[name].title()} bot", box, 24, theme.MIST)
        return
    bank = hands.bank(name) if hands and name in page.asking else None
    if bank:
        line, box = box.top(box.h * 0.4, 2)
        canvas.text(
            f"{page.asking[name]} more, of {bank.orange} orange, {bank.white} white", line, 22, theme.GOLD
        )
    seats = stage.flow.seats
    for button, half in zip(BUTTONS, box.middle(box.w, min(box.h, 56)).grid(2, 1, 8), strict=True):
        letter = "" if page.machine.appliance else seats.letter(name, button)
        buzzer(canvas, half, button, letter, words=half.w > 110)
        canvas.target(half.inset(-4), partial(stage.flow.touch, name, button))
