"""Which dice the real table has, and teaching it new ones."""

from functools import partial

from pi_app.events import Refused
from pi_app.flow.flow import Flow
from pi_app.flow.page import Action, Item, Menu, Page
from pi_app.flow.players import NamePage


class DicePage(Page):
    title = "Which dice?"
    note = "Teaching takes a few rolls. It makes the referee surer, and is needed for dice of other colours"

    def __init__(self, flow: Flow, then: Action = lambda: None) -> None:
        super().__init__(flow)
        self._then = then

    def items(self) -> list[Item]:
        keep = (
            [Item("Keep the taught dice", self._done, "tick")]
            if self.settings.dice not in ("", "pips")
            else []
        )
        return [
            *keep,
            Item("Teach my dice", self._teach, "camera"),
            Item("Picture dice, untaught", partial(self._use, ""), "die:orange"),
            Item("Pip dice in two colours", partial(self._use, "pips"), "pips:5"),
            self.back_item(),
        ]

    def _teach(self) -> None:
        if not self.settings.camera.name:
            raise Refused("teaching needs a camera: go through the guide first")
        self.flow.open(LessonPage(self.flow, self._done))

    def _use(self, dice: str) -> None:
        self.settings.dice = dice
        self.machine.save()
        self._done()

    def _done(self) -> None:
        self.back()
        self._then()


class LessonPage(Page):
    """Each roll's faces collect in groups, one for each symbol."""

    title = "Roll the dice a few times"
    patience = 5
    uses_camera = True

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow)
        self.classroom, self._then = self.machine.classroom, then
        self.classroom.begin()

    def update(self) -> None:
        rolls, groups = self.classroom.rolls, len(self.classroom.groups)
        self.note = (
            f"Rolls: {rolls}. Pictures: {groups}. Go on until no new picture turns up" if rolls else ""
        )

    def items(self) -> list[Item]:
        groups = [
            Item(name, partial(self._edit, n), f"group:{n}", str(count))
            for n, (name, count) in enumerate(self.classroom.groups)
        ]
        return [Item("Done", self._keep, "tick"), *groups, self.back_item()]

    def _keep(self) -> None:
        if len(self.classroom.groups) < 2:
            raise Refused("roll the dice first, and take your hands away")
        self.classroom.keep()
        self.back()
        self._then()

    def _edit(self, group: int) -> None:
        flow, classroom = self.flow, self.classroom
        name = classroom.groups[group][0]
        others = [
            Item(other, partial(classroom.merge, n, group), f"group:{n}")
            for n, (other, _) in enumerate(classroom.groups)
            if n != group
        ]
        items = [
            Item(
                "Name it",
                lambda: flow.open(NamePage(flow, name, partial(classroom.rename, group))),
                f"group:{group}",
            ),
            Item("Same as another", lambda: flow.open(Menu(flow, f"{name} is the same as", others)), "plus"),
            Item("Two pictures are mixed", partial(classroom.split, group), "split"),
            Item("Not a picture: drop it", partial(classroom.drop, group), "cross"),
        ]
        flow.open(Menu(flow, name, items))
