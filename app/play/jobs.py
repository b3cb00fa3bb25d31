"""How a host runs the game's work: on threads, or in a browser's worker, which has none."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from app.storage.win_tables import Tables

if TYPE_CHECKING:
    from app.capture.frame_loop import FrameLoop

T = TypeVar("T")

TICK_S = 0.2  # how soon the view shows what no job announces, such as a camera that has stopped


class Jobs(Protocol):
    """Runs jobs one at a time, in the order given."""

    @property
    def win_tables(self) -> Tables: ...

    def begin(self, tick: Callable[[], None]) -> None:
        """From now on `tick` is run between the jobs, every `TICK_S`."""

    def submit(self, job: Callable[[], T]) -> Future[T]: ...

    def post(self, job: Callable[[], object]) -> None:
        """For a job that nobody waits for, whose failure would otherwise go unseen."""

    def read_frames(self, loop: FrameLoop) -> None:
        """See to it that the loop gets its source's frames."""

    def stop(self) -> bool:
        """Finishes the jobs that are waiting. False says that it had been stopped before."""


class Threads:
    """One thread alone touches the game. The frames and the win tables have their own."""

    def __init__(self) -> None:
        self.win_tables = Tables()
        self._executor, self._stopped = ThreadPoolExecutor(1, "game"), threading.Event()

    def begin(self, tick: Callable[[], None]) -> None:
        threading.Thread(target=self._keep_ticking, args=(tick,), name="ticks", daemon=True).start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """A job that comes after `stop` is cancelled."""
        try:
            return self._executor.submit(job)
        except RuntimeError:
            future: Future[T] = Future()
            future.cancel()
            return future

    def post(self, job: Callable[[], object]) -> None:
        self.submit(job).add_done_callback(_report)

    def read_frames(self, loop: FrameLoop) -> None:
        loop.start()

    def stop(self) -> bool:
        running = not self._stopped.is_set()
        self._stopped.set()
        self._executor.shutdown()
        return running

    def _keep_ticking(self, tick: Callable[[], None]) -> None:
        while not self._stopped.wait(TICK_S):
            self.post(tick)


def _report(future: Future[Any]) -> None:
    if not future.cancelled() and (error := future.exception()):
        traceback.print_exception(error)
