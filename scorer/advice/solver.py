"""Solves one turn exactly, for any payoff and for many positions at once.

Points are counted in steps of 50 here. A turn's points only grow, so one pass from the highest
level down to 0 gives the value of every decision. Each column is one independent position.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.keeps import FACES, Dice, extendable_after, legal_keeps, wins_at_once
from scorer.numbers import STEP
from scorer.rules import Rules

Values = NDArray[Any]
Cup = tuple[int, Dice]  # the number of dice to throw, and the alike that they can add to
FORBIDDEN = -1e9  # the payoff of a bank that is not allowed
# Multiplications in one product. BLAS shares a larger one among threads, which takes ten times as long on busy cores.
_ONE_THREAD = 2**18


@dataclass(frozen=True)
class Odds:
    """All throws, merged into kinds that offer the same choices. The kinds with most choices come first."""

    cups: Mapping[Cup, int]  # the place of each. Those with nothing to add to come first, at their dice less one
    bust: Values  # by cup
    win: Values  # by cup: the chance of a throw that wins at once
    chance: Values  # cup x kind
    choices: list[Values]  # the nth choice of each kind that has one, as points * cups + the cup that it leaves
    reach: int  # the most points in one keep


def _cups(rules: Rules) -> list[Cup]:
    plain: list[Cup] = [(count, ()) for count in range(1, rules.dice + 1)]
    sizes = [(count, alike) for alike in range(3, rules.dice) for count in range(1, rules.dice - alike + 1)]
    return plain + [(count, (face,) * alike) for count, alike in sizes for face in FACES if rules.extend]


@lru_cache(maxsize=32)
def odds(rules: Rules) -> Odds:
    cups = {cup: place for place, cup in enumerate(_cups(rules))}
    kinds: dict[tuple[int, ...], Values] = defaultdict(lambda: np.zeros(len(cups)))
    win = np.zeros(len(cups))
    for (count, extendable), place in cups.items():
        for throw in combinations_with_replacement(FACES, count):
            choices: dict[object, int] = {}
            for dice, points in legal_keeps(throw, rules, extendable).items():
                cup = cups[count - len(dice) or rules.dice, extendable_after(dice, throw, rules, extendable)]
                # For the same cup, more points are always better, unless the target must be hit exactly.
                key = (cup, points) if rules.finish == "exact" else cup
                choices.setdefault(key, points // STEP * len(cups) + cup)
            orders = factorial(count) / prod(map(factorial, Counter(throw).values()))
            tally = win if wins_at_once(throw, rules) else kinds[tuple(sorted(choices.values()))]
            tally[place] += orders / 6**count
    bust = kinds.pop((), np.zeros(len(cups)))
    ordered = sorted(kinds, key=len, reverse=True)
    ranks = [np.array([kind[rank] for kind in ordered if len(kind) > rank]) for rank in range(len(ordered[0]))]
    chance = np.array([kinds[kind] for kind in ordered]).T.copy()
    return Odds(cups, bust, win, chance, ranks, max(map(max, ordered)) // len(cups))


class Endings(NamedTuple):
    """The payoff, by column, of each way in which a turn ends with nothing banked."""

    bust: Values
    first_bust: Values  # with all the dice
    past_target: Values
    win: float

    @classmethod
    def losing(cls, payoff: Values, win: float = 1.0) -> Endings:
        """Where it makes no difference how the turn is lost."""
        return cls(payoff, payoff, payoff, win)


@dataclass(frozen=True)
class Solution:
    bank: Values  # level x cup x column; FORBIDDEN where it is not allowed
    throw: Values  # the same, for throwing on
    cups: Mapping[Cup, int]

    def value(self, action: str, points: int, dice_left: int, column: int = 0, extendable: Dice = ()) -> float:
        values = self.bank if action == "bank" else self.throw
        return float(values[points // STEP, self.cups[dice_left, extendable], column])


def levels_needed(rules: Rules, horizon: int) -> int:
    """How many rows of payoffs `solve` needs to decide freely below `horizon`."""
    return horizon + odds(rules).reach


def solve(rules: Rules, payoff: Values, endings: Endings, least: Any, to_target: Any = None) -> Solution:
    """Play a turn for the highest expected payoff.

    `payoff` (level x column, or level x dice left less one x column) is for banking, and `least` is the lowest
    level that may be banked. With an exact finish, `to_target` is the level that lands on the target.
    In the highest rows, which `levels_needed` adds, the turn is taken to be banked at once.
    """
    kinds, levels, columns = odds(rules), len(payoff), payoff.shape[-1]
    payoff, level = payoff.reshape(levels, -1, columns), np.arange(levels)[:, None, None]
    cups, all_dice = len(kinds.cups), rules.dice - 1
    if payoff.shape[1] > 1:
        payoff = payoff[:, [count - 1 for count, _extendable in kinds.cups]]
    bank = np.empty((levels, cups, columns), payoff.dtype)
    bank[:] = np.where(level >= least, payoff, FORBIDDEN)
    horizon = levels - kinds.reach
    if rules.hot_dice == "must_throw":
        bank[:horizon, all_dice] = FORBIDDEN
    if rules.finish == "exact" and to_target is not None:
        ending = np.where(level == to_target, payoff, endings.past_target).astype(payoff.dtype)
        np.copyto(bank, ending, where=level >= to_target)
    best, throw = bank.copy(), np.empty((horizon, cups, columns), payoff.dtype)
    flat, chance = best.reshape(-1, columns), kinds.chance.astype(payoff.dtype)
    ended = np.outer(kinds.bust, endings.bust)
    ended[all_dice] = kinds.bust[all_dice] * endings.first_bust
    ended = (ended + endings.win * kinds.win[:, None]).astype(payoff.dtype)
    rows = np.concatenate(kinds.choices)
    offered = np.empty((len(rows), columns), payoff.dtype)
    chosen, *others = np.split(offered, np.cumsum([len(rank) for rank in kinds.choices[:-1]]))
    pairs = [(chosen[: len(other)], other) for other in others]
    size = max(rules.dice, _ONE_THREAD // chosen.size)
    blocks = [(part, chance[part], ended[part]) for part in (slice(at, at + size) for at in range(0, cups, size))]
    for at in range(horizon - 1, -1, -1):
        flat[at * cups :].take(rows, axis=0, out=offered, mode="clip")
        for leading, other in pairs:
            np.maximum(leading, other, out=leading)
        for block, share, fixed in blocks:
            np.add(share @ chosen, fixed, out=throw[at, block])
        np.maximum(best[at], throw[at], out=best[at])
    return Solution(bank, throw, kinds.cups)
