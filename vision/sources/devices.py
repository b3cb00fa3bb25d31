"""The cameras that are plugged in, and macOS's permission to use them. Nothing here switches a camera on."""

from __future__ import annotations

import sys
import threading
from collections import Counter
from importlib import import_module

import cv2

from vision.errors import BadSource

ASKING_S = 60.0  # for the player to answer macOS
# Media Foundation is the better one on Windows, but only DirectShow has the cameras that phone apps install.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,), "linux": (cv2.CAP_V4L2,)}
_NOT_ASKED, _ALLOWED = 0, 3  # AVAuthorizationStatus


def plugged_in() -> dict[int, str] | None:
    """Each camera's name by OpenCV's number for it, whose hundreds name a backend. None if they cannot be listed.

    A camera is there once for each backend that has it, the best first. The second of two alike is "Name (2)".
    """
    found = {}
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        for backend in _BACKENDS[sys.platform]:
            alike: Counter[str] = Counter()
            for camera in sorted(enumerate_cameras(backend), key=lambda camera: camera.index):
                name = camera.name or str(camera.index)
                alike[name] += 1
                found[backend + camera.index] = name if alike[name] == 1 else f"{name} ({alike[name]})"
    except (ImportError, OSError, RuntimeError, KeyError):
        return None
    return found


def number_of(name: str) -> int:
    for number, listed in (plugged_in() or {}).items():
        if listed.casefold() == name.casefold():
            return number
    raise BadSource("the camera {name} is not plugged in", name=name)


def name_of(number: int) -> str | None:
    """A number under 100 counts among the cameras of the best backend."""
    best = _BACKENDS.get(sys.platform, (0,))[0]
    return (plugged_in() or {}).get(number if number >= 100 else best + number)


def ask_permission() -> None:
    """Wait for macOS's one question, if it has not been put. OpenCV can put it only from the main thread."""
    if sys.platform == "darwin":
        _ask_macos()


def _ask_macos() -> None:
    try:
        foundation = import_module("AVFoundation")
    except ImportError:
        return
    device, video = foundation.AVCaptureDevice, foundation.AVMediaTypeVideo
    if device.authorizationStatusForMediaType_(video) == _NOT_ASKED:
        answered = threading.Event()
        device.requestAccessForMediaType_completionHandler_(video, lambda allowed: answered.set())
        answered.wait(ASKING_S)
    if device.authorizationStatusForMediaType_(video) != _ALLOWED:
        raise BadSource(
            "this Mac does not let Titusen use the camera. Under System Settings > Privacy & Security > Camera, "
            "allow Titusen, or the terminal that it was started from, and start it again"
        )
