"""Frames, and what every source of them has in common."""

from __future__ import annotations

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import cv2

from vision.errors import BadSource
from vision.reading import Image
from vision.sources.photo import checked_rotation, turned

FROZEN_S = 5.0


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float  # seconds since the source began
    snapshot: bool = False  # a photo of a finished throw, not one of a series
    live: bool = False  # from a camera or stream, which may freeze
    rotation: int = 0  # degrees clockwise that `image` has been turned


class Source(ABC):
    def __init__(self) -> None:
        self.latest: Frame | None = None  # for a preview, from any thread
        self.trouble: BadSource | None = None  # why no frames are coming just now
        self._closed = threading.Event()
        self._rotation = 0

    @property
    def rotation(self) -> int:
        """Degrees clockwise. Set it from any thread; it holds from the next frame on."""
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        self._rotation = checked_rotation(degrees)

    def _turned_frame(self, image: Image, seconds: float, snapshot: bool = False, live: bool = False) -> Frame:
        rotation = self._rotation
        return Frame(turned(image, rotation), seconds, snapshot, live, rotation)

    @abstractmethod
    def frames(self) -> Iterator[Frame | None]:
        """Frames until the source ends or is closed. None says that a moment passed without one."""

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def quieten() -> None:
    """Our messages name the cause; those of OpenCV and FFmpeg would bury them."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    (getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(0)


class LiveSource(Source):
    """Keeps only the newest frame, so that a slow reader never falls behind."""

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        super().__init__()
        self._clock = clock or time.monotonic
        self._began = self._changed = self._clock()
        self._arrived = threading.Event()
        self._fingerprint = b""

    def publish(self, image: Image, snapshot: bool = False) -> bool:
        """Hand over a frame, from any thread. False says that the picture has frozen."""
        now, fingerprint = self._clock(), image[::12].tobytes()  # whole rows are quick to copy
        if fingerprint != self._fingerprint or snapshot:
            self._fingerprint, self._changed = fingerprint, now
        # A frozen stream looks just like dice at rest, except that it has no noise.
        elif now - self._changed > FROZEN_S:
            self.trouble = BadSource("the picture has frozen")
            return False
        self.latest, self.trouble = self._turned_frame(image, now - self._began, snapshot, live=True), None
        self._arrived.set()
        return True

    def frames(self) -> Iterator[Frame | None]:
        given = None
        while not self._closed.is_set():
            self._arrived.wait(0.25)
            self._arrived.clear()
            frame = self.latest
            if frame and not frame.snapshot and self._clock() - self._began - frame.time > FROZEN_S:
                self.trouble = self.trouble or BadSource("the camera has stopped sending pictures")
            yield None if frame is given else frame
            given = frame
