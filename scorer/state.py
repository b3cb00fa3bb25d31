"""Where a game stands: the sheet, whose turn it is, and the dice of that turn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from scorer.keeps import Dice
from scorer.rules import DICE

Outcome = Literal["bank", "bust", "skip", "past_target"]


@dataclass(frozen=True)
class Entry:
    """One finished turn on the sheet."""

    points: int
    total: int  # the running total after it
    outcome: Outcome
    round: int  # from 1
    moves: range  # its place in the game's moves


@dataclass(frozen=True)
class Player:
    number: int  # in order of joining; it outlasts a new name or seat
    name: str
    entries: tuple[Entry, ...] = ()
    opened: bool = False
    busts: int = 0  # in a row, toward the penalty
    retired: bool = False

    @property
    def total(self) -> int:
        return self.entries[-1].total if self.entries else 0

    @property
    def rounds_played(self) -> int:
        return self.entries[-1].round if self.entries else 0


@dataclass(frozen=True)
class Hand:
    """The turn being played."""

    first_move: int = 0
    kept: tuple[Dice, ...] = ()
    points: int = 0  # set aside so far
    throw: Dice = ()  # on the table, waiting for a keep

    @property
    def dice_left(self) -> int:
        return DICE - sum(map(len, self.kept)) % DICE

    @property
    def begun(self) -> bool:
        return bool(self.kept or self.throw)

    @property
    def hot(self) -> bool:
        return bool(self.kept) and self.dice_left == DICE


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]  # in seat order
    queue: tuple[int, ...]  # the numbers of those who have yet to play this round, the thrower first
    round: int = 1
    last_round: bool = False
    hand: Hand = Hand()
    moves: int = 0

    @property
    def over(self) -> bool:
        return not self.queue

    @property
    def active(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.retired)

    @property
    def player(self) -> Player:
        """The thrower. There is none once the game is over."""
        return self.numbered(self.queue[0])

    def numbered(self, number: int) -> Player:
        return next(player for player in self.players if player.number == number)

    def with_player(self, changed: Player) -> tuple[Player, ...]:
        return tuple(changed if player.number == changed.number else player for player in self.players)
