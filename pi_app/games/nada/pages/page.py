"""The page of a Nada! game sends each press to its list, or on to the race."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import inf

from pi_app.core.dice import COLORS, Side
from pi_app.core.events import Lost, Press
from pi_app.core.messages import Text, msg
from pi_app.core.rulings import Ruling
from pi_app.games.nada.dealers.classic import NadaDealer
from pi_app.games.nada.events import Overrule, Picker
from pi_app.games.nada.pages import awards, phone, prompts, shown
from pi_app.games.nada.pages.by_hand import let_it_count, overrulings, right_or_wrong, side_item
from pi_app.games.nada.pages.moves import NadaMoves, press_for
from pi_app.games.nada.pages.sounds import RaceSounds
from pi_app.games.nada.pages.state import NadaState
from pi_app.games.nada.pages.symbol_keys import KeyPad
from pi_app.games.nada.pages.verdicts import verdict_of
from pi_app.games.nada.referee.account import BOTH_BUTTONS_SECONDS
from pi_app.games.nada.referee.referee import NadaReferee
from pi_app.games.nada.rulings import NadaRuling
from pi_app.games.nada.views import NadaScene
from pi_app.ui.game.awards import comeback
from pi_app.ui.game.page import GamePage
from pi_app.ui.game.session import LiveGame
from pi_app.ui.navigation.flow import Flow
from pi_app.ui.navigation.page import STRAY_PRESS_SECONDS, Item, on_or_off
from pi_app.views.commands import Command, PressButton
from pi_app.views.effects import JudgeByHand
from pi_app.views.game import Award, Banner, Verdict
from pi_app.views.player import PlayerView

BLINK_SECONDS = 0.5  # of each second, for which the lamps of those who may call are lit


class NadaPage(GamePage):
    def __init__(self, flow: Flow, session: LiveGame[NadaReferee, NadaDealer]) -> None:
        super().__init__(flow, session)
        self.state = NadaState(session)
        self.referee = self.state.referee
        self._moves, self._sounds = NadaMoves(flow, self.state), RaceSounds(flow, self.state)
        self._keys = KeyPad(flow, self.state)
        self._called_at: float | None = None  # the time of the open call that the cursor belongs to
        self._late_take_at = inf  # when the table was first asked to let a late take count

    @property
    def busy(self) -> bool:
        news = self.state.news
        return bool(news and self.state.is_fresh(news))

    def delays_pause(self, asked_at: float) -> bool:
        news = self.state.news
        return bool(self.busy and news and news.call and news.t > asked_at)

    def verdict(self, ruling: Ruling, age: float) -> Verdict:
        assert isinstance(ruling, NadaRuling)
        return verdict_of(ruling, self.flow.seats, self.session.tray, age)

    @property
    def scores_by_game(self) -> Sequence[Mapping[str, int]]:
        return self.referee.series.scores_by_game

    @property
    def scrolls(self) -> bool:
        return not self.state.picker and super().scrolls  # a rival who holds NADA must not move the cursor

    def means_both(self, gap: float) -> bool:
        """Both must go down at once, or a player could read the verdict and then choose to pause."""
        return gap <= BOTH_BUTTONS_SECONDS and not (self.state.asking or self.state.picker)

    def prompt(self) -> Banner:
        return prompts.prompt(self.state, self.flow, self.question[0] if self.question else "")

    def progress(self) -> tuple[Text, ...]:
        game, series = self.referee.game, self.referee.series
        number = len(series.scores_by_game) - bool(self.state.between_games and self.state.news)
        which = msg("Game {n} of {all}", n=number, all=series.length) if series.length > 1 else game.title
        if number < len(series.scores_by_game):
            return (which,)
        if game.rounds:
            return which, msg("Round {n} of {all}", n=self.round_banner.ending or game.round, all=game.rounds)
        return which, msg("Round {n}", n=game.round)

    def scene(self) -> NadaScene:
        return shown.scene(self, self.state, self.progress(), self._moves.pressed)

    def offers(self, view: PlayerView) -> PlayerView:
        return phone.offers(self.state, self.scene(), self._keys, view) if self.showing else view

    def lit(self) -> set[str]:
        state, window, now = self.state, self.state.account.window, self.session.now
        if state.live and (now - window.since) % 1 < BLINK_SECONDS:
            return {name for name in self.people if not window.sits_out(name, now)}
        if state.account.late_take:
            return set(self._judges_of_late_take)
        if (ruling := state.news) and ruling.dice and state.is_fresh(ruling):
            return {ruling.player}
        return {state.caller} if state.caller else set(state.asking)

    def items(self) -> Sequence[Item]:
        if self.question:
            return self.question[1]
        account = self.state.account
        if account.open_call and account.open_call.awaits == "table":
            return right_or_wrong(self, self.referee.game, account.open_call.button)
        if account.overrulable and account.late_take:
            return (
                []
                if self._is_pending(Overrule)
                else [let_it_count(self, account.overrulable, account.late_take)]
            )
        return [Item(face, partial(self._moves.pick, face)) for face in self.state.faces]

    def awards(self) -> Iterator[Award]:
        referee, badge = self.referee, self.flow.seats.badge
        yield from awards.fastest_call(referee, badge)
        yield from comeback(referee, badge, lambda ruling: ruling.dice or 0, least=3)
        yield from awards.sharpest_eye(referee, badge)

    def overrulings(self, ruling: Ruling) -> list[Item]:
        latest = self.state.account.overrulable
        return overrulings(self, self.referee.game, latest) if latest and ruling is latest else []

    def lost_items(self) -> list[Item]:
        def lose(color: Side) -> None:
            self.answer(Lost(self.session.now, color))

        return [side_item(self.start, side, partial(lose, side)) for side in COLORS]

    def pause_items(self) -> list[Item]:
        """Offer to do without a camera that cannot read the dice."""
        if self.session.dealer or not self.settings.camera.name:
            return []
        by_hand = self.session.by_hand
        switch = partial(self.flow.ask, JudgeByHand(not by_hand))
        return [Item(msg("Judge by hand"), switch, "hand", on_or_off(by_hand))]

    def obey(self, command: Command) -> None:
        if command.by not in ("", *self.people):
            return
        if isinstance(command, PressButton):
            # Only a player's own screen asks for the picker, and only it has keys.
            press = self._keys.interpret(command) if command.picker else command
            self.press(press_for(press, self.flow.now))
        else:
            self._moves.obey(command, self.people)

    def press(self, press: Press) -> None:
        state, call, now = self.state, self.state.account.open_call, self.session.now
        beaten_rival = call and call.awaits == "table" and now < call.t + STRAY_PRESS_SECONDS
        if state.account.late_take:
            if press.player in self._judges_of_late_take and now > self._late_take_at + STRAY_PRESS_SECONDS:
                super().press(press)
        elif self.items() and not beaten_rival:
            if not state.picker or press.player == state.caller:
                super().press(press)
        elif press.player in self.people:
            self._moves.press(press)

    @property
    def _judges_of_late_take(self) -> list[str]:
        """The people who may let a late take count: the others, unless the slow one plays only bots."""
        slow = self.state.account.overrulable
        others = [name for name in self.people if slow and name != slow.player]
        return [name for name in others if name not in self.referee.game.gone] or self.people

    def choose(self, index: int | None = None) -> None:
        claiming = self.state.awaits == "symbol"
        if claiming and not self.state.person_calls:
            return
        if self.items():
            super().choose(index)
        elif claiming:
            self.tell(Picker(self.session.now, self.state.caller))

    def update(self) -> None:
        account = self.state.account
        called_at = account.open_call.t if account.open_call else None
        if called_at != self._called_at:
            self._called_at, self.question = called_at, None
            # Nothing is selected in a picker, so that one more slap cannot name a symbol.
            self.cursor = -1 if self.state.awaits == "symbol" else 0
            self._moves.call_changed()
        if account.late_take and self._late_take_at == inf:
            self.flow.cue("choose", msg("Let it count?"))
        self._late_take_at = min(self._late_take_at, self.session.now) if account.late_take else inf
        self._moves.update()
        self._keys.update()
        self._sounds.update()
        super().update()
        self.update_round_banner()

    def update_round_banner(self) -> None:
        state, game = self.state, self.referee.game
        self.round_banner.follow(
            len(self.referee.series.done), game.round, game.rounds, state.news is not None
        )
        if state.live or state.caller or state.asking:
            self.round_banner.give_way()
