"""The order of play: passing the dice, the finish, and players who come, move and go."""

from __future__ import annotations

from dataclasses import replace

from scorer.errors import BadName, BadTotal, OutOfOrder
from scorer.moves import End, Handicap, Join, Rename, Reseat, Retire, Return, TableMove, Target
from scorer.names import checked_names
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
    if rules.tie == "shared":
        return level
    first = min(map(_got_there, level))
    return tuple(player for player in level if _got_there(player) == first)


def _got_there(player: Player) -> int:
    """How many moves had been played when the player's total last changed."""
    return next((entry.moves.stop for entry in reversed(player.entries) if entry.points), 0)


def apply(state: State, move: TableMove, rules: Rules) -> State:
    if isinstance(move, End):
        return replace(state, queue=(), hand=Hand(state.moves), offer=None, ended_early=True)
    if isinstance(move, Target):
        return _change_target(state, move.points, rules)
    names = [player.name for player in state.players]
    if isinstance(move, Join):
        if state.last_round:
            raise OutOfOrder("nobody can join in the last round")
        joiner = newcomer(len(names), checked_names([*names, move.name])[-1], rules)
        return _line_up(replace(state, players=(*state.players, joiner)))
    player = named(state, move.name)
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
        case Return():
            return _return(state, player, rules)
        case Handicap(_, points):
            if player.entries or (player is state.player and state.hand.begun):
                raise OutOfOrder("{name} can only get a handicap before their first turn", name=player.name)
            if points >= rules.target:
                raise BadTotal("a handicap must be below the target, {target}", target=rules.target)
            return replace(state, players=state.with_player(replace(player, handicap=points)))


def _change_target(state: State, target: int, rules: Rules) -> State:
    if state.last_round:
        raise OutOfOrder("the target cannot be changed in the last round")
    leader = max(state.players, key=lambda player: player.total)
    if target <= leader.total:
        raise BadTotal(
            "the target must be above every total, and {name} has {total}", name=leader.name, total=leader.total
        )
    if target < (least := rules.least_to_bank(opened=False)):
        raise BadTotal("the target cannot be below the least first bank, {least}", least=least)
    return replace(state, target=target)


def named(state: State, name: str) -> Player:
    for player in state.players:
        if player.name.casefold() == name.casefold():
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


def _return(state: State, player: Player, rules: Rules) -> State:
    if not player.retired:
        raise OutOfOrder("{name} has not retired", name=player.name)
    lap, played = _lap(state, rules)
    thrower = state.queue[:1] if state.hand.begun else ()
    onward = lap[lap.index(player.number) :]
    due = player.total < rules.target and not any(number in played or number in thrower for number in onward)
    player = replace(player, retired=False, missed_round=0 if due else state.round)
    state = replace(state, players=state.with_player(player))
    if state.last_round:
        at = next((at for at, number in enumerate(state.queue) if number in onward), len(state.queue))
        return replace(state, queue=(*state.queue[:at], player.number, *state.queue[at:])) if due else state
    if player.total < rules.target:
        return _line_up(state)
    # They left after reaching the target, so the last round is on again.
    rest = tuple(p.number for p in state.active if p is not player and p.number not in state.queue)
    return replace(state, last_round=True, queue=state.queue + (rest if rules.finish == "one_more_turn" else ()))


def _lap(state: State, rules: Rules) -> tuple[list[int], set[int]]:
    """Everyone's numbers in the order that the dice now go round, and those who have played in this lap."""
    lap = [player.number for player in state.players]
    if not (state.last_round and rules.finish == "one_more_turn"):
        return lap, {player.number for player in state.players if player.rounds_played >= state.round}
    finisher = min((player for player in state.active if player.total >= rules.target), key=_got_there)
    at, since = lap.index(finisher.number), _got_there(finisher)
    played = {player.number for player in state.players if player.entries and player.entries[-1].moves.stop > since}
    return lap[at:] + lap[:at], played


def _line_up(state: State) -> State:
    """Queue those who have yet to play, in seat order. A begun turn and the last round keep their order."""
    if state.last_round:
        return state
    thrower = state.queue[:1] if state.hand.begun else ()
    waiting = tuple(
        player.number
        for player in state.active
        if max(player.rounds_played, player.missed_round) < state.round and player.number not in thrower
    )
    if thrower or waiting:
        return replace(state, queue=thrower + waiting)
    return _line_up(replace(state, round=state.round + 1))
