"""The volume, wherever it is offered."""

from pi_app.flow.page import Flow, Item, on_or_off
from pi_app.messages import msg


def sound_items(flow: Flow) -> list[Item]:
    settings = flow.settings

    def louder() -> None:
        settings.volume, settings.mute = (round(settings.volume * 5) % 5 + 1) / 5, False
        flow.save()

    def mute() -> None:
        settings.mute = not settings.mute
        flow.save()

    return [
        Item(msg("Volume"), louder, "sound", msg("{share:.0%}", share=settings.volume)),
        Item(msg("Sound"), mute, "mute" if settings.mute else "sound", on_or_off(not settings.mute)),
    ]
