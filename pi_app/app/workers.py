"""Where slow work is done."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class AtOnce(Executor):
    """No thread: for a game on a made-up clock, which must come out the same every time."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@dataclass(frozen=True)
class Workers:
    vision: Executor = field(default_factory=AtOnce)
    disk: Executor = field(default_factory=AtOnce)

    @classmethod
    def threads(cls) -> "Workers":
        return cls(ThreadPoolExecutor(1, "vision"), ThreadPoolExecutor(1, "disk"))

    def close(self) -> None:
        self.vision.shutdown(cancel_futures=True)
        self.disk.shutdown()
