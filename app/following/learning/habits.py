"""What holds for tables in general, as fitted on the simulator by `python -m tests.table_sim.fit`."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.reading import Die, Doubt

HABITS = Path(__file__).parents[2] / "data" / "habits.json"
RUNNER_UP = 0.01  # a clear die's second face is considered from this chance on


@dataclass(frozen=True)
class Habits:
    usual_odds: list[float]  # the log odds of having been thrown that a throw gets, by its number of dice from 1
    between_tables: float  # the standard deviation of those odds from one table to another
    within_a_table: float  # and from one throw to the next
    misread: dict[str, float]  # by its doubt: the chance that a die's reading says nothing

    def faces(self, die: Die) -> dict[int, float]:
        """The cost of each face that the die may show, over that of the likeliest."""
        if not die.doubt:
            likely = ((face, chance) for face, chance in enumerate(die.chances, 1) if chance >= RUNNER_UP)
            return {face: math.log(die.confidence / chance) for face, chance in likely}
        blind, whole = self.misread.get(die.doubt.value, self.misread[Doubt.UNCLEAR.value]), sum(die.chances) or 1
        chances = [(1 - blind) * chance / whole + blind / 6 for chance in die.chances]
        return {face: math.log(max(chances) / chance) for face, chance in enumerate(chances, 1)}

    def manner(self, odds: float, dice: int) -> float:
        """By how much a throw looked more like one than is usual."""
        return odds - self.usual_odds[min(dice, len(self.usual_odds)) - 1]


@cache
def shipped_habits() -> Habits:
    return Habits(**json.loads(HABITS.read_text("utf-8")))
