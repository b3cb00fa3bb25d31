"""Scores the follower as score.py does, from each film's cached readings.

python -m tests.table_sim.measure FOLDER SET [--spoiled slow+flicker] [--films N]

SET is a name in sets.py, or a folder of films. Whatever FOLDER lacks is filmed and read first.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from app.following.follower import Follower
from scorer import Game, Rules
from tests.table_sim import cache, score, sets
from vision.throws import throw_in
from vision.track.throw_classifier import shipped_odds


def outputs(evidence: list, truth: dict, habits=None) -> dict:
    """What `follow --json` and `watch --json` print."""
    follower = Follower(Game.start(truth["players"], Rules(**truth["rules"])), habits=habits)
    for each in evidence:
        follower.see(each)
    follower.end()
    asked = {"questions": follower.questions, "settled": follower.settled}
    sheet = {key: [{"time": prompt.time, "text": prompt.text} for prompt in prompts] for key, prompts in asked.items()}
    thrown = filter(None, map(throw_in, evidence))
    watched = [{"time": seen.time, "values": seen.values} for seen in thrown]
    return {"follow": {"turns": follower.game.turns, **sheet}, "watch": watched}


def tally_of(output: dict, truth: dict) -> tuple[Counter, list[float]]:
    """The scores, and how long after its rest each throw was shown."""
    tally = score.score_sheet(truth, output["follow"])
    tally.update(score.score_throws(truth["throws"], output["watch"]))
    times = [reading["time"] for reading in output["watch"]]
    starts = [(throw.get("stray", throw)["release"], throw["rest"]) for throw in truth["throws"]]
    shown = [(next((time for time in times if time > release), 1e9), rest) for release, rest in starts]
    return tally, [time - rest for time, rest in shown if time - rest < score.LATE]


def measure(folder: Path, spoiled: str, film: Path) -> tuple[Counter, list[float]]:
    truth = json.loads(film.with_suffix(".json").read_text())
    return tally_of(outputs(cache.evidence(film, folder, shipped_odds(), spoiled), truth), truth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("set")
    parser.add_argument("--spoiled", default="", help="names in spoiling.py, joined by +")
    parser.add_argument("--films", type=int, help="only the first so many")
    options = parser.parse_args()
    total, delays = Counter(), []
    with ProcessPoolExecutor() as pool:
        if options.set in sets.SEEDS:
            seeds = sets.SEEDS[options.set][: options.films]
            films = list(pool.map(partial(sets.film, options.folder, options.set), seeds))
        else:
            films = sorted(Path(options.set).glob("*.mp4"))[: options.films]
        for film, (tally, shown) in zip(
            films, pool.map(partial(measure, options.folder, options.spoiled), films), strict=True
        ):
            total, delays = total + tally, delays + shown
            habits = json.loads(film.with_suffix(".json").read_text())["options"].get("habits", ())
            print(score.describe(" ".join([film.stem, *habits]), tally), flush=True)
    print(score.describe("total", total))
    print(f"a throw shows {median(delays):.2f} s after its rest (median)")


if __name__ == "__main__":
    main()
