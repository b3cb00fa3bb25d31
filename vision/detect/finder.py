"""Finds whole dice in a small copy of the picture."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.crop import OUTSIDE
from vision.detect.backends import Network, Setup
from vision.detect.pips import LEAST_CHANCE, Pips
from vision.reading import Box, Image, Pixels
from vision.shrinking import shrink

AREA = 512 * 288  # pixels that the network sees at zoom 1
STRIDES = (8, 16, 32)
LEAST_SCORE = 0.08
TRACE = 0.03  # all that may be left of a die's score under the edge of a hard shadow
SAME_DIE = 0.55  # the overlap (intersection over union) above which two boxes are one die
LIKELY = 0.4  # the score from which a candidate is more often a die than not
MOST_CANDIDATES, MOST_CELLS = 100, 1000  # bound the work on a cloth full of patterns; a die lights about ten cells
SMALLEST = 4  # pixels


class Candidate(NamedTuple):
    box: Box
    score: float


class Survey(NamedTuple):
    candidates: list[Candidate]  # the likeliest first
    pips: Pips
    traces: Sequence[Box] = ()  # too faint to be candidates

    def with_missed_dice(self) -> list[Candidate]:
        """The candidates, and one more for each group of pips that no likely one holds."""
        likely = [box for box, score in self.candidates if score > LIKELY]
        missed = [Candidate(box, score_by_pips(chance)) for box, chance in self.pips.missed_dice(likely)]
        return [group[0] for group in same_dice(self.candidates + missed)] if missed else self.candidates


def score_by_pips(chance: float) -> float:
    """Never a likely one: print and dominoes have dots too, so the classifier must vouch for it."""
    return LIKELY * chance**3


def usual_scale(image: Image) -> float:
    """The network's pixels for each of the picture's, at zoom 1."""
    height, width = image.shape[:2]
    return min(math.sqrt(AREA / (width * height)), 1024 / max(width, height), 2.0)


class Finder:
    def __init__(self, setup: Setup) -> None:
        self._network = Network("finder", ["fine", "middle", "coarse"], setup, optional="pips")

    def find(self, image: Image, zoom: float = 1.0, within: Sequence[Box] | None = None) -> list[Candidate]:
        """Possible dice, the likeliest first. `within` saves looking at the rest of the picture."""
        return self.survey(image, zoom, within).with_missed_dice()

    def find_enlarged(self, image: Image, part: Box, scale: float) -> list[Candidate]:
        """Those in one part of the picture, with each of its pixels made `scale` times as wide."""
        return self.find(image, scale / usual_scale(image), [part])

    def survey(self, image: Image, zoom: float = 1.0, within: Sequence[Box] | None = None) -> Survey:
        height, width = image.shape[:2]
        scale, cells, pips = zoom * usual_scale(image), np.zeros((0, 5)), Pips()
        for part in [Box(0, 0, width, height)] if within is None else within:
            across, down = _span(part.left, part.width, width, scale), _span(part.top, part.height, height, scale)
            maps = self._network(_as_input(image[down, across], scale))
            found = np.vstack([_cells(each[0], stride) for each, stride in zip(maps, STRIDES, strict=False)])
            found[:, :4] = found[:, :4] / scale + (across.start, down.start) * 2
            cells = np.vstack([cells, found])
            for marks in maps[len(STRIDES) :]:
                pips += _pips(marks[0], scale, complex(across.start, down.start))
        cells[:, :4] = cells[:, :4].clip(0, (width, height) * 2)
        cells[:, 2:4] -= cells[:, :2]
        cells = cells[cells[:, 2:4].min(axis=1) >= SMALLEST]
        faint = cells[:, 4] < LEAST_SCORE
        boxes, scores = cells[~faint, :4], cells[~faint, 4]
        candidates = [
            Candidate(_mean(boxes[each], scores[each]), float(scores[each[0]])) for each in _groups(boxes, scores)
        ]
        return Survey(candidates, pips, [Box(*row) for row in cells[faint, :4].tolist()])


def _span(start: float, length: float, limit: int, scale: float) -> slice:
    """The network takes sides that are a multiple of its longest stride, so a part may as well fill them."""
    strides = max(math.ceil(round(length * scale) / STRIDES[-1]), 1)
    wanted = min(math.ceil((strides * STRIDES[-1] - 0.5) / scale), limit)
    first = min(max(round(start - (wanted - length) / 2), 0), limit - wanted)
    return slice(first, first + wanted)


def _as_input(part: Image, scale: float) -> Pixels:
    rows, columns = (max(round(side * scale), 1) for side in part.shape[:2])
    # A pixel too many is left out, rather than padded to a further stride.
    high, wide = (max(side - 2 + -(side - 2) % STRIDES[-1], STRIDES[-1]) for side in (rows, columns))
    picture = np.full((1, high, wide, 3), OUTSIDE[0], np.uint8)
    picture[0, :rows, :columns] = shrink(part, (columns, rows))[:high, :wide]
    return picture


def _likeliest(logits: Pixels, least: float) -> tuple[tuple[Pixels, ...], Pixels]:
    """The cells of a map that have at least this chance, and their chances."""
    cells = np.flatnonzero(logits > math.log(least / (1 - least)))
    if len(cells) > MOST_CELLS:
        cells = cells[np.argsort(-logits.ravel()[cells])[:MOST_CELLS]]
    return np.unravel_index(cells, logits.shape), 1 / (1 + np.exp(-logits.ravel()[cells].astype(float)))


def _cells(channels: Pixels, stride: int) -> Pixels:
    """The left, top, right, bottom and score of each cell that may hold a die."""
    (y, x), scores = _likeliest(channels[4], TRACE)
    left, top, right, bottom = channels[:4, y, x]
    x, y = x + 0.5, y + 0.5
    return np.asarray(np.array([x - left, y - top, x + right, y + bottom, scores / stride]).T * stride)


def _pips(quarters: Pixels, scale: float, origin: complex) -> Pips:
    (quarter, y, x), chances = _likeliest(quarters, LEAST_CHANCE)
    places = x + quarter % 2 / 2 + 0.25 + 1j * (y + quarter // 2 / 2 + 0.25)
    return Pips(origin + places * STRIDES[0] / scale, chances)


def _groups(boxes: Pixels, scores: Pixels) -> list[Pixels]:
    """The indices of the boxes that are one die. The groups and their members come likeliest first."""
    order = np.argsort(-scores, kind="stable")[:MOST_CELLS]
    left, top, width, height = boxes[order].astype(np.float32).T
    right, bottom, area = left + width, top + height, width * height
    shared = np.maximum(np.minimum.outer(right, right) - np.maximum.outer(left, left), 0)
    shared *= np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    same, free = shared >= SAME_DIE * (area + area[:, None] - shared), np.ones(len(order), bool)
    groups: list[Pixels] = []
    for lead in range(len(order)):
        if free[lead] and len(groups) < MOST_CANDIDATES:
            members = free & same[lead]
            groups.append(order[members])
            free ^= members
    return groups


def _mean(boxes: Pixels, scores: Pixels) -> Box:
    return Box(*(scores**2 @ boxes / (scores @ scores)).tolist())


def _arrays(candidates: Sequence[Candidate]) -> tuple[Pixels, Pixels]:
    return np.array([box for box, _ in candidates]).reshape(-1, 4), np.array([score for _, score in candidates])


def same_dice(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """Group the candidates that are one die. The groups and their members come likeliest first."""
    return [[candidates[index] for index in group.tolist()] for group in _groups(*_arrays(candidates))]


def mean_box(group: Sequence[Candidate]) -> Box:
    return _mean(*_arrays(group))
