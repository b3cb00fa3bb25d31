"""One player advised to win against simpler ones: python -m tests.benchmarks.tournament [GAMES]

Standard rules, seats rotated, a shared win counted as a share. The games of a match are played side by
side, so that one call of the solver serves a turn in all of them.
"""

import random
import sys
from functools import cache

import numpy as np

from app.storage import win_tables
from scorer import Rules, advise, legal_keeps
from scorer.advice.position import Position, Standing
from scorer.advice.solver import Endings, solve
from scorer.advice.winning import horizon_for, payoffs

RULES = Rules()
TABLE = win_tables.load(RULES)


@cache
def choices(throw):
    return [(points, len(throw) - len(keep) or 6) for keep, points in legal_keeps(throw).items()]


@cache
def for_points(throw, aside, opened):
    best = advise(throw, Position(me=Standing(opened=opened), turn_points=aside))[0]
    return best.points, best.dice_left, best.action == "bank"


def bank_at_350(throw, aside, opened):
    """Keeps all that scores, and always throws hot dice on."""
    points, left = choices(throw)[0]
    return points, left, left < 6 and aside + points >= (350 if opened else RULES.opening)


def to_win(solution, column):
    def decide(throw, aside, opened):
        options = [(points, left, action) for points, left in choices(throw) for action in ("bank", "throw")]
        if (aside + options[0][0]) // 50 >= len(solution.throw):
            return *options[0][:2], True
        points, left, action = max(options, key=lambda o: solution.value(o[2], aside + o[0], o[1], column))
        return points, left, action == "bank"

    return decide


def play_turn(decide, opened, rng):
    aside, left, bank = 0, 6, False
    while not bank:
        throw = tuple(sorted(rng.choices(range(1, 7), k=left)))
        if not choices(throw):
            return 0
        points, left, bank = decide(throw, aside, opened)
        aside += points
    return aside


def advised(games, seat):
    positions = [Position.at_table([Standing(total, total > 0) for total in totals], seat + 1) for totals in games]
    horizon = max(map(horizon_for, positions))
    banks, endings = zip(*(payoffs(position, TABLE, horizon) for position in positions), strict=True)
    solution = solve(
        RULES,
        np.column_stack(banks),
        Endings.losing(np.concatenate([each.bust for each in endings])),
        np.array([position.least for position in positions]),
    )
    return [to_win(solution, column) for column in range(len(games))]


def match(players, rival, count, rng):
    shares = []
    for batch in range(count // 100):
        hero, games = batch % players, [[0] * players for _ in range(100)]
        while playing := [totals for totals in games if max(totals) < RULES.target]:
            for seat in range(players):
                styles = advised(playing, seat) if seat == hero else [rival] * len(playing)
                for totals, decide in zip(playing, styles, strict=True):
                    totals[seat] += play_turn(decide, totals[seat] > 0, rng)
        shares += [(totals[hero] == max(totals)) / totals.count(max(totals)) for totals in games]
    return np.mean(shares), 1.96 * np.std(shares) / len(shares) ** 0.5


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 6000  # a multiple of 1200 gives every seat as many games
    for players in (2, 3, 4, 6):
        for rival in (for_points, bank_at_350):
            share, margin = match(players, rival, count, random.Random(players))
            print(
                f"{players} players, {rival.__name__:12} wins {share:.1%} ± {margin:.1%} (even: {1 / players:.1%})",
                flush=True,
            )
