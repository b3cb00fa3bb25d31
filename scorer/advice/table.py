"""The exact chance of winning a two-player game, at the start of every turn.

A total is indexed as 0 before the opening and as 1 + total / 50 after it. A bank only raises an
index, so the table is filled from the highest sum of indices down. What is left is the loop in
which both players bust, and that is solved for each pair of totals by the secant method.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from scorer.advice.chasing import chase, overshoot
from scorer.advice.solver import Endings, Values, levels_needed, solve
from scorer.errors import BadRules
from scorer.numbers import STEP
from scorer.rules import Rules

LARGEST_TARGET = 20_000
TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class WinTable:
    rules: Rules
    chances: Values  # seat (0 or 1) x the thrower's index x the other's index

    def fits(self, rules: Rules) -> bool:
        return table_rules(rules) == self.rules

    def index(self, total: Values | int, opened: Values | bool) -> Values:
        """A total's place in the table. A handicap that has not opened counts as a lower total that has."""
        rules = self.rules
        worth = np.minimum(total, rules.target - rules.opening) - self._cost_of_opening
        stands_in = np.logical_not(opened) & (np.asarray(total) > 0) & (worth >= 0)
        return index_of(np.where(stands_in, worth, total), stands_in | opened, rules)

    @cached_property
    def _cost_of_opening(self) -> int:
        """The lead, in points, that one who has opened would give away for the same chance."""
        return STEP * int(np.abs(self.chances[0, 1, 1:] - self.chances[0, 0, 1]).argmin())


@lru_cache(maxsize=8)  # every view asks, and making rules checks them all
def table_rules(rules: Rules) -> Rules:
    """The table knows nothing of penalties, piggybacking or a play-off, so one serves with and without them."""
    tie = "first" if rules.tie == "first" else "shared"
    return replace(rules, bust_penalty=0, first_bust=0, below_zero=True, piggyback=False, tie=tie)


def index_of(total: Values | int, opened: Values | bool, rules: Rules) -> Values:
    return np.where(opened, np.clip(np.asarray(total) // STEP + 1, 1, rules.target // STEP), 0)


def turn_values(table: WinTable, mine: Values, theirs: Values, seat: Values) -> Callable[[Values], Values]:
    """For these positions, the chance of winning as a function of the chance after a bust."""
    rules, top = table.rules, table.rules.target // STEP
    start, other = np.maximum(mine - 1, 0), np.maximum(theirs - 1, 0)
    answered = np.full(len(seat), rules.finish == "one_more_turn") | ((seat == 0) & (rules.finish != "first"))
    least = np.where(mine > 0, rules.least_to_bank(True), rules.least_to_bank(False)) // STEP
    plays_on = rules.finish != "exact" and (answered.any() or rules.hot_dice == "must_throw")
    horizon = max(top - int(start.min()), int(least.max())) + (overshoot(rules) if plays_on else 1)
    total = start + np.arange(levels_needed(rules, horizon))[:, None]
    goes_on = 1 - table.chances[1 - seat, theirs, np.minimum(total + 1, top)]
    ends = 1 - answered * chase((total - other) * STEP, theirs > 0, rules)
    payoff = np.where(total < top, goes_on, ends).astype(np.float32)
    return lambda bust: (
        solve(rules, payoff, Endings.losing(bust), least, top - start).throw[0, rules.dice - 1].astype(float)
    )


def build_table(rules: Rules, progress: Callable[[float], None] = lambda share: None) -> WinTable:
    """Solve the two-player game. `progress` gets the share done, and may raise to stop the work."""
    if rules.target > LARGEST_TARGET:
        raise BadRules("the chance of winning is worked out for targets up to {most}", most=LARGEST_TARGET)
    top = rules.target // STEP
    table = WinTable(table_rules(rules), np.full((2, top + 1, top + 1), 0.5, np.float32))
    slopes = np.full((2, top + 2), 0.3)  # each turn's chance of a bust, by the first seat's index
    for both in range(2 * top, -1, -1):
        first = np.arange(max(0, both - top), min(both, top) + 1)
        _solve_diagonal(table, first, both - first, slopes)
        progress(1 - both / (2 * top))
    return table


def _solve_diagonal(table: WinTable, first: Values, second: Values, slopes: Values) -> None:
    chances, top = table.chances, table.chances.shape[1] - 1
    zeros = np.zeros_like(first)
    turns = [turn_values(table, first, second, zeros), turn_values(table, second, first, zeros + 1)]
    up, right = np.minimum(first + 1, top), np.minimum(second + 1, top)
    bust = np.clip(
        1.0
        - np.array(
            [
                chances[1, right, first] + chances[1, second, up] - chances[1, right, up],
                chances[0, up, second] + chances[0, first, right] - chances[0, up, right],
            ],
            float,
        ),
        0,
        1,
    )
    slope, before = slopes[:, first], None
    for _ in range(40):
        value = np.array([turn(chance) for turn, chance in zip(turns, bust, strict=True)])
        if before is not None:
            moved = bust - before[0]
            telling = np.abs(moved) > 2e-5  # over less, float32 rounding swamps the slope
            slope = np.where(telling, np.clip((value - before[1]) / np.where(telling, moved, 1), 0, 0.999), slope)
        # Where each seat's bust is worth exactly what the other seat's turn leaves over.
        gap = 1 - value[::-1] - bust
        step = (gap - slope[::-1] * gap[::-1]) / (1 - slope[0] * slope[1])
        before, bust = (bust, value), np.clip(bust + step, 0, 1)
        if np.abs(gap).max() < 5 * TOLERANCE:
            break
    slopes[:, first] = slope
    chances[0, first, second], chances[1, second, first] = 1 - bust[1], 1 - bust[0]
