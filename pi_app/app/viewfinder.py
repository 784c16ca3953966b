"""Looking through the real camera while no game does."""

from concurrent.futures import Executor

from cv2.typing import MatLike

from pi_app.app.camera import RealCamera
from pi_app.app.eyes import Eyes, Seen
from pi_app.events import Tray
from pi_app.views.effects import Purpose
from pi_app.vision.reader import Reader


class Viewfinder:
    def __init__(self, camera: RealCamera, purpose: Purpose, worker: Executor) -> None:
        self._camera, self._purpose, self._worker = camera, purpose, worker
        self._eyes: Eyes | None = None
        self._through: tuple[str, Tray] | None = None

    @property
    def frame(self) -> MatLike | None:
        return self._eyes.frame if self._eyes else None

    def look(self, now: float, tray: Tray) -> list[Seen]:
        """Nothing, unless the camera is in use for its purpose."""
        use = self._camera.use
        through = (use.name, tray) if use.purpose == self._purpose else None
        if through != self._through:
            self._through = through
            self._eyes = Eyes(self._camera, lambda: Reader().read, tray, self._worker) if through else None
        return self._eyes.look(now) if self._eyes else []
