"""Setting up a real table: what its pages ask for, hear and show."""

from msgspec import field

from pi_app.events import Button, Tray
from pi_app.messages import Text
from pi_app.views.answers import Answer
from pi_app.views.effects import Effect
from pi_app.views.table import Scene, Value


class FindCameras(Effect, frozen=True):
    pass


class LockCamera(Effect, frozen=True):
    pass


class CamerasFound(Answer, frozen=True):
    cameras: tuple[tuple[str, Text], ...] = ()  # name and label
    searching: bool = False


class CameraLocked(Answer, frozen=True):
    controls: dict[str, float] = field(default_factory=dict)


class Check(Value, frozen=True):
    good: bool
    words: Text


class PictureChecked(Answer, frozen=True):
    checks: tuple[Check, ...] = ()


class DiceInView(Answer, frozen=True):
    dice: tuple[tuple[float, float, float], ...] = ()  # x, y and size, as fractions of the frame


class CameraScene(Scene, frozen=True):
    tray: Tray
    checks: tuple[Check, ...] | None = None


class SeatsScene(Scene, frozen=True):
    badge: int
    button: Button


class Switch(Value, frozen=True):
    down: bool
    tried: bool


class WiredPod(Value, frozen=True):
    lamp: str
    lit: bool
    match: Switch
    nada: Switch


class WiringScene(Scene, frozen=True):
    pods: tuple[WiredPod, ...]
    console: Switch
    held: tuple[str, ...]
