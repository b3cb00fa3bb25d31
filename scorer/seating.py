"""The order of play: passing the dice, the finish, and players who come, move and go."""

from __future__ import annotations

from dataclasses import replace

from scorer.errors import BadName, OutOfOrder
from scorer.moves import Join, Rename, Reseat, Retire, SeatingMove, checked_names, tidy_name
from scorer.rules import Rules
from scorer.state import Hand, Player, State


def newcomer(number: int, name: str, rules: Rules) -> Player:
    return Player(number, name, opened=rules.opening == 0)


def pass_dice(state: State, rules: Rules) -> State:
    """Move on from the thrower, whose turn has just been written."""
    player, queue = state.player, state.queue[1:]
    reached = player.total >= rules.target
    if reached and not state.last_round:
        if rules.finish == "first":
            queue = ()
        elif rules.finish == "one_more_turn":
            queue += tuple(other.number for other in state.active if other.number not in state.queue)
    return _line_up(replace(state, queue=queue, last_round=state.last_round or reached, hand=Hand(state.moves)))


def winners(state: State, rules: Rules) -> tuple[Player, ...]:
    if not state.over:
        return ()
    top = max(player.total for player in state.active)
    level = tuple(player for player in state.active if player.total == top)
    return level if rules.tie == "shared" else (min(level, key=lambda player: player.entries[-1].moves.stop),)


def apply(state: State, move: SeatingMove, rules: Rules) -> State:
    names = [player.name for player in state.players]
    if isinstance(move, Join):
        if state.last_round:
            raise OutOfOrder("nobody can join in the last round")
        joiner = newcomer(len(names), checked_names([*names, move.name])[-1], rules)
        return _line_up(replace(state, players=(*state.players, joiner)))
    player = _named(state, move.name)
    others = [other for other in state.players if other is not player]
    match move:
        case Rename(_, new_name):
            new_name = checked_names([*(other.name for other in others), new_name])[-1]
            return replace(state, players=state.with_player(replace(player, name=new_name)))
        case Reseat(_, seat):
            if not 1 <= seat <= len(names):
                raise OutOfOrder("the seats are 1 to {last}, not {seat}", last=len(names), seat=seat)
            return _line_up(replace(state, players=(*others[: seat - 1], player, *others[seat - 1 :])))
        case Retire():
            return _retire(state, player, rules)


def _named(state: State, name: str) -> Player:
    for player in state.players:
        if player.name.casefold() == tidy_name(name).casefold():
            return player
    raise BadName("nobody in this game is called {name}", name=name)


def _retire(state: State, player: Player, rules: Rules) -> State:
    if player.retired:
        raise OutOfOrder("{name} has already retired", name=player.name)
    if len(state.active) == 1:
        raise OutOfOrder("the last player cannot retire")
    state = replace(
        state,
        players=state.with_player(replace(player, retired=True)),
        queue=tuple(number for number in state.queue if number != player.number),
        hand=Hand(state.moves) if player is state.player else state.hand,
    )
    # Someone who has left cannot end the game for the others.
    return _line_up(replace(state, last_round=any(other.total >= rules.target for other in state.active)))


def _line_up(state: State) -> State:
    """Queue those who have yet to play, in seat order. A begun turn and the last round keep their order."""
    if state.last_round:
        return state
    thrower = state.queue[:1] if state.hand.begun else ()
    waiting = tuple(p.number for p in state.active if p.rounds_played < state.round and p.number not in thrower)
    if thrower or waiting:
        return replace(state, queue=thrower + waiting)
    return _line_up(replace(state, round=state.round + 1))
