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

from vision import devices
from vision.errors import BadSource
from vision.photo import checked_rotation, turned
from vision.reading import Image
from vision.workers import start_worker

FROZEN_S = 5.0
TIMEOUT_MS = 5000  # OpenCV's own is 30 s
RETRY_S = 1.0
BY_NAME = "camera:"  # before a camera's name, in a source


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
                self.latest = self._turned_frame(np.asarray(image, np.uint8), seconds)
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
        now, fingerprint = time.monotonic(), image[::12].tobytes()  # whole rows are quick to copy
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
            if frame and not frame.snapshot and time.monotonic() - self._began - frame.time > FROZEN_S:
                self.trouble = self.trouble or BadSource("the camera has stopped sending pictures")
            yield None if frame is given else frame
            given = frame


class Camera(LiveSource):
    """A camera by number or by `BY_NAME` and name, or a stream by address. Once open, it reconnects by itself.

    Opening one can take seconds, so keep that off a window's thread.
    """

    def __init__(self, address: int | str, rotation: int = 0) -> None:
        super().__init__()
        _quieten()
        self._address, self.rotation = address, rotation
        capture = self._open()
        self._thread = start_worker(lambda: self._drain(capture), self._closed.set, "camera")

    def close(self) -> None:
        super().close()
        self._thread.join(1)  # so that the camera can be opened again at once

    def _open(self) -> cv2.VideoCapture:
        address = self._address
        if isinstance(address, str) and not address.startswith(BY_NAME):
            return _open_stream(address)
        devices.ask_permission()
        if isinstance(address, int):
            return _open_webcam(address, str(address))
        # Looked up each time, since a camera that is plugged in again may get another number.
        name = address.removeprefix(BY_NAME)
        return _open_webcam(devices.number_of(name), name)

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


def _open_webcam(number: int, called: str) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number)
    # Uncompressed 720p gets few frames through USB 2. V4L2 wants the format before the size, and DirectShow after it.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    opened = capture.isOpened()
    if opened and capture.grab():
        return capture
    capture.release()
    if opened:
        raise BadSource("camera {number} gives no picture; another program may be using it", number=called)
    raise BadSource("camera {number} is missing, busy or not permitted", number=called)


def _open_stream(address: str) -> cv2.VideoCapture:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # as on Android
        raise BadSource("streams cannot be read on this device, since its OpenCV has no FFmpeg")
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS]
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)
    first = capture.isOpened() and capture.grab()
    if first and capture.grab():
        return capture
    capture.release()
    without_password = re.sub(r"//[^/]*@", "//", address)
    if first:
        raise BadSource(
            "{address} gives a single picture, not a stream; use the camera's video address, which often ends in "
            "/video",
            address=without_password,
        )
    raise BadSource("no pictures come from {address}", address=without_password)


def names_a_camera(name: str) -> bool:
    """One of this machine's own, by number or by name."""
    return bool(re.fullmatch(r"[0-9]{1,4}", name)) or (name.startswith(BY_NAME) and not os.path.isfile(name))


def names_a_stream(name: str) -> bool:
    return bool(re.fullmatch(r"(https?|rtsps?)://.*", name, re.IGNORECASE))


def names_a_file(name: str) -> bool:
    return not (names_a_camera(name) or names_a_stream(name))


def open_source(name: str, paced: bool = False, rotation: int = 0) -> Source:
    """A camera number, `camera:NAME`, a stream address or a video file, turned `rotation` degrees clockwise."""
    if names_a_file(name):
        film = VideoFile(Path(name), paced)
        film.rotation = rotation
        return film
    return Camera(int(name) if name.isdecimal() else name, rotation)
