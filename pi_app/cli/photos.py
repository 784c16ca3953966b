"""Going through many photographs, for `read` and `teach`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from pi_app.events import Refused
from pi_app.storage import photos
from pi_app.vision.crops import Image


class Photographs:
    """Yields the photographs that open, reports those that do not, and shows progress on a terminal."""

    def __init__(self, names: Sequence[str], label: str, progress: bool = True) -> None:
        self._names, self._label = names, label
        self._hidden = not (progress and len(names) > 1 and sys.stderr.isatty())
        self.failed = False

    def __iter__(self) -> Iterator[tuple[str, Image]]:
        with click.progressbar(
            self._names, label=self._label, show_pos=True, hidden=self._hidden, file=sys.stderr
        ) as names:
            for name in names:
                try:
                    yield name, photos.load(Path(name))
                except Refused as refusal:
                    self.report(refusal)

    def wipe(self) -> None:
        """Clear the progress bar off the line, before other output."""
        if not self._hidden:
            click.echo("\r\033[K", err=True, nl=False)

    def report(self, refusal: Refused) -> None:
        self.wipe()
        click.echo(f"dice-referee: {refusal}", err=True)
        self.failed = True
