"""How each player's throws look. Where dice are dropped, a throw that hardly looks like one is just what to expect."""

from __future__ import annotations

import math
from dataclasses import dataclass

from app.following.learning.habits import Habits

REMEMBERED = 24  # throws
OTHERS = 0.4  # what another player's throw counts for, since a family tends to throw alike
UNLIKE = 0.3  # the share of throws that are unlike a player's others
MOST_HELP = 3.0  # nats that being like the others can give a throw


@dataclass(frozen=True)
class Manners:
    _seen: tuple[tuple[int, float], ...] = ()  # the player's number, and `Habits.manner`

    def with_throw(self, player: int, manner: float) -> Manners:
        return Manners((*self._seen, (player, manner))[-REMEMBERED:])

    def cost(self, player: int, manner: float, habits: Habits) -> float:
        """Of this player throwing so, over anybody's doing it. It is below zero for what is typical of them."""
        weighted = [(1.0 if thrower == player else OTHERS, old) for thrower, old in self._seen]
        between, within = habits.between_tables**2, habits.within_a_table**2
        unknown = 1 / (1 / between + sum(weight for weight, _ in weighted) / within)
        typical = unknown * sum(weight * old for weight, old in weighted) / within
        gain = _log_density(manner - typical, within + unknown) - _log_density(manner, within + between)
        return -math.log(UNLIKE + (1 - UNLIKE) * math.exp(min(gain, MOST_HELP)))


def _log_density(off: float, variance: float) -> float:
    return -(off**2 / variance + math.log(variance)) / 2
