"""Reads the frames of one video. Most of a frame is as it was, so only what has changed is read again."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.detect.classifier import Faces
from vision.detect.clusters import told_apart
from vision.detect.finder import Candidate, same_dice
from vision.detect.multiscale import Multiscale, as_found
from vision.reading import Box, Image, Pixels, Reading
from vision.track.background import MOVING, Foreground

SMALL, ZOOM = (40, 46), 1.5  # the finder takes small dice in a huddle for one; between these sizes the zoom stays
WHOLE_S = 1.0  # the whole frame is read this often, in case a change was too faint to notice
SETTLING_S = 0.3  # a die is read afresh for this long after it last moved
MARGIN = 1.25  # die sizes round a change, so that a die that touches it is seen whole


class Rereader:
    def __init__(self, looks: Multiscale) -> None:
        self._looks = looks
        self._zoom, self._sizes = ZOOM, deque[float](maxlen=30)
        self._lately: deque[tuple[float, Foreground]] = deque()
        self._whole = -1e9
        self._candidates: list[Candidate] = []
        self._faces: dict[Box, dict[int, Faces]] = {}  # by quarter turns

    def read(self, image: Image, foreground: Foreground, time: float, closer: bool) -> Reading:
        before = self._lately[-1][1] if self._lately else foreground
        if (before.mask.shape, before.scale) != (foreground.mask.shape, foreground.scale):
            self._lately, self._whole = deque(), -1e9
        self._lately = deque([*(old for old in self._lately if time - old[0] < SETTLING_S), (time, foreground)])
        self._carry(before, foreground)
        if not self._sizes or time - self._whole > WHOLE_S:
            self._whole = time
            self._take(image, self._looks.finder.find(image, self._zoom), [])
        else:
            self._find_what_moved(image, foreground)
        reading = self._looks.conclude(image, self._candidates, self._classify, closer)
        self._sizes.extend(as_found(die.box, image) for die in reading.dice if not die.doubt)
        if self._sizes and not SMALL[0] < (size := median(self._sizes)) < SMALL[1]:
            self._zoom = ZOOM if size <= SMALL[0] else 1.0
        return reading

    def _carry(self, before: Foreground, now: Foreground) -> None:
        """Move what was found along with a camera that sways."""
        carried = {
            box: box.around((before.turn * box.centre + before.shift - now.shift) / now.turn, 1)
            for box, _ in self._candidates
        }
        self._candidates = [Candidate(carried[box], score) for box, score in self._candidates]
        self._faces = {new: self._faces.get(old, {}) for old, new in carried.items()}

    def _find_what_moved(self, image: Image, foreground: Foreground) -> None:
        def under(box: Box) -> tuple[slice, slice]:
            left, top, width, height = (max(int(edge), 0) for edge in box.scaled(1 / foreground.scale))
            return slice(top, top + height + 2), slice(left, left + width + 2)

        stale, kept = (foreground.mask & MOVING > 0).view(np.uint8), []
        settling = np.bitwise_or.reduce([old.mask for _, old in self._lately]) & MOVING
        for candidate in self._candidates:
            if settling[under(candidate.box)].any():
                stale[under(candidate.box)] = 1
            else:
                kept.append(candidate)
        size = median(self._sizes) / as_found(Box(0, 0, 1, 1), image)
        windows = [part.scaled(foreground.scale) for part in _round(stale, round(MARGIN * size / foreground.scale))]
        found = [each for each in self._looks.finder.find(image, self._zoom, windows) if stale[under(each.box)].any()]
        self._take(image, found, kept)

    def _take(self, image: Image, found: list[Candidate], kept: list[Candidate]) -> None:
        found = told_apart(self._looks.finder, image, _beside(kept, found), kept, self._candidates)
        self._candidates = sorted(kept + _beside(kept, found), key=lambda candidate: -candidate.score)
        self._faces = {box: self._faces[box] for box, _ in kept}

    def _classify(self, image: Image, boxes: Sequence[Box], turns: int) -> Faces:
        new = [box for box in boxes if turns not in self._faces.setdefault(box, {})]
        faces = self._looks.classify(image, new, turns)
        for index, box in enumerate(new):
            self._faces[box][turns] = Faces(*(part[index : index + 1] for part in faces))
        rows = [self._faces[box][turns] for box in boxes]
        return Faces(*map(np.vstack, zip(*rows, strict=True))) if rows else faces


def _beside(kept: list[Candidate], found: list[Candidate]) -> list[Candidate]:
    return [group[0] for group in same_dice(kept + found) if not any(each in kept for each in group)]


def _round(mask: Pixels, margin: int) -> list[Box]:
    """Boxes that cover the mask with this margin: one for each part, or one for all where that is smaller."""
    grown = cv2.dilate(mask, np.ones((2 * margin + 1, 2 * margin + 1), np.uint8))
    parts = [Box(*row[:4]) for row in cv2.connectedComponentsWithStats(grown)[2][1:].tolist()]
    one = Box(*cv2.boundingRect(grown))
    return parts if 1.3 * sum(part.width * part.height for part in parts) <= one.width * one.height else [one]
