"""The square picture of one die that the classifier sees, in training and in play alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.shrinking import shrink

CROP_SIZE = 64
CROP_MARGIN = 1.25  # the die's longer side times this is the side of the crop
OUTSIDE = (114, 114, 114)  # what lies beyond the frame's edge


def crop_die(image: NDArray[np.uint8], box: Sequence[float]) -> NDArray[np.uint8]:
    """Cut the square round `box` (left, top, width, height) out of `image`, at CROP_SIZE."""
    left, top, width, height = box
    side = max(2, round(max(width, height) * CROP_MARGIN))
    x, y = round(left + (width - side) / 2), round(top + (height - side) / 2)
    rows, columns = image.shape[:2]
    x0, y0, x1, y1 = max(x, 0), max(y, 0), min(x + side, columns), min(y + side, rows)
    if x1 <= x0 or y1 <= y0:
        return np.full((CROP_SIZE, CROP_SIZE, 3), OUTSIDE, np.uint8)
    square: NDArray[Any] = image[y0:y1, x0:x1]
    if any(beyond := (y0 - y, y + side - y1, x0 - x, x + side - x1)):
        square = cv2.copyMakeBorder(square, *beyond, cv2.BORDER_CONSTANT, value=OUTSIDE)
    if side > CROP_SIZE:
        return shrink(square, (CROP_SIZE, CROP_SIZE))
    return np.asarray(cv2.resize(square, (CROP_SIZE, CROP_SIZE), interpolation=cv2.INTER_CUBIC), np.uint8)


def standardise(crops: Sequence[NDArray[np.uint8]]) -> NDArray[np.float32]:
    """BGR crops as the classifier takes them: N x RGB x height x width, with exposure evened out."""
    batch = np.array([crop.transpose(2, 0, 1)[::-1] for crop in crops], np.float32)
    for levels in batch.reshape(len(batch), -1):
        levels -= levels.sum() / len(levels)
        levels *= 1 / ((levels @ levels / len(levels)) ** 0.5 + 6)  # the floor keeps a blank crop's noise small
    return batch
