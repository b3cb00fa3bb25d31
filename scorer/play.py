"""The rules of a turn: what each move does to the state."""

from __future__ import annotations

from dataclasses import replace

from scorer import seating
from scorer.errors import BadDice, BelowLeastBank, GameOver, IllegalMove, MustThrowOn, NotOpened, OutOfOrder
from scorer.keeps import Dice, extendable_after, points_for, spell, wins_at_once
from scorer.moves import Bank, Bust, Keep, Move, Piggyback, Rename, Skip, TableMove, Throw, Turn
from scorer.state import Entry, Hand, Offer, Outcome, State

BUSTS_TO_PENALTY = 3


def apply(state: State, move: Move) -> State:
    if state.over and not isinstance(move, Rename):
        raise GameOver("the game is over")
    state = replace(state, moves=state.moves + 1)
    if isinstance(move, TableMove):
        return seating.apply(state, move)
    match move:
        case Throw(dice):
            return _throw(state, dice)
        case Keep(dice):
            return _keep(state, dice)
        case Bank():
            _require_keep(state.hand)
            if not state.hand.kept:
                raise OutOfOrder("there is nothing to bank before the first throw")
            return _bank(state, state.hand.points, state.hand.dice_left)
        case Piggyback():
            return _piggyback(state)
        case Bust() | Turn(0):
            return _write(state, 0, "bust")
        case Skip():
            return _write(state, 0, "skip")
        case Turn(points, dice_left):
            return _bank(state, points, dice_left) if points > 0 else _write(state, points, "penalty")
    raise TypeError(f"{move!r} is not a move")


def _require_keep(hand: Hand) -> None:
    if hand.throw:
        raise OutOfOrder("at least one scoring die of {throw} must be kept first", throw=spell(hand.throw))


def _throw(state: State, dice: Dice) -> State:
    _require_keep(state.hand)
    if len(dice) != state.hand.dice_left:
        raise BadDice("this throw takes {left} of the dice, not {count}", left=state.hand.dice_left, count=len(dice))
    if state.keeps_of(dice):
        return replace(state, hand=replace(state.hand, throw=dice))
    if wins_at_once(dice, state.rules):
        return _write(state, 0, "win")
    pays = state.player.opened and len(dice) == state.rules.dice
    return _write(state, -state.rules.first_bust if pays else 0, "bust")


def _keep(state: State, dice: Dice) -> State:
    hand, rules = state.hand, state.rules
    if not hand.throw:
        raise OutOfOrder("there is no throw to keep dice from")
    points = hand.points + points_for(dice, hand.throw, rules, hand.extendable)
    extendable = extendable_after(dice, hand.throw, rules, hand.extendable)
    return replace(state, hand=replace(hand, kept=(*hand.kept, dice), points=points, throw=(), extendable=extendable))


def _piggyback(state: State) -> State:
    if not state.rules.piggyback:
        raise IllegalMove("these rules do not allow taking a turn over")
    if state.hand.begun:
        raise OutOfOrder("a turn is taken over before the first throw")
    if state.offer is None or state.offer.player == state.player.number:
        raise OutOfOrder("only another player's bank can be taken over, right after it, and not one typed as a total")
    if not state.player.opened:
        raise NotOpened("{name} must open before taking a turn over", name=state.player.name)
    offer = state.offer
    return replace(state, hand=replace(state.hand, points=offer.points, taken_over=offer, extendable=offer.extendable))


def _bank(state: State, points: int, dice_left: int | None) -> State:
    """A typed total does not say what dice were left."""
    player, rules = state.player, state.rules
    offer = Offer(player.number, points, dice_left, state.hand.extendable) if rules.piggyback and dice_left else None
    if state.must_land and player.total + points > rules.target:
        return _write(state, 0, "past_target")
    if state.must_land and player.total + points == rules.target:
        return _write(state, points, "bank", offer)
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
    if dice_left == rules.dice and rules.hot_dice == "must_throw":
        raise MustThrowOn("hot dice must be thrown on under these rules")
    return _write(state, points, "bank", offer)


def _write(state: State, points: int, outcome: Outcome, offer: Offer | None = None) -> State:
    player = state.player
    busts = {"bust": player.busts + player.opened, "skip": player.busts}.get(outcome, 0)
    if busts == BUSTS_TO_PENALTY:
        points, busts = points - state.rules.bust_penalty, 0
    if points < 0:
        points = -state.rules.payable(-points, player.total)
    in_round = state.throwers_round
    entry = Entry(points, player.total + points, outcome, in_round, range(state.hand.first_move, state.moves))
    player = replace(player, entries=(*player.entries, entry), opened=player.opened or outcome == "bank", busts=busts)
    return seating.pass_dice(replace(state, players=state.with_player(player), offer=offer))
