"""The whole sheet."""

from __future__ import annotations

from typing import Any

from app.forms.game.turn import turn
from app.window.kv import load_kv
from app.window.play.sheet import SheetPanel
from app.window.screen import Screen


class SheetScreen(Screen):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._sheet = SheetPanel(game=self.view.game, totals=True)
        self._sheet.bind(on_turn=lambda _, player, at: self.link.forms.open(turn(player.number, at)))
        self.ids.place.add_widget(self._sheet)
        self.bind(view=self._show)

    def _show(self, *_: object) -> None:
        self._sheet.game = self.view.game or self._sheet.game


load_kv(__file__)
