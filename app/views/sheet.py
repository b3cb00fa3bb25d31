"""The score sheet as a view."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import replace

from app.views.view import PlayerView, TurnView
from scorer.game import Game, common_start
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
                turns=_with_mends(_marked(self._turns(player), player, unsettled, revised), player, game),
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


def _with_mends(turns: tuple[TurnView, ...], player: Player, game: Game) -> tuple[TurnView, ...]:
    shown = list(turns)
    for turn in game.mended_turns:
        if turn.player != player.number or not (turn.refusal or turn.said.mended):
            continue
        at, struck = bisect_left(turns, turn.round, key=lambda each: each.round), turn.points if turn.refusal else None
        if at < len(turns):
            shown[at] = replace(turns[at], mended=turn.said.mended, struck=struck)
        elif turn.refusal:
            view = TurnView(turn.round, 0, player.total, "skip", mended=turn.said.mended)
            shown.append(replace(view, struck=struck, after_the_end=True))
    return tuple(shown) if game.last_mend else turns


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
