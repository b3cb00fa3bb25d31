"""What moves made by hand do to an explanation. They are certain, and vouch for the turn that was shown."""

from __future__ import annotations

from dataclasses import dataclass, replace

from app.following.learning.sides import Sides
from app.following.search.counting import all_dice
from app.following.search.explanation import Anomaly, Explanation
from app.following.search.throw_candidates import ThrowCandidate
from app.following.search.throws import with_throw
from app.following.search.transitions import SearchOptions
from scorer.errors import ScorerError
from scorer.keeps import holds
from scorer.moves import Move, TableMove, Throw


@dataclass(frozen=True)
class Tapped:
    """Moves added to the game. With none, the camera has started anew and its dice have new identities."""

    moves: tuple[Move, ...] = ()


def after_tap(explanation: Explanation, shown: Explanation, tap: Tapped, setting: SearchOptions) -> list[Explanation]:
    if not tap.moves:
        anew = replace(explanation, last=None, before=None, stirred=False, ignored=None, turned=frozenset())
        return [replace(anew, table=replace(anew.table, sides=Sides()))]  # the picture may be another way up
    of_the_turn = any(not isinstance(move, TableMove) for move in tap.moves)
    if of_the_turn and _turn(explanation) != _turn(shown):
        return []
    try:
        tapped = replace(explanation, game=explanation.game.play(*tap.moves), before=None)
    except ScorerError:
        return []
    if not of_the_turn and _turn(tapped) == _turn(explanation):
        return [tapped]
    typed = [move.dice for move in tap.moves if isinstance(move, Throw)]
    waiting = list(explanation.held) if explanation.is_lost else []
    if typed and waiting and _is_much_like(typed[-1], waiting[0]) and explanation.hitch is not Anomaly.THROW_UNSEEN:
        del waiting[0]
    if not tapped.game.state.hand.begun:  # the turn that they were of has been closed
        waiting = waiting[
            next((at for at, cast in enumerate(waiting) if len(cast.faces) == all_dice(tapped.game)), len(waiting)) :
        ]
    held = {cast.at for cast in explanation.held}
    steps = {at: replace(step, replaced=True) if at in held else step for at, step in tapped.steps.items()}
    tapped = replace(tapped, steps=steps, held=(), hitch=None, last=None if typed or held else tapped.last)
    found = [replace(tapped, typed=isinstance(tap.moves[-1], Throw) and not held, stirred=False, ignored=None)]
    for cast in waiting:  # they may fit, now that the players have said what came before them
        children = (child for each in found for child in with_throw(each, cast, replace(setting, picked=())))
        found = [min(children, key=lambda child: child.cost)]
    return found


def _turn(explanation: Explanation) -> object:
    state = explanation.game.state
    return state.queue[:1], state.hand.throw, state.hand.dice_left, explanation.is_lost


def _is_much_like(typed: tuple[int, ...], cast: ThrowCandidate) -> bool:
    return holds(typed, cast.dice) or holds(cast.dice, typed)
