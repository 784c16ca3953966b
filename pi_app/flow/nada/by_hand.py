"""With no camera, the table says how a call went."""

from functools import partial

from pi_app.events import Button, Result
from pi_app.flow.game_page import GamePage
from pi_app.flow.page import Item
from pi_app.games.nada import NadaGame
from pi_app.messages import msg


def right_or_wrong(page: GamePage, game: NadaGame, button: Button) -> list[Item]:
    return [
        Item(msg("Right"), partial(_ask_what_it_won, page, game, button), "tick"),
        Item(msg("Wrong"), lambda: page.answer(Result(page.sitting.now, False)), "cross"),
        Item(msg("Undo"), page.undo, "undo"),
    ]


def _ask_what_it_won(page: GamePage, game: NadaGame, button: Button) -> None:
    def won(orange: int = 0, white: int = 0) -> None:
        page.answer(Result(page.sitting.now, True, orange, white))

    def whites(orange: int) -> None:
        page.ask_number(
            msg("How many white dice show it?"), range(1, game.pile.white + 1), partial(won, orange)
        )

    if button == "match" and not game.pile.either:
        page.ask_number(msg("How many orange dice show it?"), range(1, game.pile.orange + 1), whites)
    elif button == "nada" and len(game.nada_wins()) > 1:
        orange = Item(msg("Orange"), partial(won, 1, 0), "die:orange")
        page.ask(msg("Which colour?"), [orange, Item(msg("White"), partial(won, 0, 1), "die:white")])
    else:
        won()
