"""Turns frames into moving, still and unsure."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from msgspec.structs import replace

from pi_app.events import WHOLE, Moving, Roll, Sight, Still, Tray, Unsure
from pi_app.vision import motion
from pi_app.vision.crops import Image, in_tray
from pi_app.vision.mishaps import HAND
from pi_app.vision.reader import Reading

SETTLE = 0.12  # seconds without movement before the dice are read
TRIES = 3  # still frames that are read before giving up
REFRESH = 1.0  # how often the frame to compare with is renewed, so that light may drift
ARM_WAIT = 2.0  # after which a shape that reaches in from the edge is taken for part of the table
HAND_WAIT = 10.0  # after which the players are told that a hand seems to be in the way


class Watcher:
    """Has no thread or clock of its own. `tray` is left, top, right and bottom, as fractions of the frame.

    No later call returns an event stamped before `until`. `picture` is the frame last ruled on.
    """

    def __init__(self, read: Callable[[Image], Reading], tray: Tray = WHOLE) -> None:
        self._read, self._tray = read, tray
        self.until = 0.0
        self.picture: Image | None = None
        self._told: Sight | None = None
        self._anchor: Image | None = None  # what movement is measured against
        self._anchored = self._quiet_since = 0.0
        self._tried: list[Image] = []
        self._waiting: Reading | None = None  # a reading that is held back because of a hand or an arm
        self._read_from: Image | None = None
        self._read_at = 0.0
        self._table: tuple[Image, Roll] | None = None  # the last still table

    def see(self, t: float, image: Image) -> list[Sight]:
        t = max(t, self.until)
        view, corner = in_tray(image, self._tray)
        glance = motion.glance(view)
        if self._anchor is None or self._anchor.shape != glance.shape:
            self._table = None
            return self._stir(t, glance, tell=self._anchor is not None)
        if motion.moved(glance, self._anchor):
            return self._stir(t, glance)
        if t - self._anchored >= REFRESH:
            self._anchor, self._anchored = glance, t
        if isinstance(self._told, Still):
            self._table, self.until = (glance, self._table[1] if self._table else ()), t
            return []
        if t - self._quiet_since < SETTLE:
            return []
        reading = self._reading(t, view, glance)
        if reading is None:
            return []
        return self._conclude(t, image, glance, reading, corner)

    def _stir(self, t: float, glance: Image, tell: bool = True) -> list[Sight]:
        """This frame differs from those before it, and may be the first of a still table."""
        self._anchor, self._tried, self._waiting = glance, [], None
        self._anchored = self._quiet_since = self.until = t
        return self._tell(Moving(t)) if tell else []

    def _reading(self, t: float, view: Image, glance: Image) -> Reading | None:
        """What the still table shows, or None while more frames are wanted."""
        if self._waiting is not None and self._read_from is not None:
            # Nothing has moved since a reading that was no good. Only other light can help.
            if t - self._read_at < REFRESH or motion.looks_the_same(glance, self._read_from, 20):
                return self._waiting
            self._tried = [view] * (TRIES - 1)
        self._tried.append(view.copy())
        # The mean of the frames so far has less noise than any of them.
        mean = self._tried[0]
        for count, frame in enumerate(self._tried[1:], 2):
            mean = cv2.addWeighted(mean, 1 - 1 / count, frame, 1 / count, 0)
        reading = self._read(mean)
        self._read_from, self._read_at = glance, t
        if reading.reason not in ("", HAND) and len(self._tried) < TRIES:
            return None
        self._waiting = reading
        return reading

    def _conclude(
        self, t: float, image: Image, glance: Image, reading: Reading, corner: tuple[int, int]
    ) -> list[Sight]:
        since, quiet, self.until = self.until, t - self._quiet_since, t
        scale = glance.shape[1] / in_tray(image, self._tray)[0].shape[1]
        # Dice that are only hidden under a sleeve must not be judged as taken.
        fewer = self._table is not None and len(reading.dice) < len(self._table[1])
        if (reading.reason == HAND and quiet < HAND_WAIT) or (
            quiet < (HAND_WAIT if fewer else ARM_WAIT) and self._arm(glance, reading.dice, scale)
        ):
            return self._tell(Moving(since))
        dice = reading.doubtful if reading.reason else reading.dice
        placed = tuple(
            replace(die, x=round(die.x + corner[0], 1), y=round(die.y + corner[1], 1)) for die in dice
        )
        if reading.reason:
            if isinstance(self._told, Unsure) and self._told.reason == reading.reason:
                return []
            self.picture = image
            return self._tell(Unsure(since, reading.reason, placed))
        self.picture, self._table = image, (glance, reading.dice)
        return self._tell(Still(since, placed))

    def _arm(self, glance: Image, dice: Roll, scale: float) -> bool:
        """Whether something new and large, and not dice, reaches in from the edge.

        This catches a glove or a sleeve that the reader does not know for a hand.
        """
        if self._table is None:
            return False
        before, old_dice = self._table
        new: Image = motion.changed(glance, before).astype(np.uint8)
        for die in (*dice, *old_dice):
            cv2.circle(
                new, (round(die.x * scale), round(die.y * scale)), math.ceil(1.2 * die.size * scale), 0, -1
            )
        new = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        rows, columns = new.shape
        return any(
            0.015 < area / new.size < 0.5 and min(left, top, columns - left - width, rows - top - height) == 0
            for left, top, width, height, area in cv2.connectedComponentsWithStats(new)[2][1:]
        )

    def _tell(self, sight: Sight) -> list[Sight]:
        if isinstance(sight, Moving) and isinstance(self._told, Moving):
            return []
        self._told = sight
        return [sight]
