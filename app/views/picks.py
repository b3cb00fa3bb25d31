"""Which dice are picked from the throw, and which a bank takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.advice.ranking import Option
from scorer.advice.table import WinTable
from scorer.game import Game
from scorer.keeps import FACES, Dice
from scorer.moves import Throw


@dataclass(frozen=True)
class Pick:
    advice_mode: str = "off"  # the thrower's, just now
    win_table: WinTable | None = None
    options: tuple[Option, ...] = ()  # the advice, if it is given
    places: frozenset[int] = frozenset()  # in the throw
    keep: Dice = ()  # the dice in those places
    to_bank: Dice = ()  # those, if a player picked them, or else the highest keep that may be banked
    chosen: bool = False  # by a player


def shown_dice(game: Game) -> Dice:
    """The throw that waits for a keep, or the bust that ended the last turn."""
    last = game.moves[-1] if game.moves else None
    return game.state.hand.throw or (last.dice if isinstance(last, Throw) else ())


def scoring_faces(game: Game, dice: Dice) -> set[int]:
    """Those that could be kept, if these dice were thrown now."""
    state = game.state
    fits = 0 < len(dice) <= state.rules.dice and set(dice) <= set(FACES)
    return {face for keep in state.keeps_of(dice) for face in keep} if fits else set()


def values_at(throw: Dice, places: Iterable[int]) -> Dice:
    return tuple(throw[place] for place in sorted(places))


def places_of(throw: Dice, keep: Dice) -> frozenset[int]:
    return frozenset(throw.index(value) + extra for value, count in Counter(keep).items() for extra in range(count))


def toggled(game: Game, picked: frozenset[int], place: int) -> frozenset[int]:
    """Three alike that score only together go as one."""
    throw = game.state.hand.throw
    keeps = game.state.keeps
    single = picked ^ {place}
    alike = {other for other, value in enumerate(throw) if value == throw[place]}
    together = picked - alike if place in picked else picked | alike

    def scores(places: frozenset[int]) -> bool:
        return not places or values_at(throw, places) in keeps

    return together if scores(together) and not scores(single) else single


def highest_to_bank(game: Game) -> Dice:
    """The highest keep that may be banked, or else simply the highest."""
    return game.keep_to_bank() or next(iter(game.state.keeps))
