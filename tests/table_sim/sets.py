"""The sets of games that the follower is fitted and measured on. No seed is in two of them."""

import os
import random
from pathlib import Path

from tests.table_sim.options import parse

SEEDS = {
    "fit-sketches": range(1000, 1050),
    "test-sketches": range(5000, 5104),
    "test-films": range(8000, 8080),
}
# Every third game to fit on also gets one of these, of which the others give too few examples.
RARE = (
    ("--also", "knock", "--keep", "row", "--throw", "hand"),
    ("--also", "tower", "hold"),
    ("--also", "knock", "spin", "--keep", "row"),
)
RAKED = range(1040, 1050)  # and these are raked over, every other one with its keepers out of view
SECONDS = 60  # no turn is begun later
SURFACES = Path(__file__).parents[3] / "shared" / "dice" / "nodice"
ONE_CORE = {"MUJOCO_GL": "egl", "LP_NUM_THREADS": "0", "OMP_NUM_THREADS": "1"}


def arguments(seed: int, path: Path) -> list[str]:
    surface = random.Random(seed).choice(sorted(SURFACES.glob("surface-*/*.jpg")))
    words = ["--seed", seed, "--out", path, "--mixed", "--surface", surface, "--seconds", SECONDS]
    if seed in RAKED:
        return [*map(str, words), "--handover", "rake", "--habits", *("--keep", "away") * (seed % 2)]
    rare = seed in SEEDS["fit-sketches"] and seed % 3 == 0
    return [*map(str, words), *(RARE[seed // 3 % len(RARE)] if rare else ())]


def game(folder: Path, name: str, seed: int) -> Path:
    """The film or the sketch of this seed, which is made unless it is there already. Its truth lies beside it."""
    path = folder / name / f"{seed}{'.mp4' if name.endswith('films') else '.gz'}"
    if not path.with_suffix(".json").exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        os.environ.update(ONE_CORE | os.environ)
        from tests.table_sim.film import make  # MuJoCo reads those settings as it is imported

        make(parse(arguments(seed, path)))
    return path
