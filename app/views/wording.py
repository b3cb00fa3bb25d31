"""Where the game stands, in the players' words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from app.text.language import _, joined, number, phrase, retold
from scorer.game import Game
from scorer.numbers import STEP
from scorer.play import BUSTS_TO_PENALTY
from scorer.state import Entry


def listed(names: Sequence[str]) -> str:
    return _("{some} and {last}", some=joined(names[:-1], ", "), last=names[-1]) if len(names) > 1 else names[0]


def winners_line(game: Game) -> str:
    names = [game.players[seat - 1] for seat in game.winners]
    return _("{name} wins!", name=names[0]) if len(names) == 1 else _("{names} share the win!", names=listed(names))


def is_unfinished(game: Game) -> bool:
    """Whether there is something to play on from."""
    return bool(game.line_count) and not game.state.over


def next_starter(game: Game) -> int:
    """For a rematch: the seat, among those who are still playing, after that of the one who started."""
    active, (_starter, *others) = game.state.active, game.state.lap
    return next((active.index(player) + 1 for player in others if not player.retired), 1)


def set_aside(game: Game, next_game: Game | None = None) -> str:
    """What to say when a game gives way to another, which is named if a start has chosen it."""
    if not is_unfinished(game):
        return ""
    text = _("The unfinished game of {names} is set aside. Resume it under Past games.", names=listed(game.players))
    if not next_game or {name.casefold() for name in game.players} == {name.casefold() for name in next_game.players}:
        return text
    return joined([text, _("It also comes back when Titusen is started with those players.")])


def headline(game: Game, declared: bool) -> str:
    if not game.state.over:
        return _("{name} to throw", name=game.state.player.name)
    return winners_line(game) if declared else _("One question before the winner")


def situation(game: Game, points: int) -> str:
    """What the thrower is playing for, with `points` in the turn so far."""
    state, rules = game.state, game.rules
    if state.over:
        return ""
    me = state.player
    rival = max((other for other in state.contenders if other is not me), key=lambda other: other.total, default=None)
    if state.play_off and rival:
        if points > rival.total - me.total:
            return _("Play-off: enough to pass {name}", name=rival.name)
        need = max(rival.total - me.total + STEP, rules.least_to_bank(me.opened))
        return _("Play-off: {points} more to pass {name}", points=number(need - points), name=rival.name)
    if state.last_round and rival:
        exact = state.must_land
        need = max(rival.total - me.total + (0 if exact else STEP), 0 if exact else rules.least_to_bank(me.opened))
        if exact:
            return _("Last round: exactly {points} this turn draws level", points=number(need))
        if points >= need:
            return _("Last round: enough to pass {name}", name=rival.name)
        if len(state.queue) > 1:  # others have yet to throw
            return _("Last round: {points} more to pass {name}", points=number(need - points), name=rival.name)
        return _("Last round: {points} more to win", points=number(need - points))
    if not me.opened:
        if points >= rules.opening:
            return _("Enough to open")
        if points:
            return _("{points} more to open", points=number(rules.opening - points))
        return _("Needs {opening} in one turn to open", opening=number(rules.opening))
    total = me.total + points
    if rival and rival.total > total:
        return _("{points} behind {name}", points=number(rival.total - total), name=rival.name)
    if total > rules.target and rules.finish == "exact":
        return _("{points} past the target", points=number(total - rules.target))
    if total >= rules.target:
        return _("Enough to reach {target}", target=number(rules.target))
    if not total:
        return _("The game goes to {target}", target=number(rules.target))
    return _("{points} more to {target}", points=number(rules.target - total), target=number(rules.target))


def progress(game: Game, rounds: int) -> str:
    if game.state.ended_early:
        return _("Ended early")
    in_round = rounds if game.state.over else game.state.round
    return _("Round {round}, to {target}", round=in_round, target=number(game.rules.target))


def last_turn(game: Game) -> str:
    played = [(player.entries[-1], player.name) for player in game.state.players if player.entries]
    if not played:
        return ""
    entry, name = max(played, key=lambda turn: turn[0].moves.stop)
    if entry.outcome == "skip":
        return _("{name} was skipped.", name=name)
    return _("Last turn: {points} for {name}.", points=number(entry.points), name=name)


def penalty_warning(game: Game) -> str:
    if game.state.over or not game.rules.bust_penalty or game.state.player.busts < BUSTS_TO_PENALTY - 1:
        return ""
    points = game.rules.payable(game.rules.bust_penalty, game.state.player.total)
    return _("Two busts in a row: a third costs {points}.", points=number(points)) if points else ""


def penalty_line(game: Game, name: str, entry: Entry) -> str:
    points = number(-entry.points)
    if entry.outcome == "penalty":
        return _("{name} loses {points}.", name=name, points=points)
    then = game.before(entry.moves.stop - 1).state
    if then.rules.bust_penalty and then.player.busts == BUSTS_TO_PENALTY - 1:
        return _("Third bust in a row! {name} pays a penalty of {points}.", name=name, points=points)
    return _("A bust with all the dice! {name} pays a penalty of {points}.", name=name, points=points)


def bust_line(game: Game, name: str, lost: int, entry: Entry) -> str:
    """`lost` includes any penalty."""
    if entry.outcome == "past_target":
        return _("{name} passed the target, and scores nothing.", name=name)
    if entry.points < 0:
        return penalty_line(game, name, entry)
    if lost:
        return _("Bust! {name} loses {points}.", name=name, points=number(lost))
    return _("Bust for {name}.", name=name)


def spoken(text: str) -> str:
    """A voice reads 10 350 as two numbers."""
    return phrase(lambda: re.sub(r"(?<=\d)\u00a0(?=\d)", "", retold(text)))
