"""Turns cues into odds, with the small networks that `python -m tests.table_sim.fit` writes."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

import models
from vision.track.motion_features import Cues, Group, Way

WEIGHTS = models.FOLDER / "motion.json"

# Log odds for what is too rare in the films to be fitted.
ALONE = 6.0  # a group of one is its die
CLEARLY_READ = 1.5  # is added, since what is not of a throw and comes with it is mostly no die at all
KNOCKED = -2.0  # it lay close by as the others rolled in
SENT_ROLLING = 0.5  # and has been sent two dice away, to a new face; only the rules can tell whether it counts
NO_WAY_THERE = -3.0  # dice that are still in the fingers, or showed up where nothing moved

TURNED = 1.7  # sightings with another face up, each counted by its confidence; one alone may be a misreading


def _lies_as_it_lay(way: Way, group: Group) -> bool:
    """Whether it shows in a missing die's place with its face, well away from the others."""
    others = [other for other in group.ways if not other.in_place]
    return way.in_place and min((abs(way.place - other.place) for other in others), default=0) > 3


@dataclass(frozen=True)
class Perceptron:
    """One hidden layer, beside a direct one. Its outputs are log odds against the first class, which has none."""

    cues: list[str]
    hidden: list[list[float]]  # (cues + 1) x units; the last row is the bias
    output: list[list[float]]  # (units + cues + 1) x (classes - 1)

    def __call__(self, cues: Cues) -> list[float]:
        given = np.array([*(cues[name] for name in self.cues), 1.0])
        return [float(odds) for odds in np.append(np.tanh(given @ self.hidden), given) @ self.output]


@dataclass(frozen=True)
class ThrowClassifier:
    group: Perceptron  # moved, rolled, handed over, or slammed under a cup
    die: Perceptron  # not one of its group's throw, or one of it

    def of_dice(self, group: Group) -> list[float]:
        """That each belongs to the throw, if the group is one."""
        # Dice that all moved with no hand near were shaken in a tray, and none of them was knocked.
        shaken = all(way.displaced for way in group.ways)
        found = []
        for way in group.ways:
            odds = self.die(group.beside_the_others(way))[0] if len(group.ways) > 1 else ALONE
            odds += 0 if way.cues["doubt"] else CLEARLY_READ
            if way.displaced and not shaken:
                far = way.twin != way.displaced and way.cues["left_nearby"] < math.exp(-1)
                odds = min(odds, SENT_ROLLING if far else KNOCKED)
            elif _lies_as_it_lay(way, group):
                odds = min(odds, KNOCKED)
            found.append(odds)
        return found

    def of_group(self, group: Group, belongs: list[float]) -> tuple[float, float]:
        """That the dice which belong together were thrown, and that they were handed over."""
        ways = [way for way, odds in zip(group.ways, belongs, strict=True) if odds > 0] or group.ways
        rolled, handed_over, slammed = self.group(replace(group, ways=ways).cues)
        thrown = float(np.logaddexp(rolled, slammed))
        if all(way.cues["held"] or way.cues["from_nowhere"] for way in ways):
            thrown = min(thrown, NO_WAY_THERE)
        elif all(way.cues["shade_before"] >= 3 for way in ways):
            # Nothing but a throw turns a die over with no hand or shadow near, and each sight of that counts.
            sightings = math.expm1(max(way.cues["turning_free"] for way in ways))
            thrown = max(thrown, sightings) if sightings > TURNED else thrown
        return thrown, handed_over

    @classmethod
    def of(cls, weights: dict[str, Any]) -> ThrowClassifier:
        return cls(Perceptron(**weights["group"]), Perceptron(**weights["die"]))


@cache
def shipped_odds() -> ThrowClassifier:
    return ThrowClassifier.of(json.loads(WEIGHTS.read_text("utf-8")))
