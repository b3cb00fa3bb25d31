"""What moved between two frames: the camera, and things in front of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.finder import shrink
from vision.reading import Box, Image

SIDE = 320  # pixels along a thumbnail's longer side
CHANGE = 20  # of 255, in any colour channel
FEWEST_PIXELS = 6


@dataclass(frozen=True)
class Motion:
    """A point p of the earlier frame, as x + yj, is at `turn * p + shift` in the later one."""

    turn: complex = 1
    shift: complex = 0
    patches: tuple[Box, ...] = ()  # what changed besides, inside the frame: perhaps a rolling die
    intrusions: tuple[Box, ...] = ()  # changes that reach the frame's edge: a hand, or its shadow

    @property
    def stirring(self) -> bool:
        return bool(self.patches or self.intrusions)


def thumbnail(image: Image) -> Image:
    scale = min(SIDE / max(image.shape[:2]), 1)
    small = shrink(image, (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))))
    return np.asarray(cv2.blur(small, (3, 3)), np.uint8)


def _changed(before: NDArray[Any], after: NDArray[Any]) -> NDArray[Any]:
    # Automatic exposure moves all pixels together.
    gain = (sum(cv2.mean(after)) + 1) / (sum(cv2.mean(before)) + 1)
    blue, green, red = cv2.split(cv2.absdiff(cv2.convertScaleAbs(before, alpha=gain), after))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), CHANGE, 1, cv2.THRESH_BINARY)[1]


def _camera_move(before: Image, after: Image) -> NDArray[Any] | None:
    old, new = cv2.cvtColor(before, cv2.COLOR_BGR2GRAY), cv2.cvtColor(after, cv2.COLOR_BGR2GRAY)
    corners = cv2.goodFeaturesToTrack(old, 60, 0.005, 12)
    if corners is None or len(corners) < 6:
        return None
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=(15, 15))
    kept = followed.ravel() == 1
    if kept.sum() < 6:
        return None
    matrix, agreeing = cv2.estimateAffinePartial2D(corners[kept], moved[kept], ransacReprojThreshold=1.0)
    return matrix if matrix is not None and agreeing.sum() >= 0.4 * len(corners) else None


def compare(before: Image, after: Image, scale: float) -> Motion:
    """Compare two thumbnails. `scale` takes their pixels to the frame's."""
    changed = _changed(before, after)
    if cv2.countNonZero(changed) < FEWEST_PIXELS:
        return Motion()
    turn, shift = 1 + 0j, 0j
    rows, columns = changed.shape
    if (matrix := _camera_move(before, after)) is not None:
        aligned = cv2.warpAffine(before, matrix, (columns, rows), dst=after.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        # On a plain table the corners may all be on a hand, so the move must also explain the pixels.
        if cv2.countNonZero(left := _changed(aligned, after)) < 0.7 * cv2.countNonZero(changed):
            changed, turn, shift = left, complex(*matrix[:, 0]), complex(*matrix[:, 2]) * scale
    _, labels, blobs, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((7, 7), np.uint8)))
    pixels = np.bincount(labels[changed > 0], minlength=len(blobs))
    patches: list[Box] = []
    intrusions: list[Box] = []
    for x, y, width, height, _ in blobs[pixels >= FEWEST_PIXELS].tolist():
        at_edge = x == 0 or y == 0 or x + width == columns or y + height == rows
        (intrusions if at_edge else patches).append(
            Box(x + 3, y + 3, max(width - 6, 1), max(height - 6, 1)).scaled(scale)
        )
    return Motion(turn, shift, tuple(patches), tuple(intrusions))
