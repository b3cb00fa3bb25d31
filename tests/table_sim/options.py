"""Everything that can differ between two films."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

CHOICES: dict[str, tuple[Any, ...]] = {  # the first of each is the plain case
    "throw": ("hand", "cup", "slam"),
    "keep": ("row", "slide", "away"),
    "handover": ("leave", "rake"),
    "pace": ("normal", "fast", "slow"),
    "elevation": (90, 50, 35),
    "colour": ("white", "red", "black", "wood"),
    "players": (2, 3),
    "opening": (0, 350),
    "die_pixels": (30, 26, 36, 44),
}
SWITCHES = {
    "tray": "throw into a box lid",
    "sort": "point at and sort dice before choosing",
    "two_grabs": "scoop the dice in two grabs",
    "stray": "now and then a die rolls out of view and is thrown again",
    "mug": "a mug is put down in view",
    "portrait": "the camera stands upright",
    "shaky": "the camera is held in a hand",
}

HABITS = {  # which `--mixed` never chooses
    "cocked": "now and then a die ends cocked, and is thrown again",
    "take_back": "a keeper is set aside, and then thrown after all",
    "set_down": "the dice are gathered and set down for the next player",
    "fiddle": "dice are turned in the fingers, or lifted and put back",
    "mistakes": "now and then a die that does not score is kept",
    "two_hands": "one hand minds the keepers while the other gathers and throws",
    "bank_hot": "hot dice are often banked",
    "side_by_side": "the first two players sit on one bench",
    "stay": "keepers stay where they fell",
    "drop": "dice are dropped gently, close to the hand",
}


@dataclass(frozen=True)
class Options:
    seed: int
    out: Path
    surface: Path | None
    turns: int
    seconds: float
    megabytes: float
    throw: str
    keep: str
    handover: str
    pace: str
    elevation: int
    colour: str
    players: int
    opening: int
    die_pixels: int
    tray: bool
    sort: bool
    two_grabs: bool
    stray: bool
    mug: bool
    portrait: bool
    shaky: bool
    habits: tuple[str, ...]


def parse(arguments: list[str] | None = None) -> Options:
    parser = argparse.ArgumentParser(description="Film a simulated game of 10 000, and write its truth beside it.")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True, metavar="X.mp4")
    parser.add_argument("--surface", type=Path, help="a picture of the table top (default: plain felt)")
    parser.add_argument("--turns", type=int, default=8, help="the most turns to play")
    parser.add_argument("--seconds", type=float, default=80, help="no turn is begun after this time")
    parser.add_argument("--megabytes", type=float, default=1.9, help="the most that the film may weigh")
    parser.add_argument("--mixed", action="store_true", help="let the seed choose whatever is not given")
    for name, values in CHOICES.items():
        allowed = values if isinstance(values[0], str) else None
        parser.add_argument("--" + name.replace("_", "-"), type=type(values[0]), choices=allowed)
    for name, text in SWITCHES.items():
        parser.add_argument("--" + name.replace("_", "-"), action=argparse.BooleanOptionalAction, help=text)
    known = "; ".join(f"{name}: {text}" for name, text in HABITS.items())
    parser.add_argument("--habits", nargs="*", default=(), choices=HABITS, metavar="HABIT", help=known)
    given = vars(parser.parse_args(arguments))
    mixed = given.pop("mixed")
    rng = np.random.default_rng(given["seed"])
    drawn = {name: values[rng.integers(len(values)) if mixed else 0] for name, values in CHOICES.items()}
    drawn |= {name: mixed and bool(rng.random() < 0.3) for name in SWITCHES}
    return Options(**given | {name: value for name, value in drawn.items() if given[name] is None})
