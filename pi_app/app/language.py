"""Tells the flow, which reads no files, what the catalogues hold."""

from collections.abc import Iterator

from pi_app.app.part import Part
from pi_app.flow.settings import Settings
from pi_app.flow.state import SaveSettings
from pi_app.locale import LANGUAGES, own_name
from pi_app.messages import sense
from pi_app.views.effects import Effect
from pi_app.views.language import Languages
from pi_app.words import language_for, words

ALPHABET = sense("the letters of the keyboard for names", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")


class Catalogues(Part):
    def __init__(self, settings: Settings) -> None:
        self._setting, self._told = settings.language, False

    def carry_out(self, effect: Effect) -> None:
        if isinstance(effect, SaveSettings) and effect.settings.language != self._setting:
            self._setting, self._told = effect.settings.language, False

    def poll(self, now: float) -> Iterator[Languages]:
        if not self._told:
            self._told, language = True, language_for(self._setting)
            yield Languages({code: own_name(code) for code in LANGUAGES}, language, words(ALPHABET, language))
