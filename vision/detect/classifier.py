"""Reads the top face of each candidate, from the picture at full resolution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.crop import crop_die, standardise
from vision.detect.backends import Array, Network, Setup
from vision.reading import Box, Image

NO_DIE, FACES, OBSCURED = 0, slice(1, 7), 7
BATCH = 16  # bounds the memory that a table full of dice takes
DECIDED = 0.95  # the chance from which the quick network's word is taken alone
FULL_SHARE = 0.6  # of the full network in a reading that both make
OUTPUTS = ["scores", "up", "turns"]


class Faces(NamedTuple):
    chances: Array  # boxes x 8: no die, 1 to 6, obscured
    up: Array  # boxes x 3: the top face's normal, as right, down and forward
    ways: Array  # boxes x 4: the log evidence that 0 to 3 quarter turns would stand the die upright


class Classifier:
    """A quick network reads every crop. One five times as costly joins in where that is in doubt."""

    def __init__(self, setup: Setup) -> None:
        self._full = Network("classifier", OUTPUTS, setup)
        # It has no float copy, which keeps the networks under 20 MB. A reader that a user trained may be without it.
        has_quick = setup.backend != "opencv" and (setup.folder / "quick-classifier-int8.onnx").exists()
        self._quick = Network("quick-classifier", OUTPUTS, setup) if has_quick else None

    def read(
        self, image: Image, boxes: Sequence[Box], mirrored: bool = False, turns: int = 0, decided: float = DECIDED
    ) -> Faces:
        """The crops may be turned by quarters, then mirrored; `up` and `ways` are still given as in the picture."""
        chances, up, turned = (np.zeros((len(boxes), columns), np.float32) for columns in (8, 3, 4))
        side = -1 if mirrored else 1
        for first in range(0, len(boxes), BATCH):
            part = slice(first, first + BATCH)
            crops = standardise([np.rot90(crop_die(image, box), turns)[:, ::side] for box in boxes[part]])
            chances[part], up[part], turned[part] = self._read_crops(crops, decided)
        up[:, 0] *= side
        for _ in range(turns):
            up[:, :2] = up[:, 1::-1] * (-1, 1)
        up /= np.linalg.norm(up, axis=1, keepdims=True) + 1e-6
        return Faces(chances, up, turned[:, side * (turns - np.arange(4)) % 4])

    def _read_crops(self, crops: Array, decided: float) -> Faces:
        faces = _faces(self._quick or self._full, crops)
        if self._quick and (doubtful := faces.chances.max(axis=1) < decided).any():
            for quick, full in zip(faces, _faces(self._full, crops[doubtful]), strict=True):
                quick[doubtful] += FULL_SHARE * (full - quick[doubtful])
        return faces


def _faces(network: Network, crops: Array) -> Faces:
    logits, up, ways = network(crops)
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    return Faces(chances / chances.sum(axis=1, keepdims=True), up, ways)
