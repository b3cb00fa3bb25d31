"""Where a hand, an arm or a cup is over the table in one glance, and where something smaller moves."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from vision.reading import Pixels
from vision.track.background import MOVING, SOLID, UNLIKE, reaching_in
from vision.track.frame_gate import Glance

HAND, LARGEST_HAND = 3.0, 0.04  # the least area of a hand, in dice; and in a close-up, as a share of the picture
FAR = 5.0  # die sizes; a hand further away is as good as none
TOP, WHOLE = 0.3, 0.9  # die sizes from a die's middle: what is surely the die, and all that it stirs
FINGERS = 0.7  # die sizes; what moves this close to a hand is part of it
PATCH, MOSTLY = 5, 0.5  # pixels of the mask along a patch, and the share of it that a hand takes up
RING = 1.2  # die sizes from a die's middle: what it lies on
SMALLEST = 2.0  # pixels of the mask that a die is taken to be, at the least


class Cover:
    """Points are on the table, as x + yj, and distances are in die sizes."""

    def __init__(self, glance: Glance, size: float, drift: complex) -> None:
        self.glance, self.time = glance, glance.time
        self._mask, self._scale = glance.foreground.mask, glance.foreground.scale
        self._turn, self._shift = glance.foreground.turn, glance.foreground.shift + drift
        self._size = max(size / self._scale, SMALLEST)  # of a die, in the mask's pixels

    def on_table(self, point: complex) -> complex:
        return self._turn * point + self._shift

    def in_frame(self, point: complex) -> complex:
        return (point - self._shift) / self._turn

    def clearance(self, point: complex) -> float:
        """How far the point is from any hand; below zero, how deep under one."""
        return self._distance(self._from_hand, point)

    def shade(self, point: complex) -> float:
        """The same from any hand or shadow. On a table of its own colour, a hand looks like a shadow."""
        return self._distance(self._from_shade, point)

    def from_middle(self, point: complex) -> complex:
        """Its place in the picture, from -1 to 1 each way."""
        at, (rows, columns) = self.in_frame(point) / self._scale, self._mask.shape
        return complex(2 * at.real / columns - 1, 2 * at.imag / rows - 1)

    def share_moving(self, point: complex, reach: float) -> float:
        return float(np.mean(self._around(self._mask, point, reach) & MOVING > 0))

    def share_unlike(self, point: complex) -> float:
        """How much of a die's place differs from the table."""
        return float(np.mean(self._around(self._mask, point, TOP) & UNLIKE > 0))

    def is_on_a_hand(self, point: complex) -> bool:
        """Whether a die here has something else than table round it."""
        ring = self._around(self._mask, point, RING)[self._around(self._bare, point, RING)]
        return bool(np.count_nonzero(ring & SOLID) > MOSTLY * ring.size)

    def rolling_near(self, point: complex, reach: float) -> float:
        """The area, in dice, of small things that move free of any hand."""
        return int(np.count_nonzero(self._around(self._loose, point, reach))) / self._size**2

    def rolling_but_at(self, places: list[complex]) -> float:
        """The same in the whole picture, leaving out dice at rest, which a shaking table or camera stirs."""
        loose = self._loose.copy()
        for place in places:
            self._around(loose, place, WHOLE)[:] = False
        return int(np.count_nonzero(loose)) / self._size**2

    @cached_property
    def hand_area(self) -> float:
        return int(np.count_nonzero(self._shade)) / self._size**2

    @cached_property
    def side(self) -> complex:
        """Toward where moving arms cross the picture's edge. The more they move, the longer it is."""
        arms = reaching_in(self._shade)
        if not arms.any():
            return 0j
        count, labels = cv2.connectedComponents(arms.view(np.uint8))
        movement = np.bincount(labels[self._mask & MOVING > 0], minlength=count)
        movement[0], labels[1:-1, 1:-1] = 0, 0
        if not movement.any():
            return 0j
        rows, columns = np.nonzero(labels == movement.argmax())
        toward = complex(columns.mean() - labels.shape[1] / 2, rows.mean() - labels.shape[0] / 2)
        return complex(toward / max(abs(toward), 1) * movement.max() / self._size**2)

    def _pixel(self, point: complex) -> tuple[int, int]:
        at, (rows, columns) = self.in_frame(point) / self._scale, self._mask.shape
        return min(max(int(at.imag), 0), rows - 1), min(max(int(at.real), 0), columns - 1)

    def _around(self, pixels: Pixels, point: complex, reach: float) -> Pixels:
        (row, column), span = self._pixel(point), round(reach * self._size)
        return pixels[max(row - span, 0) : row + span + 1, max(column - span, 0) : column + span + 1]

    def _distance(self, distances: Pixels | None, point: complex) -> float:
        return FAR if distances is None else min(float(distances[self._pixel(point)]) / self._size, FAR)

    def _opened(self, bit: int) -> Pixels:
        # Opening takes away the thin lines that a shaking camera leaves along every edge.
        return cv2.morphologyEx((self._mask & bit > 0).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))

    @cached_property
    def _bare(self) -> Pixels:
        """Where no die is."""
        pixels = np.ones(self._mask.shape, bool)
        for die in self.glance.reading.dice:
            left, top, width, height = (max(round(edge), 0) for edge in die.box.scaled(1 / self._scale))
            pixels[top : top + height + 1, left : left + width + 1] = False
        return pixels

    def _larger_than_dice(self, bit: int) -> Pixels:
        # A hand of nearly the table's colour stands out only in specks, so each pixel goes by its neighbours.
        specks = ((self._mask & bit > 0) & self._bare).view(np.uint8)
        pixels = (cv2.boxFilter(specks, -1, (PATCH, PATCH), normalize=False) > MOSTLY * PATCH**2).view(np.uint8)
        least = min(HAND * self._size**2, LARGEST_HAND * pixels.size)
        outlines = cv2.findContours(pixels, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        # Parts of a hand can have the table's colour, so the holes in it are filled.
        large = [outline for outline in outlines if cv2.contourArea(outline) >= least]
        return cv2.drawContours(np.zeros_like(pixels), large, -1, (1,), cv2.FILLED)

    @cached_property
    def _shade(self) -> Pixels:
        return self._larger_than_dice(UNLIKE)

    @cached_property
    def _from_hand(self) -> Pixels | None:
        return _distances(self._larger_than_dice(SOLID))

    @cached_property
    def _from_shade(self) -> Pixels | None:
        return _distances(self._shade)

    @cached_property
    def _loose(self) -> Pixels:
        loose: Pixels = (self._mask & MOVING > 0) & (self._opened(SOLID) > 0)
        return loose if self._from_hand is None else loose & (self._from_hand > FINGERS * self._size)


def _distances(region: Pixels) -> Pixels | None:
    """Each pixel's distance from a region; below zero inside it."""
    if not region.any():
        return None
    outside, inside = (
        cv2.distanceTransform(part, cv2.DIST_L2, 3).clip(max=max(region.shape)) for part in (1 - region, region)
    )
    distances: Pixels = outside - inside
    return distances
