"""The one thread that may touch the game."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

TICK_S = 0.2  # how soon the view shows what no job announces, such as a camera that has stopped


class GameThread:
    """Runs jobs one at a time, in the order given, and `tick` in between."""

    def __init__(self, tick: Callable[[], None]) -> None:
        self._executor, self._stopped = ThreadPoolExecutor(1, "game"), threading.Event()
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
        """For a job that nobody waits for, whose failure would otherwise go unseen."""
        self.submit(job).add_done_callback(_report)

    def stop(self) -> bool:
        """Finishes the jobs that are waiting. False says that it had been stopped before."""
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
