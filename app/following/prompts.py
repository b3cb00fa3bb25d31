"""What the follower tells or asks the players."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Throw
from vision.tracker import Rest


class Kind(Enum):
    NOTE = "note"  # what was assumed, perhaps with other choices
    WHOSE_THROW = "whose_throw"  # after hot dice; the same player, unless answered
    FINISH = "finish"  # a bank that no next throw will reveal
    # Nothing is written while one of these is open.
    UNSURE = "unsure"
    COUNT = "count"
    ILLEGAL_KEEP = "illegal_keep"
    WAS_IT_A_THROW = "was_it_a_throw"
    TAP_FIRST = "tap_first"


@dataclass(frozen=True)
class Choice:
    label: str
    game: Game  # as it is if this is chosen
    is_throw: bool = True  # whether the dice in question then count as thrown


@dataclass(frozen=True)
class Prompt:
    kind: Kind
    time: float
    text: str
    choices: tuple[Choice, ...] = ()
    rest: Rest | None = None  # the dice in question

    @property
    def asks(self) -> bool:
        return self.kind is not Kind.NOTE

    @property
    def waits(self) -> bool:
        return self.kind not in (Kind.NOTE, Kind.WHOSE_THROW, Kind.FINISH)

    def with_throw(self, dice: Dice) -> Prompt | None:
        """The same assumption and choices, after a die of the throw that prompted them is fixed."""
        if self.kind is Kind.FINISH or self.waits:
            return None
        choices = (
            replace(choice, game=choice.game.undo().play(Throw(dice)))
            if choice.is_throw and isinstance(choice.game.moves[-1], Throw)
            else choice
            for choice in self.choices
        )
        return replace(self, choices=tuple(choices))


@dataclass(frozen=True)
class Verdict:
    game: Game
    prompt: Prompt | None = None

    @property
    def waits(self) -> bool:
        return self.prompt is not None and self.prompt.waits
