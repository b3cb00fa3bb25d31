"""Pillow, as far as it takes to shrink the picture of a throw. The page decodes the photos, and draws the exports."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from struct import Struct
from types import SimpleNamespace
from typing import Any, BinaryIO

import browser
import cv2
import numpy as np
from numpy.typing import NDArray

_HEAD, _FRAME = Struct(">HHxHH"), 0xFFC0  # how a JPEG's segment begins, and the marker of the one that has the size


class UnidentifiedImageError(OSError):
    pass


class _Jpeg:
    """As in Pillow, it is decoded only when its pixels are needed. Most are small enough as they are."""

    def __init__(self, packed: bytes, size: tuple[int, int]) -> None:
        self._packed, self.size = np.frombuffer(packed, np.uint8), size

    @cached_property
    def _bgr(self) -> NDArray[Any]:
        found = browser.camera.jpeg.decode(browser.address_of(self._packed), len(self._packed))
        if not found:
            raise OSError("the JPEG is damaged")
        return np.frombuffer(found.data.to_bytes(), np.uint8).reshape(found.height, found.width, 4)[..., 2::-1]

    def thumbnail(self, size: tuple[int, int]) -> None:
        scale = min(1.0, *(most / side for most, side in zip(size, self.size, strict=True)))
        self.size = max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))
        self._bgr = cv2.resize(self._bgr, self.size, interpolation=cv2.INTER_AREA)

    def convert(self, mode: str) -> _Jpeg:
        """It is in colour already."""
        return self

    def save(self, file: BinaryIO, format: str, quality: int) -> None:
        file.write(cv2.imencode(".jpg", self._bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())


def _open(file: BinaryIO, formats: Sequence[str] = ("JPEG",)) -> _Jpeg:
    packed, segment = file.read(), 2
    while "JPEG" in formats and packed.startswith(b"\xff\xd8") and segment + _HEAD.size <= len(packed):
        marker, length, height, width = _HEAD.unpack_from(packed, segment)
        if marker == _FRAME:
            return _Jpeg(packed, (width, height))
        segment += 2 + length
    raise UnidentifiedImageError("this is not a JPEG")


# With no formats registered, a photo that the page could not decode is refused as no picture.
Image = SimpleNamespace(open=_open, registered_extensions=dict)
ImageOps = None  # it is imported, and never used here
