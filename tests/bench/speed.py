"""This times the reader, side by side with the blob baseline and with the last release, if git has it."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

import cv2

from tests.bench import accuracy
from tests.vision.rolls import picture, poses

ROOT = Path(__file__).parents[2]
LAST_RELEASE = "da422ac"
# This runs in a process of its own, in either release. For each path and number of dice that it is given, it
# answers with the least CPU time and the least wall-clock time of three readings, in milliseconds.
TIMER = """
import json, pathlib, resource, sys, time
from pi_app.vision import reader
import cv2
from pi_app.storage import dice_sets
from tests.bench import baseline
try:
    from pi_app.core.dice import Expected
except ImportError:
    from pi_app.events import Expected
way, cores, *lesson = sys.argv[1:]
cv2.setNumThreads(int(cores))
dice_set = dice_sets.load(pathlib.Path(*lesson)) if way == "dice set" else None
knowing = reader.Reader()
for path in lesson if way == "known box" else []:
    knowing.read(cv2.imread(path))
read = {
    "baseline": lambda image, count: baseline.read(image),
    "photograph": lambda image, count: reader.Reader().read(image),
    "dice set": lambda image, count: reader.Reader(dice_set).read(image),
    "known box": lambda image, count: knowing.evidence(Expected(count, count // 2)).add(image),
}[way]
def cost(*roll):
    cpu, wall = time.process_time(), time.perf_counter()
    read(*roll)
    return (time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000
for path, count in map(json.loads, sys.stdin):
    image = cv2.imread(path)
    if way == "known box":  # Each picture has a camera of its own, whose size of die a game would know.
        knowing.read(image)
    cpu, wall = map(min, zip(*(cost(image, count) for _ in range(3))))
    print(cpu, wall, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, flush=True)
"""


def timer(root, way, lesson, cores=1):
    """Start a timer. The `lesson` is the earlier rolls of a known box, or the file of a dice set."""
    command = [sys.executable, "-c", TIMER, way, str(cores), *map(str, lesson)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)}, **pipes)


def taught(root, pictures, path):
    """Have the release at `root` teach a dice set, and return its file."""
    command = [sys.executable, "-m", "pi_app", "teach", "--out", path, *pictures]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    return path


def ask(process, path, count):
    print(json.dumps([str(path), count]), file=process.stdin, flush=True)
    return [float(figure) for figure in process.stdout.readline().split()]


def rolls_of_twelve(folder):
    """Return the pictures from which the box is learnt, and each timed picture with its number of dice."""
    if not accuracy.SHARED.exists():
        for seed in range(14):
            cv2.imwrite(str(folder / f"{seed:02}.jpg"), picture(poses(seed)))
        paths = sorted(folder.glob("*.jpg"))
        return paths[:6], [(path, 12) for path in paths[6:]]
    earlier = [label["path"] for label in accuracy.labels("rendered/twelve", "teach/")[:4]]
    rolls = accuracy.labels("rendered/twelve", "rolls/")
    return earlier, [
        (label["path"], 12) for label in rolls if len(label["dice"]) == 12 and label["verdict"] != "unsure"
    ]


def main():
    archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, capture_output=True)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        earlier, rolls = rolls_of_twelve(Path(folder))
        cores = os.cpu_count()
        timers = {
            "blobs and clusters": timer(ROOT, "baseline", []),
            "a photograph": timer(ROOT, "photograph", []),
            "with a dice set": timer(ROOT, "dice set", [taught(ROOT, earlier, Path(folder, "new.json"))]),
            "a known box": timer(ROOT, "known box", earlier),
            f"a known box, on {cores} cores": timer(ROOT, "known box", earlier, cores),
        }
        if archive.returncode == 0:
            with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
                files.extractall(folder, filter="data")
            timers[f"a photograph, {LAST_RELEASE}"] = timer(folder, "photograph", [])
            old_set = taught(folder, earlier, Path(folder, "old.json"))
            timers[f"with a dice set, {LAST_RELEASE}"] = timer(folder, "dice set", [old_set])
            timers[f"a known box, {LAST_RELEASE}"] = timer(folder, "known box", earlier)
        for process in timers.values():
            stack.enter_context(process)
        # The timers take turns at each picture, so that a busy machine slows them all alike.
        answers = [[ask(process, *roll) for process in timers.values()] for roll in rolls]
    print(f"{f'{len(rolls)} rolls of 12 dice':30}{'CPU ms':>10}{'wall ms':>10}{'peak MB':>10}")
    for title, figures in zip(timers, zip(*answers, strict=True), strict=True):
        cpu, wall, memory = zip(*figures, strict=True)
        print(f"{title:30}{mean(cpu):10.1f}{mean(wall):10.1f}{max(memory):10.0f}")


if __name__ == "__main__":
    main()
