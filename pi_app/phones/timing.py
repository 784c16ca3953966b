"""When a finger landed on a phone, on the machine's clock. docs/phones.md gives the reasons."""

from collections import deque
from math import inf
from typing import NamedTuple

from pi_app.devices.hub_clock import HubClock

TOUCH = 1 / 60  # a screen that is scanned 60 times a second stamps a finger up to this long after it lands
DISPATCH = 0.03  # from that stamp until the browser tells the page
LONGEST_HOLD = 0.25  # that a phone keeps the referee waiting; a race itself stays open for up to 0.3 s
ASLEEP = 1.0  # a phone that is silent for this long is not waited for, and a press this old is dropped
REMEMBERED = 50  # exchanges, the slowest of which is the phone's measured delay


class Interval(NamedTuple):
    earliest: float
    latest: float


class Timing:
    def __init__(self) -> None:
        # Either crystal is within 100 ppm, which leaves room for NTP. Browsers round to the millisecond.
        self._clock = HubClock(tolerance=0.0003, wander=0.0005, span=60.0)
        self._delays: deque[float] = deque(maxlen=REMEMBERED)
        self._answered = self._told_until = -inf

    def learn(self, sent: float, heard: float, arrived: float) -> None:
        self._clock.learn(sent, heard, heard, arrived)
        earliest = max(self._clock.bounds(heard)[0], sent)
        self._delays.append(arrived - earliest)
        self._answered, self._told_until = arrived, earliest - DISPATCH - TOUCH

    def until(self, now: float) -> float:
        """Messages keep their order, so every press from before the latest pong has come."""
        return now if now > self._answered + ASLEEP else max(self._told_until, now - LONGEST_HOLD)

    def claimed(self, stamp: float, arrived: float) -> Interval:
        """When it was, if the phone's stamp is true."""
        if self._delays:
            earliest, latest = self._clock.bounds(stamp)
            if earliest - TOUCH <= arrived:
                return Interval(earliest - TOUCH, min(latest, arrived))
        return Interval(arrived - LONGEST_HOLD, arrived)

    def believed(self, claimed: Interval, arrived: float) -> Interval:
        """Slower than the phone has been, it was held up or else backdated: it may be either time."""
        delay = max(self._delays, default=0) + DISPATCH
        return Interval(claimed.earliest, max(claimed.latest, arrived - min(delay, LONGEST_HOLD)))


def stamp(when: Interval, arrived: float, promised: float, rival_wait: float) -> tuple[float, float]:
    """A time and an uncertainty that cover the interval, and that the referee will weigh against any rival.

    The middle would be the natural time. But a race waits only `rival_wait` for a press that may have been
    earlier, the timeline has let out all that came before `promised`, and a race that this press opens
    must still be open at the interval's end.
    """
    early_enough = when.earliest + min((when.latest - when.earliest) / 2, rival_wait)
    t = max(early_enough, promised, arrived - LONGEST_HOLD)
    return t, max(t - when.earliest, when.latest - t)
