"""Reasons to distrust a reading that a single crop does not show."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from operator import mul
from statistics import median

import cv2
import numpy as np

from vision.crop import crop_die
from vision.detect.backends import Array
from vision.reading import Box, Die, Doubt, Image, Pixels

COCKED_DEGREES = 25
DARK_LEVEL = 55  # of 255, for the picture's brightest hundredth
SMALLEST_DIE = 24  # pixels
LOWEST_DEGREES = 28
LEAST_SHARPNESS = 0.2
LEAST_PIP = 0.0025  # of a die's crop; the smallest pip, on a die that is turned, takes up 0.004


def cut_off(box: Box, image: Image) -> bool:
    """Whether the box meets the frame's edge, and is clearly narrower for it."""
    height, width = image.shape[:2]
    slack = 0.04 * box.size
    at_side = box.left < slack or box.left + box.width > width - slack
    at_end = box.top < slack or box.top + box.height > height - slack
    return (at_side and box.width < 0.7 * box.height) or (at_end and box.height < 0.8 * box.width)


def only_a_speck(box: Box, image: Image) -> bool:
    """Whether all that stands out from the table there is smaller than any pip, as dust and crumbs are."""
    grey = cv2.cvtColor(crop_die(image, box), cv2.COLOR_BGR2GRAY)
    contrast = np.abs(grey - np.float32(_level(grey, 0.5)))
    return bool((contrast > contrast.max() / 2).mean() < LEAST_PIP)


def cocked(dice: Sequence[Die], up: Array, image: Image) -> list[int]:
    """The dice whose top face leans away from the others'. It takes three to say which is the odd one."""
    if len(dice) < 3:
        return []
    height, width = image.shape[:2]
    off_axis = [(die.box.centre - complex(width, height) / 2) / max(width, height) for die in dice]
    level = [_as_if_in_the_middle(normal, offset) for normal, offset in zip(up.tolist(), off_axis, strict=True)]
    usual = [median(axis) for axis in zip(*level, strict=True)]
    least = math.cos(math.radians(COCKED_DEGREES)) * math.hypot(*usual)
    return [index for index, normal in enumerate(level) if sum(map(mul, normal, usual)) < least * math.hypot(*normal)]


def _as_if_in_the_middle(normal: list[float], offset: complex) -> tuple[float, float, float]:
    """Level dice look tilted toward the picture's edges. Take that out, for a usual lens."""
    outward = cmath.rect(1, cmath.phase(offset))
    flat = complex(*normal[:2]) / outward
    tilted = complex(normal[2], flat.real) * cmath.rect(1, abs(offset))
    flat = complex(tilted.imag, flat.imag) * outward
    return flat.real, flat.imag, tilted.real


def _level(values: Pixels, share: float) -> float:
    """That which this share of the values lie below. `np.percentile` takes several times as long."""
    rank = int(share * (values.size - 1))
    return float(np.partition(values.ravel(), rank)[rank])


def _sharpness(crop: Image) -> float:
    """The steepest edges of a crop, as a share of its contrast."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (3, 3), 0).astype(np.float32)
    slopes = np.square(grey[2:, 1:-1] - grey[:-2, 1:-1]) + np.square(grey[1:-1, 2:] - grey[1:-1, :-2])
    return math.sqrt(_level(slopes, 0.98)) / 2 / (_level(grey, 0.98) - _level(grey, 0.02) + 1)


def picture_faults(image: Image, dice: Sequence[Die], up: Array) -> tuple[Doubt, ...]:
    step = max(1, max(image.shape) // 100)
    blue, green, red = image[::step, ::step].transpose(2, 0, 1)
    faults = [Doubt.DARK] if _level(np.maximum(np.maximum(blue, green), red), 0.99) < DARK_LEVEL else []
    if dice:
        if median(die.box.size for die in dice) < SMALLEST_DIE:
            faults.append(Doubt.FAR)
        elif median(_sharpness(crop_die(image, die.box)) for die in dice[:3]) < LEAST_SHARPNESS:
            faults.append(Doubt.BLURRED)
        if -median(up[:, 2].tolist()) < math.sin(math.radians(LOWEST_DEGREES)):
            faults.append(Doubt.LOW)
    return tuple(faults)
