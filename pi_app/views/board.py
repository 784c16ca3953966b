"""The history, as the screen shows it."""

from msgspec import field

from pi_app.messages import Text
from pi_app.views.answers import Answer
from pi_app.views.table import Scene


class Board(Answer, frozen=True):
    leaders: tuple[tuple[Text, ...], ...] = ()  # name, wins, games, accuracy, reaction
    records: tuple[tuple[Text, str, Text], ...] = ()  # title, name, figure
    names: tuple[str, ...] = ()
    bests: dict[str, float] = field(default_factory=dict)


class BoardScene(Scene, frozen=True):
    board: Board
