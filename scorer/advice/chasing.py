"""The last turn of a game: the chance of catching the leader, and so how large a lead is safe."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from scorer.advice.solver import Endings, Values, levels_needed, odds, solve
from scorer.numbers import STEP
from scorer.rules import Rules

# All in levels of 50 points. The first two grow with a house's own combinations, and with `extend`.
OVERSHOOT = 160  # past the target, within which a leader still weighs throwing on
LONGEST_CHASE = 1000  # the chance of gaining more in one turn is below 1e-7
FURTHEST_OVERSHOOT = 2400  # a table takes time in proportion
FURTHEST_CHASE = 16_000
SAFE = 0.002  # a lead that is caught more rarely is not worth the risk of another throw


def chase(behind: Values, opened: Values | bool, rules: Rules) -> Values:
    """The chance of winning with one last turn, from `behind` points behind."""
    levels = np.clip(behind // STEP, 0, _longest(rules))
    return np.asarray(np.where(opened, _fresh(rules, True)[levels], _fresh(rules, False)[levels]))


def chase_on(behind: int, dice_left: int, rules: Rules) -> float:
    """The same in mid-turn, with enough set aside to bank. `behind` counts that in, and may be below 0."""
    longest = _longest(rules)
    return float(_run_up(rules, longest)[longest - min(max(behind // STEP, -1), longest), dice_left - 1])


@lru_cache(maxsize=16)
def overshoot(rules: Rules) -> int:
    if not (rules.combinations or rules.extend):
        return OVERSHOOT
    return int(np.clip((_fresh(rules, True) - _however_far(rules) >= SAFE).sum(), OVERSHOOT, FURTHEST_OVERSHOOT))


def is_bounded(rules: Rules) -> bool:
    """False for combinations so rich that no lead within the limits above is safe."""
    return overshoot(rules) < FURTHEST_OVERSHOOT


@lru_cache(maxsize=16)
def _longest(rules: Rules) -> int:
    longest = LONGEST_CHASE
    while (rules.combinations or rules.extend) and longest < FURTHEST_CHASE:
        if _run_up(rules, longest)[0, rules.dice - 1] - _however_far(rules) <= 1e-7:
            break
        longest *= 2
    return longest


@lru_cache(maxsize=16)
def _however_far(rules: Rules) -> float:
    """The chance of a throw that wins at once, for one who plays for nothing else. No lead is safe from that."""
    nothing = np.zeros((levels_needed(rules, LONGEST_CHASE), 1))
    return float(solve(rules, nothing, Endings.losing(nothing[0]), 1).throw[0, rules.dice - 1, 0])


@lru_cache(maxsize=16)
def _fresh(rules: Rules, opened: bool) -> Values:
    """By the levels that one is behind. Beyond the least bank only the distance matters, so one column serves."""
    least, longest = rules.least_to_bank(opened) // STEP, _longest(rules)
    near = _solved(rules, np.arange(least + 2), least)[0, rules.dice - 1]
    return np.concatenate([near, _run_up(rules, longest)[longest - len(near) :: -1, rules.dice - 1]])


@lru_cache(maxsize=16)
def _run_up(rules: Rules, behind: int) -> Values:
    return _solved(rules, np.array([behind]), 1)[..., 0]


def _solved(rules: Rules, behind: Values, least: int) -> Values:
    # One who has passed the leader banks at once, unless hot dice must be thrown on.
    past = 4 * odds(rules).reach if rules.hot_dice == "must_throw" else 2
    level = np.arange(levels_needed(rules, int(behind.max()) + past))[:, None]
    payoff = (level > behind) + (0.0 if rules.tie == "first" else 0.5) * (level == behind)
    return solve(rules, payoff, Endings.losing(np.zeros(len(behind))), least, behind).throw
