"""Changing the players of a game in progress, and how much advice each wants."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from app.play.session import Session
from app.text.language import _, number
from app.ui import theme
from app.ui.dialogs import Confirmation, TextEntry
from app.ui.screens.base import Screen
from app.ui.widgets import Tap, Text, card, options_of, remark, row
from scorer.moves import Join, Move, Rename, Reseat, Retire, Skip
from scorer.state import Player

if TYPE_CHECKING:
    from app.ui.application import TitusenApp


class PlayersScreen(Screen):
    def __init__(self, app: TitusenApp, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def build(self) -> Widget:
        state = self.session.game.state
        cards = [self._card(seat, player) for seat, player in enumerate(state.players, start=1)]
        join = Tap(_("Add a player"), partial(TextEntry, _("Name"), "", lambda name: self.session.play(Join(name))))
        return self.page(
            _("Players and advice"), cards, None if state.over else row(join, self._move(_("Skip this turn"), Skip()))
        )

    def _move(self, label: str, move: Move) -> Tap:
        return Tap(label, partial(self.app.attempt, partial(self.session.play, move)))

    def _card(self, seat: int, player: Player) -> Widget:
        name, session = player.name, self.session
        title = Text(f"{seat}.  {name}", theme.LARGE, bold=True)
        rename = Tap(_("Rename"), partial(TextEntry, _("Name"), name, partial(self._rename, name)))
        if player.retired:
            return card(title, remark(_("{total}, retired", total=number(player.total))), rename)
        warning = _("{name} stays on the sheet, but plays no more and cannot win.", name=name)
        retire = Tap(
            _("Retire"), partial(Confirmation, _("Retire"), warning, _("Retire"), partial(session.play, Retire(name)))
        )
        up = self._move(_("Up"), Reseat(name, seat - 1)) if seat > 1 else Widget()
        down = self._move(_("Down"), Reseat(name, seat + 1)) if seat < len(session.game.players) else Widget()
        modes = {"always": _("always"), "on_request": _("on request"), "off": _("off")}
        advice = options_of(modes, self.app.options.advice_for(name), partial(self._set_advice, name))
        return card(
            title, rename if session.game.state.over else row(rename, up, down, retire), remark(_("Advice")), advice
        )

    def _rename(self, name: str, new_name: str) -> None:
        seat = self.session.game.players.index(name)
        self.session.play(Rename(name, new_name))
        self._set_advice(self.session.game.players[seat], self.app.options.advice_for(name))

    def _set_advice(self, name: str, mode: str) -> None:
        self.app.options.change("advice", {**self.app.options.advice, name.casefold(): mode})
        self.app.refresh()
