"""An explanation is one whole game that accounts for the evidence so far, with what it took each scene to mean."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from app.following.search.costs import HandOvers
from app.following.search.sides import Sides
from app.following.search.throw_candidates import ThrowCandidate
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.keeps import Dice


class Lead(Enum):
    """What the players did before a throw."""

    NOTHING = "nothing"  # the game was waiting for it
    KEPT = "kept"
    HOT = "hot"  # kept the last dice, and took all six again
    BANKED = "banked"
    GAVE_UP = "gave_up"  # passed the dice on with too little to bank
    TOOK_OVER = "took_over"
    PASSED_OVER = "passed_over"  # a player had no turn, or none that was seen


class Anomaly(Enum):
    """Why a throw is not written, or not trusted."""

    TOO_FEW = "too_few"
    TOO_MANY = "too_many"
    UNSURE_BUST = "unsure_bust"
    ILLEGAL_KEEP = "illegal_keep"
    FORFEIT = "forfeit"  # the players have said that the illegal keep lost the turn
    THROW_UNSEEN = "throw_unseen"
    TAP_FIRST = "tap_first"
    GAP = "gap"


@dataclass(frozen=True)
class Meaning:
    """What a scene is taken to be. A player's answer is one of these. With no dice, it was not a throw."""

    dice: Dice = ()
    lead: Lead = Lead.NOTHING
    keep: Dice = ()
    thrower: int = 0  # the player's number
    hitch: Anomaly | None = None
    late: bool = False  # its dice complete the throw before it


NOT_A_THROW = Meaning()


@dataclass(frozen=True)
class Step:
    """A meaning, with what it takes to put it into words."""

    time: float
    meaning: Meaning
    move: int  # the index of its throw in the game, or of the move that comes next
    name: str = ""  # of the thrower
    previous: str = ""  # of whoever threw before
    points: int = 0  # that they had set aside
    refusal: IllegalMove | None = None  # the rule that stood in their way
    unsure: Dice = ()
    assumed: bool = True  # what led to it was not in plain view
    others: tuple[Step, ...] = ()  # what else could have led to the same dice
    replaced: bool = False  # a later scene has completed its throw


@dataclass(frozen=True)
class Explanation:
    game: Game
    cost: float = 0.0
    steps: Mapping[int, Step] = field(default_factory=dict)  # the recent ones, by their place in the log
    sides: Sides = field(default_factory=Sides)
    hand_overs: HandOvers = field(default_factory=HandOvers)
    last: ThrowCandidate | None = None  # the last throw
    before: Explanation | None = None  # how things stood before it, for as long as a late die may join it
    last_cost: float = 0.0  # of fitting it into the game, which such a die takes back
    held: tuple[ThrowCandidate, ...] = ()  # throws that are not in the game, since the first of them met a hitch
    hitch: Anomaly | None = None
    handed_over: bool = False  # since the last throw
    typed: bool = False  # whether the last move is a throw that was typed
    blind: bool = False  # whether the pictures have stopped since the last throw

    def meaning_at(self, at: int) -> Meaning:
        return self.steps[at].meaning if at in self.steps else NOT_A_THROW

    def costing(self, more: float) -> Explanation:
        return replace(self, cost=self.cost + more)

    def with_step(self, at: int, step: Step) -> Explanation:
        return replace(self, steps={**self.steps, at: step})

    @property
    def is_lost(self) -> bool:
        """Whether the turn in play cannot be followed, so that only six fresh dice say anything."""
        return self.hitch in (
            Anomaly.TOO_MANY,
            Anomaly.ILLEGAL_KEEP,
            Anomaly.FORFEIT,
            Anomaly.THROW_UNSEEN,
            Anomaly.TAP_FIRST,
        )
