"""What one frame of each scene costs to draw, in CPU time, without the display's own copy."""

import time
from statistics import median
from unittest.mock import patch

import cv2

from pi_app.events import matches
from pi_app.screen.screen import Screen
from tests.bench.scratch import scratch_home
from tests.rig import Peek, Rig, settings_for

SIZE = (1280, 720)


def cost(rig, what, new_pictures=False, whole=False):
    rig.wait(0.4)
    screen, times = Screen(rig.machine.picture), []
    for _ in range(200):
        if new_pictures:
            rig.machine.sitting.eyes.frame = rig.machine.sitting.eyes.frame.copy()
        if whole:
            screen.forget()
        began = time.process_time()
        screen.draw(rig.surface, rig.view)
        times.append(time.process_time() - began)
    print(f"  {what}: {median(times) * 1000:.2f} ms")


def main():
    cv2.setNumThreads(1)
    for players in (2, 12):
        print(f"{players} players, {SIZE[0]}x{SIZE[1]}")
        with scratch_home(), patch("pi_app.app.sitting.Eyes", Peek):
            rig = Rig(settings_for(players=[f"Player {n}" for n in range(players)]), SIZE)
            cost(rig, "menu")
            rig.choose("Play")
            dice = rig.live_roll()
            cost(rig, "live roll")
            cost(rig, "live roll, a new camera picture each frame", new_pictures=True)
            cost(rig, "live roll, all painted afresh", whole=True)
            rig.match()
            rig.wait(0.4)
            rig.match()
            cost(rig, "picker")
            rig.choose(matches(dice)[0])
            cost(rig, "verdict")


if __name__ == "__main__":
    main()
