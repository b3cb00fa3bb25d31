"""The one thread that may touch the game."""

from __future__ import annotations

import queue
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

TICK_S = 0.2  # how soon the view shows what no job announces, such as a camera that has stopped


class GameThread:
    """Runs jobs one at a time, in the order given, and `tick` in between."""

    def __init__(self, tick: Callable[[], None]) -> None:
        self._tick = tick
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._stopped, self._lock = False, threading.Lock()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """A job that comes after `stop` is cancelled."""
        future: Future[T] = Future()
        with self._lock:
            if self._stopped:
                future.cancel()
            else:
                self._jobs.put((job, future))
        return future

    def post(self, job: Callable[[], object]) -> None:
        """For a job that nobody waits for, whose failure would otherwise go unseen."""
        self.submit(job).add_done_callback(_report)

    def stop(self) -> bool:
        """Finishes the jobs that are waiting. False says that it had been stopped before."""
        with self._lock:
            running, self._stopped = not self._stopped, True
            self._jobs.put(None)
        self._thread.join()
        return running

    def _run(self) -> None:
        due = time.monotonic() + TICK_S
        while True:
            if time.monotonic() >= due:
                due = time.monotonic() + TICK_S
                self.post(self._tick)
            try:
                taken = self._jobs.get(timeout=max(0, due - time.monotonic()))
            except queue.Empty:
                continue
            if taken is None:
                return
            job, future = taken
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)


def _report(future: Future[Any]) -> None:
    if not future.cancelled() and (error := future.exception()):
        traceback.print_exception(error)
