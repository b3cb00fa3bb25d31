"""The side of the table that each player throws from. It is learnt anew in every game."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from app.following.search.costs import Habits

CHANCE = 0.5  # nats by which the fits of players on one bench differ by chance
REMEMBERED = 8  # throws of each player, so that a change of seats is soon forgotten


@dataclass(frozen=True)
class Sides:
    _seen: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # degrees, by the player's number

    def with_throw(self, player: int, side: float | None) -> Sides:
        if side is None:
            return self
        return Sides({**self._seen, player: (*self._seen.get(player, ()), side)[-REMEMBERED:]})

    def cost(self, player: int, side: float | None, habits: Habits) -> float:
        """Of a throw from this side being this player's, over its being whoever's fits best, or nobody's known."""
        if side is None:
            return 0.0
        best = max(1.0, *(self._fit(other, side, habits) for other in (player, *self._seen)))
        return max(math.log(best / self._fit(player, side, habits)) - CHANCE, 0.0)

    def _fit(self, player: int, side: float, habits: Habits) -> float:
        """How much likelier this side is for the player than for a stranger."""
        seen = self._seen.get(player)
        if not seen:
            return 1.0
        near = sum(nearness(side - old, habits.side_spread) for old in seen) / len(seen)
        astray = habits.side_astray + (1 - habits.side_astray) * 0.1 / len(seen)  # one throw is a poor guide
        return astray + (1 - astray) * near


def nearness(degrees: float, spread: float) -> float:
    """A normal density round the circle, over the even one."""
    off = (degrees + 180) % 360 - 180
    return 360 / (spread * math.sqrt(2 * math.pi)) * math.exp(-((off / spread) ** 2) / 2)
