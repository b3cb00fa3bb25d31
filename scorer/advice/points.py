"""Playing a turn for the most points."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from scorer.advice.position import Position
from scorer.advice.solver import Solution, levels_needed, solve
from scorer.play import BUSTS_TO_PENALTY
from scorer.rules import DICE, STEP, Rules

HORIZON = 600  # levels: 30 000 points, well past the 18 100 at which even six dice are banked


def for_points(position: Position, needed: int) -> Solution:
    """The expected final points of the turn, for turn points up to `needed` at least."""
    exact = position.to_target if position.rules.finish == "exact" else None
    horizon = HORIZON * (1 + (needed // STEP + HORIZON * 2 // 3) // HORIZON)
    return _solved(position.rules, position.least, position.penalty, exact, horizon)


@lru_cache(maxsize=64)
def _solved(rules: Rules, least: int, penalty: int, to_target: int | None, horizon: int) -> Solution:
    points = np.arange(levels_needed(rules, horizon), dtype=float)[:, None] * STEP
    return solve(rules, points, np.array([-float(penalty)]), least, to_target)


@lru_cache(maxsize=32)
def average_turn(rules: Rules) -> float:
    """The long-run points a turn of the best play for points, once opened, bust penalties included."""
    points = np.arange(levels_needed(rules, HORIZON), dtype=float)[:, None].repeat(BUSTS_TO_PENALTY, axis=1) * STEP
    # Relative value iteration: `burden` is the cost of starting a turn with 0, 1 or 2 busts behind one.
    burden = np.zeros(BUSTS_TO_PENALTY)
    while True:
        after_bust = np.append(burden[1:], -rules.bust_penalty)
        value = solve(rules, points, after_bust, rules.least_to_bank(True) // STEP).throw[0, DICE - 1]
        change = value - value[0] - burden
        if np.abs(change).max() < 1e-5:
            return float(value[0])
        burden += 0.8 * change  # damped, since three sure busts in a row would cycle
