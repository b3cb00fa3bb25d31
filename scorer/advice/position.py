"""What advice needs to know about a game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.errors import BadDice, BadTotal, GameOver, ScorerError
from scorer.keeps import Dice
from scorer.numbers import MOST_POINTS, STEP
from scorer.play import BUSTS_TO_PENALTY
from scorer.rules import STANDARD, Rules
from scorer.state import State


@dataclass(frozen=True)
class Standing:
    total: int = 0
    opened: bool = True
    due: bool = True  # has yet to play in this round


@dataclass(frozen=True)
class Position:
    """A turn, seen by the thrower. With no `others`, it is played for points."""

    rules: Rules = STANDARD
    me: Standing = Standing()
    others: tuple[Standing, ...] = ()  # in the order that they will play
    turn_points: int = 0  # already set aside
    busts: int = 0  # in a row
    extendable: Dice = ()  # the alike that are set aside, for later dice to add to
    play_off: bool = False

    def __post_init__(self) -> None:
        for points in (self.turn_points, self.me.total, *(other.total for other in self.others)):
            if points % STEP:
                raise BadTotal("points come in multiples of 50, and {points} is not one", points=points)
            if abs(points) > 10 * MOST_POINTS:
                raise BadTotal("{points} is past the limit of {most} points", points=points, most=10 * MOST_POINTS)
        if self.turn_points < 0:
            raise BadTotal("the points set aside cannot be negative")
        if self.extendable and not (self.rules.extend and len(self.extendable) >= 3 and len(set(self.extendable)) == 1):
            raise BadDice("dice add only to three or more alike, and only where the rules have extend = true")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Position:
        if state.over:
            raise GameOver("the game is over")
        me, *others = (Standing(p.total, p.opened, p.number in state.queue) for p in map(state.numbered, order(state)))
        if state.play_off:  # it is a last round in which any bank counts
            rules = replace(rules, finish="equal_turns")
        hand = state.hand
        return cls(rules, me, tuple(others), hand.points, state.player.busts, hand.extendable, bool(state.play_off))

    @classmethod
    def at_table(
        cls, standings: Sequence[Standing], seat: int, rules: Rules = STANDARD, turn_points: int = 0
    ) -> Position:
        """From everyone's standing in seat order, and the thrower's seat (from 1)."""
        if not 1 <= seat <= len(standings):
            raise ScorerError("the seats are 1 to {last}, not {seat}", last=len(standings), seat=seat)
        me, others = standings[seat - 1], [*standings[seat:], *standings[: seat - 1]]
        due = len(standings) - seat
        there = [index for index, other in enumerate(others) if other.total >= rules.target]
        if there and rules.finish == "one_more_turn":
            due = there[0]
        if me.total >= rules.target or (there and (there[0] < due or rules.finish == "first")):
            raise GameOver("with these scores the game is over before seat {seat} throws", seat=seat)
        return cls(rules, me, tuple(replace(other, due=index < due) for index, other in enumerate(others)), turn_points)

    @property
    def last_round(self) -> bool:
        return self.play_off or any(other.total >= self.rules.target for other in self.others)

    @property
    def penalties(self) -> tuple[int, int]:
        """What a bust now would take off the total: with some of the dice, and with all of them."""
        rules, total = self.rules, self.me.total
        if not self.me.opened:
            return 0, 0
        third = rules.bust_penalty if self.busts == BUSTS_TO_PENALTY - 1 else 0
        return rules.payable(third, total), rules.payable(third + rules.first_bust, total)

    @property
    def least(self) -> int:
        return self.rules.least_to_bank(self.me.opened) // STEP

    @property
    def to_target(self) -> int:
        return (self.rules.target - self.me.total) // STEP


def order(state: State) -> list[int]:
    """The numbers of those who can still win, in the order that they will play."""
    return [*state.queue, *(player.number for player in state.contenders if player.number not in state.queue)]
