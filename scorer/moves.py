"""Everything that can happen in a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scorer.errors import BadKeep, BadRules, BadTotal
from scorer.keeps import Dice, as_dice
from scorer.names import tidy_name
from scorer.numbers import MOST_POINTS, STEP
from scorer.rules import checked_settings


@dataclass(frozen=True)
class Throw:
    dice: Dice

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", as_dice(self.dice))


@dataclass(frozen=True)
class Keep:
    dice: Dice

    def __post_init__(self) -> None:
        if not self.dice:
            raise BadKeep("at least one scoring die must be kept")
        object.__setattr__(self, "dice", as_dice(self.dice))


@dataclass(frozen=True)
class Bank:
    """Write the turn's points down."""


@dataclass(frozen=True)
class Bust:
    """End the turn at 0, at any point in it."""


@dataclass(frozen=True)
class Skip:
    """Pass the dice on with no score for this turn. It is not a bust."""


@dataclass(frozen=True)
class Turn:
    """A whole turn, as its total. It replaces whatever the turn held so far; 0 is a bust, and less is a penalty."""

    points: int
    dice_left: int | None = field(default=None, repr=False)  # known only where a mend gave a banked turn this total

    def __post_init__(self) -> None:
        if type(self.points) is not int or self.points % STEP:
            raise BadTotal("a turn's total is a multiple of 50, and {points} is not", points=self.points)
        if abs(self.points) > MOST_POINTS:
            raise BadTotal(
                "a turn gives or takes at most {most} points, not {points}", most=MOST_POINTS, points=abs(self.points)
            )


@dataclass(frozen=True)
class Piggyback:
    """Start from the points that the last player banked, with the dice that they left."""


@dataclass(frozen=True)
class _Named:
    name: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_name(self.name))


@dataclass(frozen=True)
class Join(_Named):
    """A new player, who sits last."""


@dataclass(frozen=True)
class Rename(_Named):
    new_name: str

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "new_name", tidy_name(self.new_name))


@dataclass(frozen=True)
class Reseat(_Named):
    seat: int  # from 1
    waits: bool = False  # for the next round, since the dice have passed that seat


@dataclass(frozen=True)
class Retire(_Named):
    """Leave the game, but stay on the sheet."""


@dataclass(frozen=True)
class Return(_Named):
    """A retired player takes their seat and total back."""


@dataclass(frozen=True)
class Handicap(_Named):
    """Points to start from. They are no turn, and do not open."""

    points: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if type(self.points) is not int or self.points % STEP or self.points < 0:
            raise BadTotal("a handicap is a multiple of 50 from 0 up, and {points} is not", points=self.points)


@dataclass(frozen=True)
class Target:
    """Play to another total from here on."""

    points: int

    def __post_init__(self) -> None:
        if type(self.points) is not int or self.points % STEP or not STEP <= self.points <= MOST_POINTS:
            raise BadTotal(
                "a target is a multiple of 50 from 50 to {most}, and {points} is not",
                most=MOST_POINTS,
                points=self.points,
            )


@dataclass(frozen=True, init=False)
class NewRules:
    """Change these house rules from the next turn on. A target holds at once, as with `Target`."""

    settings: tuple[tuple[str, Any], ...]

    def __init__(self, settings: Mapping[str, object]) -> None:
        """As for `Rules.from_settings`, or as `Rules.changes_from` gives them."""
        if not settings:
            raise BadRules("no rule is changed")
        object.__setattr__(self, "settings", tuple(checked_settings(settings).items()))


@dataclass(frozen=True)
class End:
    """Stop early. The turn in play is dropped, and the highest total wins."""


TurnMove = Throw | Keep | Bank | Bust | Skip | Turn | Piggyback
SeatingMove = Join | Rename | Reseat | Retire | Return
TableMove = SeatingMove | Handicap | Target | NewRules | End  # all that is no part of a turn
Move = TurnMove | TableMove
