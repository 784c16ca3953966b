"""`dice-referee doctor`: checks each part and says how to mend it."""

import json
import platform
import sys
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import click

from pi_app.app.checkup import examine
from pi_app.app.checkup.computer import version
from pi_app.app.checkup.finding import Finding
from pi_app.events import Refused
from pi_app.storage.games import last_game
from pi_app.storage.settings import settings_path

MARKS = {"ok": ("ok", "green"), "note": ("note", "yellow"), "fault": ("FAULT", "red")}
PACKAGES = "dice-referee opencv-python numpy pygame pygame-ce pillow gpiozero lgpio pyserial"


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each finding.")
@click.option(
    "--bundle",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Zip the report, the settings and the last game, for a bug report.",
)
def command(as_json: bool, bundle: Path | None) -> None:
    """Check each part and say how to mend it. The status is 1 if there is a fault."""
    if bundle and bundle.exists():
        raise Refused(f"{bundle}: it is there already. Name a new file.")
    report, faults = [], 0
    for part, finding in examine():
        report.append(_line(part, finding))
        click.echo(json.dumps({"part": part, **asdict(finding)}) if as_json else report[-1])
        faults += finding.status == "fault"
    if not as_json:
        click.echo(f"\n{faults or 'No'} fault{'s' * (faults != 1)} found.")
    if bundle:
        _bundle(bundle, click.unstyle("\n".join(report)))
        click.echo(f"Wrote {bundle}. It holds the players' names and pictures of the tray.", err=True)
    if faults:
        sys.exit(1)


def _line(part: str, finding: Finding) -> str:
    mark, color = MARKS[finding.status]
    line = f"{click.style(f'{mark:<6}', color)}{part:<9}{finding.found}"
    return (f"{line}\n{'':15}{finding.cure}" if finding.cure else line).encode(errors="replace").decode()


def _bundle(path: Path, report: str) -> None:
    versions = [f"{package} {version(package)}" for package in PACKAGES.split() if version(package)]
    system = "\n".join([platform.platform(), f"Python {platform.python_version()}", *versions])
    files = {"settings.toml": settings_path()}
    if game := last_game():
        files |= {f"game/{file.relative_to(game).as_posix()}": file for file in sorted(game.rglob("*"))}
    try:
        # A Pi with no network may date its files 1970, which is before zip's time began.
        with ZipFile(path, "x", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr("report.txt", f"{report}\n\n{system}\n")
            for name, file in files.items():
                if file.is_file():
                    archive.write(file, name)
    except OSError as error:
        raise Refused(f"{error.filename or path}: the bundle cannot be made: {error.strerror}") from error
