"""The score sheet as a view."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import replace

from app.text.language import _, joined, number
from app.views.rules.settings import changes_text
from app.views.view import PlayerView, TurnView
from scorer.game import Game, common_start
from scorer.state import Entry, Player

COLOURS = 10  # in the theme's series
UNSETTLED, CHANGED = "?", "*"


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
        leaders = {p.number for p in state.active if p.total == top > 0 and len(state.players) > 1}
        return [
            PlayerView(
                player.number,
                player.name,
                player.total,
                player.handicap,
                player.opened,
                player.retired,
                throwing=state.queue[:1] == (player.number,),
                leading=player.number in leaders,
                winner=seat in winners,
                turns=_with_mends(_marked(self._turns(player), player, unsettled, revised), player, game),
                colour=colour_of(player),
                note=_note(player, seat in winners, player.number in leaders),
            )
            for seat, player in enumerate(state.players, start=1)
        ]

    def _turns(self, player: Player) -> tuple[TurnView, ...]:
        entries, turns = self._known.get(player.number, ((), ()))
        if entries is not player.entries:
            same = common_start(entries, player.entries)
            turns = turns[:same] + tuple(map(_turn, player.entries[same:]))
            self._known[player.number] = player.entries, turns
        return turns


def colour_of(player: Player) -> int:
    return player.number % COLOURS


def legend(game: Game, unsettled: bool, revised: bool) -> str:
    changed = revised or any(turn.said.mended for turn in game.mended_turns)
    entries = (entry for player in game.state.players for entry in player.entries) if game.rules.bust_penalty else ()
    penalised = any(entry.points < 0 and entry.outcome == "bust" for entry in entries)
    return joined(
        [
            _("A third bust in a row costs {points}.", points=number(game.rules.bust_penalty)) if penalised else "",
            _("{mark} is in question.", mark=UNSETTLED) if unsettled else "",
            _("{mark} was changed afterwards.", mark=CHANGED) if changed else "",
        ]
    )


def rule_changes(game: Game) -> list[str]:
    return [
        _(
            "From {name}'s turn in round {round}: {changes}.",
            name=game.state.numbered(change.player).name,
            round=change.round,
            changes=changes_text(change.settings),
        )
        for change in game.state.rule_changes
    ]


def _note(player: Player, winner: bool, leading: bool) -> str:
    if player.retired:
        return _("has left")
    if winner:
        return _("winner")
    return _("not opened") if not player.opened else _("in the lead") if leading else ""


def _turn(entry: Entry) -> TurnView:
    if entry.points:
        text, tone = (f"+{number(entry.points)}", "gain") if entry.points > 0 else (number(entry.points), "loss")
    elif entry.outcome == "skip":
        text, tone = _("skipped"), "muted"
    elif entry.outcome in ("win", "penalty"):
        text, tone = (_("wins"), "gain") if entry.outcome == "win" else ("0", "muted")
    else:
        text, tone = _("too much") if entry.outcome == "past_target" else _("bust"), "loss"
    return TurnView(entry.round, entry.points, entry.total, entry.outcome, text, tone)


def _with_mark(turn: TurnView) -> TurnView:
    return replace(turn, mark=UNSETTLED if turn.unsettled else CHANGED if turn.revised or turn.mended else "")


def _with_mends(turns: tuple[TurnView, ...], player: Player, game: Game) -> tuple[TurnView, ...]:
    shown = list(turns)
    for turn in game.mended_turns:
        if turn.player != player.number or not (turn.refusal or turn.said.mended):
            continue
        at = bisect_left(turns, turn.round, key=lambda each: each.round)
        if at < len(turns):
            view = turns[at]
        elif turn.refusal:
            view = TurnView(turn.round, 0, player.total, "skip", "", "", after_the_end=True)
        else:
            continue
        if turn.refusal:
            view = replace(view, struck=turn.points, text=number(turn.points), tone="muted")
        view = _with_mark(replace(view, mended=turn.said.mended))
        if at < len(turns):
            shown[at] = view
        else:
            shown.append(view)
    return tuple(shown) if game.last_mend else turns


def _marked(
    turns: tuple[TurnView, ...], player: Player, unsettled: frozenset[int], revised: frozenset[int]
) -> tuple[TurnView, ...]:
    marked = list(turns)
    for move in unsettled | revised:
        at = bisect_right(player.entries, move, key=lambda entry: entry.moves.stop)
        if at < len(turns) and move in player.entries[at].moves:
            turn = marked[at]
            marked[at] = _with_mark(
                replace(turn, unsettled=turn.unsettled or move in unsettled, revised=turn.revised or move in revised)
            )
    return tuple(marked) if unsettled or revised else turns
