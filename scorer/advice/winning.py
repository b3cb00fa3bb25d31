"""Playing a turn for the best chance of winning.

Against one player the chance comes straight from the table. Against several, the chances against
each are combined as correlated normal variables, since one's own luck counts against them all.
Once the target is reached that luck is spent, and the chances simply multiply.

The table knows nothing of piggybacking. What this one turn would leave to the next player is weighed on top of it.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from scorer.advice.chasing import chase, chase_on, is_bounded, overshoot
from scorer.advice.points import for_points
from scorer.advice.position import Position, Standing
from scorer.advice.solver import Endings, Solution, Values, levels_needed, odds, solve
from scorer.advice.table import WinTable
from scorer.numbers import STEP
from scorer.rules import Rules

_Z = np.linspace(-6, 6, 1201)
_NORMAL = np.array([0.5 * math.erfc(-z / math.sqrt(2)) for z in _Z])
_LUCK, _LUCK_WEIGHTS = np.polynomial.hermite_e.hermegauss(11)
_SPREAD_AT_TARGET = 1500  # points; a finish's variance grows with the distance left plus this


def can_weigh(position: Position, table: WinTable | None) -> bool:
    """The last round needs no table."""
    return bool(position.others) and (position.last_round or (table is not None and table.fits(position.rules)))


def is_exact(position: Position) -> bool:
    return not left_out(position)


def left_out(position: Position) -> list[str]:
    """What makes the chances here approximate: settings of `Rules`, "players" and "handicap"."""
    rules, everyone = position.rules, (position.me, *position.others)
    goes_on = not position.last_round or any(other.due for other in position.others)
    found = {
        "combinations": not is_bounded(rules),
        "tie": rules.tie == "play_off",
        "players": goes_on and len(everyone) > 2,
        "handicap": goes_on and any(player.total > 0 and not player.opened for player in everyone),
        "piggyback": goes_on and rules.piggyback,
        "bust_penalty": goes_on and rules.bust_penalty,
        "first_bust": goes_on and rules.first_bust,
    }
    return [cause for cause, holds in found.items() if holds]


def payoffs(position: Position, table: WinTable | None, horizon: int) -> tuple[Values, Endings]:
    """The chance of winning after banking each level, and after each other ending.

    Where the next player may take over, a bank's chance is by level and dice left less one.
    """
    me, rules = position.me, position.rules
    banked = me.total + STEP * np.arange(levels_needed(rules, horizon))
    totals = np.append(banked, me.total - np.array([*position.penalties, 0]))
    opened = np.append(np.ones(len(banked), bool), [me.opened] * 3)
    chances = _after_turn(position, totals, opened, table)
    bust, first_bust, past_target = chances[-3:, None]
    endings = Endings(bust, first_bust, past_target, 1.0)
    if not (rules.piggyback and position.others[0].opened):
        return chances[:-3], endings
    by_dice = [_after_turn(position, banked, opened[:-3], table, left) for left in range(1, rules.dice + 1)]
    return np.column_stack(by_dice), endings


def horizon_for(position: Position, needed: int = 0) -> int:
    goal = (max(position.rules.target, *(other.total for other in position.others)) - position.me.total) // STEP
    past = overshoot(position.rules)
    return max(goal + past * (1 + max(needed // STEP - goal + past // 2, 0) // past), position.least + 1)


def for_winning(position: Position, table: WinTable | None, needed: int) -> Solution:
    return _solved(replace(position, turn_points=0, extendable=()), table, horizon_for(position, needed))


@lru_cache(maxsize=16)
def _solved(position: Position, table: WinTable | None, horizon: int) -> Solution:
    payoff, endings = payoffs(position, table, horizon)
    return solve(position.rules, payoff[..., None], endings, position.least, position.to_target)


def _after_turn(position: Position, totals: Values, opened: Values, table: WinTable | None, left: int = 0) -> Values:
    """With `left`, the next player may take the turn over with that many dice."""
    rules = position.rules
    chances = _after_finishing(position, totals, left) * (position.play_off | (totals >= rules.target))
    if not position.last_round and table is not None:
        short = totals < rules.target
        pairs = [_against_one(table, totals[short], opened[short], other) for other in position.others]
        if left:
            pairs[0] = np.minimum(pairs[0], _if_taken_over(position, table, totals[short], left))
        chances[short] = _against_all(np.array(pairs, float), totals[short], position.others, rules)
    return chances


def _against_one(table: WinTable, totals: Values, opened: Values, other: Standing) -> Values:
    chances = 1.0 - table.chances[int(other.due), table.index(other.total, other.opened)].astype(float)
    # The table stops at 0. Below it, each step down costs the same share as the first step up gains.
    per_step = min(chances[1] / max(chances[min(2, len(chances) - 1)], 1e-12), 1.0)
    return np.asarray(chances[table.index(totals, opened)] * per_step ** (-np.minimum(totals, 0) / STEP))


def _if_taken_over(position: Position, table: WinTable, totals: Values, left: int) -> Values:
    """The chance against the next player, who busts on the first throw or else gets what is then to be expected."""
    rules, other, banked = position.rules, position.others[0], totals - position.me.total
    risk = odds(rules).bust[left - 1]
    expected = for_points(Position(rules), int(banked.max(initial=0))).throw[banked // STEP, left - 1, 0]
    theirs = other.total + STEP * np.rint(expected / (1 - risk) / STEP).astype(int)
    if rules.finish == "exact":
        theirs = np.where(theirs > rules.target, other.total, theirs)
    chances, mine = table.chances[int(not other.due)], table.index(totals, True)
    answered = rules.finish == "one_more_turn" or (not other.due and rules.finish != "first")
    scored = np.where(
        theirs < rules.target, chances[mine, table.index(theirs, True)], answered * chase(theirs - totals, True, rules)
    )
    return np.asarray(risk * chances[mine, table.index(other.total, True)] + (1 - risk) * scored)


def _after_finishing(position: Position, totals: Values, left: int) -> Values:
    rules = position.rules
    chances, level = np.ones(len(totals)), np.zeros(len(totals))
    for place, other in enumerate(position.others):
        fresh = rules.finish == "one_more_turn" and not position.last_round
        if fresh or (other.due and rules.finish != "first"):
            caught = chase(totals - other.total, other.opened, rules)
            if left and place == 0:  # taking over cancels the turn, and leaves the lead from before it
                caught = np.maximum(caught, chase_on(position.me.total - other.total, left, rules))
            chances *= 1 - caught
        else:
            chances *= totals >= other.total
            level += totals == other.total
    return chances * (level == 0) if rules.tie == "first" else chances / (1 + level)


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
    if position.play_off and all(player.due for player in players):
        return [1 / len(players)] * len(players)
    if position.last_round:
        lead = max(player.total for player in players if not (position.play_off and player.due))
        left, chances = 1.0, []
        for player in players:  # a later chaser is taken to be as likely to keep the lead as an earlier one
            chances.append(float(chase(np.array(lead - player.total), player.opened, rules)) * player.due)
            left *= 1 - chances[-1]
        leaders = [player.total == lead and not (position.play_off and player.due) for player in players]
        chasing = (1 - left) / (sum(chances) or 1)
        return [
            left / sum(leaders) if ahead else chance * chasing for ahead, chance in zip(leaders, chances, strict=True)
        ]
    index = [table.index(player.total, player.opened) for player in players]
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
