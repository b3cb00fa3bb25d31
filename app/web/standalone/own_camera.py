"""The camera of the phone that Titusen runs on."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from app.capture.frame_loop import FrameLoop
from app.capture.phone import PhoneCamera
from vision.detect.reader import Reader
from vision.pipeline import Pipeline
from vision.reading import Image
from vision.sources.frames import Frame


def rehearse(image: Image) -> None:
    """Loads all that following needs, which takes seconds, so that the first frames are not held up."""
    import_module("app.following.follower")
    Pipeline(Reader()).see(Frame(image, 0.0))


class OwnCamera(PhoneCamera):
    """Each frame is read as it is handed over, by the time at which the page took it."""

    def __init__(self, loop: Callable[[], FrameLoop | None], taken: Callable[[], float], live: bool) -> None:
        """A film is not `live`: it may repeat a picture exactly without having frozen."""
        super().__init__(taken)
        self._loop, self._live = loop, live

    def publish(self, image: Image, snapshot: bool = False) -> bool:
        if not self._live:
            self.latest, self.trouble = self._turned_frame(image, self._clock(), snapshot), None
        elif not super().publish(image, snapshot):
            return False
        if (loop := self._loop()) and self.latest:
            try:
                loop.take(self.latest)
            except Exception:
                loop.begin_anew()  # so that one frame that fails does not spoil the next
                raise
        return True
