"""Where frames come from: a video file, a camera or a network stream."""

from __future__ import annotations

import os
import re
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from vision.errors import BadSource
from vision.reading import Image

FROZEN_S = 5.0
TIMEOUT_MS = 5000  # OpenCV's own is 30 s
RETRY_S = 1.0


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float  # seconds since the source began
    snapshot: bool = False  # a photo of a finished throw, not one of a series
    live: bool = False  # from a camera or stream, which may freeze


class Source(ABC):
    def __init__(self) -> None:
        self.latest: Frame | None = None  # for a preview, from any thread
        self.trouble: BadSource | None = None  # why no frames are coming just now
        self._closed = threading.Event()

    @abstractmethod
    def frames(self) -> Iterator[Frame | None]:
        """Frames until the source ends or is closed. None says that a moment passed without one."""

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _quieten() -> None:
    """Our messages name the cause; those of OpenCV and FFmpeg would bury them."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    (getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(0)


class VideoFile(Source):
    """Every frame, on the file's own timestamps. `paced` holds them back to the speed they were filmed at."""

    def __init__(self, path: Path, paced: bool = False) -> None:
        super().__init__()
        _quieten()
        if not path.is_file():
            raise BadSource("{name}: there is no such video file", name=path)
        if not path.stat().st_size:
            raise BadSource("{name}: the file is empty", name=path)
        self._path, self._paced = path, paced
        self._capture = cv2.VideoCapture(str(path.resolve()))
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        # FFmpeg would play any text file, as ANSI art.
        if not self._capture.grab() or self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            raise BadSource("{name}: this is not a video, or it is damaged or cut short", name=path)

    def frames(self) -> Iterator[Frame | None]:
        capture, began, seconds, count = self._capture, time.monotonic(), -1.0, 0
        rate = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / rate if rate > 0 else 1 / 25
        length = capture.get(cv2.CAP_PROP_FRAME_COUNT) * step
        try:
            got, image = capture.retrieve()
            while got:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds, count = stamp if stamp > seconds else seconds + step, count + 1
                if self._closed.wait(began + seconds - time.monotonic() if self._paced else 0):
                    return
                self.latest = Frame(np.asarray(image, np.uint8), seconds)
                yield self.latest
                got, image = capture.read()
        finally:
            capture.release()
        # The stated length is an estimate, and may be that of a longer sound track.
        if max(seconds, count * step) < min(0.8 * length, length - 0.5) and length < 1e6:
            raise BadSource(
                "{name}: the video is damaged or cut short after {seconds} s", name=self._path, seconds=f"{seconds:.1f}"
            )


class LiveSource(Source):
    """Keeps only the newest frame, so that a slow reader never falls behind."""

    def __init__(self) -> None:
        super().__init__()
        self._began = self._changed = time.monotonic()
        self._arrived = threading.Event()
        self._fingerprint = b""

    def publish(self, image: Image, snapshot: bool = False) -> bool:
        """Hand over a frame, from any thread. False says that the picture has frozen."""
        now, fingerprint = time.monotonic(), image[::5, ::5].tobytes()
        if fingerprint != self._fingerprint or snapshot:
            self._fingerprint, self._changed = fingerprint, now
        # A frozen stream looks just like dice at rest, except that it has no noise.
        elif now - self._changed > FROZEN_S:
            self.trouble = BadSource("the picture has frozen")
            return False
        self.latest, self.trouble = Frame(image, now - self._began, snapshot, live=True), None
        self._arrived.set()
        return True

    def frames(self) -> Iterator[Frame | None]:
        given = None
        while not self._closed.is_set():
            self._arrived.wait(0.25)
            self._arrived.clear()
            frame = self.latest
            if frame and not frame.snapshot and time.monotonic() - self._began - frame.time > FROZEN_S:
                self.trouble = self.trouble or BadSource("the camera has stopped sending pictures")
            yield None if frame is given else frame
            given = frame


class Camera(LiveSource):
    """A camera by number, or a stream by address. Once open, it reconnects by itself."""

    def __init__(self, address: int | str) -> None:
        super().__init__()
        _quieten()
        self._address = address
        # On the caller's thread: macOS asks for permission only on the main one.
        capture = self._open()
        self._thread = threading.Thread(target=self._drain, args=(capture,), name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        super().close()
        self._thread.join(1)

    def _open(self) -> cv2.VideoCapture:
        if isinstance(self._address, int):
            capture = cv2.VideoCapture(self._address)
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        else:
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS]
            capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        opened = capture.isOpened()
        if opened and capture.grab():
            return capture
        capture.release()
        if isinstance(self._address, str):
            raise BadSource("no pictures come from {address}", address=re.sub(r"//[^/]*@", "//", self._address))
        if opened:
            raise BadSource("camera {number} gives no picture; another program may be using it", number=self._address)
        raise BadSource("camera {number} is missing, busy or not permitted", number=self._address)

    def _drain(self, capture: cv2.VideoCapture | None) -> None:
        while not self._closed.is_set():
            if capture is None:
                try:
                    capture = self._open()
                except BadSource:
                    self._closed.wait(RETRY_S)
                continue
            got, image = capture.read()
            if not got:
                self.trouble = BadSource("the camera has stopped sending pictures")
            if not got or not self.publish(np.asarray(image, np.uint8)):
                capture.release()
                capture = None
                self._closed.wait(RETRY_S)
        if capture is not None:
            capture.release()


def names_a_file(name: str) -> bool:
    return not re.fullmatch(r"[0-9]{1,4}|(https?|rtsps?)://.*", name, re.IGNORECASE)


def open_source(name: str, paced: bool = False) -> Source:
    """A camera number, a stream address or a video file."""
    if names_a_file(name):
        return VideoFile(Path(name), paced)
    return Camera(int(name) if name.isdecimal() else name)
