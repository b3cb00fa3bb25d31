"""One turn in detail, for mending it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from app.play.mending import entry_of
from app.text.language import _
from app.views.view import KeepView, ThrowView, TurnDetail
from scorer.game import Game
from scorer.keeps import legal_keeps
from scorer.moves import Keep, Throw


def turn_detail(
    game: Game,
    player: int,
    in_round: int,
    revision: int,
    pictures: Mapping[int, str],
    unsettled: frozenset[int],
    revised: frozenset[int],
) -> TurnDetail:
    """The thrower's number and the present round name the turn in play."""
    state = game.state
    if (entry := entry_of(game, player, in_round)) is None:
        moves, points, outcome = range(state.hand.first_move, len(game.moves)), state.hand.points, "open"
    else:
        moves, points, outcome = entry.moves, entry.points, entry.outcome
    throws: list[ThrowView] = []
    for at in moves:
        move = game.moves[at]
        if isinstance(move, Throw):
            keeps = tuple(KeepView(*keep) for keep in legal_keeps(move.dice, game.rules).items())
            throws.append(ThrowView(at, move.dice, None, keeps, pictures.get(at), at in unsettled, at in revised))
        elif isinstance(move, Keep):
            last = throws.pop()
            kept = next(keep for keep in last.keeps if keep.dice == move.dice)
            throws.append(
                replace(
                    last, kept=kept, unsettled=last.unsettled or at in unsettled, revised=last.revised or at in revised
                )
            )
    title = _("{name}, round {round}", name=state.numbered(player).name, round=in_round)
    return TurnDetail(revision, player, in_round, title, points, outcome, tuple(throws))
