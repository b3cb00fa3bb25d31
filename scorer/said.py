"""Turns as they were said at the table, and what came of each on the sheet. Nothing said is lost to a mend."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from scorer.errors import ScorerError
from scorer.moves import Move, TableMove, Throw, Turn


class Said(NamedTuple):
    move: Move
    line: int | None = None  # its place in `Game.lines`; None for a move that only follows from others
    firm: bool = False  # a keep that was a choice, so that it stands while it fits; another is simply the highest


@dataclass(frozen=True)
class SaidTurn:
    """A turn's moves, with the table moves made during it. Table moves between two turns are one with no others."""

    steps: tuple[Said, ...] = ()
    owner: int | None = None  # one of `turns.owners`; None gives the turn to whoever is due
    totals: tuple[Said, ...] = ()  # each that it has been mended to; the last stands in place of its ending
    abandoned: bool = False  # its thrower retired, or the game was ended
    filler: bool = False  # a skip that nobody said, which brings the dice round to the next turn's owner
    mended: bool = False

    @property
    def own(self) -> list[Said]:
        return [step for step in self.steps if not isinstance(step.move, TableMove)]

    @property
    def during(self) -> list[Said]:
        return [step for step in self.steps if isinstance(step.move, TableMove)]

    @property
    def throws(self) -> list[Said]:
        return [step for step in self.steps if isinstance(step.move, Throw)]

    @property
    def typed(self) -> Said | None:
        """The total that counts in place of what the dice gave."""
        return next((step for step in (*self.totals[-1:], *self.steps) if isinstance(step.move, Turn)), None)


class LeftOut(NamedTuple):
    said: Said
    reason: ScorerError


@dataclass(frozen=True)
class SheetTurn:
    said: SaidTurn
    start: int  # where its moves begin among those that count
    name: str = ""  # of the thrower, at the time
    player: int | None = None  # the thrower's number; None if the turn has no place on the sheet
    round: int = 0
    points: int = 0  # what it was said to be worth, whether or not that counts
    refusal: ScorerError | None = None  # why it is struck out
    left_out: tuple[LeftOut, ...] = ()  # its throws and table moves that do not count, though the rest of it may
