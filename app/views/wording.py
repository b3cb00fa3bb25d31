"""Where the game stands, in the players' words."""

from __future__ import annotations

from collections.abc import Sequence

from app.text.language import _, number
from scorer.game import Game
from scorer.numbers import STEP


def listed(names: Sequence[str]) -> str:
    return _("{some} and {last}", some=", ".join(names[:-1]), last=names[-1]) if len(names) > 1 else names[0]


def winners_line(game: Game) -> str:
    names = [game.players[seat - 1] for seat in game.winners]
    return _("{name} wins!", name=names[0]) if len(names) == 1 else _("{names} share the win!", names=listed(names))


def set_aside(game: Game, next_game: Game) -> str:
    """What to say when one game gives way to another. Nothing, if nothing of it is left to play on from."""
    if game.state.over or not game.line_count:
        return ""
    text = _("The unfinished game of {names} is set aside. Resume it under Past games.", names=listed(game.players))
    if {name.casefold() for name in game.players} == {name.casefold() for name in next_game.players}:
        return text
    return f"{text} {_('It also comes back when Titusen is started with those players.')}"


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
    if state.last_round and rival:
        exact = state.must_land
        need = max(rival.total - me.total + (0 if exact else STEP), 0 if exact else rules.least_to_bank(me.opened))
        if exact:
            return _("Last round: exactly {points} this turn draws level", points=number(need))
        if points >= need:
            return _("Last round: enough to pass {name}", name=rival.name)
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
    return _("{points} more to {target}", points=number(rules.target - total), target=number(rules.target))


def bust_line(name: str, lost: int, outcome: str) -> str:
    if outcome == "past_target":
        return _("{name} passed the target, and scores nothing.", name=name)
    if lost:
        return _("Bust! {name} loses {points}.", name=name, points=number(lost))
    return _("Bust for {name}.", name=name)
