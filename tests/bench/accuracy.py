"""How often the reader is right on the reference renders and photographs, as ../shared/score.py judges it."""

import json
import runpy
from collections import Counter
from pathlib import Path

from pi_app.cli.read import as_json
from pi_app.storage import photos
from pi_app.vision.reader import Reader
from pi_app.vision.teaching import Lesson
from tests.bench import baseline

SHARED = Path(__file__).resolve().parents[3] / "shared"
OUTCOMES = ("right", "unsure", "wrong", "doubt-seen", "doubt-missed")


def labels(folder, start=""):
    lines = map(json.loads, (SHARED / folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        line | {"path": SHARED / folder / line["file"]} for line in lines if line["file"].startswith(start)
    ]


def tally(pictures, read):
    outcome = runpy.run_path(str(SHARED / "score.py"))["outcome"]
    return Counter(
        outcome(label, json.loads(as_json("", read(photos.load(label["path"]))))) for label in pictures
    )


def fresh(dice):
    """As `dice-referee read` does, with nothing remembered between pictures."""
    return lambda image: Reader(dice).read(image)


def taught(folder):
    lesson = Lesson()
    for label in labels(folder, "teach/"):
        lesson.add(photos.load(label["path"]))
    return lesson.dice_set()


def main():
    if not SHARED.exists():
        print(f"Skipped: the reference pictures are not in {SHARED}")
        return
    print(f"{'':40}", *(f"{outcome:>12}" for outcome in OUTCOMES))

    def row(title, pictures, read):
        counts = tally(pictures, read)
        print(f"{title:40}", *(f"{counts[outcome]:12}" for outcome in OUTCOMES), flush=True)

    for folder in ("rendered/twelve", "rendered/meadow"):
        row(f"{folder}, taught", labels(folder, "rolls/"), fresh(taught(folder)))
        row(f"{folder}, untaught", labels(folder, "rolls/"), fresh(None))
    row("qless, letters", labels("photos", "qless"), fresh(None))
    row("damiantab, pips", labels("photos", "damiantab"), fresh("pips"))
    row("damiantab, blobs and clusters", labels("photos", "damiantab"), baseline.read)
    seen = [label for folder in ("byler", "epanemu", "penlington") for label in labels("photos", folder)]
    row("trained on, so no measure: pips", seen, fresh("pips"))
    row("the same, blobs and clusters", seen, baseline.read)


if __name__ == "__main__":
    main()
