"""Gathers what the views are built from."""

from __future__ import annotations

from app.play import mending
from app.play.commands import MendCommand
from app.play.log import Change, Log, Remark
from app.play.match import Match
from app.storage.settings import Settings
from app.views.changes import lines_text
from app.views.game import GameFacts, GameViews
from app.views.turn import mend_preview, turn_detail
from app.views.view import GameView, MendPreview, TurnDetail
from scorer.editing.mending import mended


class Viewer:
    def __init__(self, settings: Settings) -> None:
        self._views = GameViews(settings.advice_for)

    def view(self, match: Match) -> GameView:
        log, undo, redo = match.log, match.log.to_undo, match.log.to_redo
        facts = GameFacts(
            match.game,
            match.saved.id,
            match.picking.pick,
            _unsettled(match),
            frozenset(match.marked(Remark.REVISED)),
            tuple(match.questions()),
            tuple(match.notes()),
            _text(log, undo, len(undo.put_on)) if undo else "",
            _text(log, redo, len(redo.taken_off)) if redo else "",
        )
        return self._views.view(facts)


def turn(match: Match, player: int, in_round: int, revision: int) -> TurnDetail:
    pictures, revised = match.pictures(), match.marked(Remark.REVISED)
    return turn_detail(match.game, player, in_round, revision, pictures, _unsettled(match), revised)


def preview(match: Match, command: MendCommand, revision: int) -> MendPreview:
    game, mend = match.game, mending.of_command(match.game, command)
    after = mended(game, mend)
    return mend_preview(game, after if mending.differ(game, after) else None, revision)


def _unsettled(match: Match) -> frozenset[int]:
    return match.in_question().union(match.marked(Remark.LEFT_OPEN))


def _text(log: Log, change: Change, back: int) -> str:
    return lines_text(log.without_last(back), change.put_on)
