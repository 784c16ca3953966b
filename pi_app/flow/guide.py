"""The guide to a real table, which a new appliance starts with."""

from functools import partial

from pi_app.events import WHOLE, Refused
from pi_app.flow.buzzers import SeatsPage
from pi_app.flow.lesson import DicePage
from pi_app.flow.page import Action, Flow, Item, Page
from pi_app.messages import Text, msg
from pi_app.views.commands import Command
from pi_app.views.setup import (
    CameraLocked,
    CameraScene,
    CamerasFound,
    DiceInView,
    FindCameras,
    LockCamera,
    PictureChecked,
)

STEP = 0.03  # how far one press moves an edge of the tray
EDGES = (msg("Left edge"), msg("Top edge"), msg("Right edge"), msg("Bottom edge"))


def guide(flow: Flow) -> None:
    """Camera, tray, picture, seats, dice."""
    settings = flow.settings

    def done() -> None:
        people = [player for player in settings.players if player.bot == "no"]
        if not settings.guided and len(people) > 1:  # the bot was only company for somebody alone
            settings.players[:] = people
        settings.table, settings.guided = "real", True
        flow.save()
        flow.go_home()
        flow.say(msg("The table is ready"))

    def dice() -> None:
        flow.open(DicePage(flow, done))

    def seats() -> None:
        flow.open(SeatsPage(flow, dice))

    def picture() -> None:
        flow.open(PicturePage(flow, seats))

    def tray() -> None:
        flow.open(TrayPage(flow, picture) if settings.camera.name else SeatsPage(flow, done))

    flow.open(CameraPage(flow, tray))


class Step(Page):
    camera = "set-up"
    patience = 5

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow)
        self.chosen, self._then = self.settings.camera, then

    def next_item(self, label: Text = "") -> Item:
        return Item(label or msg("Next"), self._then, "next")

    def scene(self) -> CameraScene:
        return CameraScene(self.chosen.tray)


class CameraPage(Step):
    title = msg("Aim the camera")

    def __init__(self, flow: Flow, then: Action) -> None:
        super().__init__(flow, then)
        self._declined = False
        flow.ask(FindCameras())

    def scene(self) -> CameraScene:
        return CameraScene(WHOLE)

    def update(self) -> None:
        found = self.flow.latest(CamerasFound)
        if found.cameras and not self.chosen.name and not self._declined:
            self._use(found.cameras[0][0])
        if self.chosen.name or found.cameras:
            self.note = msg("Straight down, with the whole tray in view")
        else:
            self.note = msg("Looking…") if found.searching else msg("No camera was found. Check its cable")

    def items(self) -> list[Item]:
        cameras = self.flow.latest(CamerasFound).cameras
        search = Item(msg("Look for cameras"), partial(self.flow.ask, FindCameras()), "eye")
        return [
            self.next_item(msg("Use this camera")) if self.chosen.name else search,
            *(
                Item(label, partial(self._use, name), "camera")
                for name, label in cameras
                if name != self.chosen.name
            ),
            *([search] if self.chosen.name else []),
            Item(msg("Play with no camera"), self._without, "cross"),
            self.back_item(),
        ]

    def _use(self, name: str) -> None:
        self.chosen.name, self.chosen.controls, self.cursor = name, {}, 0
        self.flow.save()

    def _without(self) -> None:
        self._declined = True
        self._use("")
        self._then()


class TrayPage(Step):
    title = msg("Mark the tray")
    note = msg("Dice outside it do not count. Put one in each corner, or move the edges")

    def items(self) -> list[Item]:
        return [
            self.next_item(),
            Item(msg("Fit to the dice"), self._fit, "roll"),
            *(Item(edge, partial(self._move_edge, n), f"edge:{n}") for n, edge in enumerate(EDGES)),
            self.back_item(),
        ]

    def _fit(self) -> None:
        dice = self.flow.latest(DiceInView).dice
        xs, ys = [x for x, _, _ in dice], [y for _, y, _ in dice]
        if len(dice) < 2 or min(max(xs) - min(xs), max(ys) - min(ys)) < 0.15:
            raise Refused(msg("Put a die in each corner of the tray, and take your hands away"))
        margin = max(size for _, _, size in dice)  # of the frame's width, and so a little more downwards
        self._mark([min(xs) - margin, min(ys) - 1.6 * margin, max(xs) + margin, max(ys) + 1.6 * margin])
        self.cursor = 0

    def _move_edge(self, edge: int) -> None:
        """Inwards, and from far in back out to the rim."""
        tray = list(self.chosen.tray)
        tray[edge] += STEP if edge < 2 else -STEP
        if abs(tray[edge] - edge // 2) > 0.4 or min(tray[2] - tray[0], tray[3] - tray[1]) < 0.15:
            tray[edge] = edge // 2
        self._mark(tray)

    def _mark(self, tray: list[float]) -> None:
        left, top, right, bottom = (round(min(max(edge, 0.0), 1.0), 3) for edge in tray)
        self.chosen.tray = (left, top, right, bottom)
        self.flow.save()


class PicturePage(Step):
    title = msg("Check the picture")
    note = msg("Roll some dice into the tray. Locking keeps the exposure and colours as they are")
    unlocks_camera = True  # the settings keep the old lock until there is a new one

    def items(self) -> list[Item]:
        return [
            Item(msg("Lock, and go on"), partial(self.flow.ask, LockCamera()), "tick"),
            Item(msg("Leave automatic"), partial(self._keep, {}), "next"),
            self.back_item(),
        ]

    def scene(self) -> CameraScene:
        return CameraScene(self.chosen.tray, self.flow.latest(PictureChecked).checks)

    def obey(self, command: Command) -> None:
        if isinstance(command, CameraLocked):
            self._keep(command.controls)

    def _keep(self, controls: dict[str, float]) -> None:
        self.chosen.controls = dict(controls)
        self.flow.save()
        self._then()
