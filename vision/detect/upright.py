"""Works out which way is up from the dice themselves. A phone that lies flat cannot tell."""

from __future__ import annotations

import numpy as np

from vision.detect.backends import Array
from vision.detect.classifier import Faces

OVERHEAD = 0.9  # the sine of 64 degrees; from higher up, any way will do
USUAL = np.log([0.85, 0.05, 0.05, 0.05])  # that a picture needs 0 to 3 quarter turns
LIKELY = 0.04


def from_overhead(faces: Faces, presence: Array) -> bool:
    return bool(presence @ -faces.up[:, 2] >= OVERHEAD * presence.sum())


def ways_up(evidence: Array, presence: Array) -> dict[int, float]:
    """The quarter turns that may stand the picture upright, with the chance of each."""
    # Dice in one picture share their light and their make, so they are not quite as many witnesses.
    odds = USUAL + presence @ evidence / max(float(presence.sum()), 1) ** 0.3
    chances = np.exp(odds - odds.max())
    chances[chances < LIKELY * chances.sum()] = 0
    return {turns: float(chance / chances.sum()) for turns, chance in enumerate(chances) if chance}
