"""The worker thread that watches a source, so that the window never waits for it."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable

from vision.errors import BadSource
from vision.reading import Reading
from vision.sources import Source
from vision.tracker import Rest
from vision.watcher import Watcher

RETRY_S = 3.0


class Eyes:
    """The window polls its fields. Each rest comes with the `epoch` that held when its frame was taken up."""

    def __init__(self, open_source: Callable[[], Source], epoch: Callable[[], object], open_here: bool = False) -> None:
        """`open_here` makes the first try on this thread, as macOS needs for a camera."""
        self.source: Source | None = None
        self.reading = Reading()
        self.rests: queue.SimpleQueue[tuple[object, Rest]] = queue.SimpleQueue()
        self.ended = False
        self.end_noted = False  # for the window to set
        self._open_source, self._epoch = open_source, epoch
        self._failure: BadSource | None = None
        self._closed = threading.Event()
        if open_here:
            self._open()
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    @property
    def trouble(self) -> BadSource | None:
        return self._failure or (self.source.trouble if self.source else None)

    @property
    def working(self) -> bool:
        return self.source is not None and self.source.latest is not None and not self.trouble and not self.ended

    def close(self) -> None:
        self._closed.set()
        if self.source:
            self.source.close()
        self._thread.join(1)

    def _open(self) -> None:
        try:
            self.source, self._failure = self._open_source(), None
        except BadSource as error:
            self._failure = error

    def _run(self) -> None:
        while self.source is None:
            if self._closed.wait(RETRY_S if self._failure else 0):
                return
            self._open()
        try:
            with self.source:
                if not self._closed.is_set():
                    self._watch(self.source)
        except BadSource as error:
            self._failure = error
        except Exception as error:
            self._failure = BadSource("reading the dice failed: {reason}", reason=error)
            raise
        else:
            self.ended = True

    def _watch(self, source: Source) -> None:
        watcher = Watcher()
        for frame in source.frames():
            if frame is not None:
                epoch = self._epoch()
                if rest := watcher.see(frame):
                    self.rests.put((epoch, rest))
                self.reading = watcher.reading
