"""The volume, wherever it is offered."""

from pi_app.flow.page import Item
from pi_app.flow.ports import Machine


def sound_items(machine: Machine) -> list[Item]:
    settings = machine.settings

    def louder() -> None:
        settings.volume, settings.mute = (round(settings.volume * 5) % 5 + 1) / 5, False
        machine.save()

    def mute() -> None:
        settings.mute = not settings.mute
        machine.save()

    return [
        Item("Volume", louder, "sound", f"{settings.volume:.0%}"),
        Item("Sound", mute, "mute" if settings.mute else "sound", "Off" if settings.mute else "On"),
    ]
