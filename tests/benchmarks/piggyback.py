"""The piggyback advice against the plain advice: python -m tests.benchmarks.piggyback [GAMES]

Standard rules with piggybacking, seats rotated. The plain advice plays to win as if there were no piggybacking.
As in `tournament`, the games are played side by side.
"""

import random
import sys
import time

import numpy as np

from scorer import Rules
from scorer.advice.position import Position, Standing
from scorer.advice.solver import Endings, solve
from scorer.advice.winning import horizon_for, payoffs
from tests.benchmarks.tournament import TABLE, choices, to_win

BATCH = 100
PLAIN, PIGGYBACK = Rules(), Rules(piggyback=True)


def never(solution, column, offer):
    return False


def when_better(solution, column, offer):
    points = min(offer[0], 50 * (len(solution.throw) - 1))
    return solution.value("throw", points, offer[1], column) > solution.value("throw", 0, 6, column)


def solved(games, seat, rules):
    positions = [Position.at_table([Standing(t, t > 0) for t in totals], seat + 1, rules) for totals in games]
    horizon = max(map(horizon_for, positions))
    banks, endings = zip(*(payoffs(position, TABLE, horizon) for position in positions), strict=True)
    by_dice = np.stack([np.broadcast_to(bank.reshape(len(bank), -1), (len(bank), 6)) for bank in banks], axis=-1)
    return solve(
        rules,
        by_dice,
        Endings.losing(np.concatenate([each.bust for each in endings])),
        np.array([position.least for position in positions]),
    )


def play_turn(decide, aside, left, rng):
    """The points banked and the dice left, or None for a bust."""
    while choices(throw := tuple(sorted(rng.choices(range(1, 7), k=left)))):
        points, left, bank = decide(throw, aside, True)
        aside += points
        if bank:
            return aside, left
    return None


def match(players, rival, count, rng):
    shares = []
    for batch in range(count // BATCH):
        hero, games, offers = batch % players, [[0] * players for _ in range(BATCH)], [None] * BATCH
        while playing := [at for at, totals in enumerate(games) if max(totals) < PLAIN.target]:
            for seat in range(players):
                solution = solved([games[at] for at in playing], seat, PIGGYBACK if seat == hero else PLAIN)
                takes = when_better if seat == hero else rival
                for column, at in enumerate(playing):
                    taken = offers[at] and games[at][seat] > 0 and takes(solution, column, offers[at])
                    offers[at] = play_turn(to_win(solution, column), *(offers[at] if taken else (0, 6)), rng)
                    games[at][seat] += offers[at][0] if offers[at] else 0
        shares += [(totals[hero] == max(totals)) / totals.count(max(totals)) for totals in games]
    return np.mean(shares), 1.96 * np.std(shares) / len(shares) ** 0.5


if __name__ == "__main__":
    for players, games in ((2, 3000), (4, 1200)):
        count = int(sys.argv[1]) if sys.argv[1:] else games  # a multiple of 400 gives every seat as many games
        for rival in (never, when_better):
            share, margin = match(players, rival, count, random.Random(players))
            print(
                f"{players} players, rivals take over {rival.__name__:12} wins {share:.1%} ± {margin:.1%}"
                f" (even: {1 / players:.1%}; {time.process_time():.0f} s busy so far)",
                flush=True,
            )
