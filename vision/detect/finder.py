"""Finds whole dice in a small copy of the picture."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.crop import OUTSIDE
from vision.detect.backends import Network
from vision.reading import Box, Image, Pixels

AREA = 512 * 288  # pixels that the network sees at zoom 1
STRIDES = (8, 16, 32)
LEAST_SCORE = 0.08
SAME_DIE = 0.55  # the overlap (intersection over union) above which two boxes are one die
MOST_CANDIDATES = 100


class Candidate(NamedTuple):
    box: Box
    score: float


def shrink(image: Image, size: tuple[int, int]) -> Image:
    """Resize without aliasing. Halving is OpenCV's only fast way to average pixels, so go by halves."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = np.asarray(cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2)), np.uint8)
    if image.shape[1] > 1.37 * size[0]:
        image = np.asarray(cv2.resize(image, (2 * size[0], 2 * size[1])), np.uint8)
    return np.asarray(cv2.resize(image, size), np.uint8)


class Finder:
    def __init__(self, backend: str, folder: Path) -> None:
        self._network = Network("finder", ["fine", "middle", "coarse"], backend, folder=folder)

    def find(self, image: Image, zoom: float = 1.0, within: Sequence[Box] | None = None) -> list[Candidate]:
        """Possible dice, the likeliest first. `within` saves looking at the rest of the picture."""
        if within is not None and not within:
            return []
        height, width = image.shape[:2]
        return self._find(image, zoom * min(math.sqrt(AREA / (width * height)), 1024 / max(width, height), 2.0), within)

    def find_enlarged(self, image: Image, part: Box, scale: float) -> list[Candidate]:
        """Those in one part of the picture, with each of its pixels made `scale` times as wide."""
        left, top = max(round(part.left), 0), max(round(part.top), 0)
        found = self._find(image[top : round(part.top + part.height), left : round(part.left + part.width)], scale)
        return [Candidate(box.around(box.centre + complex(left, top)), score) for box, score in found]

    def _find(self, image: Image, scale: float, within: Sequence[Box] | None = None) -> list[Candidate]:
        height, width = image.shape[:2]
        columns, rows = max(1, round(width * scale)), max(1, round(height * scale))
        padded = cv2.copyMakeBorder(
            shrink(image, (columns, rows)), 0, -rows % 32, 0, -columns % 32, cv2.BORDER_CONSTANT, value=OUTSIDE
        )
        found: list[Candidate] = []
        for part in within or [Box(0, 0, columns / scale, rows / scale)]:
            left, top, wide, high = (round(edge) for edge in part.scaled(scale))
            across, down = _span(left, wide, padded.shape[1]), _span(top, high, padded.shape[0])
            for corners, scores in self._cells(padded[down, across]):
                corners = (corners + (across.start, down.start) * 2) / scale
                for (x0, y0, x1, y1), score in zip(corners.clip(0, (width, height) * 2).tolist(), scores, strict=True):
                    if min(x1 - x0, y1 - y0) >= 4:
                        found.append(Candidate(Box(x0, y0, x1 - x0, y1 - y0), score))
        return [Candidate(mean_box(group), group[0].score) for group in same_dice(found)]

    def _cells(self, picture: Pixels) -> Iterator[tuple[Pixels, list[float]]]:
        """For each stride, the corners and the scores of the cells that may hold a die."""
        batch = np.multiply(np.array(cv2.split(picture)[::-1])[None], np.float32(1 / 255), dtype=np.float32)
        for stride, cells in zip(STRIDES, self._network(batch), strict=True):
            y, x = np.nonzero(cells[0, 4] > math.log(LEAST_SCORE / (1 - LEAST_SCORE)))
            left, top, right, bottom, logit = cells[0][:, y, x]
            corners = np.column_stack([x - left, y - top, x + right, y + bottom]) + 0.5
            yield corners * stride, (1 / (1 + np.exp(-logit))).tolist()


def _span(start: int, length: int, limit: int) -> slice:
    """The network takes sides that are a multiple of its longest stride."""
    wanted = min(max(length + -length % STRIDES[-1], STRIDES[-1]), limit)
    start = min(max(start - (wanted - length) // 2, 0), limit - wanted)
    return slice(start, start + wanted)


def same_dice(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """Group the candidates that are one die. The groups and their members come likeliest first."""
    ordered = sorted(candidates, key=lambda candidate: -candidate.score)
    boxes = np.array([candidate.box for candidate in ordered]).reshape(-1, 4)
    low, high, area = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], boxes[:, 2] * boxes[:, 3]
    free = np.ones(len(boxes), bool)
    groups: list[list[Candidate]] = []
    while free.any() and len(groups) < MOST_CANDIDATES:
        lead = free.argmax()
        shared = (np.minimum(high, high[lead]) - np.maximum(low, low[lead])).clip(0).prod(axis=1)
        members = free & (shared > SAME_DIE * (area + area[lead] - shared))
        groups.append([ordered[index] for index in np.flatnonzero(members)])
        free &= ~members
    return groups


def mean_box(group: Sequence[Candidate]) -> Box:
    weights = np.array([candidate.score**2 for candidate in group])
    return Box(*(weights @ np.array([candidate.box for candidate in group]) / weights.sum()).tolist())
