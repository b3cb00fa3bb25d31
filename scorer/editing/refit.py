"""Finds the keeps and the ending that fit a turn's throws, as they now read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

from scorer.errors import BadDice, GameOver, IllegalMove, OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice, extendable_after, legal_keeps, spell, wins_at_once
from scorer.moves import Bank, Keep, Piggyback, TableMove, Throw, Turn
from scorer.said import LeftOut, Said, SaidTurn


@dataclass(frozen=True)
class Cast:
    """A throw, and the keep that was said for it."""

    throw: Said
    dice: Dice
    keep: Said | None = None

    @property
    def kept(self) -> Dice:
        return self.keep.move.dice if self.keep and isinstance(self.keep.move, Keep) else ()


@dataclass
class Fit:
    steps: list[Said] = field(default_factory=list)  # without the table moves
    ended: bool = True
    points: int = 0  # that it is said to be worth, beside any that it took over
    left_out: list[LeftOut] = field(default_factory=list)


def casts_of(turn: SaidTurn) -> list[Cast]:
    casts: list[Cast] = []
    for step in turn.steps:
        if isinstance(step.move, Throw):
            casts.append(Cast(step, step.move.dice))
        elif isinstance(step.move, Keep):
            casts[-1] = Cast(casts[-1].throw, casts[-1].dice, step)
    return casts


def extendables(turn: SaidTurn, game: Game) -> Iterator[Dice]:
    """For each throw, the alike that its dice add to. `game` is as the turn begins."""
    casts, rules, offer = casts_of(turn), game.rules, game.state.offer
    extendable = offer.extendable if offer and Piggyback() in (step.move for step in turn.steps) else ()
    for cast, following in zip_longest(casts, casts[1:]):
        yield extendable
        if rules.extend and following:
            fitting = _leaving(following.dice, cast, legal_keeps(cast.dice, rules, extendable), rules.dice)
            keep = _chosen(cast, fitting) if fitting else cast.kept
            extendable = extendable_after(keep, cast.dice, rules, extendable)


def keeps_by_throw(turn: SaidTurn, game: Game) -> list[Mapping[Dice, int]]:
    """The legal keeps of each of the turn's throws. `game` is as the turn begins."""
    both = zip(casts_of(turn), extendables(turn, game), strict=True)
    return [legal_keeps(cast.dice, game.rules, extendable) for cast, extendable in both]


def fitted(turn: SaidTurn, game: Game, went_on: bool) -> Fit:
    """`game` is as the turn begins. `went_on` says that more was said after it. Raises `BadDice` if nothing fits."""
    casts, rules, typed = casts_of(turn), game.rules, turn.typed
    ending = next(
        (step for step in turn.steps if not isinstance(step.move, Throw | Keep | Piggyback | TableMove)), None
    )
    if ending is None and went_on and not turn.abandoned:
        ending = Said(Bank())  # a bust that no longer is one must have been banked, since the game went on
    fit = Fit([step for step in turn.steps if isinstance(step.move, Piggyback)])
    banked, dice_left = False, None
    for place, (cast, keeps) in enumerate(zip(casts, keeps_by_throw(turn, game), strict=True)):
        if not keeps:
            won = wins_at_once(cast.dice, rules)
            reason = GameOver("it came after the end of the game") if won else OutOfOrder("it came after a bust")
            fit.left_out = [LeftOut(later.throw, reason) for later in casts[place + 1 :]]
            ending = cast.throw
            break
        fit.steps.append(cast.throw)
        if place + 1 < len(casts):
            keep = _keep_before(casts[place + 1].dice, cast, keeps, rules.dice)
        elif banked := ending is not None and isinstance(ending.move, Bank):
            keep = _keep_to_bank(cast, keeps, game, fit.steps)
            dice_left = len(cast.dice) - len(keep) or rules.dice
        else:  # neither a throw nor a bank says what it must be, so it stands only if it scores
            keep = cast.kept if cast.kept in keeps else ()
        if keep:
            fit.steps.append(Said(Keep(keep), cast.keep.line if cast.keep else None))
            fit.points += keeps[keep]
    if typed and isinstance(typed.move, Turn):
        may_be_taken_over = (
            rules.piggyback and typed.move.points > 0 and (dice_left != rules.dice or rules.hot_dice == "may_bank")
        )
        ending = typed._replace(move=Turn(typed.move.points, dice_left if may_be_taken_over else None))
        fit.points = typed.move.points
    elif ending and not banked:
        fit.points = 0
    fit.steps += [ending] if ending else []
    fit.ended = ending is not None
    return fit


def _chosen(cast: Cast, fitting: list[Dice]) -> Dice:
    return cast.kept if cast.keep and cast.keep.firm and cast.kept in fitting else fitting[0]


def _leaving(following: Dice, cast: Cast, keeps: Mapping[Dice, int], all_dice: int) -> list[Dice]:
    return [keep for keep in keeps if (len(cast.dice) - len(keep) or all_dice) == len(following)]


def _keep_before(following: Dice, cast: Cast, keeps: Mapping[Dice, int], all_dice: int) -> Dice:
    if fitting := _leaving(following, cast, keeps, all_dice):
        return _chosen(cast, fitting)
    raise BadDice(
        "no keep of {throw} leaves the dice of the next throw, {following}",
        throw=spell(cast.dice),
        following=spell(following),
    )


def _keep_to_bank(cast: Cast, keeps: Mapping[Dice, int], game: Game, steps: list[Said]) -> Dice:
    keep = _chosen(cast, list(keeps))
    if keep != cast.kept:
        with suppress(IllegalMove):
            return game.play(*(step.move for step in steps)).keep_to_bank() or keep
    return keep
