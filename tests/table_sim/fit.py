"""Fits the follower's likelihoods on simulated films: python -m tests.table_sim.fit FOLDER

It films and reads whatever FOLDER lacks, then writes models/motion.json and app/data/habits.json.
"""

import json
import math
import random
import sys
import warnings
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace
from itertools import combinations, compress, pairwise, product
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from app.following.search.costs import HABITS, Habits
from app.following.search.sides import nearness
from tests.table_sim import cache, sets
from tests.table_sim.labels import MOVED, labelled
from vision.reading import Doubt
from vision.track.throw_classifier import WEIGHTS

THINNINGS = ("", "slow", "stalls")
NETWORKS, UNITS = 2, 12
# Real hands and tables will differ from these, so no one cue may be leant on: in copies of each example,
# this share of the cues is taken from another example.
SWAPPED, COPIES = 0.15, 3
LEAST_SPREAD, LEAST_ASTRAY = 20, 0.04  # real arms wander more than scripted ones
BANK_AT = (350, 250, 450, 1050, 3100, 5000)  # where the fit starts from: best play, but for hot dice
STEEPEST = 2.5  # real players differ from each other more than these do
CONTRARY = 0.03  # the simulator's players never defy the odds; real ones do


def examples(film: Path) -> list[list[tuple]]:
    """The film's labelled sights, as it is and with frames dropped."""
    truth, folder = json.loads(film.with_suffix(".json").read_text()), film.parents[1]
    found = [cache.sights(film, folder, thinned=thinned) for thinned in THINNINGS]
    return [labelled([sight for _, sights, _ in frames for sight in sights], truth) for frames in found]


def fit_network(cues: list[dict], labels: list[int]) -> dict:
    """The mean, in log odds, of a logistic regression and of several small networks."""
    names, rng = list(cues[0]), np.random.default_rng(0)
    inputs = np.array([[each[name] for name in names] for each in cues], float)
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
        network = MLPClassifier((UNITS,), "tanh", alpha=0.7, batch_size=256, max_iter=25, random_state=seed)
        with warnings.catch_warnings(action="ignore"):  # it is stopped early on purpose
            network.set_params(learning_rate_init=0.005).fit(np.vstack([plain, *copies]), labels * (COPIES + 1))
        hidden.append(unscaled(network.coefs_[0], network.intercepts_[0]))
        output.append(against_the_first(network.coefs_[1]) / (2 * NETWORKS))
        direct[-1] += against_the_first(network.intercepts_[1][None])[0] / (2 * NETWORKS)
    weights = np.hstack(hidden), np.vstack([*output, direct])
    return {"cues": names, "hidden": weights[0].round(3).tolist(), "output": weights[1].round(3).tolist()}


def fit_odds(films: list[list[list[tuple]]]) -> dict:
    rng, groups, dice, real = random.Random(0), [], [], []
    for rows in (variant for film in films for variant in film):
        moved = [way for sight, kind, *_ in rows if kind == MOVED for way in sight.group.ways]
        for sight, kind, throw, members in rows:
            group = sight.group
            ways = list(compress(group.ways, members)) if throw else group.ways
            groups.append((replace(group, ways=ways).cues, kind))
            # Throws of one or two dice are rare, so some are made by leaving the others out.
            if kind != MOVED and len(ways) > 2:
                groups.append((replace(group, ways=rng.sample(ways, rng.choice((1, 1, 2)))).cues, kind))
            # So are other dice among thrown ones. A die that was moved is slipped in, and the odds set right below.
            if throw:
                real += members
                if moved and rng.random() < 0.7:
                    other = replace(rng.choice(moved), stopped=group.ways[0].stopped + rng.uniform(-0.5, 0.3))
                    group, members = replace(group, ways=[*group.ways, other]), [*members, False]
                dice += zip(map(group.beside_the_others, group.ways), members, strict=True)
    die = fit_network(*map(list, zip(*dice, strict=True)))
    die["output"][-1][0] = round(die["output"][-1][0] + _log_odds(real) - _log_odds([of_it for _, of_it in dice]), 3)
    return {"group": fit_network(*map(list, zip(*groups, strict=True))), "die": die}


