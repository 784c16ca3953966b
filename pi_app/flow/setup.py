"""Setting up: the guide that a new appliance starts with, and each of its steps on its own."""

from functools import partial

from pi_app.events import Refused
from pi_app.flow.buzzers import SeatsPage, WiringPage
from pi_app.flow.flow import Flow
from pi_app.flow.lesson import DicePage
from pi_app.flow.page import Action, Item, Page
from pi_app.flow.sound import sound_items

STEP = 0.03  # how far one press moves an edge of the tray
EDGES = ("Left edge", "Top edge", "Right edge", "Bottom edge")


def guide(flow: Flow) -> None:
    """Camera, tray, picture, seats, dice."""
    settings = flow.machine.settings

    def done() -> None:
        people = [player for player in settings.players if player.bot == "no"]
        if not settings.guided and len(people) > 1:  # the bot was only company for somebody alone
            settings.players[:] = people
        settings.table, settings.guided = "real", True
        flow.machine.save()
        del flow.pages[1:]
        flow.page.cursor = 0
        flow.say("The table is ready")

    def dice() -> None:
        flow.open(DicePage(flow, done))

    def seats() -> None:
        flow.open(SeatsPage(flow, dice))

    def picture() -> None:
        flow.open(PicturePage(flow, seats))

    def tray() -> None:
        flow.open(TrayPage(flow, picture) if settings.camera.name else SeatsPage(flow, done))

    flow.open(CameraPage(flow, tray))


class SetupPage(Page):
    title = "Set up"

    def items(self) -> list[Item]:
        flow, settings = self.flow, self.settings
        dice = {"": "By their look", "pips": "Pips"}.get(settings.dice, "Taught")
        return [
            Item("Guide to a real table", partial(guide, flow), "camera"),
            Item("Table", self._switch_table, "roll", settings.table.title()),
            Item("Take seats", lambda: flow.open(SeatsPage(flow)), "people"),
            Item("Wiring test", lambda: flow.open(WiringPage(flow)), "gear"),
            Item("Dice", lambda: flow.open(DicePage(flow)), "die:orange", dice),
            *sound_items(self.machine),
            self.back_item(),
        ]

    def _switch_table(self) -> None:
        if not self.settings.guided and self.settings.table == "virtual":
            guide(self.flow)
            return
        self.settings.table = "real" if self.settings.table == "virtual" else "virtual"
        self.machine.save()


class Step(Page):
    uses_camera = True
    patience = 5

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow)
        self.studio, self.camera, self._then = self.machine.studio, self.settings.camera, then

    def next_item(self, label: str = "Next") -> Item:
        return Item(label, self._then, "next")


class CameraPage(Step):
    title = "Aim the camera"

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow, then)
        self._declined = False
        self.studio.search()

    def update(self) -> None:
        if self.studio.cameras and not self.camera.name and not self._declined:
            self._use(self.studio.cameras[0][0])
        if self.camera.name or self.studio.cameras:
            self.note = "Straight down, with the whole tray in view"
        else:
            self.note = "Looking…" if self.studio.searching else "No camera was found. Check its cable"

    def items(self) -> list[Item]:
        others = [(name, label) for name, label in self.studio.cameras if name != self.camera.name]
        return [
            self.next_item("Use this camera")
            if self.camera.name
            else Item("Look for cameras", self.studio.search, "eye"),
            *(Item(label, partial(self._use, name), "camera") for name, label in others),
            *([Item("Look for cameras", self.studio.search, "eye")] if self.camera.name else []),
            Item("Play with no camera", self._without, "cross"),
            self.back_item(),
        ]

    def _use(self, name: str) -> None:
        self.camera.name, self.camera.controls, self.cursor = name, {}, 0
        self.machine.save()

    def _without(self) -> None:
        self._declined = True
        self._use("")
        self._then()


class TrayPage(Step):
    title = "Mark the tray"
    note = "Dice outside it do not count. Put one in each corner, or move the edges"

    def items(self) -> list[Item]:
        return [
            self.next_item(),
            Item("Fit to the dice", self._fit, "roll"),
            *(Item(edge, partial(self._move_edge, n), f"edge:{n}") for n, edge in enumerate(EDGES)),
            self.back_item(),
        ]

    def _fit(self) -> None:
        dice = self.studio.corners
        xs, ys = [x for x, _, _ in dice], [y for _, y, _ in dice]
        if len(dice) < 2 or min(max(xs) - min(xs), max(ys) - min(ys)) < 0.15:
            raise Refused("put a die in each corner of the tray, and take your hands away")
        margin = max(size for _, _, size in dice)  # of the frame's width, and so a little more downwards
        self._mark([min(xs) - margin, min(ys) - 1.6 * margin, max(xs) + margin, max(ys) + 1.6 * margin])
        self.cursor = 0

    def _move_edge(self, edge: int) -> None:
        """Inwards, and from far in back out to the rim."""
        tray = list(self.camera.tray)
        tray[edge] += STEP if edge < 2 else -STEP
        if abs(tray[edge] - edge // 2) > 0.4 or min(tray[2] - tray[0], tray[3] - tray[1]) < 0.15:
            tray[edge] = edge // 2
        self._mark(tray)

    def _mark(self, tray: list[float]) -> None:
        left, top, right, bottom = (round(min(max(edge, 0.0), 1.0), 3) for edge in tray)
        self.camera.tray = (left, top, right, bottom)
        self.machine.save()


class PicturePage(Step):
    title = "Check the picture"
    note = "Roll some dice into the tray. Locking keeps the exposure and colours as they are"

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow, then)
        self.camera.controls = {}  # so that the camera finds its own, to be locked

    def items(self) -> list[Item]:
        return [
            Item("Lock, and go on", self._lock, "tick"),
            self.next_item("Leave automatic"),
            self.back_item(),
        ]

    def _lock(self) -> None:
        self.studio.lock()
        self._then()
