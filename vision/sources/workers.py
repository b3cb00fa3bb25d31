"""Threads that work inside OpenCV or onnxruntime.

Python ends a daemon thread that comes back from C++ during shutdown by unwinding it, which aborts the process. So each
one is asked to stop, and waited for, before the shutdown begins.
"""

from __future__ import annotations

import atexit
import threading
from collections.abc import Callable

PATIENCE_S = 12.0  # a webcam's driver gives up on a frame after 10 s

_running: dict[threading.Thread, Callable[[], object]] = {}


def start_worker(work: Callable[[], object], stop: Callable[[], object], name: str) -> threading.Thread:
    """Run `work` on a thread of its own. If it still runs when the program ends, `stop` is called to end it."""

    def run() -> None:
        try:
            work()
        finally:
            del _running[thread]

    thread = threading.Thread(target=run, name=name, daemon=True)
    _running[thread] = stop
    thread.start()
    return thread


@atexit.register
def _finish() -> None:
    finished: set[threading.Thread] = set()
    while workers := {thread: stop for thread, stop in _running.copy().items() if thread not in finished}:
        for stop in workers.values():
            stop()
        for thread in workers:
            if thread.is_alive():
                thread.join(PATIENCE_S)
        finished.update(workers)  # one of them may have started another meanwhile
