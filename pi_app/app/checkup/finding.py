"""What a check has to say."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pi_app.devices import clock


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "note", "fault"]  # a note is worth knowing, but does not stop play
    found: str
    cure: str = ""


def ok(found: str) -> Finding:
    return Finding("ok", found)


def note(found: str, cure: str = "") -> Finding:
    return Finding("note", found, cure)


def fault(found: str, cure: str = "") -> Finding:
    return Finding("fault", found, cure)


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    end = clock.now() + seconds
    while not condition():
        if clock.now() > end:
            return False
        time.sleep(0.02)
    return True
