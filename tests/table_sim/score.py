"""python -m tests.table_sim.score FILM... --command titusen: compares `follow` and `watch` with each film's truth."""

import argparse
import json
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any

Json = dict[str, Any]
EARLY, LATE = 0.1, 4.0  # a reading belongs to a throw from just before its release until so long after its rest
READ_BY = 1.0  # a later question is about what came after the throw


def run(command: str, film: Path, truth: Json) -> Json:
    def output(*arguments: str) -> str:
        words = [*shlex.split(command), *arguments, str(film), "--json"]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.toml")
        rules.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in truth["rules"].items()))
        sheet = output("follow", "--players", ",".join(truth["players"]), "--rules", str(rules))
    return {"follow": json.loads(sheet), "watch": [json.loads(line) for line in output("watch").splitlines()]}


def in_order(turns: list[list[int | None]]) -> list[tuple[int, int]]:
    """The seat and points of a sheet's turns, as they were played. A skipped turn is worth 0."""
    rounds = zip_longest(*turns, fillvalue=-1)
    return [(seat, points or 0) for round_ in rounds for seat, points in enumerate(round_) if points != -1]


def align(true: Sequence[object], written: Sequence[object]) -> list[bool]:
    """Which true turns are on the sheet, by the fewest edits, so that a slip counts once."""

    @cache
    def best(i: int, j: int) -> tuple[int, int, tuple[bool, ...]]:
        if i == len(true) or j == len(written):
            return len(true) - i + len(written) - j, len(true) - i, (False,) * (len(true) - i)
        same = true[i] == written[j]
        steps = [(not same, (same,), best(i + 1, j + 1)), (True, (False,), best(i + 1, j)), (True, (), best(i, j + 1))]
        return min(
            (edit + edits, marks.count(False) + wrong, marks + rest) for edit, marks, (edits, wrong, rest) in steps
        )

    return list(best(0, 0)[2])


def spans(truth: Json) -> list[tuple[float, float]]:
    """For each turn, when a question could concern it: until the next turn's first throw has been read."""
    ends = [event["time"] for event in truth["events"] if event["kind"] in ("bank", "bust")]
    firsts = [next((throw for throw in truth["throws"] if throw["release"] > end), None) for end in [0, *ends]]
    return [
        (first["release"], after["rest"] + READ_BY if after else truth["seconds"])
        for first, after in pairwise(firsts)
        if first
    ]


def score_sheet(truth: Json, sheet: Json) -> Counter[str]:
    true, written = in_order(truth["turns"]), in_order(sheet["turns"])
    right = align([points for _, points in true], [points for _, points in written])
    asked = [any(start <= question["time"] <= end for question in sheet["questions"]) for start, end in spans(truth)]
    return Counter(
        films=1,
        sheets_right=int(true == written),
        turns=len(true),
        turns_right=sum(right),
        turns_right_and_seated=sum(align(true, written)),
        banks=sum(points > 0 for _, points in true),
        banks_right=sum(points > 0 and ok for (_, points), ok in zip(true, right, strict=True)),
        silent_errors=sum(not ok and not question for ok, question in zip(right, asked, strict=True)),
        turns_extra=max(len(written) - len(true), 0),
        questions=len(sheet["questions"]) + len(sheet.get("settled", [])),
    )


def score_throws(throws: list[Json], readings: list[Json]) -> Counter[str]:
    """A throw is right, misread or missed. One with a stray die may come in two parts. Other readings are invented."""
    tally = Counter(throws=len(throws), throws_invented=len(readings))
    for throw, after in zip_longest(throws, throws[1:]):
        end = min(throw["rest"] + LATE, after["release"] - EARLY if after else float("inf"))
        found = [sorted(reading["values"]) for reading in readings if throw["release"] - EARLY <= reading["time"] < end]
        parts = 2 if "stray" in throw else 1
        right = throw["values"] in [*found, sorted(value for values in found[:parts] for value in values)]
        tally["throws_right" if right else "throws_misread" if found else "throws_missed"] += 1
        tally["throws_invented"] -= min(len(found), parts)
    return tally


def describe(name: str, n: Counter[str]) -> str:
    return (
        f"{name:<16} turns right {n['turns_right']}/{n['turns']} (banked {n['banks_right']}/{n['banks']}), "
        f"in the right seat too {n['turns_right_and_seated']}, "
        f"sheets {n['sheets_right']}/{n['films']}, silent {n['silent_errors']}, extra {n['turns_extra']}, "
        f"questions per 20 turns {20 * n['questions'] / n['turns']:.1f}; "
        f"throws right {n['throws_right']}/{n['throws']}, "
        f"misread {n['throws_misread']}, missed {n['throws_missed']}, invented {n['throws_invented']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", type=Path, nargs="+")
    parser.add_argument("--command", default="titusen")
    parser.add_argument(
        "--outputs", type=Path, help="keep the program's output in this folder, and reuse what is there"
    )
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    for film in arguments.films:
        truth = json.loads(film.with_suffix(".json").read_text())
        kept = arguments.outputs and arguments.outputs / f"{film.stem}.out.json"
        output = json.loads(kept.read_text()) if kept and kept.exists() else run(arguments.command, film, truth)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(output))
        tally = score_sheet(truth, output["follow"])
        tally.update(score_throws(truth["throws"], output["watch"]))
        total.update(tally)
        print(describe(film.stem, tally), flush=True)
    print(describe("total", total))
    print(json.dumps({**total, "questions_per_20_turns": round(20 * total["questions"] / total["turns"], 1)}))


if __name__ == "__main__":
    main()
