"""Everything that can differ between two films."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

CHOICES: dict[str, tuple[Any, ...]] = {  # the first of each is the plain case; what is named twice is drawn more often
    "throw": ("hand", "hand", "hand", "drop", "drop", "cupped", "cup", "slam"),
    "keep": ("row", "row", "handful", "slide", "away", "stay", "palm", "other_hand"),
    "handover": ("leave", "leave", "leave", "pass", "rake", "set_down", "toss"),
    "elevation": (90, 75, 65, 55, 45, 38),
    "colour": ("white", "white", "red", "black", "wood"),
    "players": (2, 2, 3, 4),
    "opening": (0, 350, 1000),
    "die_pixels": (30, 24, 27, 34, 40),
    "size": ("960x540", "640x480", "640x480", "540x960"),
    "rate": (15, 10, 8),
}
HABITS = {  # with the share of mixed films that have each
    "tray": (0.15, "dice are thrown into a box lid"),
    "shaky": (0.12, "the camera is held in a hand"),
    "side_by_side": (0.25, "the first two players sit on one bench"),
    "own_ways": (0.3, "the second player throws in another way"),
    "either_hand": (0.15, "now and then the other hand throws"),
    "linger": (0.3, "the hand stays over the dice that it has let go of"),
    "temper": (0.35, "some players bank at once, and others never"),
    "bank_hot": (0.2, "hot dice are often banked"),
    "sort": (0.2, "dice are pointed at and sorted before the choice"),
    "two_grabs": (0.2, "the dice are scooped in two grabs"),
    "take_back": (0.15, "a keeper is set aside, and then thrown after all"),
    "tidy": (0.12, "keepers are moved again later"),
    "knock": (0.15, "keepers lie in the way of the throw"),
    "stray": (0.15, "a die rolls out of view, and is thrown again"),
    "cocked": (0.1, "a die ends cocked, and is thrown again"),
    "rim": (0.12, "a die that seems to lie well is thrown again"),
    "fiddle": (0.15, "a die is turned in the fingers, or lifted and put back"),
    "hold": (0.12, "the dice that are left are held for a while, and put back unturned"),
    "tower": (0.12, "between turns a child stacks dice, and topples them"),
    "spin": (0.12, "between turns a child spins a die"),
    "practice": (0.08, "between turns someone makes a practice throw"),
    "wave": (0.2, "a hand reaches over the table while its owner talks"),
    "resting_hand": (0.15, "an idle hand lies in view"),
    "mug": (0.15, "a mug is put down in view"),
    "mistakes": (0.0, "a die that does not score is kept"),
}


@dataclass(frozen=True)
class Options:
    seed: int
    out: Path
    surface: Path | None
    turns: int
    seconds: float
    throw: str
    keep: str
    handover: str
    elevation: int
    colour: str
    players: int
    opening: int
    die_pixels: int
    size: str
    rate: int  # frames a second
    slowness: float  # of every movement; 1 is usual
    looking: float  # seconds from a throw's rest until the hand sets off, as a rule
    habits: tuple[str, ...]


def parse(arguments: list[str] | None = None) -> Options:
    parser = argparse.ArgumentParser(description="Film a simulated game of 10 000, and write its truth beside it.")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True, metavar="X.mp4")
    parser.add_argument("--surface", type=Path, help="a picture of the table top (default: plain felt)")
    parser.add_argument("--turns", type=int, default=8, help="the most turns to play")
    parser.add_argument("--seconds", type=float, default=80, help="no turn is begun after this time")
    parser.add_argument("--mixed", action="store_true", help="let the seed choose whatever is not given")
    for name, values in CHOICES.items():
        allowed = dict.fromkeys(values) if name in ("throw", "keep", "handover", "colour") else None
        parser.add_argument("--" + name.replace("_", "-"), type=type(values[0]), choices=allowed)
    parser.add_argument("--slowness", type=float)
    parser.add_argument("--looking", type=float)
    known = "; ".join(f"{name}: {text}" for name, (_, text) in HABITS.items())
    parser.add_argument("--habits", nargs="*", choices=HABITS, metavar="HABIT", help=known)
    parser.add_argument("--also", nargs="*", default=(), choices=HABITS, metavar="HABIT", help="beside those drawn")
    given = vars(parser.parse_args(arguments))
    mixed, also = given.pop("mixed"), given.pop("also")
    rng = np.random.default_rng(given["seed"])
    drawn = {name: values[rng.integers(len(values)) if mixed else 0] for name, values in CHOICES.items()}
    drawn["habits"] = tuple(
        name for name, (share, _) in HABITS.items() if (mixed and rng.random() < share) or name in also
    )
    drawn["slowness"] = round(float(np.exp(rng.uniform(-0.6, 0.25))), 2) if mixed else 1.0
    drawn["looking"] = round(drawn["slowness"] * float(np.exp(rng.uniform(-0.3, 1.0))), 2) if mixed else 1.4
    return Options(**given | {name: value for name, value in drawn.items() if given[name] is None})
