"""The doctor's checks. Each imports what it examines only when it runs, since that may be what is broken."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pi_app.app.checkup import buzzers, camera, computer, storage
from pi_app.app.checkup.finding import Finding, fault, note
from pi_app.events import Refused
from pi_app.flow.settings import Settings
from pi_app.storage import settings as settings_file

SERVICE = Path("/run/dice-referee")  # systemd keeps it while the appliance's game runs
LIBRARIES = {"libGL": "libgl1", "libglib": "libglib2.0-0", "libgthread": "libglib2.0-0"}

Check = Callable[[Settings], Iterator[Finding]]

PARTS: dict[str, Check] = {
    "camera": camera.check,
    "gpio": buzzers.check_gpio,
    "hub": buzzers.check_hub,
    "display": computer.check_display,
    "sound": computer.check_sound,
    "models": computer.check_models,
    "storage": storage.check,
}
TAKEN_BY_THE_GAME = ("camera", "gpio", "hub", "sound")


def examine() -> Iterator[tuple[str, Finding]]:
    """At least one finding for each part, as they are made."""
    try:
        settings = settings_file.load()
    except Refused:  # the storage check tells why
        settings = Settings()
    for part, check in PARTS.items():
        if part in TAKEN_BY_THE_GAME and SERVICE.exists():
            yield part, note("Not checked: the game is using it.", "Run `sudo systemctl stop dice-referee`.")
        else:
            yield from ((part, finding) for finding in _guarded(check(settings)))


def _guarded(findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except Exception as error:  # one broken part must not hide the others
        package = next((package for name, package in LIBRARIES.items() if name in str(error)), None)
        cure = f"Run `sudo apt install {package}`." if package else "Install Dice Referee again."
        yield fault(f"The check failed: {type(error).__name__}: {' '.join(str(error).split())}", cure)
