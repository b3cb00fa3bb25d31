"""The ways to put right what is already on the sheet. `scorer.editing.mending` carries them out.

A turn is named by its player and its number among that player's turns, and a throw by its number in the turn, all
from 1. Where a turn comes or goes, `shift` says what becomes of the later ones. With it, they go round the table anew,
as they must when the sheet has been out of step since then. Without it, each stays with its player, and the gaps
become skipped turns.
"""

from __future__ import annotations

from dataclasses import dataclass

from scorer.keeps import Dice
from scorer.moves import Move


@dataclass(frozen=True)
class Mend:
    name: str
    turn: int


@dataclass(frozen=True)
class MendTotal(Mend):
    points: int


@dataclass(frozen=True)
class MendThrow(Mend):
    throw: int
    dice: Dice


@dataclass(frozen=True)
class MendKeep(Mend):
    throw: int  # that was kept from
    dice: Dice


@dataclass(frozen=True)
class MissedThrow(Mend):
    throw: int  # the number that it gets
    dice: Dice


@dataclass(frozen=True)
class FalseThrow(Mend):
    """A throw that never was. If it was the turn's only one, the turn goes too."""

    throw: int
    shift: bool = True


@dataclass(frozen=True)
class MissedTurn(Mend):
    """It came just before the turn that is named, and goes to whoever was due then."""

    points: int
    shift: bool = True


@dataclass(frozen=True)
class FalseTurn(Mend):
    shift: bool = True


@dataclass(frozen=True)
class WrongPlayer(Mend):
    """With `shift`, the players in between are skipped. Without it, the two players' turns change places."""

    to: str
    shift: bool = True


@dataclass(frozen=True)
class MissedBank(Mend):
    """The player banked before this throw, which began the next player's turn. Later turns shift."""

    throw: int


@dataclass(frozen=True)
class FalseBank(Mend):
    """The player did not bank, but threw on: the next turn's throws were theirs. Later turns shift."""


Line = Move | Mend  # one thing that was said at the table, and one line of a written game
