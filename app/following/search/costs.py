"""How unlikely each thing is that people and cameras do. A cost is in nats: 2.3 is ten times less likely.

What the simulator can show is fitted, in `app/data/habits.json`. The rest are judgements of how often real
players slip, which its players never do.
"""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vision.reading import Die, Doubt

HABITS = Path(__file__).parents[2] / "data" / "habits.json"

CLOSE = 2.2  # a rival within this of the best explanation is asked about: it is right one time in ten
SUREST_GROUP = 9.0  # no evidence of motion counts for more, so that the rules can overrule it
SUREST_DIE = 6.0

LOWER_BANK = 8.0  # nobody banks less than they may; such keeps are there only to be chosen
LOWER_KEEP = 2.0  # a 5 is kept and a 1 thrown on
OVERLOOKED, MUCH = 3.0, 500  # this many more points could have been kept, as with a straight that nobody saw
NOT_AS_PICKED = 2.5  # the keep differs from the one picked on a screen
STRANGER = 3.0  # a die in view that no keep accounts for; it may be a keeper that was knocked over
LEFT_OUT = 5.0  # the same, where it is known to be of the last throw and was only moved
LEFT_LYING = 7.0  # and where it has not even been touched
KEEPER_ASTRAY = 1.5  # some keepers are in view, and others not
AFTER_HAND_OVER = 3.5  # a turn goes on though the dice seemed to be passed on

GAMBLE = 1.5  # the most for throwing on against the odds
JUST_OPENS = 2.5  # and for banking the first sum that opens
GAVE_UP = 2.5  # the dice are passed on short of the opening or the least bank
OUT_OF_TURN = 6.0  # a player's whole turn is passed over
AFTER_THE_END = 2.0  # dice are thrown for fun once the game is over
DIE_UNSEEN = 3.7  # a thrown die is out of sight
ILLEGAL_KEEP = 5.5
IDLE_DIE = 1.0  # for each further die in it that does not score
THROW_UNSEEN = 6.5
UNFOLLOWED = 1.5  # each further throw of such a turn, since any count of dice would have done
IN_A_GAP = 2.5  # any of those unseen, when the pictures had stopped

LATE_DIE = 2.0  # a die that rolled away is thrown again, or one that was hidden shows
LATE_S = 12.0  # from when that costs twice as much
AT_ONCE_S = 0.7  # and until when it costs a quarter, since nobody can have kept and thrown again
NOT_ROLLED = 1.5
THROWN_AGAIN = 4.5  # a die that seemed to lie well is taken as cocked by the players
KEPT_EARLY = 3.0  # a keeper is taken out of view before the late die has come
KEPT_OVER = 0.7  # or before a die shows that was hidden behind it


def of_odds(log_odds: float, most: float) -> float:
    """The cost of a thing with these log odds."""
    return math.log1p(math.exp(-max(-most, min(log_odds, most))))


@dataclass(frozen=True)
class HandOvers:
    """How often this table's turns have lately ended with the dice pushed or set down for the next player."""

    did: float = 0.5
    did_not: float = 0.5

    def cost(self, did: bool) -> float:
        """Over the even chance that the fitted odds assume."""
        share = (self.did if did else self.did_not) / (self.did + self.did_not)
        cost = -math.log(2 * (0.05 + 0.9 * share))
        return cost if did else max(cost, 0.0)  # a turn that goes on has no hand-over either

    def after(self, did: bool) -> HandOvers:
        return HandOvers(0.9 * self.did + did, 0.9 * self.did_not + (not did))


@dataclass(frozen=True)
class Habits:
    bank_at: list[float]  # the points at which half of all players bank, by the dice left to throw, from 1
    bank_slope: float  # in log odds, for each factor of e in the points
    contrary: float  # the share of choices that defy both
    side_spread: float  # in degrees, of the sides that one player's throws come from
    side_astray: float  # the share of throws whose side is no guide
    misread: dict[str, float]  # by its doubt: the chance that a die's reading says nothing

    def banking(self, points: int, dice_left: int, banks: bool) -> float:
        """The cost of this choice, over that of the likelier one."""
        odds = self.bank_slope * math.log(max(points, 50) / self.bank_at[dice_left - 1])
        chance = self.contrary + (1 - 2 * self.contrary) / (1 + math.exp(-odds))
        return math.log(max(chance, 1 - chance) / (chance if banks else 1 - chance))

    def faces(self, die: Die) -> dict[int, float]:
        """The cost of each face that the die may show, over that of the likeliest."""
        if not die.doubt:
            return {die.value: 0.0}
        blind, whole = self.misread.get(die.doubt.value, self.misread[Doubt.UNCLEAR.value]), sum(die.chances) + 1e-9
        chances = [(1 - blind) * chance / whole + blind / 6 for chance in die.chances]
        return {face: math.log(max(chances) / chance) for face, chance in enumerate(chances, 1)}


@cache
def shipped_habits() -> Habits:
    return Habits(**json.loads(HABITS.read_text("utf-8")))
