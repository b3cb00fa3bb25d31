"""Fits what the follower expects of a table before it has learnt this one."""

from statistics import fmean, pvariance

import numpy as np

from app.following.learning.habits import Habits
from app.following.search.throw_candidates import odds_of_a_throw
from tests.table_sim.fitting.labels import THROWN, Labelled
from vision.reading import Doubt
from vision.track.throw_classifier import ThrowClassifier

# The networks know these games, so they are surer of them than they will be of any others.
WIDER = 1.3
MADE_UP = (0.0, 0.8, 0.8, 0.8, 0.8)  # chances given to the true face, to steady the fit for a doubt that is rare
SHARES = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7)


def fit_habits(games: list[list[Labelled]], classifier: ThrowClassifier) -> Habits:
    tables = [
        [(sum(row.members), odds_of_a_throw(row.sight.weighed(classifier))) for row in rows if row.kind == THROWN]
        for rows in games
    ]
    usual = [fmean(odds for table in tables for dice, odds in table if dice == count) for count in range(1, 7)]
    manners = [[odds - usual[min(dice, 6) - 1] for dice, odds in table] for table in tables if len(table) > 3]
    between, within = pvariance(map(fmean, manners)) ** 0.5, fmean(map(pvariance, manners)) ** 0.5
    spreads = (round(WIDER * spread, 1) for spread in (between, within))
    return Habits([round(odds, 1) for odds in usual], *spreads, _misreading(games))


def _misreading(games: list[list[Labelled]]) -> dict[str, float]:
    """For each doubt, the even share that makes the true faces likeliest."""
    chances = {doubt: list(MADE_UP) for doubt in (Doubt.UNCLEAR, Doubt.HIDDEN, Doubt.COCKED)}
    for row in (row for rows in games for row in rows):
        for arrival, face in zip(row.sight.scene.arrivals, row.faces, strict=True):
            if face and arrival.die.doubt in chances:
                chances[arrival.die.doubt].append(arrival.die.chances[face - 1] / sum(arrival.die.chances))
    return {
        doubt.value: max(SHARES, key=lambda share: np.log((1 - share) * np.array(seen) + share / 6).sum())
        for doubt, seen in chances.items()
    }
