"""An explanation is one whole game that accounts for the evidence so far, with what it took each scene to mean."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from app.following.learning.table import Table
from app.following.search.throw_candidates import ThrowCandidate
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.keeps import Dice


class Lead(Enum):
    """What the players did before a throw."""

    NOTHING = "nothing"  # the game was waiting for it
    KEPT = "kept"
    HOT = "hot"  # kept the last dice, and took all of them again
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
    FORFEIT = "forfeit"  # the players took the turn as lost, for an illegal keep
    THROW_UNSEEN = "throw_unseen"
    TAP_FIRST = "tap_first"
    GAP = "gap"
    PRACTICE = "practice"  # all the dice were thrown, and it does not count
    OVERRULED = "overruled"  # some were plainly thrown, and fit nothing
    STANDSTILL = "standstill"  # dice have come and gone twice, and the sheet has not moved


LOSING = (Anomaly.TOO_MANY, Anomaly.ILLEGAL_KEEP, Anomaly.FORFEIT, Anomaly.THROW_UNSEEN, Anomaly.TAP_FIRST)


class Cell(NamedTuple):
    """A turn's place on the sheet."""

    round: int
    player: int  # the number

    @classmethod
    def in_play(cls, game: Game) -> Cell | None:
        return None if game.state.over else cls(game.state.throwers_round, game.state.queue[0])


@dataclass(frozen=True)
class Meaning:
    """What a scene is taken to be. With no dice, it was not a throw."""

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
    cell: Cell | None = None  # of its turn
    before: Cell | None = None  # of the turn that was in play when it came
    points: int = 0  # that had been set aside in that
    refusal: IllegalMove | None = None  # the rule that stood in the way
    unsure: Dice = ()
    assumed: bool = True  # what led to it was not in plain view
    strain: float = 0.0  # the cost of it, and of all since the step before
    replaced: bool = False  # a later scene has completed its throw


@dataclass(frozen=True)
class Explanation:
    game: Game
    cost: float = 0.0
    steps: Mapping[int, Step] = field(default_factory=dict)  # the recent ones, by their place in the log
    table: Table = field(default_factory=Table)
    last: ThrowCandidate | None = None  # the last throw
    before: Explanation | None = None  # how things stood before it, for as long as a late die may join it
    last_cost: float = 0.0  # of fitting it into the game, which such a die takes back
    held: tuple[ThrowCandidate, ...] = ()  # throws that are not in the game, since the first of them met a hitch
    hitch: Anomaly | None = None
    stirred: bool = False  # whether dice were handed over or played with since the last throw
    ignored: ThrowCandidate | None = None  # the last dice since then that got new faces, and were taken for no throw
    turned: frozenset[int] = frozenset()  # the identities of keepers that no longer show what they were kept as
    strain: float = 0.0  # the cost of all since the last step
    typed: bool = False  # whether the last move is a throw that was typed
    blind: bool = False  # whether the pictures have stopped since the last throw

    def meaning_at(self, at: int) -> Meaning:
        return self.steps[at].meaning if at in self.steps else NOT_A_THROW

    def costing(self, more: float) -> Explanation:
        return replace(self, cost=self.cost + more, strain=self.strain + more) if more else self

    def with_step(self, at: int, step: Step) -> Explanation:
        return replace(self, steps={**self.steps, at: step})

    def with_anomaly(self, at: int, time: float, anomaly: Anomaly) -> Explanation:
        """One that is no throw."""
        cell = Cell.in_play(self.game)
        return self.with_step(at, Step(time, Meaning(hitch=anomaly), len(self.game.moves), cell, cell))

    @property
    def is_lost(self) -> bool:
        """Whether the turn in play cannot be followed, so that only a throw of all the dice says anything."""
        return self.hitch in LOSING
