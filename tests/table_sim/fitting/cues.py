"""Judges each cue on habits that the fit has not seen: python -m tests.table_sim.fitting.cues FOLDER

Each way to throw, to keep and to hand over, and each end of the tempo, is left out of a fit in turn, and the games
that have it are measured. A cue that makes the loss on those greater only knows the simulator's script.
"""

import random
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tests.table_sim.fit import labelled_games
from tests.table_sim.fitting.networks import Examples, die_examples, group_examples

HABITS = {
    "dropped": lambda options: options["throw"] == "drop",
    "cupped": lambda options: options["throw"] == "cupped",
    "a cup": lambda options: options["throw"] in ("cup", "slam"),
    "in the palm": lambda options: options["keep"] in ("palm", "other_hand", "handful"),
    "raked": lambda options: options["handover"] == "rake",
    "set down": lambda options: options["handover"] in ("set_down", "toss"),
    "quick": lambda options: options["slowness"] < 0.7,
    "slow": lambda options: options["slowness"] > 1.05,
}


def gains(games: list[tuple[dict, Examples]]) -> dict[str, float]:
    """For each cue, by how many per cent the loss on unseen habits grows without it."""
    names = list(next(cues for _, examples in games for cues, _ in examples))
    inputs = np.array([[cues[name] for name in names] for _, examples in games for cues, _ in examples], float)
    inputs = (inputs - inputs.mean(axis=0)) / (inputs.std(axis=0) + 0.1)
    labels = np.array([label for _, examples in games for _, label in examples])
    losses = np.zeros(len(names) + 1)
    for has in HABITS.values():
        unseen = np.array([has(options) for options, examples in games for _ in examples])
        model = LogisticRegression(C=0.1, solver="newton-cholesky")
        for without in range(len(names), -1, -1):  # the first has them all
            given = inputs * (np.arange(len(names)) != without)
            chances = model.fit(given[~unseen], labels[~unseen]).predict_proba(given[unseen])
            losses[without] -= np.log(chances[np.arange(len(chances)), labels[unseen]]).mean()
    return dict(zip(names, 100 * (losses[:-1] / losses[-1] - 1), strict=True))


def report(games: list) -> None:
    for title, examples_of in (("group", group_examples), ("die", die_examples)):
        found = gains([(truth["options"], examples_of(rows, random.Random(0))) for truth, rows in games])
        print(f"{title}:", ", ".join(f"{name} {found[name]:+.1f}" for name in sorted(found, key=found.get)))


if __name__ == "__main__":
    report(labelled_games(Path(sys.argv[1])))
