"""Reads the top face of each candidate, from the picture at full resolution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.crop import crop_die, standardise
from vision.reading import Box, Image
from vision.runtime import Array, Network

NO_DIE, FACES, OBSCURED = 0, slice(1, 7), 7
BATCH = 16  # bounds the memory that a table full of dice takes


class Faces(NamedTuple):
    chances: Array  # boxes x 8: no die, 1 to 6, obscured
    up: Array  # boxes x 3: the top face's normal, as right, down and forward


class Classifier:
    def __init__(self, backend: str) -> None:
        self._network = Network("classifier", ["scores", "up"], backend)

    def read(self, image: Image, boxes: Sequence[Box], mirrored: bool = False, turns: int = 0) -> Faces:
        """The crops may be mirrored, then turned by quarters; `up` is still given as in the picture."""
        logits, up = np.zeros((len(boxes), 8), np.float32), np.zeros((len(boxes), 3), np.float32)
        for first in range(0, len(boxes), BATCH):
            part = slice(first, first + BATCH)
            crops = [np.rot90(crop_die(image, box)[:, :: -1 if mirrored else 1], turns) for box in boxes[part]]
            logits[part], up[part] = self._network(standardise(crops))
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        for _ in range(turns):
            up[:, :2] = up[:, 1::-1] * (-1, 1)
        up[:, 0] *= -1 if mirrored else 1
        return Faces(
            chances / chances.sum(axis=1, keepdims=True), up / (np.linalg.norm(up, axis=1, keepdims=True) + 1e-6)
        )
