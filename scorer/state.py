"""Where a game stands: the sheet, whose turn it is, and the dice of that turn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from scorer.keeps import Dice, legal_keeps
from scorer.numbers import DICE
from scorer.rules import Rules

Outcome = Literal["bank", "bust", "skip", "past_target", "penalty", "win"]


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
    extendable: Dice = ()


@dataclass(frozen=True)
class Hand:
    """The turn being played."""

    first_move: int = 0
    dice: int = DICE  # all of them, as the rules have it
    kept: tuple[Dice, ...] = ()
    points: int = 0  # set aside so far
    throw: Dice = ()  # on the table, waiting for a keep
    taken_over: Offer | None = None  # its points are among `points`
    extendable: Dice = ()  # three or more alike that later dice add to

    @property
    def dice_left(self) -> int:
        first = self.taken_over.dice_left if self.taken_over else self.dice
        return (first - sum(map(len, self.kept))) % self.dice or self.dice

    @property
    def begun(self) -> bool:
        return bool(self.kept or self.throw or self.taken_over)

    @property
    def hot(self) -> bool:
        return bool(self.kept) and self.dice_left == self.dice

    def left_after(self, keep: Dice) -> int:
        """The dice to throw on with, once this is kept from the throw that waits."""
        return len(self.throw) - len(keep) or self.dice


@dataclass(frozen=True)
class RuleChange:
    """Other rules or another target, and the first turn under them."""

    round: int
    player: int  # the thrower's number
    before: Rules
    after: Rules

    @property
    def settings(self) -> dict[str, Any]:
        return self.after.changes_from(self.before)


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]  # in seat order
    queue: tuple[int, ...]  # the numbers of those who have yet to play this round, the thrower first
    rules: Rules  # those now in force
    round: int = 1
    last_round: bool = False
    hand: Hand = Hand()
    moves: int = 0
    offer: Offer | None = None  # what the last turn left, where the rules allow piggybacking
    ended_early: bool = False
    starter: int | None = None  # the number of the one who begins each round, unless the first seat does
    play_off: tuple[int, ...] = ()  # the numbers of those who are in it
    next_rules: Rules | None = None  # that wait for the turn in play to end
    rule_changes: tuple[RuleChange, ...] = ()

    @property
    def over(self) -> bool:
        return not self.queue

    @property
    def active(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.retired)

    @property
    def lap(self) -> tuple[Player, ...]:
        """Everyone, retired or not, in the order of a round."""
        if self.starter is None:
            return self.players
        at = next(at for at, player in enumerate(self.players) if player.number == self.starter)
        return self.players[at:] + self.players[:at]

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who can still win, in the order of a round."""
        return tuple(p for p in self.lap if not p.retired and (not self.play_off or p.number in self.play_off))

    @property
    def next_turns_dice(self) -> int:
        return (self.next_rules or self.rules).dice

    @property
    def must_land(self) -> bool:
        """Whether the target may not be passed. In a play-off it has been reached, and any bank counts."""
        return self.rules.finish == "exact" and not self.play_off

    @property
    def keeps(self) -> Mapping[Dice, int]:
        """The legal keeps of the throw that waits, if one does."""
        return self.keeps_of(self.hand.throw) if self.hand.throw else {}

    def keeps_of(self, throw: Dice) -> Mapping[Dice, int]:
        """Those of a throw made with the dice that are now set aside."""
        return legal_keeps(throw, self.rules, self.hand.extendable)

    @property
    def player(self) -> Player:
        """The thrower. There is none once the game is over."""
        return self.numbered(self.queue[0])

    @property
    def throwers_round(self) -> int:
        """The row of the sheet that the turn in play goes on."""
        return max(self.round, self.player.rounds_played + 1)

    def numbered(self, number: int) -> Player:
        return next(player for player in self.players if player.number == number)

    def with_player(self, changed: Player) -> tuple[Player, ...]:
        return tuple(changed if player.number == changed.number else player for player in self.players)
