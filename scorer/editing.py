"""Changing an earlier turn, and what follows from that."""

from __future__ import annotations

from dataclasses import dataclass

from scorer.errors import BelowLeastBank, GameOver, IllegalMove, MustThrowOn, NotOpened
from scorer.game import Game
from scorer.moves import Bust, SeatingMove, Turn
from scorer.state import Entry


@dataclass(frozen=True)
class Revision:
    game: Game
    voided: tuple[tuple[str, int], ...]  # the player and round of each later bank that is no longer allowed
    dropped_turns: int  # those that now come after the end


def edit_turn(game: Game, entry: Entry, points: int) -> Revision:
    """Give a finished turn another total, and check the rest of the game again.

    The new total is checked like any move. A later bank that is now short of the opening becomes 0.
    """
    if not any(entry in player.entries for player in game.state.players):
        raise IllegalMove("that turn is no longer on the sheet")
    seating = [move for move in game.moves[entry.moves.start : entry.moves.stop] if isinstance(move, SeatingMove)]
    thrower = game.before(entry.moves.stop - 1).state.player.number
    edited = game.before(entry.moves.start)
    while seating and edited.state.player.number != thrower:
        edited = edited.play(seating.pop(0))
    edited = edited.play(Turn(points))
    voided = []
    original = [(before.queue[:1], move) for before, move, _ in game.steps()]
    for due, move in [((), move) for move in seating] + original[entry.moves.stop :]:
        if not isinstance(move, SeatingMove) and not edited.state.over and edited.state.queue[:1] != due:
            raise IllegalMove("that change would give later turns to other players; undo back to it instead")
        try:
            edited = edited.play(move)
        except (NotOpened, BelowLeastBank, MustThrowOn):
            voided.append((edited.state.player.name, edited.state.round))
            edited = edited.play(Bust())
        except GameOver:
            continue  # a later change of name still counts
    return Revision(edited, tuple(voided), sum(map(len, game.turns)) - sum(map(len, edited.turns)))
