"""Reads the top face of each candidate, from the picture at full resolution."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.crop import crop_die, standardise
from vision.detect.backends import Array, Network
from vision.reading import Box, Image

NO_DIE, FACES, OBSCURED = 0, slice(1, 7), 7
BATCH = 16  # bounds the memory that a table full of dice takes


class Faces(NamedTuple):
    chances: Array  # boxes x 8: no die, 1 to 6, obscured
    up: Array  # boxes x 3: the top face's normal, as right, down and forward
    ways: Array  # boxes x 4: the log evidence that 0 to 3 quarter turns would stand the die upright


class Classifier:
    def __init__(self, backend: str, folder: Path) -> None:
        self._network = Network("classifier", ["scores", "up", "turns"], backend, folder=folder)

    def read(self, image: Image, boxes: Sequence[Box], mirrored: bool = False, turns: int = 0) -> Faces:
        """The crops may be turned by quarters, then mirrored; `up` and `ways` are still given as in the picture."""
        logits, up, turned = (np.zeros((len(boxes), columns), np.float32) for columns in (8, 3, 4))
        side = -1 if mirrored else 1
        for first in range(0, len(boxes), BATCH):
            part = slice(first, first + BATCH)
            crops = [np.rot90(crop_die(image, box), turns)[:, ::side] for box in boxes[part]]
            logits[part], up[part], turned[part] = self._network(standardise(crops))
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        up[:, 0] *= side
        for _ in range(turns):
            up[:, :2] = up[:, 1::-1] * (-1, 1)
        return Faces(
            chances / chances.sum(axis=1, keepdims=True),
            up / (np.linalg.norm(up, axis=1, keepdims=True) + 1e-6),
            turned[:, side * (turns - np.arange(4)) % 4],
        )
