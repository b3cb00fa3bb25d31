"""Turns cues into odds, with the small networks that `python -m tests.table_sim.fit` writes."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

import models
from vision.track.groups import Group
from vision.track.motion_features import Cues, Way

WEIGHTS = models.FOLDER / "motion.json"

# Log odds for what is too rare in the simulator to be fitted.
ALONE = 6.0  # a group of one is its die
NO_WAY_THERE = -3.0  # dice that are still in the fingers, or showed up where nothing moved
PUT_DOWN, JUST_THERE = -1.0, 0.5  # one die that was held still just where it now lies, or carried there
TUMBLED = 1.5  # one die that changed face clear of any hand was not just moved
CLEARLY_READ = 1.0  # is added to a new die, since the simulator slips strangers into throws more often than life does
SAME_FACES = 0.4  # of the surprise that several thrown dice show just the faces that were taken, unless they rolled
SHAKEN = 2.0  # dice that all turn over with no hand in the picture, as in a tray that is shaken
KNOCKED, CLOSE_BY = -1.0, 0.27  # a die left its place as the others rolled in, and this lies within two dice of there
NO_HAND = -2.0  # for a hand-over, if the dice came in with no hand in the picture and did not spin
NO_HAND_S, SPUN_S = 1.0, 0.5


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
    group: Perceptron  # moved, thrown, or handed over or played with
    die: Perceptron  # not one of its group's throw, or one of it

    def of_dice(self, group: Group) -> list[float]:
        """That each belongs to the throw, if the group is one."""
        new = [way for way in group.ways if not way.cues["uncovered"]]
        surely = new if len(new) == 1 or _were_shaken(group) else []
        return [ALONE if way in surely else self._of_die(group, way) for way in group.ways]

    def of_group(self, group: Group, belongs: list[float]) -> tuple[float, float]:
        """That the dice which belong together were thrown, and that they were handed over or played with."""
        together = members(group, belongs)
        thrown, handed_over = self.group(cues := together.cues)
        thrown -= SAME_FACES * cues["coincidence"] * (len(together.ways) > 1) * math.exp(-cues["most_free"])
        if cues["alone"] and together.ways[0].cues["turning_free"]:
            thrown, handed_over = thrown + TUMBLED, handed_over + TUMBLED
        if all(way.cues["held"] or way.cues["from_nowhere"] for way in together.ways):
            return min(thrown, NO_WAY_THERE), handed_over
        carried = cues["was_held"] > JUST_THERE or (cues["travel"] and not cues["turning"])
        if cues["alone"] and carried and not cues["free"]:
            return min(thrown, PUT_DOWN), handed_over
        if cues["hand_gone"] >= NO_HAND_S and cues["spinning"] < SPUN_S:
            handed_over += NO_HAND
        return (max(thrown, SHAKEN), min(handed_over, 0.0)) if _were_shaken(group) else (thrown, handed_over)

    def _of_die(self, group: Group, way: Way) -> float:
        clear = not (way.cues["doubt"] or way.cues["uncovered"] or way.displaced)
        odds = self.die(group.beside_the_others(way))[0] + CLEARLY_READ * clear
        return min(odds, KNOCKED) if way.displaced and way.cues["left_nearby"] > CLOSE_BY else odds

    @classmethod
    def of(cls, weights: dict[str, Any]) -> ThrowClassifier:
        return cls(Perceptron(**weights["group"]), Perceptron(**weights["die"]))


def _were_shaken(group: Group) -> bool:
    alone = all(way.cues["hand_gone"] >= NO_HAND_S and way.cues["free"] for way in group.ways)
    turned = any(way.cues["turning_free"] for way in group.ways)
    return len(group.ways) > 1 and alone and turned and not group.lying


def members(group: Group, belongs: list[float]) -> Group:
    ways = [way for way, odds in zip(group.ways, belongs, strict=True) if odds > 0]
    return replace(group, ways=ways or [way for way in group.ways if not way.cues["uncovered"]])


@cache
def shipped_odds() -> ThrowClassifier:
    return ThrowClassifier.of(json.loads(WEIGHTS.read_text("utf-8")))
