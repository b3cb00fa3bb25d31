"""The sets of films that the follower is fitted and measured on. No seed is in two of them."""

import os
import random
import subprocess
import sys
from pathlib import Path

from tests.table_sim.options import HABITS

SEEDS = {
    "fit": [*range(5000, 5030), *range(7000, 7030)],
    "fit-habits": range(300, 310),
    "test": range(8000, 8030),
    "test-habits": range(6000, 6010),
}
SURFACES = Path(__file__).parents[3] / "shared" / "dice" / "nodice"


def habits_of(name: str, seed: int) -> list[str]:
    """A test film has one new habit, so that each is measured apart. A film to fit on has several."""
    if name == "test-habits":
        return [list(HABITS)[seed % len(HABITS)]]
    if name == "fit-habits":
        others = [habit for habit in HABITS if habit not in ("mistakes", "set_down", "fiddle")]
        return [("set_down", "fiddle")[seed % 2], *random.Random(seed).sample(others, 2)]
    return []


def film(folder: Path, name: str, seed: int) -> Path:
    """The film of this seed, which is made unless it is there already."""
    path = folder / name / f"{seed}.mp4"
    if not path.with_suffix(".json").exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        surface, habits = random.Random(seed).choice(sorted(SURFACES.glob("surface-*/*.jpg"))), habits_of(name, seed)
        words = ["--seed", seed, "--out", path, "--mixed", "--surface", surface, "--habits", *habits]
        words += ["--throw", "hand"] * ("cocked" in habits or "drop" in habits)
        words += ["--keep", "row"] * ("take_back" in habits or "mistakes" in habits)
        quiet = {"MUJOCO_GL": "egl", "LP_NUM_THREADS": "0", "OMP_NUM_THREADS": "1"}  # one core for each film
        command = [sys.executable, "-m", "tests.table_sim.film", *map(str, words)]
        subprocess.run(command, env=os.environ | quiet, check=True)
    return path
