"""The whole sheet, and editing a turn on it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from kivy.core.window import Window
from kivy.uix.widget import Widget

from app.play.session import Session
from app.text.language import _, number
from app.ui.dialogs import Confirmation, NumberPad
from app.ui.screens.base import Screen
from app.ui.sheet import Sheet
from app.ui.widgets import remark
from scorer.editing import Revision, edit_turn
from scorer.game import Game
from scorer.state import Entry, Player

if TYPE_CHECKING:
    from app.ui.application import TitusenApp


class SheetScreen(Screen):
    def __init__(self, app: TitusenApp, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def build(self) -> Widget:
        sheet = Sheet(self.session.game, partial(ask_to_edit, self.session))
        return self.framed(_("Score sheet"), sheet, remark(_("Tap a turn to change it.")), width=Window.width)


def ask_to_edit(session: Session, player: Player, entry: Entry) -> None:
    def accept(points: int) -> None:
        game = session.game
        revision = edit_turn(game, entry, points)

        def apply() -> None:
            session.require(game)
            session.revise(revision.game)

        if effects := consequences(game, revision, player):
            Confirmation(_("This changes more than one turn"), "\n".join(effects), _("Change it"), apply)
        else:
            apply()

    NumberPad(
        _("{name}, round {round}: now {points}", name=player.name, round=entry.round, points=number(entry.points)),
        accept,
    )


def consequences(game: Game, revision: Revision, player: Player) -> list[str]:
    """What an edit does to an opening or to the finish."""
    before, after = game.state, revision.game.state
    lines = [
        _("{name}'s turn in round {round} is now short of the opening, and becomes 0.", name=name, round=at)
        for name, at in revision.voided
    ]
    opened = [
        next((entry.round for entry in state.numbered(player.number).entries if entry.outcome == "bank"), None)
        for state in (before, after)
    ]
    if opened[0] != opened[1] and game.rules.opening:
        lines.append(
            _("{name} now opens in round {round}.", name=player.name, round=opened[1])
            if opened[1]
            else _("{name} has no longer opened.", name=player.name)
        )
    if after.over and (not before.over or revision.game.winners != game.winners):
        names = ", ".join(revision.game.players[seat - 1] for seat in revision.game.winners)
        lines.append(_("The game is now won by {name}.", name=names))
    elif before.over and not after.over:
        lines.append(_("The game is no longer over."))
    elif after.last_round != before.last_round:
        lines.append(_("This is now the last round.") if after.last_round else _("This is no longer the last round."))
    if revision.dropped_turns:
        lines.append(_("Turns after the new end are dropped: {count}.", count=revision.dropped_turns))
    return lines
