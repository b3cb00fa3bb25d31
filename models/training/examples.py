"""What the two networks learn from. Boxes here are left, top, right and bottom in pixels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

NOT_A_DIE, OBSCURED = 0, 7  # the classifier's classes beside the values 1 to 6


@dataclass(frozen=True)
class LabelledScene:
    image: NDArray[Any]
    boxes: NDArray[np.float64]  # dice x 4
    pips: NDArray[Any] | None = None  # 255 on those of the dice's top faces; only a render knows


@dataclass(frozen=True)
class CloseUp:
    image: NDArray[Any]
    box: NDArray[np.float64]
    label: int
    # Only a render knows these two.
    parts: NDArray[Any] | None = None  # TOP_FACE and TOP_PIP, pixel by pixel
    up: NDArray[np.float64] | None = None  # the top face's normal: right, down, forward
    upright: bool = False  # whether it was taken from the side, by a camera that stood upright
    turns: int = 0  # quarters that it has been turned by since, as `np.rot90` counts


def overlaps(a: NDArray[Any], b: NDArray[Any]) -> NDArray[np.float64]:
    """Intersection over union of each box in `a` with each in `b`."""
    shared = (np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])).clip(0).prod(axis=2)
    return np.asarray(
        shared / ((a[:, 2:] - a[:, :2]).prod(axis=1)[:, None] + (b[:, 2:] - b[:, :2]).prod(axis=1) - shared)
    )
