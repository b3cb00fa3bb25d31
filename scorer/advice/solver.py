"""Solves one turn exactly, for any payoff and for many positions at once.

Points are counted in steps of 50 here. A turn's points only grow, so one pass from the highest
level down to 0 gives the value of every decision. Each column is one independent position.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.keeps import FACES, legal_keeps
from scorer.numbers import DICE, STEP
from scorer.rules import Rules

Values = NDArray[Any]
FORBIDDEN = -1e9  # the payoff of a bank that is not allowed


@dataclass(frozen=True)
class Odds:
    """All throws, merged into kinds that offer the same choices. The kinds with most choices come first."""

    bust: Values  # by dice thrown, less one
    chance: Values  # dice thrown less one x kind
    choices: list[Values]  # the nth choice of each kind that has one, as points * 6 + dice left - 1
    reach: int  # the most points in one keep


@lru_cache(maxsize=32)
def odds(rules: Rules) -> Odds:
    kinds: dict[tuple[int, ...], Values] = defaultdict(lambda: np.zeros(DICE))
    for count in range(1, DICE + 1):
        for throw in combinations_with_replacement(FACES, count):
            choices: dict[object, int] = {}
            for dice, points in legal_keeps(throw, rules).items():
                # For as many dice, more points are always better, unless the target must be hit exactly.
                key = (len(dice), points) if rules.finish == "exact" else len(dice)
                choices.setdefault(key, points // STEP * DICE + (count - len(dice) or DICE) - 1)
            orders = factorial(count) / prod(map(factorial, Counter(throw).values()))
            kinds[tuple(sorted(choices.values()))][count - 1] += orders / 6**count
    bust = kinds.pop(())
    ordered = sorted(kinds, key=len, reverse=True)
    ranks = [np.array([kind[rank] for kind in ordered if len(kind) > rank]) for rank in range(len(ordered[0]))]
    return Odds(bust, np.array([kinds[kind] for kind in ordered]).T.copy(), ranks, max(map(max, ordered)) // DICE)


@dataclass(frozen=True)
class Solution:
    bank: Values  # level x dice left less one x column; FORBIDDEN where it is not allowed
    throw: Values  # the same, for throwing on

    def value(self, action: str, points: int, dice_left: int, column: int = 0) -> float:
        values = self.bank if action == "bank" else self.throw
        return float(values[points // STEP, dice_left - 1, column])


def levels_needed(rules: Rules, horizon: int) -> int:
    """How many rows of payoffs `solve` needs to decide freely below `horizon`."""
    return horizon + odds(rules).reach


def solve(rules: Rules, payoff: Values, bust: Values, least: Any, to_target: Any = None) -> Solution:
    """Play a turn for the highest expected payoff.

    `payoff` (level x column, or level x dice left less one x column) is for banking, `bust` for losing the turn,
    and `least` is the lowest level that may be banked.
    With an exact finish, `to_target` is the level that lands on the target.
    In the highest rows, which `levels_needed` adds, the turn is taken to be banked at once.
    """
    kinds, levels, columns = odds(rules), len(payoff), payoff.shape[-1]
    payoff, level = payoff.reshape(levels, -1, columns), np.arange(levels)[:, None, None]
    bank = np.empty((levels, DICE, columns), payoff.dtype)
    bank[:] = np.where(level >= least, payoff, FORBIDDEN)
    horizon = levels - kinds.reach
    if rules.hot_dice == "must_throw":
        bank[:horizon, DICE - 1] = FORBIDDEN
    if rules.finish == "exact" and to_target is not None:
        ending = np.where(level == to_target, payoff, bust).astype(payoff.dtype)
        np.copyto(bank, ending, where=level >= to_target)
    best, throw = bank.copy(), np.empty((horizon, DICE, columns), payoff.dtype)
    flat, chance = best.reshape(-1, columns), kinds.chance.astype(payoff.dtype)
    lost = np.outer(kinds.bust, bust).astype(payoff.dtype)
    rows = np.concatenate(kinds.choices)
    offered = np.empty((len(rows), columns), payoff.dtype)
    chosen, *others = np.split(offered, np.cumsum([len(rank) for rank in kinds.choices[:-1]]))
    pairs = [(chosen[: len(other)], other) for other in others]
    for at in range(horizon - 1, -1, -1):
        flat[at * DICE :].take(rows, axis=0, out=offered, mode="clip")
        for leading, other in pairs:
            np.maximum(leading, other, out=leading)
        np.add(chance @ chosen, lost, out=throw[at])
        np.maximum(best[at], throw[at], out=best[at])
    return Solution(bank, throw)
