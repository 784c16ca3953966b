"""A game of Liar's Dice."""

from functools import partial

from pi_app.events import Still, Unsure
from pi_app.flow.liars import LiarsPage
from pi_app.games.liars_dice import Wager
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import no_picture, ring
from pi_app.screen.scenes import game as common
from pi_app.screen.widgets import Stage, banner, cards


def liars(stage: Stage, page: LiarsPage) -> None:
    game, ruling = page.game, page.verdict
    layout = common.Layout.of(stage, len(page.start.players))
    dial, box = layout.table.bottom(92, theme.GAP)
    lit = "" if ruling else game.challenger or game.turn
    if ruling:
        common.verdict(stage, layout.banner, box, ruling, page.sitting.horizon - ruling.t)
    elif game.challenger:
        _counting(stage, page, box)
    else:
        _bidding(stage, page, box)
    if page.question or not ruling:
        waiting = game.turn in page.start.bots and not game.challenger
        icon = f"seat:{page.start.players.index(lit)}" if lit else "pen"
        more = f"The bid: {game.bids[-1]}. {page.amiss}" if game.challenger else ""
        banner(stage, layout.banner, theme.CARD if waiting else theme.GOLD, icon, page.words, more)
    if items := page.items():
        room = 8 if sum(item.label.isdigit() for item in items) > 3 else 4
        cards(stage, page, dial.inset(4), min(len(items), room), 1)
    common.footer(stage, page, layout.footer, f"{game.title}  ·  {game.in_play} dice in play")
    common.scoreboard(
        stage, page, layout.seats, lit, lambda name: not game.scores[name], partial(_seat, stage, page)
    )


def _bidding(stage: Stage, page: LiarsPage, box: Box) -> None:
    """The camera's picture is never shown here."""
    canvas, game, cup = stage.canvas, page.game, page.cup
    canvas.box(box, theme.WELL, theme.CARD, line=6)
    box = box.inset(20)
    if page.sitting.hands:
        own, box = box.bottom(140, 6)
        label, row = own.top(40, 4)
        canvas.text(f"{cup[0]}'s dice" if cup else "The cups are down", label, 26, theme.MIST)
        icons = [f"pips:{face}" for face in cup[1]] if cup else ["cup"]
        for icon, cell in zip(icons, row.middle(len(icons) * 108, row.h).grid(len(icons), 1), strict=True):
            canvas.icon(icon, cell, theme.MIST)
    if game.bids:
        bid = game.bids[-1]
        label, rest = box.middle(box.w, 180).top(44, 6)
        canvas.text(f"{bid.player} bids. {'Ones are wild' if bid.wild else 'No wilds'}", label, 30)
        _bid(stage, bid, rest)
    else:
        words = "Nobody has bid yet" if page.start.bids == "tracked" else "To challenge, press MATCH"
        label, above = box.middle(box.w, min(box.h, 230)).bottom(50, 6)
        canvas.icon("ask" if page.sitting.hands else "cup", above, theme.ORANGE)
        canvas.text(words, label, 34)


def _bid(stage: Stage, bid: Wager, box: Box) -> None:
    die, count = box.middle(box.h * 3.6, box.h).right(box.h * 1.4, box.h * 0.1)
    stage.canvas.text(f"{bid.dice} ×", count, box.h * 0.8, theme.GOLD, "right", title=True)
    stage.canvas.icon(f"pips:{bid.face}", die.left(box.h * 1.1)[0].inset(0, box.h * 0.06))


def _counting(stage: Stage, page: LiarsPage, box: Box) -> None:
    canvas, image, sight = stage.canvas, stage.views.frame, page.referee.sight
    canvas.box(box, theme.WELL, theme.GOLD, line=6)
    if image is None:
        no_picture(canvas, box, "No camera: enter the count")
        return
    shown = stage.darkroom.show(canvas, image, box.inset(10), stage.views.tray)
    for die in page.referee.counting(sight.dice) if isinstance(sight, Still) else ():
        wild = die.face != str(page.game.bids[-1].face)
        ring(canvas, shown.around(die, 1.62), theme.GOLD if wild else theme.GREEN, dashed=wild)
    for die in sight.dice if isinstance(sight, Unsure) else ():
        ring(canvas, shown.around(die, 1.7), theme.ORANGE, dashed=True)


def _seat(stage: Stage, page: LiarsPage, name: str, box: Box) -> None:
    bids, dice = [bid for bid in page.game.bids if bid.player == name], page.game.scores[name]
    if bids:
        _bid(stage, bids[-1], box.middle(box.w, min(box.h, 50)))
    elif not dice:
        stage.canvas.text("Out", box, 26, theme.MIST)
    else:
        side = min(box.h, box.w / 5, 42)
        for cell in box.middle(dice * side, side - 6).grid(dice, 1, 6):
            stage.canvas.box(cell, theme.MIST, radius=7)
