"""The order of play: passing the dice, the finish, and players who come, move and go."""

from __future__ import annotations

from dataclasses import replace

from scorer import rule_changes
from scorer.errors import BadName, BadTotal, OutOfOrder
from scorer.moves import End, Handicap, Join, NewRules, Rename, Reseat, Retire, Return, TableMove, Target
from scorer.names import checked_names
from scorer.rules import Rules
from scorer.state import Hand, Player, State


def newcomer(number: int, name: str, rules: Rules) -> Player:
    return Player(number, name, opened=rules.opening == 0)


def seated(names: tuple[str, ...], rules: Rules, first_seat: int) -> State:
    """Before the first move."""
    _require_seat(first_seat, len(names))
    players = tuple(newcomer(number, name, rules) for number, name in enumerate(names))
    return _line_up(State(players, (), rules, hand=Hand(0, rules.dice), starter=first_seat - 1 or None))


def pass_dice(state: State) -> State:
    """Move on from the thrower, whose turn has just been written."""
    player, queue, rules = state.player, state.queue[1:], state.rules
    if player.entries[-1].outcome == "win":
        return _stopped(state)
    reached = player.total >= rules.target
    if reached and not state.last_round:
        if rules.finish == "first":
            queue = ()
        elif rules.finish == "one_more_turn":
            queue += tuple(other.number for other in state.contenders if other.number not in state.queue)
    state = replace(state, queue=queue, last_round=state.last_round or reached, hand=Hand(state.moves, rules.dice))
    return rule_changes.between_turns(state if queue else _line_up(state))


def winners(state: State) -> tuple[Player, ...]:
    if not state.over:
        return ()
    if at_once := tuple(p for p in state.players if p.entries and p.entries[-1].outcome == "win"):
        return at_once
    level = tuple(sorted(_on_top(state), key=state.players.index))
    if state.rules.tie != "first":
        return level
    first = min(map(_got_there, level))
    return tuple(player for player in level if _got_there(player) == first)


def _on_top(state: State) -> tuple[Player, ...]:
    top = max(player.total for player in state.contenders)
    return tuple(player for player in state.contenders if player.total == top)


def _stopped(state: State) -> State:
    return replace(state, queue=(), hand=Hand(state.moves, state.rules.dice), offer=None, next_rules=None)


def _got_there(player: Player) -> int:
    """How many moves had been played when the player's total last changed."""
    return next((entry.moves.stop for entry in reversed(player.entries) if entry.points), 0)


def apply(state: State, move: TableMove) -> State:
    if isinstance(move, End):
        return replace(_stopped(state), ended_early=True)
    if isinstance(move, Target):
        return rule_changes.with_target(state, move.points)
    if isinstance(move, NewRules):
        return rule_changes.with_settings(state, dict(move.settings))
    rules = state.rules
    names = [player.name for player in state.players]
    if isinstance(move, Join):
        if state.last_round:
            raise OutOfOrder("nobody can join in the last round")
        joiner = newcomer(len(names), checked_names([*names, move.name])[-1], rules)
        return replace(state, players=(*state.players, joiner), queue=(*state.queue, joiner.number))
    player = named(state, move.name)
    others = [other for other in state.players if other is not player]
    match move:
        case Rename(_, new_name):
            new_name = checked_names([*(other.name for other in others), new_name])[-1]
            return replace(state, players=state.with_player(replace(player, name=new_name)))
        case Reseat(_, seat, waits):
            _require_seat(seat, len(names))
            player = replace(player, missed_round=state.round) if waits else player
            return _line_up(replace(state, players=(*others[: seat - 1], player, *others[seat - 1 :])))
        case Retire():
            return rule_changes.between_turns(_retire(state, player))
        case Return():
            return _return(state, player)
        case Handicap(_, points):
            if player.entries or (player is state.player and state.hand.begun):
                raise OutOfOrder("{name} can only get a handicap before their first turn", name=player.name)
            if points >= rules.target:
                raise BadTotal("a handicap must be below the target, {target}", target=rules.target)
            return replace(state, players=state.with_player(replace(player, handicap=points)))


def _require_seat(seat: int, seats: int) -> None:
    if not 1 <= seat <= seats:
        raise OutOfOrder("the seats are 1 to {last}, not {seat}", last=seats, seat=seat)


def named(state: State, name: str) -> Player:
    for player in state.players:
        if player.name.casefold() == name.casefold():
            return player
    raise BadName("nobody in this game is called {name}", name=name)


def _retire(state: State, player: Player) -> State:
    if player.retired:
        raise OutOfOrder("{name} has already retired", name=player.name)
    if len(state.active) == 1:
        raise OutOfOrder("the last player cannot retire")
    state = replace(
        state,
        players=state.with_player(replace(player, retired=True)),
        queue=tuple(number for number in state.queue if number != player.number),
        hand=Hand(state.moves, state.rules.dice) if player is state.player else state.hand,
    )
    if state.play_off:
        return _line_up(state) if len(state.contenders) > 1 else _stopped(state)
    # Someone who has left cannot end the game for the others.
    return _line_up(replace(state, last_round=any(other.total >= state.rules.target for other in state.active)))


def _return(state: State, player: Player) -> State:
    if not player.retired:
        raise OutOfOrder("{name} has not retired", name=player.name)
    if state.play_off:
        raise OutOfOrder("nobody can return during a play-off")
    rules, (lap, played) = state.rules, _lap(state)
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
    rest = tuple(p.number for p in state.contenders if p is not player and p.number not in state.queue)
    return replace(state, last_round=True, queue=state.queue + (rest if rules.finish == "one_more_turn" else ()))


def _lap(state: State) -> tuple[list[int], set[int]]:
    """Everyone's numbers in the order that the dice now go round, and those who have played in this lap."""
    rules, lap = state.rules, [player.number for player in state.lap]
    if not (state.last_round and rules.finish == "one_more_turn"):
        return lap, {player.number for player in state.players if player.rounds_played >= state.round}
    finisher = min((player for player in state.active if player.total >= rules.target), key=_got_there)
    at, since = lap.index(finisher.number), _got_there(finisher)
    played = {player.number for player in state.players if player.entries and player.entries[-1].moves.stop > since}
    return lap[at:] + lap[:at], played


def _line_up(state: State) -> State:
    """Queue those who have yet to play, in seat order. A begun turn and the last round keep their order."""
    if state.last_round:
        return state if state.queue else _play_off(state)
    thrower = state.queue[:1] if state.hand.begun else ()
    waiting = tuple(
        player.number
        for player in state.contenders
        if max(player.rounds_played, player.missed_round) < state.round and player.number not in thrower
    )
    if thrower or waiting:
        return replace(state, queue=thrower + waiting)
    return _line_up(replace(state, round=state.round + 1))


def _play_off(state: State) -> State:
    """One more round for those who share the top total after the last, where the rules have that."""
    level = tuple(player.number for player in _on_top(state))
    if state.rules.tie != "play_off" or len(level) == 1:
        return state
    return replace(state, queue=level, play_off=level, round=max(p.rounds_played for p in state.players) + 1)
