"""The finder also marks each pip on a top face. Pips that belong to no die show where one was missed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

import numpy as np
from numpy.typing import NDArray

from vision.reading import Box

LEAST_CHANCE = 0.5  # of a pip that is noted at all
MARGIN = 1.15  # times a die's box; the map of pips is coarse, and boxes are not exact
ONE_FACE = 0.65  # die sizes from one pip to any other on its face
MOST_FACES = 4  # that are suggested in one picture; a dotted cloth would give any number


@dataclass(frozen=True)
class Pips:
    """Small cells of the picture. A large pip has several."""

    places: NDArray[np.complex128] = field(default_factory=lambda: np.zeros(0, complex))
    chances: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))

    def __add__(self, other: Pips) -> Pips:
        return Pips(np.concatenate([self.places, other.places]), np.concatenate([self.chances, other.chances]))

    def within(self, boxes: Sequence[Box], margin: float = 1.0) -> NDArray[np.bool_]:
        """For each box and each pip, whether the one holds the other."""
        left, top, width, height = np.array(boxes).reshape(-1, 4).T[..., None]
        across, down = np.abs(self.places.real - left - width / 2), np.abs(self.places.imag - top - height / 2)
        return np.asarray((across < margin * width / 2) & (down < margin * height / 2))

    def outside(self, boxes: Sequence[Box]) -> Pips:
        stray = ~self.within(boxes, MARGIN).any(axis=0)
        return Pips(self.places[stray], self.chances[stray])

    def clearest_in(self, boxes: Sequence[Box]) -> NDArray[np.float64]:
        return np.asarray((self.within(boxes) * self.chances).max(axis=1, initial=0))

    def missed_dice(self, dice: Sequence[Box]) -> Iterator[tuple[Box, float]]:
        """Where more dice like these would lie, if the stray pips are theirs, and the chance of the clearest pip."""
        stray = self.outside(dice)
        if not dice or not len(stray.places):
            return
        like = Box(0, 0, median(box.width for box in dice), median(box.height for box in dice))
        # Seen from the side, the top face is not in the middle of the box.
        held = zip(dice, self.within(dice), strict=True)
        offsets = [box.centre - _middle(self.places[own]) for box, own in held if own.any()] or [0j]
        offset = complex(median(each.real for each in offsets), median(each.imag for each in offsets))
        for _ in range(MOST_FACES):
            lead = stray.chances.argmax()
            face = np.abs(stray.places - stray.places[lead]) < ONE_FACE * like.size
            box = like.around(_middle(stray.places[face]) + offset)
            yield box, float(stray.chances[lead])
            stray = Pips(stray.places[~face], stray.chances[~face]).outside([box])
            if not len(stray.places):
                return


def _middle(places: NDArray[np.complex128]) -> complex:
    return complex(places.real.min() + places.real.max(), places.imag.min() + places.imag.max()) / 2
