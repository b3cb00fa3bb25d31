"""A video file as a source."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.errors import BadSource
from vision.sources.frames import Frame, Source, quieten


class VideoFile(Source):
    """Every frame, on the file's own timestamps. `paced` holds them back to the speed they were filmed at."""

    def __init__(self, path: Path, paced: bool = False) -> None:
        super().__init__()
        quieten()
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
        played, enough = max(seconds, count * step), min(0.8 * length, length - 0.5)
        if played < enough and length < 1e6 and played + _most_hidden(self._path) * step < enough:
            raise BadSource(
                "{name}: the video is damaged or cut short after {seconds} s", name=self._path, seconds=f"{seconds:.1f}"
            )


def _most_hidden(path: Path) -> int:
    """A film trimmed without re-encoding counts the frames from the key frame before the cut, but hides them."""
    packets = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    stated, keys = packets.get(cv2.CAP_PROP_FRAME_COUNT), []
    while packets.grab():
        keys.append(bool(packets.get(cv2.CAP_PROP_LRF_HAS_KEY_FRAME)))
    packets.release()
    return [*keys, True].index(True, 1) if keys and len(keys) >= stated else 0
