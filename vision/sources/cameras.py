"""A webcam or a network stream as a source."""

from __future__ import annotations

import time

import cv2
import numpy as np

from vision.errors import BadSource
from vision.sources import devices
from vision.sources.frames import LiveSource, quieten
from vision.sources.names import BY_NAME, without_secrets
from vision.sources.passwords import asks_for_password
from vision.sources.workers import start_worker

TIMEOUT_MS = 5000  # OpenCV's own is 30 s
RETRY_S = 1.0


class Camera(LiveSource):
    """A camera by number or by `BY_NAME` and name, or a stream by address. Once open, it reconnects by itself.

    Opening one can take seconds, so keep that off a window's thread.
    """

    def __init__(self, address: int | str, rotation: int = 0) -> None:
        super().__init__()
        quieten()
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
    began = time.monotonic()
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)
    refused = not capture.isOpened() and time.monotonic() - began < TIMEOUT_MS / 1000
    first = capture.isOpened() and capture.grab()
    if first and capture.grab():
        return capture
    capture.release()
    without_password = without_secrets(address)
    if first:
        raise BadSource(
            "{address} gives a single picture, not a stream; use the camera's video address, which often ends in "
            "/video",
            address=without_password,
        )
    if refused and asks_for_password(address, TIMEOUT_MS / 1000):
        if without_password == address:
            raise BadSource(
                "{address} asks for a user name and a password; put them before the host, as name:password@",
                address=address,
            )
        raise BadSource(
            "{address} refuses this user name and password; check them, and the rest of the address",
            address=without_password,
        )
    raise BadSource("no pictures come from {address}", address=without_password)
