"""The score sheet as a view."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace
from itertools import count

from app.views.view import PlayerView, TurnView
from scorer.game import Game
from scorer.state import Entry, Player


class Sheet:
    """Remembers the last view's turns, so that a move costs the same however long the game is."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[tuple[Entry, ...], tuple[TurnView, ...]]] = {}

    def players(
        self, game: Game, unsettled: frozenset[int], revised: frozenset[int], declared: bool
    ) -> list[PlayerView]:
        """The marks are indexes of moves. `declared` says whether the winners may be shown."""
        state, winners = game.state, game.winners if declared else []
        top = max(player.total for player in state.active)
        return [
            PlayerView(
                player.number,
                player.name,
                player.total,
                player.handicap,
                player.opened,
                player.retired,
                throwing=state.queue[:1] == (player.number,),
                leading=not player.retired and player.total == top > 0 and len(state.players) > 1,
                winner=seat in winners,
                turns=_marked(self._turns(player), player, unsettled, revised),
            )
            for seat, player in enumerate(state.players, start=1)
        ]

    def _turns(self, player: Player) -> tuple[TurnView, ...]:
        entries, turns = self._known.get(player.number, ((), ()))
        if entries is not player.entries:
            same = common_start(entries, player.entries)
            turns = turns[:same] + tuple(TurnView(e.round, e.points, e.total, e.outcome) for e in player.entries[same:])
            self._known[player.number] = player.entries, turns
        return turns


def common_start(old: tuple[object, ...], new: tuple[object, ...]) -> int:
    """How many items the two begin alike with. Changes are near the end, so it looks from there."""
    most = min(len(old), len(new))
    same = next(n for n in (max(0, most + 1 - 2**step) for step in count()) if old[:n] == new[:n])
    while same < most and old[same] == new[same]:
        same += 1
    return same


def _marked(
    turns: tuple[TurnView, ...], player: Player, unsettled: frozenset[int], revised: frozenset[int]
) -> tuple[TurnView, ...]:
    marked = list(turns)
    for move in unsettled | revised:
        at = bisect_right(player.entries, move, key=lambda entry: entry.moves.stop)
        if at < len(turns) and move in player.entries[at].moves:
            turn = marked[at]
            marked[at] = replace(
                turn, unsettled=turn.unsettled or move in unsettled, revised=turn.revised or move in revised
            )
    return tuple(marked) if unsettled or revised else turns
