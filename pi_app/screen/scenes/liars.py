"""A game of Liar's Dice."""

from functools import partial

from pi_app.messages import msg
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import no_picture
from pi_app.screen.scenes import game as common
from pi_app.screen.widgets import POP, Stage, cards
from pi_app.views.game import BidView, LiarsScene, Seat


def liars(stage: Stage, scene: LiarsScene) -> None:
    layout, verdict, offered = common.Layout.of(stage, len(scene.seats)), scene.verdict, stage.view.cards
    dial, box = layout.table.bottom(92, theme.GAP)
    names = [seat.name for seat in scene.seats]
    common.banner(stage, layout.banner, scene.banner, names, verdict.age if verdict else POP)
    if verdict:
        common.proof(stage, box, verdict)
    elif scene.counting:
        _counting(stage, scene, box)
    else:
        _bidding(stage, scene, box)
    if offered:
        numbers = sum(isinstance(card.label, str) and card.label.isdigit() for card in offered)
        cards(stage, dial.inset(4), min(len(offered), 8 if numbers > 3 else 4), 1)
    common.footer(stage, scene, layout.footer)
    common.scoreboard(stage, scene.seats, layout.seats, partial(_seat, stage))


def _bidding(stage: Stage, scene: LiarsScene, box: Box) -> None:
    canvas, cup, bid = stage.canvas, scene.cup, scene.bid
    canvas.box(box, theme.WELL, theme.CARD, line=6)
    box = box.inset(20, 14)
    if scene.virtual:
        own, box = box.bottom(box.h * 0.42, 6)
        label, row = own.top(40, 4)
        canvas.text(
            msg("{name}'s dice", name=cup.name) if cup else msg("The cups are down"), label, 26, theme.MIST
        )
        icons = [f"pips:{face}" for face in cup.faces] if cup else ["cup"]
        for icon, cell in zip(icons, row.middle(len(icons) * 108, row.h).grid(len(icons), 1), strict=True):
            canvas.icon(icon, cell, theme.MIST)
    if bid:
        label, rest = box.middle(box.w, min(box.h, 180)).top(44, 6)
        wilds = msg("Ones are wild") if bid.wild else msg("No wilds")
        canvas.text(canvas.words(msg("{name} bids", name=bid.player), wilds), label, 30)
        _bid(stage, bid, rest)
    else:
        label, above = box.middle(box.w, min(box.h, 230)).bottom(50, 6)
        canvas.icon("ask" if scene.virtual else "cup", above, theme.ORANGE)
        canvas.text(
            msg("To challenge, press MATCH") if scene.spoken else msg("Nobody has bid yet"), label, 34
        )


def _bid(stage: Stage, bid: BidView, box: Box) -> None:
    die, count = box.middle(box.h * 3.6, box.h).right(box.h * 1.4, box.h * 0.1)
    stage.canvas.text(f"{common.score(bid.count)} ×", count, box.h * 0.8, theme.GOLD, "right", title=True)
    stage.canvas.icon(f"pips:{bid.face}", die.left(box.h * 1.1)[0].inset(0, box.h * 0.06))


def _counting(stage: Stage, scene: LiarsScene, box: Box) -> None:
    stage.canvas.box(box, theme.WELL, theme.GOLD, line=6)
    if shown := stage.photos.show(stage.canvas, scene.picture, box.inset(10)):
        common.rings(stage, shown, scene.rings)
    else:
        no_picture(stage.canvas, box, msg("No camera: enter the count"))


def _seat(stage: Stage, seat: Seat, box: Box) -> None:
    if seat.bid:
        _bid(stage, seat.bid, box.middle(box.w, min(box.h, 50)))
    elif seat.status:
        stage.canvas.text(seat.status, box, 26, theme.MIST)
    elif seat.score:
        side = min(box.h, box.w / 5, 42)
        for cell in box.middle(seat.score * side, side - 6).grid(seat.score, 1, 6):
            stage.canvas.box(cell, theme.MIST, radius=7)
