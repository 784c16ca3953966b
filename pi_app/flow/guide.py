"""The guide to a real table, which a new appliance starts with."""

from pi_app.flow.aiming import CameraPage, PicturePage
from pi_app.flow.buzzers import SeatsPage
from pi_app.flow.lesson import DicePage
from pi_app.flow.page import Flow
from pi_app.flow.speaker import SpeakerPage
from pi_app.flow.tray import TrayPage
from pi_app.messages import msg
from pi_app.views.setup import SpeakersFound


def guide(flow: Flow) -> None:
    """Loudspeaker, camera, tray, picture, seats, dice."""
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

    def camera() -> None:
        flow.open(CameraPage(flow, tray))

    if flow.appliance and flow.latest(SpeakersFound).outputs:  # a laptop knows its own
        flow.open(SpeakerPage(flow, camera))
    else:
        camera()
