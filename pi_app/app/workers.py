"""Where slow work is done."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar

from pi_app.events import Refused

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


class Unattended(ThreadPoolExecutor):
    """Nobody waits for its jobs, so it logs their failures."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        future.add_done_callback(Future.result)  # which logs what it raises
        return future


class Errands:
    """Slow work that the players asked for. It is done in order, and `finish` acts on each result."""

    def __init__(self, worker: Executor) -> None:
        self.worker = worker
        self._jobs: list[tuple[Future[Any], Callable[[Any], None]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def run(self, job: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        self._jobs.append((self.worker.submit(job), then))

    def finish(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            job, then = self._jobs.pop(0)
            try:
                then(job.result())
            except Refused:
                raise
            except Exception as error:
                logging.exception("An errand failed")
                raise Refused(f"that did not work: {getattr(error, 'strerror', None) or error}") from error


@dataclass(frozen=True)
class Workers:
    vision: Executor = field(default_factory=AtOnce)
    disk: Executor = field(default_factory=AtOnce)

    @classmethod
    def threads(cls) -> "Workers":
        return cls(ThreadPoolExecutor(1, "vision"), Unattended(1, "disk"))

    def close(self) -> None:
        self.vision.shutdown(cancel_futures=True)
        self.disk.shutdown()
