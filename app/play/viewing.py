"""Gathers what the views are built from."""

from __future__ import annotations

from collections import defaultdict

from app.play import mending
from app.play.commands import MendCommand
from app.play.log import Change, Log, Remark
from app.play.match import Match
from app.storage.settings import Settings
from app.text.language import _, in_use
from app.views.game import GameFacts, GameViews
from app.views.mending.changes import lines_text
from app.views.mending.turn import mend_preview, turn_detail
from app.views.view import CameraView, GameView, MendPreview, TurnDetail
from scorer.editing.mending import mended


class Viewer:
    def __init__(self, settings: Settings) -> None:
        self._views = defaultdict[str, GameViews](lambda: GameViews(settings.advice_for))  # by language

    def view(self, match: Match, camera: CameraView, replaces: bool) -> GameView:
        """`replaces` says that Undo would bring the game before this one back."""
        log, undo, redo = match.log, match.log.to_undo, match.log.to_redo
        facts = GameFacts(
            match.game,
            match.saved.id,
            match.picking.pick,
            _unsettled(match),
            frozenset(match.marked(Remark.REVISED)),
            tuple(match.questions()),
            tuple(match.notes()),
            _text(log, undo, len(undo.put_on)) if undo else _("the new game") if replaces else "",
            _text(log, redo, len(redo.taken_off)) if redo else "",
            camera,
        )
        return self._views[in_use()].view(facts)


def turn(match: Match, player: int, in_round: int, revision: int) -> TurnDetail:
    pictures, revised = match.pictures(), match.marked(Remark.REVISED)
    return turn_detail(match.game, player, in_round, revision, pictures, _unsettled(match), revised)


def preview(match: Match, command: MendCommand, revision: int) -> MendPreview:
    game, mend = match.game, mending.of_command(match.game, command)
    after = mended(game, mend)
    return mend_preview(game, after if mending.differ(game, after) else None, revision)


def _unsettled(match: Match) -> frozenset[int]:
    return match.in_question().union(match.marked(Remark.LEFT_OPEN), match.assumed(), match.marked(Remark.ASSUMED))


def _text(log: Log, change: Change, back: int) -> str:
    return lines_text(log.without_last(back), change.put_on)
