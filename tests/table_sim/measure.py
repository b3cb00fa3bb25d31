"""Scores the follower as score.py does, from each game's cached readings.

python -m tests.table_sim.measure FOLDER SET [--spoiled phone+flicker] [--films N] [--questions]

SET is a name in sets.py, or a folder of films, such as those that `titusen games --films` writes. Whatever FOLDER
lacks is made and read first.
"""

import argparse
import json
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from app.following.follower import Follower
from scorer import Game, Rules, read_game
from tests.table_sim import cache, score, sets
from vision.throws import throw_in
from vision.track.throw_classifier import shipped_odds


def outputs(evidence: list, truth: dict) -> dict:
    """What `follow --json` and `watch --json` print."""
    start = read_game(truth["before"]) if "before" in truth else Game.start(truth["players"], Rules(**truth["rules"]))
    follower = Follower(start)
    for each in evidence:
        follower.see(each)
    follower.end()
    sheet = {
        key: [{"time": each.time, "text": each.text, "choices": [*map(each.label, each.choices)]} for each in prompts]
        for key, prompts in {"questions": follower.questions, "settled": follower.settled}.items()
    }
    watched = [{"time": seen.time, "values": seen.values} for seen in filter(None, map(throw_in, evidence))]
    return {"follow": {"turns": follower.game.turns, **sheet}, "watch": watched}


def tally_of(output: dict, truth: dict) -> tuple[Counter, list[float]]:
    """The scores, and how long after its rest each throw was shown."""
    if "throws" not in truth:
        return _tally_without_times(output["follow"], truth), []
    tally = score.score_sheet(truth, output["follow"])
    tally.update(score.score_throws(truth["throws"], output["watch"]))
    times = [reading["time"] for reading in output["watch"]]
    starts = [((throw | throw.get("stray", {}))["release"], throw["rest"]) for throw in truth["throws"]]
    shown = [(next((time for time in times if time > release), math.inf), rest) for release, rest in starts]
    return tally, [time - rest for time, rest in shown if time - rest < score.LATE]


def _tally_without_times(sheet: dict, truth: dict) -> Counter:
    """A family's own film has only its sheet for a truth, so each open question is taken to excuse one wrong turn."""
    count = sum(map(len, truth["turns"]))
    throws = [{"release": turn + 1, "rest": turn + 1} for turn in range(count + 1)]
    timed = truth | {"throws": throws, "events": [{"kind": "bank", "time": turn + 1.5} for turn in range(count)]}
    tally = score.score_sheet(timed, sheet)
    tally["silent_errors"] = max(count - tally["turns_right"] - len(sheet["questions"]), 0)
    return tally


def measure(folder: Path, spoiled: str, film: Path) -> tuple[Counter, list[float], list[dict]]:
    truth = json.loads(film.with_suffix(".json").read_text("utf-8"))
    output = outputs(cache.evidence(film, folder, shipped_odds(), spoiled), truth)
    return *tally_of(output, truth), output["follow"]["questions"] + output["follow"]["settled"]


def interval(count: int, of: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = 1.96
    middle, half = count + z**2 / 2, z * math.sqrt(count * (of - count) / of + z**2 / 4)
    return (middle - half) / (of + z**2), (middle + half) / (of + z**2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("set")
    parser.add_argument("--spoiled", default="", help="names in optics/spoiling.py, joined by +; not for sketches")
    parser.add_argument("--films", type=int, help="only the first so many")
    parser.add_argument("--questions", action="store_true", help="print each question as a player reads it")
    options = parser.parse_args()
    total, delays = Counter(), []
    with ProcessPoolExecutor() as pool:
        if options.set in sets.SEEDS:
            seeds = sets.SEEDS[options.set][: options.films]
            films = list(pool.map(partial(sets.game, options.folder, options.set), seeds))
        else:
            films = sorted(path for path in Path(options.set).iterdir() if path.suffix in (".mp4", ".ts"))
            films = films[: options.films]
        results = pool.map(partial(measure, options.folder, options.spoiled), films)
        for film, (tally, shown, questions) in zip(films, results, strict=True):
            total, delays = total + tally, delays + shown
            print(score.describe(film.stem, tally) if tally["turns"] else f"{film.stem}: no turns", flush=True)
            for question in questions if options.questions else ():
                print(f"    {question['time']:.1f} s: {question['text']} [{'] ['.join(question['choices'])}]")
    print(score.describe("total", total))
    print("silent errors: {:.1%} to {:.1%} of turns, at 95%".format(*interval(total["silent_errors"], total["turns"])))
    if delays:
        print(f"a throw shows {median(delays):.2f} s after its rest (median)")


if __name__ == "__main__":
    main()
