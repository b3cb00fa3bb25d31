"""What a photo of the dice can mean. It may show the kept dice too, so the player chooses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from app.text.language import _, number
from app.text.phrases import spelt
from app.views.picks import highest_to_bank, shown_dice
from scorer.game import Game
from scorer.keeps import Dice, holds
from scorer.moves import Bank, Bust, Keep, Move, Throw

MOST_USES = 5  # of throwing on


@dataclass(frozen=True)
class Use:
    label: str
    moves: tuple[Move, ...] = ()
    instead: Dice = ()  # of the dice that the last throw was read as


def uses(game: Game, dice: Dice, picked: Dice | None) -> list[Use]:
    """`picked` is a keep that the player has already made known."""
    hand = game.state.hand
    if game.state.over or not 1 <= len(dice) <= max(hand.dice, game.state.next_turns_dice):
        return []
    dice = tuple(sorted(dice))
    keeps = list(game.state.keeps) or [()]
    if picked not in keeps:
        picked = None
    found = [use for keep in ([picked] if picked else keeps) for use in _throwing_on(game, keep, dice)]
    # Those who leave the kept dice in view leave them all, and the others none.
    ranked = [use for _partly, use in sorted(found, key=lambda pair: pair[0])][:MOST_USES]
    fresh = hand.begun and len(dice) == game.state.next_turns_dice
    handed_over = _handing_over(game, picked, dice) if fresh else ()
    found_all = [*ranked, *handed_over, *_replacing(game, dice)]
    return sorted(found_all, key=lambda use: not use.instead or use.instead != shown_dice(game))


def _replacing(game: Game, dice: Dice) -> Iterator[Use]:
    """It may be a second photo of the throw that is shown, with or without the dice that were set aside."""
    shown, aside = shown_dice(game), Counter(value for keep in game.state.hand.kept for value in keep)
    beside = dict.fromkeys(combinations(sorted(aside.elements()), max(0, len(dice) - len(shown)))) if shown else {}
    readings = [tuple(sorted((Counter(dice) - Counter(each)).elements())) for each in beside if holds(dice, each)]
    fitting = [each for each in readings if len(each) == len(shown)]
    if shown in fitting:
        yield Use(_("It is the throw that is already written"), instead=shown)
    elif fitting:
        yield Use(_("The last throw was {new}, not {old}", new=spelt(fitting[0]), old=spelt(shown)), instead=fitting[0])


def _throwing_on(game: Game, keep: Dice, dice: Dice) -> Iterator[tuple[bool, Use]]:
    hand, name = game.state.hand, game.state.player.name
    left = hand.left_after(keep) if keep else hand.dice_left
    every_kept = [value for group in (*hand.kept, keep) for value in group]
    aside = sorted(every_kept[left - hand.dice :]) if left < hand.dice else []
    if len(dice) < left:
        return
    for in_view in dict.fromkeys(combinations(aside, len(dice) - left)):
        if holds(dice, in_view):
            thrown = tuple(sorted((Counter(dice) - Counter(in_view)).elements()))
            if keep:
                label = _("{name} kept {keep} and threw {dice}", name=name, keep=spelt(keep), dice=spelt(thrown))
            else:
                label = _("{name} threw {dice}", name=name, dice=spelt(thrown))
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
            dice=spelt(dice),
        )
        yield Use(label, (*ending, Throw(dice)))
