"""Everything that can happen in a game."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.errors import BadKeep, BadName, BadTotal
from scorer.keeps import Dice, as_dice
from scorer.rules import MOST_POINTS, STEP

LONGEST_NAME = 40
MOST_PLAYERS = 100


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
    """A whole turn, as its total. It replaces whatever the turn held so far; 0 is a bust."""

    points: int

    def __post_init__(self) -> None:
        if type(self.points) is not int or self.points % STEP:
            raise BadTotal("a turn's total is a multiple of 50, and {points} is not", points=self.points)
        if not 0 <= self.points <= MOST_POINTS:
            raise BadTotal(
                "a turn's total is from 0 to {most}, and {points} is not", most=MOST_POINTS, points=self.points
            )


@dataclass(frozen=True)
class Join:
    name: str


@dataclass(frozen=True)
class Rename:
    name: str
    new_name: str


@dataclass(frozen=True)
class Reseat:
    name: str
    seat: int  # from 1


@dataclass(frozen=True)
class Retire:
    name: str


SeatingMove = Join | Rename | Reseat | Retire
Move = Throw | Keep | Bank | Bust | Skip | Turn | SeatingMove


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names of one table, with their spacing tidied."""
    tidy = tuple(map(tidy_name, names))
    if not 1 <= len(tidy) <= MOST_PLAYERS:
        raise BadName("a game has 1 to {most} players, not {count}", most=MOST_PLAYERS, count=len(tidy))
    seen = set()
    for name in tidy:
        kinds = {unicodedata.category(letter) for letter in name}
        if kinds <= {"Cf", "Zs"}:
            raise BadName("a player's name cannot be empty")
        if len(name) > LONGEST_NAME:
            raise BadName(
                "a name has at most {most} letters, and '{name}…' has more", most=LONGEST_NAME, name=name[:20]
            )
        if kinds & {"Cc", "Cs"}:
            raise BadName("the name {name} holds a character that cannot be shown", name=ascii(name))
        if name.casefold() in seen:
            raise BadName("two players are called {name}", name=name)
        seen.add(name.casefold())
    return tidy
