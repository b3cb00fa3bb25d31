"""When each player banks. Some stop at 150, and some throw one die with 1500 at stake."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

BEST_PLAY = (350, 250, 450, 1050, 3100)  # the points to bank at, with one to five dice left
HOT = 5000  # and with hot dice, where people stop long before best play does
TEMPERS = {0.2: 0.12, 0.45: 0.25, 1.0: 0.38, 2.2: 0.17, 5.0: 0.08}  # times those points, and the share of players
FIRMNESS = 2.5  # the log odds of banking, for each factor of e in the points
WHIM = 0.02  # the share of choices that defy all that
FORGOTTEN = 0.1  # of what is known about a player, with each choice, since moods change


@dataclass(frozen=True)
class Decision:
    player: int
    points: int
    dice_left: int | None  # None for hot dice
    banks: bool

    def chances(self) -> list[float]:
        """For a player of each temper."""
        limit = HOT if self.dice_left is None else BEST_PLAY[min(self.dice_left, len(BEST_PLAY)) - 1]
        on = (1 / (1 + (self.points / (limit * temper)) ** FIRMNESS) for temper in TEMPERS)
        return [WHIM + (1 - 2 * WHIM) * (1 - chance if self.banks else chance) for chance in on]


@dataclass(frozen=True)
class Daring:
    _tempers: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # their chances, by the player's number

    def cost(self, decision: Decision) -> float:
        """Over that of the likelier choice."""
        chance = sum(self._joint(decision))
        return math.log(max(chance, 1 - chance) / chance)

    def after(self, decision: Decision) -> Daring:
        joint = self._joint(decision)
        pairs = zip(joint, TEMPERS.values(), strict=True)
        tempers = tuple((1 - FORGOTTEN) * chance / sum(joint) + FORGOTTEN * share for chance, share in pairs)
        return Daring({**self._tempers, decision.player: tempers})

    def _joint(self, decision: Decision) -> list[float]:
        tempers = self._tempers.get(decision.player, TEMPERS.values())
        return [share * chance for share, chance in zip(tempers, decision.chances(), strict=True)]
