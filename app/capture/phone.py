"""A phone as the camera. The server hands it the frames."""

from __future__ import annotations

from vision.errors import BadSource
from vision.sources.frames import LiveSource


class PhoneCamera(LiveSource):
    def __init__(self) -> None:
        super().__init__()
        self.trouble = BadSource("waiting for the phone")
