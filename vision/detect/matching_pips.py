"""Finds spots that look like the pips of the dice that were read. It needs no network, so it errs elsewhere."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.detect.likeness import BLACK
from vision.detect.pips import Pips
from vision.reading import Box, Image, Pixels
from vision.shrinking import shrink

DIE, REACH = 32, 5  # pixels: of a die in the picture that is searched, and from a pip's middle to the sample's edge
LARGEST = 640  # pixels along that picture; dice that are smaller than this allows are left to the networks
ALIKE = 0.85  # the least correlation with the sample
CONTRAST = 2.0  # times more or less than the sample's
MOST_SPOTS = 200  # pixels; a cloth with more is dotted, and says nothing


def matching_pips(image: Image, dice: Sequence[Box], known: Pips) -> Pips:
    """Those outside the dice. `known` are the pips that the finder has marked."""
    scale = DIE / median(box.size for box in dice) if dice else math.inf
    if scale * max(image.shape) > LARGEST:
        return Pips()
    size = math.ceil(image.shape[1] * scale), math.ceil(image.shape[0] * scale)
    grey = cv2.cvtColor(shrink(image, size), cv2.COLOR_BGR2GRAY)
    levels = _logarithm(grey) - _logarithm(cv2.medianBlur(grey, 2 * REACH + 1))  # which keeps spots, and no edges
    middles = [_clearest(known.places[own] * scale, known.chances[own]) for own in known.within(dice) if own.any()]
    samples = [part for part in (_round(levels, middle) for middle in middles) if part.shape == (2 * REACH + 1,) * 2]
    if not samples:
        return Pips()
    sample = np.mean(samples, axis=0)
    likeness = cv2.matchTemplate(levels, sample, cv2.TM_CCOEFF_NORMED)
    rows, columns = np.nonzero(likeness > ALIKE)
    if len(rows) > MOST_SPOTS:
        return Pips()
    spots = columns + REACH + 1j * (rows + REACH) + (0.5 + 0.5j)
    contrasts = np.array([_round(levels, spot).std() for spot in spots]) / sample.std()
    alike = (contrasts > 1 / CONTRAST) & (contrasts < CONTRAST)
    return Pips(spots[alike] / scale, likeness[rows, columns][alike].astype(float)).outside(dice)


def _logarithm(grey: Pixels) -> Pixels:
    """A shadow scales the light, so here it leaves a pip's contrast as it is."""
    return np.asarray(np.log(grey + np.float32(BLACK)))


def _clearest(places: Pixels, chances: Pixels) -> complex:
    """The middle of the clearest pip, which may take up several cells."""
    same = np.abs(places - places[chances.argmax()]) < 0.7 * REACH
    return complex(np.average(places[same], weights=chances[same]))


def _round(levels: Pixels, middle: complex) -> Pixels:
    left, top = int(middle.real) - REACH, int(middle.imag) - REACH
    return levels[max(top, 0) : top + 2 * REACH + 1, max(left, 0) : left + 2 * REACH + 1]
