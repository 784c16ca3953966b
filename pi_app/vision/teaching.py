"""Learning a dice set from unlabelled rolls. Nothing is trained: faces that are alike are gathered."""

from dataclasses import dataclass, field

import numpy as np

from pi_app.events import Refused
from pi_app.vision import mishaps
from pi_app.vision.colors import shades_of, two_colors
from pi_app.vision.crops import Floats, Image, Pyramid
from pi_app.vision.dice_set import (
    LONGEST_NAME,
    MADE_UP,
    MOST_CROPS,
    MOST_SYMBOLS,
    DiceSet,
    tidy_name,
    unused_names,
)
from pi_app.vision.faces import EVEN, SAME, describe, likeness
from pi_app.vision.finding import VIEWS, find, inspect
from pi_app.vision.grouping import gather, varied
from pi_app.vision.pips import count_pips, have_pips


@dataclass(eq=False)
class Example:
    crop: Image
    face: Floats
    shade: Floats


@dataclass(eq=False)
class Group:
    name: str
    examples: list[Example] = field(default_factory=list)
    edited: bool = False  # by the user, whose word later rolls do not overrule

    @property
    def crops(self) -> list[Image]:
        return [example.crop for example in self.examples]

    @property
    def faces(self) -> Floats:
        """A spread of at most 40, so that a long lesson does not slow down."""
        return np.stack([example.face for example in self.examples[:: len(self.examples) // 40 + 1]])


class Lesson:
    def __init__(self) -> None:
        self.groups: list[Group] = []
        self._pips: bool | None = None

    def add(self, image: Image) -> int:
        """Learn from a picture of a roll, and return how many of its dice were clear enough to use."""
        pyramid = Pyramid(image)
        spots, _ = find(pyramid)
        inspect(pyramid, spots, len(VIEWS))
        amiss = {i for dice in mishaps.mishaps(spots).values() for i in dice}
        spots = [spot for i, spot in enumerate(spots) if i not in amiss]
        if not spots:
            return 0
        if self._pips is None or not self.groups:
            self._pips = have_pips(spots)
        crops = [spot.crop(pyramid) for spot in spots]
        examples = list(map(Example, crops, describe(crops), shades_of(pyramid, spots)))
        return (
            self._add_pips(examples, *count_pips(pyramid, spots))
            if self._pips
            else self._add_symbols(examples)
        )

    def rename(self, i: int, name: str) -> None:
        name = tidy_name(name)
        if self._pips:
            raise Refused("Pips are named by their number.")
        if not name:
            raise Refused(f"A name needs 1 to {LONGEST_NAME} letters.")
        if any(group.name == name for group in self.groups if group is not self.groups[i]):
            raise Refused(f"Another group is called {name}. Merge them if they are the same symbol.")
        self.groups[i].name, self.groups[i].edited = name, True

    def merge(self, i: int, j: int) -> None:
        """Group `j` joins group `i`, which keeps its name unless only `j` was given one."""
        kept, gone = self.groups[i], self.groups[j]
        if kept is gone or self._pips:
            return
        if kept.name.startswith(MADE_UP) and not gone.name.startswith(MADE_UP):
            kept.name = gone.name
        kept.examples += gone.examples
        kept.edited = True
        self.groups.remove(gone)

    def split(self, i: int) -> None:
        """Divide a group where its faces differ most. The smaller part becomes the next group."""
        group = self.groups[i]
        if len(group.examples) < 2 or self._pips:
            return
        faces = np.stack([example.face for example in group.examples])
        parts = sorted(gather(likeness(faces, faces), -1, fewest=2), key=len)
        smaller, group.examples = ([group.examples[n] for n in part] for part in parts)
        group.edited = True
        self.groups.insert(self.groups.index(group) + 1, Group(self._unused_name(), smaller, edited=True))

    def drop(self, i: int) -> None:
        del self.groups[i]

    def dice_set(self) -> DiceSet:
        if not self.groups:
            raise Refused("No dice were found to learn from.")
        if len(self.groups) > MOST_SYMBOLS:
            raise Refused(f"These dice show {len(self.groups)} symbols, and a set holds {MOST_SYMBOLS}.")
        symbols, usual = {}, np.median([len(group.examples) for group in self.groups])
        for group in self.groups:
            # Where the other symbols came up often, a rare face is a bad view of one of them.
            if len(group.examples) <= usual / 6 and not group.edited and not self._pips:
                continue
            faces = np.stack([example.face for example in group.examples])
            symbols[group.name] = [group.examples[i].crop for i in varied(likeness(faces, faces), MOST_CROPS)]
        shades = np.array([example.shade for group in self.groups for example in group.examples])
        return DiceSet(symbols, two_colors(shades[:: len(shades) // 300 + 1]), bool(self._pips))

    def _add_pips(self, examples: list[Example], names: list[str], unclear: list[int]) -> int:
        groups = {group.name: group for group in self.groups}
        for i, (name, example) in enumerate(zip(names, examples, strict=True)):
            if i not in unclear:
                groups.setdefault(name, Group(name)).examples.append(example)
        self.groups = [groups[name] for name in sorted(groups)]
        return len(examples) - len(unclear)

    def _add_symbols(self, examples: list[Example]) -> int:
        groups = self.groups + [
            Group("", [example]) for example in examples if not self._joins_edited(example)
        ]
        faces = [group.faces for group in groups]
        member = np.repeat(np.eye(len(groups), dtype=np.float32), list(map(len, faces)), axis=1)
        member /= member.sum(1, keepdims=True)
        every = np.concatenate(faces)
        alike = member @ likeness(every, every) @ member.T
        edited = np.array([group.edited for group in groups])
        alike[np.outer(edited, edited)] = -1e6
        self.groups = []
        for joined in gather(alike, EVEN):
            first, *others = sorted((groups[i] for i in sorted(joined)), key=lambda group: not group.edited)
            first.examples += [example for other in others for example in other.examples]
            self.groups.append(first)
        for group in self.groups:
            group.name = group.name or self._unused_name()
        return len(examples)

    def _joins_edited(self, example: Example) -> bool:
        """The user may have made one group of two pictures, so resembling either is enough."""
        if not any(group.edited for group in self.groups):
            return False
        fits = [likeness(example.face[None], group.faces).max() for group in self.groups]
        best = self.groups[int(np.argmax(fits))]
        if best.edited and max(fits) >= SAME:
            best.examples.append(example)
            return True
        return False

    def _unused_name(self) -> str:
        taken = {group.name for group in self.groups}
        return next(unused_names(taken))