def _log_odds(flags: list[bool]) -> float:
    return math.log((sum(flags) + 10) / (len(flags) - sum(flags) + 10))


def fit_banking(truths: list[dict]) -> tuple[list[float], float]:
    choices, banked = [], []
    for truth in truths:
        events = [event for event in truth["events"] if event["kind"] in ("keep", "bank", "bust")]
        for event, after in pairwise(events):
            if event["kind"] == "keep" and event["turn_points"] >= max(truth["rules"]["opening"], 50):
                thrown = [throw for throw in truth["throws"] if throw["rest"] < event["time"]][-1]
                left = len(thrown["values"]) - len(event["values"]) or 6
                choices.append([np.log(event["turn_points"] / BANK_AT[left - 1]), *np.eye(6)[left - 1] * 0.3])
                banked.append(after["kind"] == "bank")
    slope, *offsets = LogisticRegression(fit_intercept=False, C=10).fit(choices, banked).coef_[0]
    points = np.multiply(BANK_AT, np.exp(-0.3 * np.array(offsets) / slope))
    return points.round(-1).tolist(), min(round(float(slope), 2), STEEPEST)


def fit_sides(films: list[list[list[tuple]]]) -> tuple[float, float]:
    differences = []
    for film in films:
        sides = defaultdict(list)
        for sight, _, throw, _ in film[0]:
            if throw and sight.scene.side is not None:
                sides[throw["player"]].append(sight.scene.side)
        differences += [one - other for seen in sides.values() for one, other in combinations(seen, 2)]

    def likelihood(pair):
        return sum(np.log(pair[1] + (1 - pair[1]) * nearness(difference, pair[0])) for difference in differences)

    return max(product(range(LEAST_SPREAD, 50, 2), (LEAST_ASTRAY, 0.07, 0.1, 0.15, 0.2, 0.3)), key=likelihood)


def fit_misreading(films: list[list[list[tuple]]]) -> dict[str, float]:
    """For each doubt, the even share that makes the true faces likeliest. Five made-up misses steady it."""
    chances = {doubt: [0.0, *[0.8] * 4] for doubt in (Doubt.UNCLEAR, Doubt.HIDDEN, Doubt.COCKED)}
    for sight, _, throw, members in (row for film in films for variant in film for row in variant):
        for arrival, member in zip(sight.scene.arrivals, members, strict=True):
            if member and arrival.die.doubt in chances:
                apart = [abs(complex(*place) - arrival.die.box.centre) for place in throw["pixels"]]
                if min(apart) < arrival.die.box.size:
                    true = arrival.die.chances[throw["values"][np.argmin(apart)] - 1]
                    chances[arrival.die.doubt].append(true / sum(arrival.die.chances))
    return {
        doubt.value: max((0.05, 0.1, 0.2, 0.3, 0.5, 0.7), key=lambda s: np.log((1 - s) * np.array(seen) + s / 6).sum())
        for doubt, seen in chances.items()
    }


def fit_habits(films: list[list[list[tuple]]], truths: list[dict]) -> Habits:
    return Habits(*fit_banking(truths), CONTRARY, *fit_sides(films), fit_misreading(films))


def main() -> None:
    jobs = [(Path(sys.argv[1]), name, seed) for name in ("fit", "fit-habits") for seed in sets.SEEDS[name]]
    with ProcessPoolExecutor() as pool:
        paths = list(pool.map(sets.film, *zip(*jobs, strict=True)))
        films = list(pool.map(examples, paths))
    truths = [json.loads(path.with_suffix(".json").read_text()) for path in paths]
    WEIGHTS.write_text(json.dumps(fit_odds(films), separators=(",", ":")) + "\n")
    HABITS.write_text(json.dumps(asdict(fit_habits(films, truths)), indent=2) + "\n")


if __name__ == "__main__":
    main()
