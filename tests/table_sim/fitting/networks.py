"""Fits the two small networks that turn cues into odds."""

import random
import warnings
from dataclasses import replace
from itertools import compress

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from tests.table_sim.fitting.labels import HANDED_OVER, MOVED, THROWN, Labelled

NETWORKS, UNITS = 2, 12
# Real hands and tables will differ from these, so no one cue may be leant on: in copies of each example,
# this share of the cues is taken from another example.
SWAPPED, COPIES = 0.12, 2
# What the games have too little of is made from these shares of their throws.
SLIPPED_IN = 0.15  # a die that was only moved comes with it
FEWER = 0.5  # it is of one or two dice
FROM_OUTSIDE = 0.5  # the dice roll in, and no hand is in the picture
_NO_TWIN = dict.fromkeys(("twin_lately", "twin_nearby", "in_place"), 0.0)
_NO_HAND = dict.fromkeys(("clear_at_stop", "clear_before", "shade_before", "clear_now", "shade_now"), 1.0)
_NO_HAND |= {"hand_gone": 1.5, "deepest": 0.0, "stood_over": 0.0}

Examples = list[tuple[dict[str, float], int]]


def group_examples(rows: list[Labelled], rng: random.Random) -> Examples:
    found = []
    for row in rows:
        group = row.sight.group
        new = [way for way in group.ways if not way.cues["uncovered"]]
        ways = list(compress(group.ways, row.members)) if row.kind == THROWN else new
        found.append((replace(group, ways=ways).cues, row.kind))
        if row.kind == HANDED_OVER and len(ways) > 3:  # as if the keepers had been out of view
            found.append((replace(group, ways=rng.sample(ways, rng.choice((2, 3))), lying=0).cues, HANDED_OVER))
        if row.kind != THROWN:
            continue
        if len(ways) > 2 and rng.random() < FEWER:
            ways = rng.sample(ways, rng.choice((1, 1, 2)))
            ways = (group := _of_few(replace(group, ways=ways), rng)).ways
            found.append((group.cues, THROWN))
        if all(way.cues["free"] for way in ways) and rng.random() < FROM_OUTSIDE:
            ways = [replace(way, cues=way.cues | _NO_HAND) for way in ways]
            found.append((replace(group, ways=ways).cues, THROWN))
    return found


def _of_few(group, rng: random.Random):
    """As if only these dice had been picked up, with the others kept."""
    missing = [rng.choice((2, 3, 4, 6)) for _ in group.ways]
    ways = [replace(way, twin=-1 if way.value in missing else None) for way in group.ways]
    twinned = ({"twinned": float(bool(way.twin))} | ({} if way.twin else _NO_TWIN) for way in ways)
    ways = [replace(way, cues=way.cues | cues) for way, cues in zip(ways, twinned, strict=True)]
    return replace(group, ways=ways, missing=missing, lying=rng.choice((0, 6 - len(ways))))


def die_examples(rows: list[Labelled], rng: random.Random) -> Examples:
    moved = [way for row in rows if row.kind == MOVED for way in row.sight.group.ways if not way.cues["uncovered"]]
    found = []
    for row in (row for row in rows if row.kind == THROWN):
        group, members = row.sight.group, row.members
        if moved and rng.random() < SLIPPED_IN:
            other = replace(rng.choice(moved), stopped=group.ways[0].stopped + rng.uniform(-0.6, 0.4))
            group, members = replace(group, ways=[*group.ways, other]), [*members, False]
        found += zip(map(group.beside_the_others, group.ways), map(int, members), strict=True)
    return found


def fit_network(examples: Examples) -> dict:
    """The mean, in log odds, of a logistic regression and of several small networks."""
    names, labels, rng = list(examples[0][0]), [label for _, label in examples], np.random.default_rng(0)
    inputs = np.array([[cues[name] for name in names] for cues, _ in examples], float)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.1
    plain = (inputs - mean) / spread

    def unscaled(weights, bias):
        return np.vstack([weights / spread[:, None], bias - (mean / spread) @ weights])

    def against_the_first(scores):
        return scores if scores.shape[1] == 1 else scores[:, 1:] - scores[:, :1]

    linear = LogisticRegression(C=0.1, max_iter=500).fit(plain, labels)
    direct, hidden, output = against_the_first(unscaled(linear.coef_.T, linear.intercept_)) / 2, [], []
    for seed in range(NETWORKS):
        copies = [np.where(rng.random(plain.shape) < SWAPPED, rng.permutation(plain), plain) for _ in range(COPIES)]
        network = MLPClassifier((UNITS,), "tanh", alpha=0.2, batch_size=256, max_iter=30, random_state=seed)
        with warnings.catch_warnings(action="ignore"):  # it is stopped early on purpose
            network.set_params(learning_rate_init=0.005).fit(np.vstack([plain, *copies]), labels * (COPIES + 1))
        hidden.append(unscaled(network.coefs_[0], network.intercepts_[0]))
        output.append(against_the_first(network.coefs_[1]) / (2 * NETWORKS))
        direct[-1] += against_the_first(network.intercepts_[1][None])[0] / (2 * NETWORKS)
    weights = np.hstack(hidden), np.vstack([*output, direct])
    return {"cues": names, "hidden": weights[0].round(3).tolist(), "output": weights[1].round(3).tolist()}


def fit_odds(games: list[list[Labelled]]) -> dict:
    rng = random.Random(0)
    groups = [example for rows in games for example in group_examples(rows, rng)]
    dice = [example for rows in games for example in die_examples(rows, rng)]
    return {"group": fit_network(groups), "die": fit_network(dice)}
