"""The side of the table that each player throws from, and how steadily."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

REMEMBERED = 8  # throws of each player
CHANCE = 0.4  # nats by which the fits of players on one bench differ by chance
# Until a table has shown its own, arms are taken to wander widely.
FIRST_SPREAD, LEAST_SPREAD = 25.0, 10.0  # degrees between two throws of one player
FIRST_WEIGHT = 3  # throws that the first spread counts for
ANOTHERS, MOVED_AFTER = 2.5, 2  # nats from which a side is someone else's; and throws from it that show a new seat
OUTLIER = 3.0  # spreads; a throw from further off says nothing of the spread
ASTRAY, AT_FIRST = 0.03, 0.08  # the share of throws whose side is no guide; and more, over the throws seen


@dataclass(frozen=True)
class Sides:
    _seen: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # degrees, by the player's number
    _misses: tuple[float, ...] = ()  # how far the last throws were from their players' throws before
    _strays: Mapping[int, int] = field(default_factory=dict)  # each player's throws in a row from another's side

    def with_throw(self, player: int, side: float | None) -> Sides:
        if side is None:
            return self
        strays = self._strays.get(player, 0) + 1 if self.cost(player, side) > ANOTHERS else 0
        if 0 < strays < MOVED_AFTER:
            return replace(self, _strays={**self._strays, player: strays})
        seen = () if strays else self._seen.get(player, ())
        misses = [miss for old in seen[-1:] if (miss := abs(_off(side - old))) < OUTLIER * FIRST_SPREAD]
        sides = {**self._seen, player: (*seen, side)[-REMEMBERED:]}
        return Sides(sides, (*self._misses, *misses)[-2 * REMEMBERED :], {**self._strays, player: 0})

    def cost(self, player: int, side: float | None) -> float:
        """Of a throw from this side being this player's, over its being whoever's fits best, or nobody's known."""
        if side is None:
            return 0.0
        squares = FIRST_WEIGHT * FIRST_SPREAD**2 + sum(miss**2 for miss in self._misses)
        spread = max(math.sqrt(squares / (FIRST_WEIGHT + len(self._misses))), LEAST_SPREAD)
        best = max(1.0, *(self._fit(other, side, spread) for other in (player, *self._seen)))
        return max(math.log(best / self._fit(player, side, spread)) - CHANCE, 0.0)

    def _fit(self, player: int, side: float, spread: float) -> float:
        """How much likelier this side is for the player than for a stranger."""
        if not (seen := self._seen.get(player)):
            return 1.0
        peak = 360 / (spread * math.sqrt(2 * math.pi))  # of a normal density, over the even one round the circle
        near = peak * sum(math.exp(-((_off(side - old) / spread) ** 2) / 2) for old in seen) / len(seen)
        astray = ASTRAY + AT_FIRST / len(seen)
        return astray + (1 - astray) * near


def _off(degrees: float) -> float:
    return (degrees + 180) % 360 - 180
