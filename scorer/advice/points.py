"""Playing a turn for the most points."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from scorer.advice.position import Position
from scorer.advice.solver import Endings, Solution, levels_needed, odds, solve
from scorer.numbers import STEP
from scorer.play import BUSTS_TO_PENALTY
from scorer.rules import Rules

HORIZON = 600  # levels: 30 000 points, well past the 18 100 at which even six dice are banked
FURTHEST_HORIZON = 32_000  # levels; rules under which a turn need never end are cut off here


def for_points(position: Position, needed: int) -> Solution:
    """The expected final points of the turn, for turn points up to `needed` at least.

    A throw that wins at once counts as the 0 that is written for it.
    """
    exact = position.to_target if position.rules.finish == "exact" else None
    ahead = _look_ahead(position.rules)
    horizon = ahead * (1 + (needed // STEP + ahead * 2 // 3) // ahead)
    if exact is not None:  # nothing past the target counts
        horizon = HORIZON * (1 + max(exact, needed // STEP) // HORIZON)
    return _solved(position.rules, position.least, position.penalties, exact, horizon)


@lru_cache(maxsize=32)
def _look_ahead(rules: Rules) -> int:
    """Some rules make far larger turns worth playing on, so look further until that changes nothing."""
    if not (rules.combinations or rules.extend):
        return HORIZON
    horizon = max(HORIZON, 3 * odds(rules).reach)
    while 2 * horizon <= FURTHEST_HORIZON:
        near, far = (_solved(rules, 1, (0, 0), None, levels).throw[0] for levels in (horizon, 2 * horizon))
        if np.abs(far - near).max() < 1e-4:
            break
        horizon *= 2
    return min(3 * horizon, FURTHEST_HORIZON)  # a turn may stand two thirds of the way there already


@lru_cache(maxsize=64)
def _solved(rules: Rules, least: int, penalties: tuple[int, int], to_target: int | None, horizon: int) -> Solution:
    points = np.arange(levels_needed(rules, horizon), dtype=float)[:, None] * STEP
    bust, first_bust = (np.array([-penalty], float) for penalty in penalties)
    return solve(rules, points, Endings(bust, first_bust, np.zeros(1), 0.0), least, to_target)


@lru_cache(maxsize=32)
def average_turn(rules: Rules) -> float:
    """The long-run points a turn of the best play for points, once opened, bust penalties included."""
    points = np.arange(levels_needed(rules, _look_ahead(rules)), dtype=float)[:, None] * STEP
    points = points.repeat(BUSTS_TO_PENALTY, axis=1)
    # Relative value iteration: `burden` is the cost of starting a turn with 0, 1 or 2 busts behind one.
    burden = np.zeros(BUSTS_TO_PENALTY)
    while True:
        after_bust = np.append(burden[1:], -rules.bust_penalty)
        endings = Endings(after_bust, after_bust - rules.first_bust, after_bust, 0.0)
        value = solve(rules, points, endings, rules.least_to_bank(True) // STEP).throw[0, rules.dice - 1]
        change = value - value[0] - burden
        if np.abs(change).max() < 1e-5:
            return float(value[0])
        burden += 0.8 * change  # damped, since three sure busts in a row would cycle
