"""Pillow, as far as it takes to shrink the picture of a throw. The page decodes the photos, and draws the exports."""

from __future__ import annotations

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, BinaryIO

import browser
import cv2
import numpy as np
from numpy.typing import NDArray


class UnidentifiedImageError(OSError):
    pass


class _Jpeg:
    def __init__(self, bgr: NDArray[Any]) -> None:
        self._bgr = bgr

    @property
    def size(self) -> tuple[int, int]:
        return self._bgr.shape[1], self._bgr.shape[0]

    def thumbnail(self, size: tuple[int, int]) -> None:
        scale = min(1.0, *(most / side for most, side in zip(size, self.size, strict=True)))
        smaller = [max(1, round(side * scale)) for side in self.size]
        self._bgr = cv2.resize(self._bgr, smaller, interpolation=cv2.INTER_AREA)

    def convert(self, mode: str) -> _Jpeg:
        """It is in colour already."""
        return self

    def save(self, file: BinaryIO, format: str, quality: int) -> None:
        file.write(cv2.imencode(".jpg", self._bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())


def _open(file: BinaryIO, formats: Sequence[str] = ("JPEG",)) -> _Jpeg:
    packed = np.frombuffer(file.read(), np.uint8)
    found = "JPEG" in formats and browser.camera.jpeg.decode(packed.__array_interface__["data"][0], len(packed))
    if not found:
        raise UnidentifiedImageError("this is not a JPEG")
    return _Jpeg(np.frombuffer(found.data.to_bytes(), np.uint8).reshape(found.height, found.width, 4)[..., 2::-1])


# With no formats registered, a photo that the page could not decode is refused as no picture.
Image = SimpleNamespace(open=_open, registered_extensions=dict)
ImageOps = None  # it is imported, and never used here
