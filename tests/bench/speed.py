"""What reading and watching cost on one core, in JPEG decodes, and how soon a still table is told."""

import json
import time
from statistics import median

import cv2
import numpy as np

from pi_app.devices.video import frames
from pi_app.events import Still
from pi_app.vision.follow.watcher import Watcher
from pi_app.vision.reader import Reader
from tests.bench import accuracy, baseline
from tests.vision.rolls import picture, poses


def cost(work, *arguments):
    """Milliseconds of this thread's own time, so that other programs disturb it less."""
    start = time.thread_time()
    work(*arguments)
    return (time.thread_time() - start) * 1000


def jpegs(count):
    """The reference renders where they are at hand, or else painted rolls."""
    if not accuracy.SHARED.exists():
        return [cv2.imencode(".jpg", picture(poses(seed, count)))[1] for seed in range(8)]
    labels = [
        label for name in ("twelve", "meadow") for label in accuracy.labels(f"rendered/{name}", "rolls/")
    ]
    return [np.fromfile(label["path"], np.uint8) for label in labels if len(label["dice"]) == count]


def reading(count):
    rows = []
    for jpeg in jpegs(count):
        image, playing = cv2.imdecode(jpeg, cv2.IMREAD_COLOR), Reader()
        cold = min(cost(Reader().read, image) for _ in range(3))
        playing.read(image)
        warm = min(cost(playing.read, image) for _ in range(3))
        decode = min(cost(cv2.imdecode, jpeg, cv2.IMREAD_COLOR) for _ in range(3))
        rows.append((decode, cold, warm, cost(baseline.read, image)))
    decode, *others = map(median, zip(*rows, strict=True))
    print(f"{count} dice: decoding takes {decode:.1f} ms")
    for title, ms in zip(("a photograph", "during a game", "blobs and clusters"), others, strict=True):
        print(f"  {title:20}{ms:6.1f} ms {ms / decode:5.1f} decodes")
    return decode


def watching(game, decode):
    """Frames come at their own times, and queue if the watcher is still busy."""
    lines = (game / "stills.jsonl").read_text(encoding="utf-8").splitlines()
    rests = [still["first_frame"] / 30 for still in map(json.loads, lines) if still["dice"]]
    watcher, costs, delays, clock, sights = Watcher(Reader()), [], [], 0.0, []
    for frame in frames(game / "game.mp4"):
        costs.append(cost(lambda frame=frame: sights.extend(watcher.see(frame.t, frame.image))))
        clock = max(clock, frame.t) + costs[-1] / 1000
        told = [sight.t for sight in sights if isinstance(sight, Still) and sight.dice]
        delays += [clock - min(rests, key=lambda rest: abs(rest - t)) for t in told]
        sights.clear()
    usual, slow = np.percentile(costs, [50, 95])
    print(f"{game.parent.name}: {len(delays)} of {len(rests)} still tables told")
    print(f"  a frame takes {usual:.2f} ms ({usual / decode:.2f} decodes), 95% within {slow:.2f} ms")
    print(f"  told {median(delays) * 1000:.0f} ms after coming to rest, at worst {max(delays) * 1000:.0f} ms")


def main():
    cv2.setNumThreads(1)
    decode = reading(12)
    reading(36)
    for game in sorted(accuracy.SHARED.glob("rendered/*/game")):
        watching(game, decode)


if __name__ == "__main__":
    main()
