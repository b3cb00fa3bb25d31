"""Where a game stands: the sheet, whose turn it is, and the dice of that turn."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from scorer.keeps import Dice
from scorer.numbers import DICE
from scorer.rules import Rules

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
    handicap: int = 0
    missed_round: int = 0  # the round in which they returned, if the dice had passed their seat by then

    @property
    def total(self) -> int:
        return self.entries[-1].total if self.entries else self.handicap

    @property
    def rounds_played(self) -> int:
        return self.entries[-1].round if self.entries else 0


@dataclass(frozen=True)
class Offer:
    """A banked turn, as the next player may take it over."""

    player: int  # the number of the one who banked
    points: int
    dice_left: int


@dataclass(frozen=True)
class Hand:
    """The turn being played."""

    first_move: int = 0
    kept: tuple[Dice, ...] = ()
    points: int = 0  # set aside so far
    throw: Dice = ()  # on the table, waiting for a keep
    taken_over: Offer | None = None  # its points are among `points`

    @property
    def dice_left(self) -> int:
        first = self.taken_over.dice_left if self.taken_over else DICE
        return (first - sum(map(len, self.kept))) % DICE or DICE

    @property
    def begun(self) -> bool:
        return bool(self.kept or self.throw or self.taken_over)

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
    offer: Offer | None = None  # what the last turn left, where the rules allow piggybacking
    target: int | None = None  # once it has been changed in mid-game
    ended_early: bool = False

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

    @property
    def throwers_round(self) -> int:
        """The row of the sheet that the turn in play goes on."""
        return max(self.round, self.player.rounds_played + 1)

    def in_force(self, rules: Rules) -> Rules:
        """The game's first rules, with the target that holds here."""
        return rules if self.target in (None, rules.target) else replace(rules, target=self.target or rules.target)

    def numbered(self, number: int) -> Player:
        return next(player for player in self.players if player.number == number)

    def with_player(self, changed: Player) -> tuple[Player, ...]:
        return tuple(changed if player.number == changed.number else player for player in self.players)
