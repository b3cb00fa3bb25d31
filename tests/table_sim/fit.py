"""Fits the follower's odds on simulated games: python -m tests.table_sim.fit FOLDER

It makes whatever FOLDER lacks, then writes models/motion.json and app/data/habits.json.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

from app.following.learning.habits import HABITS
from tests.table_sim import cache, sets
from tests.table_sim.fitting.habits import fit_habits
from tests.table_sim.fitting.labels import Labelled, labelled
from tests.table_sim.fitting.networks import fit_odds
from vision.track.throw_classifier import WEIGHTS, ThrowClassifier


def _labelled_game(folder: Path, seed: int) -> tuple[dict, list[Labelled]]:
    game = sets.game(folder, "fit-sketches", seed)
    truth = json.loads(game.with_suffix(".json").read_text())
    return truth, labelled([sight for _, sights, _ in cache.sights(game, folder) for sight in sights], truth)


def labelled_games(folder: Path) -> list[tuple[dict, list[Labelled]]]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(_labelled_game, folder), sets.SEEDS["fit-sketches"]))


def fit(games: list[list[Labelled]]) -> None:
    weights = fit_odds(games)
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n")
    HABITS.write_text(json.dumps(asdict(fit_habits(games, ThrowClassifier.of(weights))), indent=2) + "\n")


if __name__ == "__main__":
    fit([rows for _, rows in labelled_games(Path(sys.argv[1]))])
