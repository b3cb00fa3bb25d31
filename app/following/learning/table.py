"""All that one explanation has learnt of the table. It starts from broad odds, and narrows them through the evening."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from statistics import median

from app.following.learning.daring import Daring
from app.following.learning.manners import Manners
from app.following.learning.sides import Sides

FADING = 0.92  # what an occasion still counts for at the next one
RAREST = 0.04  # the least chance that a way has, however seldom it was seen here
AGAIN, MOST_AGAIN = 1.0, 2.0  # nats less that an oddity costs for each time that it has happened here, and at most
USUAL_PACE_S, PACES = 7.0, 9  # from throw to throw, until this table's is known; and the throws that it is taken from


class Keepers(Enum):
    """Where the dice that were just kept are when the others are thrown."""

    MOVED = 0
    LEFT_LYING = 1
    OUT_OF_VIEW = 2


@dataclass(frozen=True)
class Custom:
    """How often a thing has lately been done in each of its ways, beginning with a guess."""

    counts: tuple[float, ...]

    def chance(self, way: int) -> float:
        return max(self.counts[way] / sum(self.counts), RAREST)

    def cost(self, way: int) -> float:
        """Over that of the likeliest way."""
        return math.log(max(map(self.chance, range(len(self.counts)))) / self.chance(way))

    def after(self, way: int) -> Custom:
        return Custom(tuple(FADING * count + (index == way) for index, count in enumerate(self.counts)))


@dataclass(frozen=True)
class Table:
    sides: Sides = field(default_factory=Sides)
    manners: Manners = field(default_factory=Manners)
    daring: Daring = field(default_factory=Daring)
    hand_overs: Custom = field(default_factory=lambda: Custom((0.45, 0.3)))  # whether one comes between two turns
    keepers: Custom = field(default_factory=lambda: Custom((0.6, 0.3, 0.4)))  # by `Keepers`
    oddities: Mapping[str, int] = field(default_factory=dict)  # how often each has happened
    pauses: tuple[float, ...] = (USUAL_PACE_S,)  # seconds between the last throws

    @property
    def pace(self) -> float:
        return median(self.pauses)

    def with_pause(self, seconds: float) -> Table:
        return replace(self, pauses=(*self.pauses, seconds)[-PACES:])

    def relief(self, oddity: str) -> float:
        """What has happened once at a table is likelier to happen again."""
        return min(AGAIN * self.oddities.get(oddity, 0), MOST_AGAIN)

    def with_oddity(self, oddity: str) -> Table:
        return replace(self, oddities={**self.oddities, oddity: self.oddities.get(oddity, 0) + 1})
