"""Why the table cannot be read: as logs and JSON have it, which never changes, and as people are told."""

from pi_app.messages import Message, Text, msg

_TOLD: dict[str, tuple[Message, Message]] = {
    "a hand is over the dice": (msg("A hand is over the dice"), msg("Take it away")),
    "it is too dark": (msg("It is too dark"), msg("Add light")),
    "the picture is blurred": (msg("The picture is blurred"), msg("Wipe the lens, or lock the focus")),
    "a die is cocked": (msg("A die is cocked"), msg("Roll it again, or nudge it")),
    "a die lies on another": (msg("A die lies on another"), msg("Roll it again, or nudge it")),
    "a die is partly hidden": (msg("A die is partly hidden"), msg("Uncover it, or move it into view")),
    "a die is hard to make out": (msg("A die is hard to make out"), msg("Clear the table, or move the die")),
    "a die's pips are hard to count": (
        msg("A die's pips are hard to count"),
        msg("Move the lamp or the die"),
    ),
    "a die's colour is hard to tell": (
        msg("A die's colour is hard to tell"),
        msg("Move the lamp or the die"),
    ),
    "two faces are hard to tell apart": (
        msg("Two faces are hard to tell apart"),
        msg("Add light, or teach the dice"),
    ),
    "the camera is shaking": (msg("The camera is shaking"), msg("Steady it, or stand it off the table")),
    "the light keeps changing": (
        msg("The light keeps changing"),
        msg("Lock the exposure, or change the lamp"),
    ),
    "the light is too coloured": (msg("The light is too coloured"), msg("Use a whiter lamp")),
    "a shadow lies on the dice": (msg("A shadow lies on the dice"), msg("Lean back, or move the lamp")),
    "the picture is blocky": (msg("The picture is blocky"), msg("Raise the camera's quality setting")),
    "the picture could not be read": (msg("The picture could not be read"), msg("Roll again")),
}


def trouble(reason: str) -> Text:
    """Another program's log may give reasons of its own."""
    return _TOLD[reason][0] if reason in _TOLD else reason


def cure(reason: str) -> Text:
    return _TOLD[reason][1] if reason in _TOLD else ""
