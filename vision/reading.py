"""What one picture shows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]  # height x width x BGR
Pixels = NDArray[Any]

SURE = 0.85  # the least confidence at which a die is taken without asking


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> complex:
        """A point as x + yj, so that distances and shifts are plain arithmetic."""
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def size(self) -> float:
        return (self.width + self.height) / 2

    def shared_area(self, other: Box) -> float:
        width = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        height = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(width, 0) * max(height, 0)

    def scaled(self, factor: float) -> Box:
        return Box(*(edge * factor for edge in self))

    def around(self, centre: complex, factor: float = 1.0) -> Box:
        width, height = self.width * factor, self.height * factor
        return Box(centre.real - width / 2, centre.imag - height / 2, width, height)


class Doubt(Enum):
    """Why a reading is unsure. The last four name a fault of the whole picture."""

    UNCLEAR = "unclear"
    HIDDEN = "hidden"  # covered, stacked or cut off by the frame
    COCKED = "cocked"
    POSSIBLE_DIE = "possible_die"
    DARK = "dark"
    BLURRED = "blurred"
    FAR = "far"
    LOW = "low"


@dataclass(frozen=True)
class Die:
    box: Box
    chances: tuple[float, ...]  # that it is a die and shows 1, 2, ... 6; they add up to 1 or less
    flaw: Doubt | None = None  # HIDDEN, COCKED or FAR

    @property
    def confidence(self) -> float:
        return max(self.chances)

    @property
    def value(self) -> int:
        return self.chances.index(self.confidence) + 1

    @property
    def doubt(self) -> Doubt | None:
        return self.flaw or (Doubt.UNCLEAR if self.confidence < SURE else None)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()  # from left to right
    passed_over: tuple[Box, ...] = ()  # probably not dice, but they could be
    hints: tuple[Doubt, ...] = ()  # faults of the picture, given only when the reading is unsure

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        found = {die.doubt for die in self.dice} | {Doubt.POSSIBLE_DIE if self.passed_over else None, *self.hints}
        return tuple(doubt for doubt in Doubt if doubt in found)

    @property
    def sure(self) -> bool:
        return bool(self.dice) and not self.doubts
