"""What a photo of the dice can mean. It may show the kept dice too, so the player chooses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from app.text.language import _, number
from app.views.picks import highest_to_bank
from scorer.game import Game
from scorer.keeps import Dice, holds, legal_keeps, spell
from scorer.moves import Bank, Bust, Keep, Move, Throw
from scorer.numbers import DICE

MOST_USES = 5  # of throwing on


@dataclass(frozen=True)
class Use:
    label: str
    moves: tuple[Move, ...]


def uses(game: Game, dice: Dice, picked: Dice | None) -> list[Use]:
    """`picked` is a keep that the player has already made known."""
    hand = game.state.hand
    if game.state.over or not 1 <= len(dice) <= DICE:
        return []
    dice = tuple(sorted(dice))
    keeps = list(legal_keeps(hand.throw, game.rules)) if hand.throw else [()]
    if picked not in keeps:
        picked = None
    found = [use for keep in ([picked] if picked else keeps) for use in _throwing_on(game, keep, dice)]
    # Those who leave the kept dice in view leave them all, and the others none.
    ranked = [use for _partly, use in sorted(found, key=lambda pair: pair[0])][:MOST_USES]
    return [*ranked, *(_handing_over(game, picked, dice) if hand.begun and len(dice) == DICE else ())]


def _throwing_on(game: Game, keep: Dice, dice: Dice) -> Iterator[tuple[bool, Use]]:
    hand, name = game.state.hand, game.state.player.name
    left = (len(hand.throw) - len(keep) or DICE) if keep else hand.dice_left
    every_kept = [value for group in (*hand.kept, keep) for value in group]
    aside = sorted(every_kept[left - DICE :]) if left < DICE else []
    if len(dice) < left:
        return
    for in_view in dict.fromkeys(combinations(aside, len(dice) - left)):
        if holds(dice, in_view):
            thrown = tuple(sorted((Counter(dice) - Counter(in_view)).elements()))
            if keep:
                label = _("{name} kept {keep} and threw {dice}", name=name, keep=spell(keep), dice=spell(thrown))
            else:
                label = _("{name} threw {dice}", name=name, dice=spell(thrown))
            yield 0 < len(in_view) < len(aside), Use(label, (Keep(keep), Throw(thrown)) if keep else (Throw(thrown),))


def _handing_over(game: Game, picked: Dice | None, dice: Dice) -> Iterator[Use]:
    thrower = game.state.player
    keeping: tuple[Move, ...] = (Keep(picked or highest_to_bank(game)),) if game.state.hand.throw else ()
    ending = (Bust(),) if game.refusal(*keeping, Bank()) else (*keeping, Bank())
    after = game.play(*ending).state
    if not after.over:
        points = number(after.numbered(thrower.number).entries[-1].points)
        label = _(
            "{name} stopped with {points}, and {next} threw {dice}",
            name=thrower.name,
            points=points,
            next=after.player.name,
            dice=spell(dice),
        )
        yield Use(label, (*ending, Throw(dice)))
