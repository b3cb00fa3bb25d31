"""The moves that seat a player."""

from __future__ import annotations

from scorer.errors import BadName
from scorer.game import Game
from scorer.moves import Handicap, Join, Move, Reseat


def joining(game: Game, name: str, seat: int, head_start: int) -> list[Move]:
    moves: list[Move] = [Join(name), *([Handicap(name, head_start)] if head_start else [])]
    return moves + moving(game.play(*moves), len(game.players), seat)


def moving(game: Game, player: int, seat: int) -> list[Move]:
    """Someone who joined late and has yet to play waits for the next round, if the dice have passed the new seat."""
    state = game.state
    if not 0 <= player < len(state.players):
        raise BadName("that player was not in the game then")
    mover = state.numbered(player)
    if state.players.index(mover) + 1 == seat:
        return []
    lap = [each.number for each in game.play(Reseat(mover.name, seat)).state.lap]
    under_way = state.hand.begun or any(each.entries for each in state.players)
    late = player >= len(game.first_players) and not mover.entries and under_way
    return [Reseat(mover.name, seat, waits=late and lap.index(player) < lap.index(state.queue[0]))]
