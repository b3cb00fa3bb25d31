"""Turns cues into odds, with the small networks that `python -m tests.table_sim.fit` writes."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import models
from vision.cues import Cues, Group

WEIGHTS = models.FOLDER / "motion.json"
KNOCKED = -2.0  # log odds; too few dice are knocked in the films to fit it


@dataclass(frozen=True)
class Network:
    """One hidden layer. Its outputs are log odds against the first class, which has none."""

    cues: list[str]
    hidden: list[list[float]]  # (cues + 1) x units; the last row is the bias
    output: list[list[float]]  # (units + 1) x (classes - 1)

    def __call__(self, cues: Cues) -> list[float]:
        units = np.tanh(np.array([*(cues[name] for name in self.cues), 1.0]) @ self.hidden)
        return [float(odds) for odds in np.append(units, 1.0) @ self.output]


@dataclass(frozen=True)
class Odds:
    group: Network  # moved, thrown or handed over
    die: Network  # not one of its group's throw, or one of it

    def of_dice(self, group: Group) -> list[float]:
        """That each belongs to the throw, if the group is one."""
        knocked = [way.displaced is not None for way in group.ways]
        # Dice that all moved with no hand near were shaken in a tray, and none of them was a keeper.
        return [
            KNOCKED if hit and not all(knocked) else self.die(way.cues)[0]
            for way, hit in zip(group.ways, knocked, strict=True)
        ]

    @classmethod
    def of(cls, weights: dict[str, Any]) -> Odds:
        return cls(Network(**weights["group"]), Network(**weights["die"]))


@cache
def shipped_odds() -> Odds:
    return Odds.of(json.loads(WEIGHTS.read_text("utf-8")))
