"""Playing a turn for the best chance of winning.

Against one player the chance comes straight from the table. Against several, the chances against
each are combined as correlated normal variables, since one's own luck counts against them all.
Once the target is reached that luck is spent, and the chances simply multiply.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from scorer.advice.position import Position, Standing
from scorer.advice.solver import Solution, Values, levels_needed, solve
from scorer.advice.table import OVERSHOOT, WinTable, chase, index_of
from scorer.rules import STEP, Rules

_Z = np.linspace(-6, 6, 1201)
_NORMAL = np.array([0.5 * math.erfc(-z / math.sqrt(2)) for z in _Z])
_LUCK, _LUCK_WEIGHTS = np.polynomial.hermite_e.hermegauss(11)
_SPREAD_AT_TARGET = 1500  # points; a finish's variance grows with the distance left plus this


def can_weigh(position: Position, table: WinTable | None) -> bool:
    """The last round needs no table."""
    return bool(position.others) and (position.last_round or (table is not None and table.fits(position.rules)))


def is_exact(position: Position) -> bool:
    if position.last_round and not any(other.due for other in position.others):
        return True
    return len(position.others) == 1 and not position.rules.bust_penalty


def payoffs(position: Position, table: WinTable | None, horizon: int) -> tuple[Values, float]:
    """The chance of winning after banking each level, and after a bust."""
    me = position.me
    totals = np.append(me.total + STEP * np.arange(levels_needed(position.rules, horizon)), me.total - position.penalty)
    opened = np.append(np.ones(len(totals) - 1, bool), me.opened)
    chances = _after_turn(position, totals, opened, table)
    return chances[:-1], float(chances[-1])


def horizon_for(position: Position, needed: int = 0) -> int:
    goal = max(position.rules.target, *(other.total for other in position.others)) - position.me.total
    return max(goal // STEP + OVERSHOOT, position.least + 1, needed // STEP + 1)


def for_winning(position: Position, table: WinTable | None, needed: int) -> Solution:
    return _solved(replace(position, turn_points=0), table, horizon_for(position, needed))


@lru_cache(maxsize=16)
def _solved(position: Position, table: WinTable | None, horizon: int) -> Solution:
    payoff, bust = payoffs(position, table, horizon)
    return solve(position.rules, payoff[:, None], np.array([bust]), position.least, position.to_target)


def _after_turn(position: Position, totals: Values, opened: Values, table: WinTable | None) -> Values:
    rules = position.rules
    chances = _after_finishing(position, totals) * (totals >= rules.target)
    if not position.last_round and table is not None:
        short = totals < rules.target
        pairs = [_against_one(table, totals[short], opened[short], other) for other in position.others]
        chances[short] = _against_all(np.array(pairs, float), totals[short], position.others, rules)
    return chances


def _against_one(table: WinTable, totals: Values, opened: Values, other: Standing) -> Values:
    chances = 1.0 - table.chances[int(other.due), index_of(other.total, other.opened, table.rules)].astype(float)
    # The table stops at 0. Below it, each step down costs the same share as the first step up gains.
    per_step = min(chances[1] / max(chances[min(2, len(chances) - 1)], 1e-12), 1.0)
    return np.asarray(chances[index_of(totals, opened, table.rules)] * per_step ** (-np.minimum(totals, 0) / STEP))


def _after_finishing(position: Position, totals: Values) -> Values:
    rules = position.rules
    chances, level = np.ones(len(totals)), np.zeros(len(totals))
    for other in position.others:
        fresh = rules.finish == "one_more_turn" and not position.last_round
        if fresh or (other.due and rules.finish != "first"):
            chances *= 1 - chase(totals - other.total, other.opened, rules)
        else:
            chances *= totals >= other.total
            level += totals == other.total
    return chances / (1 + level) if rules.tie == "shared" else chances * (level == 0)


def _against_all(pairs: Values, totals: Values, others: tuple[Standing, ...], rules: Rules) -> Values:
    if len(others) == 1:
        return np.asarray(pairs[0])
    mine = rules.target - totals + _SPREAD_AT_TARGET
    theirs = rules.target - np.array([[other.total] for other in others]) + _SPREAD_AT_TARGET
    shared = (mine / (mine + theirs))[..., None]
    margin = (np.interp(pairs, _NORMAL, _Z)[..., None] + np.sqrt(shared) * _LUCK) / np.sqrt(1 - shared)
    return np.asarray(np.interp(margin, _Z, _NORMAL).prod(axis=0) @ _LUCK_WEIGHTS / _LUCK_WEIGHTS.sum())


def everyones_chance(position: Position, table: WinTable) -> list[float]:
    """Each player's chance at the start of a turn: the thrower's, then the others' in their order."""
    rules, players = position.rules, (position.me, *position.others)
    if position.last_round:
        lead = max(player.total for player in players)
        left, chances = 1.0, []
        for player in players:  # a later chaser is taken to be as likely to keep the lead as an earlier one
            chances.append(float(chase(np.array(lead - player.total), player.opened, rules)) * player.due)
            left *= 1 - chances[-1]
        leaders = [player.total == lead for player in players]
        chasing = (1 - left) / (sum(chances) or 1)
        return [
            left / sum(leaders) if ahead else chance * chasing for ahead, chance in zip(leaders, chances, strict=True)
        ]
    index = [index_of(player.total, player.opened, rules) for player in players]
    beats = np.zeros((len(players), len(players)))
    for later in range(len(players)):
        for sooner in range(later):
            seat = int(players[sooner].due and not players[later].due)
            beats[sooner, later] = table.chances[seat, index[sooner], index[later]]
            beats[later, sooner] = 1 - beats[sooner, later]
    alone = [
        float(
            _against_all(np.delete(beats[k], k)[:, None], np.array([p.total]), players[:k] + players[k + 1 :], rules)[0]
        )
        for k, p in enumerate(players)
    ]
    return [chance / sum(alone) for chance in alone]
