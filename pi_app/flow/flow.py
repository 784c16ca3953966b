"""Where the players are, and what a button means there."""

from dataclasses import replace
from functools import partial

from pi_app.events import Button, Refused
from pi_app.flow.page import Action, Page
from pi_app.flow.ports import Machine
from pi_app.flow.seats import Buzz, Seats

CONSOLE = "console"
HOLD = 1.0  # the console button, or both of a player's, for the pause menu
HOLD_TO_SWITCH_OFF = 5.0
REPEAT_AFTER, REPEAT_EVERY, REPEAT_FOR = 0.45, 0.11, 8.0
NOTICE = 4.0
TOUCH_UNCERTAINTY = 0.02
ARROWS = {"key:down": 1, "key:right": 1, "key:tab": 1, "key:up": -1, "key:left": -1}


class Flow:
    def __init__(self, machine: Machine, now: float) -> None:
        self.machine, self.now = machine, now
        self.pages: list[Page] = []
        self.held: dict[str, float] = {}  # the buttons that are down, and since when
        self.touched = now  # when somebody last did anything
        self._notice = ("", now)
        self._answered: set[str] = set()  # held buttons that have done what holding them does
        self._repeats = now
        self._seats: Seats | None = None

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def seats(self) -> Seats:
        players = next((page.guests for page in self.pages if page.guests), self.machine.settings.players)
        pods = self.machine.pods
        if not self._seats or not self._seats.describes(players, pods):
            self._seats = Seats(players, pods)
        return self._seats

    @property
    def notice(self) -> str:
        return self._notice[0] if self.now < self._notice[1] else ""

    def say(self, notice: str, seconds: float = NOTICE) -> None:
        self._notice = (notice[:1].upper() + notice[1:], self.now + seconds)

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        """Closes it, and whatever was opened from it."""
        if page in self.pages[1:]:
            del self.pages[self.pages.index(page) :]

    def do(self, action: Action) -> None:
        """Everything that a person asks for comes through here."""
        self.touched = self.now
        try:
            action()
        except Refused as refusal:
            self.refuse(str(refusal))

    def refuse(self, why: str) -> None:
        self.say(why)
        self.machine.sound("refuse")

    def down(self, key: str, t: float, uncertainty: float = 0.0, clock: str = "") -> None:
        self.held[key] = t
        self._answered.discard(key)
        self.do(lambda: self._down(key, Buzz(t, "", "match", uncertainty, clock)))

    def up(self, key: str) -> None:
        if self.held.pop(key, None) is not None and key == CONSOLE and key not in self._answered:
            self.do(self.page.undo)

    def touch(self, player: str, button: Button) -> None:
        """A buzzer on the screen."""
        self.page.press(Buzz(self.now, player, button, TOUCH_UNCERTAINTY))

    def update(self, now: float) -> None:
        self.now = now
        if self.held:
            self._holds()
        self.page.update()

    def _down(self, key: str, buzz: Buzz) -> None:
        page = self.page
        if page.key(key):
            self._answered.add(key)
        elif meaning := self.seats.meaning(key):
            page.press(replace(buzz, player=meaning[0], button=meaning[1]))
        elif key in ARROWS:
            page.move(ARROWS[key])
        elif key in ("key:return", "key:enter", "key:space"):
            page.choose()
        elif key == "key:escape":
            page.back()
        elif key == "key:backspace":
            page.undo()

    def _holds(self) -> None:
        seats, now = self.seats, self.now
        held = {key: now - t for key, t in self.held.items()}
        if self.machine.appliance and HOLD_TO_SWITCH_OFF <= held.get(CONSOLE, 0) < 2 * HOLD_TO_SWITCH_OFF:
            del self.held[CONSOLE]
            self.do(self.machine.switch_off)
        fresh = {key: seconds for key, seconds in held.items() if key not in self._answered}
        long = {seats.meaning(key) for key, seconds in fresh.items() if HOLD <= seconds < 3 * HOLD}
        both = [
            player for player, button in filter(None, long) if button == "match" and (player, "nada") in long
        ]
        if both or fresh.get(CONSOLE, 0) >= HOLD:
            self._answered |= held.keys()
            if both:
                since = now - max(seconds for seconds in fresh.values() if seconds < 3 * HOLD)
                self.do(partial(self.page.hold_both, both[0], since))
            else:
                self.do(self.page.back)
            return
        for key, seconds in fresh.items():
            meaning = seats.meaning(key)
            step = int(meaning[1] == "nada") if meaning else ARROWS.get(key, 0)
            if step and REPEAT_AFTER < seconds < REPEAT_FOR and now >= self._repeats and self.page.scrolls:
                self._repeats = now + REPEAT_EVERY
                self.page.move(step)
