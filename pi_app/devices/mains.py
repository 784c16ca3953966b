"""Mains lamps flicker, and draw bands across a picture unless the shutter is open for whole flickers."""

import re
from math import remainder
from pathlib import Path

FIFTY, SIXTY = 10_000, 8333  # µs in a flicker
SIXTY_HERTZ = (
    r"America/(?!Argentina|Buenos|Santiago|Punta|Montevideo|Asuncion|La_Paz|Jamaica|Barbados)|US/|Canada/"
    r"|Pacific/Honolulu|Asia/(Seoul|Taipei|Manila|Riyadh)"
)


def flicker_period(localtime: Path = Path("/etc/localtime")) -> int:
    """In µs. The time zone is the only hint of the mains frequency that a Pi has."""
    return SIXTY if re.search(SIXTY_HERTZ, localtime.resolve().as_posix()) else FIFTY


def bands(shutter: float) -> bool:
    """Whether this many µs suit neither frequency."""
    return all(abs(remainder(shutter, flicker)) > 0.02 * shutter for flicker in (FIFTY, SIXTY))
