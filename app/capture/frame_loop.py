"""The one loop that reads a source's frames: on a thread of its own, or as its host hands them over."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Protocol

import vision
from app.capture.filming import Filming
from app.capture.names import PHONE
from app.capture.phone import PhoneCamera
from app.capture.pictures import picture_of
from vision.detect.backends import backend_notice
from vision.detect.reader import Reader
from vision.errors import BadSource, VisionError
from vision.evidence import Evidence, Misread
from vision.pipeline import Pipeline
from vision.reading import Reading
from vision.sources.frames import Frame, Source
from vision.sources.workers import start_worker

RETRY_S = 3.0


def open_named(name: str, paced: bool = True) -> Source:
    """Any SOURCE. `paced` plays a file at the speed it was filmed at."""
    return PhoneCamera() if name == PHONE else vision.open_source(name, paced)


class Listener(Protocol):
    """Called on the loop's thread."""

    def began(self) -> None:
        """What follows has nothing to do with earlier pictures: it is another camera, or this one was turned."""

    def saw(self, evidence: Evidence, picture: bytes | None) -> None: ...

    def ended(self, whole: bool) -> None:
        """Not `whole` if the source or the reader broke, which says nothing of how the game ended."""


class FrameLoop:
    """Any thread may read its fields."""

    def __init__(
        self, source: Source | Callable[[], Source], listener: Listener, rotation: int = 0, model: str = ""
    ) -> None:
        """A source that is given as a function is opened on the loop's thread, again and again until it works."""
        self.source = source if isinstance(source, Source) else None
        self.model = model  # the folder of a reader that the user trained
        self.ended = False
        self.notice: VisionError | None = None  # about the reader
        self.film_into: Path | None = None  # a folder; any thread may set it
        self.filming = Filming()
        self.misreads: deque[Misread] = deque()  # any thread may add to them
        self._listener = listener
        self._observer: Pipeline | None = None
        self._last: Frame | None = None
        self._failure: BadSource | None = None
        self._anew = False
        self._closed = threading.Event()
        self.rotate(rotation)
        self._given = source

    def start(self) -> None:
        self._thread = start_worker(lambda: self._run(self._given), self.close, "frame loop")

    @property
    def frame(self) -> Frame | None:
        return self.source.latest if self.source else None

    @property
    def reading(self) -> Reading:
        return self._observer.reading if self._observer else Reading()

    @property
    def too_slow(self) -> bool:
        return self._observer is not None and self._observer.too_slow

    @property
    def failure(self) -> BadSource | None:
        """Why the source could not be opened, or broke for good."""
        return self._failure

    @property
    def trouble(self) -> BadSource | None:
        return self._failure or (self.source.trouble if self.source else None)

    def rotate(self, degrees: int) -> None:
        self._rotation = degrees
        if self.source:
            self.source.rotation = degrees

    def begin_anew(self) -> None:
        """The next frame is from another camera."""
        self._anew = True

    def close(self) -> None:
        """Does not wait: the loop's own thread closes the source, at its next frame or quarter second."""
        self._closed.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the loop has stopped."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self, source: Source | Callable[[], Source]) -> None:
        while not isinstance(source, Source):
            if self._closed.wait(RETRY_S if self._failure else 0):
                return
            try:
                source, self._failure = source(), None
            except BadSource as error:
                self._failure = error
        self.source = source
        self.rotate(self._rotation)
        try:
            with source:
                self.notice = backend_notice()
                self._read(source)
        except BadSource as error:
            self._failure = error
        except Exception as error:
            self._failure = BadSource("reading the dice failed: {reason}", reason=error)
            raise
        finally:
            self.filming.close()
            if not self._closed.is_set():  # a camera that is switched off says nothing of the game's end
                self._listener.ended(whole=self._failure is None)
            self.ended = True

    def take(self, frame: Frame) -> None:
        """Read one frame. A host with no threads calls this in place of `start`."""
        if self._last and (self._anew or _differently_held(self._last, frame)):
            self._observer = None
            self.misreads.clear()
            self.filming.close()
            self._listener.began()
        self._observer = self._observer or Pipeline(self._reader)
        self._last, self._anew = frame, False
        while self.misreads:
            self._observer.learn(self.misreads.popleft())
        self._hand_on(self._observer.see(frame), frame)
        self.filming.take(frame, self.film_into)

    def end(self) -> None:
        """The source of a host with no threads has no more frames."""
        self._hand_on_the_rest()
        self._listener.ended(whole=True)
        self.ended = True

    @cached_property
    def _reader(self) -> Reader:
        return Reader(model=self.model, threads=1)

    def _read(self, source: Source) -> None:
        self._observer = Pipeline(self._reader)
        try:
            for frame in takewhile(lambda _frame: not self._closed.is_set(), source.frames()):
                if frame is not None:
                    self.take(frame)
        finally:  # what was seen before a source broke is not lost
            self._hand_on_the_rest()

    def _hand_on_the_rest(self) -> None:
        if self._last and self._observer and not self._closed.is_set():
            self._hand_on(self._observer.end(), self._last)

    def _hand_on(self, found: list[Evidence], frame: Frame) -> None:
        for evidence in found:
            self._listener.saw(evidence, picture_of(frame.image, evidence.boxes))


def _differently_held(last: Frame, frame: Frame) -> bool:
    """A photo has a size of its own, but a film changes shape when the phone is turned."""
    filmed = not (last.snapshot or frame.snapshot)
    return frame.rotation != last.rotation or (filmed and frame.image.shape != last.image.shape)
