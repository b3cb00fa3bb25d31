"""Looking at a saved game. The game in progress stays as it is."""

from __future__ import annotations

from functools import partial
from typing import Any

from kivy.properties import ObjectProperty

from app.play.commands import CloseGame, ResumeGame
from app.storage.records import Listing
from app.storage.store import DAYS_TO_UNDELETE
from app.text.language import _
from app.views.game import view_of
from app.views.view import GameView, View
from app.window.dialogs.simple import Confirmation
from app.window.kv import load_kv
from app.window.link import Link
from app.window.play.sheet import SheetPanel
from app.window.screen import Screen
from app.window.screens.past.exporting import ask_to_export
from scorer.game import Game


class PastGameScreen(Screen):
    listing: Listing = ObjectProperty()
    played: Game = ObjectProperty(rebind=True)
    game: GameView = ObjectProperty(rebind=True)

    def __init__(self, link: Link, view: View, **properties: Any) -> None:
        super().__init__(link, view, game=view_of(properties["played"]), **properties)
        self.ids.place.add_widget(SheetPanel(game=self.game, totals=True))

    @property
    def _in_play(self) -> bool:
        return self.view.game is not None and self.view.game.id == self.listing.id

    def resume(self) -> None:
        def go_on() -> None:
            if not self._in_play:
                self.link.send(ResumeGame(self.listing.id))
            self.link.home()

        if self.view.game and not self.view.game.over and not self._in_play:
            note = _("The game in progress is saved, and you find it among the past games.")
            Confirmation(_("Switch to this game"), note, _("Switch"), go_on)
        else:
            self.attempt(go_on)

    def export(self) -> None:
        store = self.link.settings.store
        ask_to_export(store, self.played, self.listing.id, partial(store.recordings.read, self.listing.id))

    def delete(self) -> None:
        def accept() -> None:
            if self._in_play:
                self.link.send(CloseGame())
            self.link.settings.store.delete(self.listing.id)
            self.link.back()

        note = _("A deleted game can be brought back for {days} days.", days=DAYS_TO_UNDELETE)
        Confirmation(_("Delete the game"), note, _("Delete"), accept)


load_kv(__file__)
