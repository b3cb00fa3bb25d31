"""Changing what is already written, and saying first what that leads to."""

from __future__ import annotations

from app.play import commands as do
from app.text.language import _, number
from scorer.editing import mends
from scorer.editing.effects import describe
from scorer.editing.recheck import Revision
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.state import Entry


def entry_of(game: Game, player: int, in_round: int) -> Entry | None:
    """None is the turn in play."""
    state = game.state
    if state.queue[:1] == (player,) and in_round > state.player.rounds_played:
        return None
    return _finished(game, player, in_round)


def mended(game: Game, mend: do.Mend) -> Revision:
    match mend:
        case do.ChangeTotal(player, in_round, points):
            return mends.edit_turn(game, _finished(game, player, in_round), points)
        case do.ChangeThrow(move, dice):
            return mends.change_throw(game, move, dice)
        case do.ChangeKeep(move, dice):
            return mends.change_keep(game, move, dice)
        case do.StrikeThrow(move, shift):
            return mends.strike_throw(game, move, shift)
        case do.AddThrow(player, in_round, place, dice):
            return mends.add_throw(game, entry_of(game, player, in_round), place, dice)
        case do.GiveTurn(player, in_round, to, shift):
            return mends.give_turn(game, entry_of(game, player, in_round), to, shift)
        case do.AddTurn(player, in_round, points, shift):
            return mends.add_turn(game, entry_of(game, player, in_round), points, shift)
        case do.RemoveTurn(player, in_round, shift):
            return mends.remove_turn(game, _finished(game, player, in_round), shift)
        case do.SplitTurn(move):
            return mends.split_turn(game, move)
        case do.JoinTurns(player, in_round):
            return mends.join_turns(game, _finished(game, player, in_round))
    raise TypeError(f"{mend!r} is not a mending")


def effects(game: Game, revision: Revision) -> list[str]:
    lines = []
    for effect in describe(game, revision):
        points = {key: number(value) for key in ("old", "new") if isinstance(value := effect.details.get(key), int)}
        lines.append(_(effect.template, **effect.details | points))
    return lines or ([_("No total changes.")] if revision.game != game else [])


def _finished(game: Game, player: int, in_round: int) -> Entry:
    entries = (entry for each in game.state.players if each.number == player for entry in reversed(each.entries))
    if entry := next((entry for entry in entries if entry.round == in_round), None):
        return entry
    raise IllegalMove("that turn is no longer on the sheet")
