"""Films the virtual table. What is on it leaves it only as these frames."""

from cv2.typing import MatLike

from pi_app.devices.camera import Frame
from pi_app.virtual.painter import paint
from pi_app.virtual.table import Sighting, VirtualTable

FRAME = 1 / 30


class VirtualCamera:
    trouble = ""

    def __init__(self, table: VirtualTable) -> None:
        self.table = table
        self._filmed = -1
        self._painted: tuple[Sighting, MatLike] | None = None

    def frames(self, now: float) -> list[Frame]:
        if int(now / FRAME + 1e-6) == self._filmed:
            return []
        self._filmed, seen = int(now / FRAME + 1e-6), self.table.from_above(now)
        if not self._painted or self._painted[0] != seen:
            self._painted = (seen, paint(seen.dice, self.table.size, seen.hand))
        return [Frame(now, self._painted[1])]

    def lock(self) -> dict[str, float]:
        return {}

    def close(self) -> None:
        pass
