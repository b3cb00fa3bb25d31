"""The rules of a turn: what each move does to the state."""

from __future__ import annotations

from dataclasses import replace

from scorer import seating
from scorer.errors import BadDice, BelowLeastBank, GameOver, IllegalMove, MustThrowOn, NotOpened, OutOfOrder
from scorer.keeps import Dice, legal_keeps, points_for, spell
from scorer.moves import Bank, Bust, Keep, Move, Piggyback, Rename, Skip, TableMove, Throw, Turn
from scorer.numbers import DICE
from scorer.rules import Rules
from scorer.state import Entry, Hand, Offer, Outcome, State

BUSTS_TO_PENALTY = 3


def apply(state: State, move: Move, rules: Rules) -> State:
    if state.over and not isinstance(move, Rename):
        raise GameOver("the game is over")
    state = replace(state, moves=state.moves + 1)
    if isinstance(move, TableMove):
        return seating.apply(state, move, rules)
    match move:
        case Throw(dice):
            return _throw(state, dice, rules)
        case Keep(dice):
            return _keep(state, dice, rules)
        case Bank():
            _require_keep(state.hand)
            if not state.hand.kept:
                raise OutOfOrder("there is nothing to bank before the first throw")
            return _bank(state, state.hand.points, state.hand.dice_left, rules)
        case Piggyback():
            return _piggyback(state, rules)
        case Bust() | Turn(0):
            return _write(state, 0, "bust", rules)
        case Skip():
            return _write(state, 0, "skip", rules)
        case Turn(points, dice_left):
            return _bank(state, points, dice_left, rules)
    raise TypeError(f"{move!r} is not a move")


def _require_keep(hand: Hand) -> None:
    if hand.throw:
        raise OutOfOrder("at least one scoring die of {throw} must be kept first", throw=spell(hand.throw))


def _throw(state: State, dice: Dice, rules: Rules) -> State:
    _require_keep(state.hand)
    if len(dice) != state.hand.dice_left:
        raise BadDice("this throw takes {left} of the dice, not {count}", left=state.hand.dice_left, count=len(dice))
    if not legal_keeps(dice, rules):
        return _write(state, 0, "bust", rules)
    return replace(state, hand=replace(state.hand, throw=dice))


def _keep(state: State, dice: Dice, rules: Rules) -> State:
    hand = state.hand
    if not hand.throw:
        raise OutOfOrder("there is no throw to keep dice from")
    points = hand.points + points_for(dice, hand.throw, rules)
    return replace(state, hand=replace(hand, kept=(*hand.kept, dice), points=points, throw=()))


def _piggyback(state: State, rules: Rules) -> State:
    if not rules.piggyback:
        raise IllegalMove("these rules do not allow taking a turn over")
    if state.hand.begun:
        raise OutOfOrder("a turn is taken over before the first throw")
    if state.offer is None or state.offer.player == state.player.number:
        raise OutOfOrder("only another player's bank can be taken over, right after it, and not one typed as a total")
    if not state.player.opened:
        raise NotOpened("{name} must open before taking a turn over", name=state.player.name)
    return replace(state, hand=replace(state.hand, points=state.offer.points, taken_over=state.offer))


def _bank(state: State, points: int, dice_left: int | None, rules: Rules) -> State:
    """A typed total does not say what dice were left."""
    player = state.player
    offer = Offer(player.number, points, dice_left) if rules.piggyback and dice_left else None
    if rules.finish == "exact" and player.total + points > rules.target:
        return _write(state, 0, "past_target", rules)
    if rules.finish == "exact" and player.total + points == rules.target:
        return _write(state, points, "bank", rules, offer)
    if not player.opened and points < rules.opening:
        raise NotOpened(
            "{points} is {short} short of the opening, {least}",
            points=points,
            short=rules.opening - points,
            least=rules.opening,
        )
    if points < rules.least_bank:
        raise BelowLeastBank(
            "{points} is {short} short of the least bank, {least}",
            points=points,
            short=rules.least_bank - points,
            least=rules.least_bank,
        )
    if dice_left == DICE and rules.hot_dice == "must_throw":
        raise MustThrowOn("hot dice must be thrown on under these rules")
    return _write(state, points, "bank", rules, offer)


def _write(state: State, points: int, outcome: Outcome, rules: Rules, offer: Offer | None = None) -> State:
    player = state.player
    busts = {"bust": player.busts + player.opened, "skip": player.busts}.get(outcome, 0)
    if busts == BUSTS_TO_PENALTY:
        points, busts = -rules.bust_penalty, 0
    in_round = state.throwers_round
    entry = Entry(points, player.total + points, outcome, in_round, range(state.hand.first_move, state.moves))
    player = replace(player, entries=(*player.entries, entry), opened=player.opened or outcome == "bank", busts=busts)
    return seating.pass_dice(replace(state, players=state.with_player(player), offer=offer), rules)
