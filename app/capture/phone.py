"""A phone as the camera. The server hands it the frames."""

from __future__ import annotations

from collections.abc import Callable

from vision.errors import BadSource
from vision.sources.frames import LiveSource


class PhoneCamera(LiveSource):
    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        super().__init__(clock)
        self.trouble = BadSource("waiting for the phone")
