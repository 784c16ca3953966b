"""Giving faces names that last for a game, and saying what else they might be."""

from dataclasses import dataclass

import numpy as np

from pi_app.vision.crops import Floats, Image
from pi_app.vision.dice_set import MOST_SYMBOLS, unused_names
from pi_app.vision.faces import DIFFERENT, EVEN, SAME, likeness
from pi_app.vision.grouping import gather
from pi_app.vision.overlay import looked_at_again

REMEMBERED = 6
MARGIN = 0.05  # by which a taught symbol must beat the next
FAINTLY = 0.45  # a stranger that is this like a taught symbol may be a bad view of it


@dataclass
class Naming:
    names: list[str]
    rivals: list[list[str]]  # other ways to name the roll that cannot be ruled out


def scores(faces: Floats, symbols: dict[str, Floats], best: int = 1) -> Floats:
    """How like each symbol each face is: the mean over the `best` of its examples."""
    if not symbols:
        return np.zeros((len(faces), 0), np.float32)
    alike = likeness(faces, np.concatenate(list(symbols.values())))
    parts = np.split(alike, np.cumsum([len(examples) for examples in symbols.values()])[:-1], axis=1)
    return np.stack([np.sort(part)[:, -best:].mean(1) for part in parts], 1)


class Namer:
    def __init__(self, taught: dict[str, Floats]) -> None:
        self._taught = taught
        self._met: dict[str, Floats] = {}
        self.reserved: set[str] = set()

    def name(self, crops: list[Image], faces: Floats) -> Naming:
        names, seconds = self._taught_names(faces)
        strangers = [i for i, name in enumerate(names) if not name]
        rivals = []
        if strangers:
            alike, known = likeness(faces[strangers], faces[strangers]), scores(faces[strangers], self._met)
            if self._met:
                # Two faces that both resemble a symbol met before are that much alike.
                alike = np.maximum(alike, np.minimum(known[:, None], known).max(2) - MARGIN)
            alike = looked_at_again(alike, [crops[i] for i in strangers], faces[strangers])
            groups = gather(alike, EVEN)
            for group, name in zip(groups, self._names_for(groups, known), strict=True):
                for i in group:
                    names[strangers[i]] = name
            for least in (DIFFERENT, SAME):
                rival = {
                    strangers[i]: f"\n{n}" for n, group in enumerate(gather(alike, least)) for i in group
                }
                rivals.append([rival.get(i, name) for i, name in enumerate(names)])
        rivals += [[*names[:i], second, *names[i + 1 :]] for i, second in seconds]
        if self._taught:
            # A symbol may have been taught twice, under two names.
            for i, j in np.argwhere(np.triu(likeness(faces, faces) > SAME + MARGIN)):
                if names[i] != names[j]:
                    rivals.append([names[i] if name == names[j] else name for name in names])
        return Naming(names, rivals)

    def remember(self, faces: Floats, names: list[str]) -> None:
        """Keep the first example of each symbol and the latest ones, which tie a picture to the next."""
        for name in sorted(set(names) - set(self._taught)):
            now = faces[[i for i, other in enumerate(names) if other == name]]
            before = self._met.get(name, now[:0])
            fresh = before[1:][likeness(before[1:], now).max(1) < 0.97]
            self._met[name] = np.concatenate([before[:1], now, fresh])[: max(REMEMBERED, len(now) + 1)]

    def _taught_names(self, faces: Floats) -> tuple[list[str], list[tuple[int, str]]]:
        """Each face's taught name or "", and the runners-up that come too close."""
        if not self._taught:
            return [""] * len(faces), []
        taught, names, seconds = list(self._taught), [], []
        for i, row in enumerate(scores(faces, self._taught, best=2)):
            best = int(row.argmax())
            names.append(taught[best] if row[best] >= DIFFERENT else "")
            if names[i]:
                close = np.flatnonzero(row > min(row[best] - MARGIN, max(EVEN, row[best] - 3 * MARGIN)))
            else:
                close = np.flatnonzero(row > max(FAINTLY, row[best] - MARGIN))
            seconds += [(i, taught[other]) for other in close if taught[other] != names[i]]
            if DIFFERENT <= row[best] < EVEN:
                seconds.append((i, "\n"))
        return names, seconds

    def _names_for(self, groups: list[list[int]], known: Floats) -> list[str]:
        """A name met before goes to the group that is most like it. The others get new ones."""
        met, names = list(self._met), [""] * len(groups)
        fit = np.array([known[group].mean(0) for group in groups])
        least = DIFFERENT if len(met) < MOST_SYMBOLS else -1
        while fit.size and fit.max() >= least:
            group, symbol = divmod(int(fit.argmax()), len(met))
            names[group] = met[symbol]
            fit[group] = fit[:, symbol] = -2
        unused = unused_names({*self._met, *self._taught, *self.reserved})
        return [name or next(unused) for name in names]
