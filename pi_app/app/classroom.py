"""Teaching dice on the screen: each new roll under the camera joins the lesson."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from cv2.typing import MatLike

from pi_app.app.workers import Errands
from pi_app.events import Roll, Sight
from pi_app.flow.settings import Settings
from pi_app.referee.table import rolled
from pi_app.storage import dice_sets
from pi_app.storage.files import data_folder
from pi_app.vision.crops import in_tray
from pi_app.vision.teaching import Lesson


class Classroom:
    def __init__(self, settings: Settings, errands: Errands, save: Callable[[], None]) -> None:
        self._settings, self._errands, self._save = settings, errands, save
        self.begin()

    def begin(self) -> None:
        self.groups: Sequence[tuple[str, int]] = ()
        self.crops: Sequence[Sequence[MatLike]] = ()
        self.rolls = 0
        self._lesson = Lesson()
        self._learnt: Roll = ()

    def see(self, sight: Sight, picture: MatLike | None) -> None:
        """Doubtful rolls count too: dice that are new to the reader are often in doubt."""
        dice = getattr(sight, "dice", ())
        if dice and picture is not None and rolled(dice, self._learnt, one_color=False):
            self._learnt, self.rolls = dice, self.rolls + 1
            view, _ = in_tray(picture, self._settings.camera.tray)
            self._edit(lambda lesson: lesson.add(view))

    def rename(self, group: int, name: str) -> None:
        self._edit(lambda lesson: lesson.rename(group, name))

    def merge(self, group: int, other: int) -> None:
        self._edit(lambda lesson: lesson.merge(group, other))

    def split(self, group: int) -> None:
        self._edit(lambda lesson: lesson.split(group))

    def drop(self, group: int) -> None:
        self._edit(lambda lesson: lesson.drop(group))

    def keep(self) -> None:
        """Under a new name, so that no earlier set is lost."""
        lesson = self._lesson

        def write() -> Path:
            paths = (data_folder() / "dice" / f"taught-{n}.json" for n in count(1))
            path = next(path for path in paths if not path.exists())
            dice_sets.save(lesson.dice_set(), path)
            return path

        def use(path: Path) -> None:
            self._settings.dice = str(path)
            self._save()

        self._errands.run(write, use)

    def _edit(self, change: Callable[[Lesson], object]) -> None:
        lesson = self._lesson

        def edit() -> None:
            change(lesson)
            if lesson is self._lesson:
                self.crops = [group.crops[:4] for group in lesson.groups]
                self.groups = [(group.name, len(group.crops)) for group in lesson.groups]

        self._errands.run(edit)
