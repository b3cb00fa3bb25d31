"""What one photo lacks: the same dice lie there all evening, so their size and look can be learnt."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision.detect.likeness import Look
from vision.reading import Box, Die, Image, Pixels

REMEMBERED = 30  # settled dice: some eight throws, so that other dice or another view soon take over
ENOUGH = 6  # of them, before anything is called unlike the dice
# Factors on the finder's odds. They tip a doubtful case, and a plain die of another set is still read.
ALIKE, OTHER_SIZE, OTHER_COLOUR = 1.5, 1 / 3, 1 / 2
CORRECTABLE = 200  # settled dice; more than are thrown in the five minutes for which a question stays open
MOST_CORRECTIONS = 24
FACE, ANGLES = 24, 36  # pixels across a remembered face, and the ways that it is turned for comparing
NUDGES = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]  # pixels of that, since boxes are not exact
SAME_FACE = 0.85  # the correlation from which two pictures show one face
CORRECTED_SHARE = 0.55  # of the chances. The corrected value then leads, but the die is unsure, so the rules have a say
CONCEIVABLE = 0.02  # the least chance that the networks must give that value, or a slip of a finger would spread

_DISC = np.hypot(*(np.indices((FACE, FACE)) - (FACE - 1) / 2)) < 0.42 * FACE


class _Settled(NamedTuple):
    time: float
    box: Box
    look: Look
    face: Pixels


class _Correction(NamedTuple):
    look: Look
    faces: Pixels  # one row for each angle and nudge
    value: int


def _face(image: Image, centre: complex, size: float) -> Pixels:
    scale = 2 * FACE / size
    warp = np.array([(scale, 0, FACE - scale * centre.real), (0, scale, FACE - scale * centre.imag)])
    part = cv2.warpAffine(image, warp, (2 * FACE, 2 * FACE), borderMode=cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(cv2.cvtColor(cv2.resize(part, (FACE, FACE)), cv2.COLOR_BGR2GRAY), (3, 3), 0)


def _pattern(face: Pixels, angle: float = 0, nudge: complex = 0) -> Pixels:
    """The middle of a face, turned, and scaled so that a product of two is their correlation."""
    turn = np.exp(1j * angle)
    shift = (1 - turn) * (1 + 1j) * (FACE - 1) / 2 + nudge
    warp = np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag)])
    levels = cv2.warpAffine(face, warp, (FACE, FACE))[_DISC].astype(np.float32)
    levels -= levels.mean()
    return np.asarray(levels / (np.linalg.norm(levels) + 1e-6))


class KnownDice:
    def __init__(self) -> None:
        self.size: float | None = None  # pixels
        self._looks: deque[Look] = deque(maxlen=REMEMBERED)
        self._settled: deque[_Settled] = deque(maxlen=CORRECTABLE)
        self._corrections: deque[_Correction] = deque(maxlen=MOST_CORRECTIONS)

    def note(self, image: Image, box: Box, die: Die | None, time: float) -> None:
        """Something has come to rest, and was read as `die` or passed over."""
        look = Look.of(image, box)
        self._settled.append(_Settled(time, box, look, _face(image, box.centre, box.size)))
        if die and not die.doubt and die.value > 1:  # a spot on the cloth may have passed for a 1
            self._learn(look)

    def correct(self, box: Box, time: float, value: int) -> None:
        """A player says that what lay in `box` at `time` showed `value`."""
        there = [old for old in self._settled if old.time <= time and abs(old.box.centre - box.centre) < box.size / 2]
        if there:
            self._learn(there[-1].look)
            angles = np.arange(ANGLES) * 2 * np.pi / ANGLES
            faces = [_pattern(there[-1].face, angle, nudge) for angle in angles for nudge in NUDGES]
            self._corrections.appendleft(_Correction(there[-1].look, np.array(faces), value))

    def _learn(self, look: Look) -> None:
        self._looks.append(look)
        self.size = median(each.size for each in self._looks)

    def score(self, image: Image, box: Box, found: float) -> float:
        """The finder's score, given how like the known dice the thing is."""
        if len(self._looks) < ENOUGH:
            return found
        look = Look.of(image, box)
        sized, coloured = any(map(look.sized_like, self._looks)), any(map(look.coloured_like, self._looks))
        factor = ALIKE if sized and coloured else (1 if sized else OTHER_SIZE) * (1 if coloured else OTHER_COLOUR)
        return factor * found / (factor * found + 1 - found)

    def corrected_value(self, image: Image, box: Box) -> int | None:
        """That of the corrected face which this die is most like, if it is like any."""
        best, value, look = SAME_FACE, None, Look.of(image, box)
        for old in self._corrections:
            if look.sized_like(old.look) and look.coloured_like(old.look):
                match = float((old.faces @ _pattern(_face(image, box.centre, old.look.size))).max())
                best, value = (match, old.value) if match > best else (best, value)
        return value


def leaning_to(die: Die, value: int) -> Die:
    if die.chances[value - 1] < CONCEIVABLE:
        return die
    chances = (chance + CORRECTED_SHARE * ((face == value) - chance) for face, chance in enumerate(die.chances, 1))
    return replace(die, chances=tuple(chances))
