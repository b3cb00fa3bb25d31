"""Who plays, and by which rules."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from app.play.commands import NewGame
from app.storage.errors import StoreError
from app.storage.records import careers
from app.views.view import View
from app.window.dialogs.base import REFUSALS, reason
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.boxes import Panel
from app.window.widgets.buttons import Tap
from scorer.names import checked_names
from scorer.rules import Rules

RECENT_GAMES, MOST_OFFERED = 50, 12  # whose names are offered


class Seat(Panel):
    text = StringProperty()
    leave = ObjectProperty()


class NewGameScreen(Screen):
    first = BooleanProperty(False)  # there is no game to go back to
    names = ObjectProperty(())
    rules: Rules = ObjectProperty(rebind=True)
    draw = BooleanProperty(False)
    problem = StringProperty()

    def __init__(self, link: Link, view: View, **properties: Any) -> None:
        link.settings.reload()
        super().__init__(link, view, **{"rules": link.usual_rules, **properties})
        self._known: list[str] = []
        self.bind(names=self._show_names)

    def kept(self) -> dict[str, Any]:
        return {"names": self.names, "rules": self.rules, "draw": self.draw}

    def come_forward(self) -> None:
        with suppress(StoreError):
            records = (
                record for listing in self.link.settings.store.listings(RECENT_GAMES) for record in listing.records
            )
            self._known = [record.name for record in careers(records)][:MOST_OFFERED]
        self._show_names()
        self.property("rules").dispatch(self)  # they may have been given a name

    def add(self, name: str) -> bool:
        try:
            self.names, self.problem = checked_names([*self.names, name]), ""
        except REFUSALS as error:
            self.problem = reason(error)
        return not self.problem

    def add_typed(self) -> bool:
        if added := self.add(self.ids.field.text):
            self.ids.field.text = ""
        return added

    def choose_rules(self) -> None:
        self.link.go("house rules", rules=self.rules, accept=partial(setattr, self, "rules"))

    def start(self) -> None:
        if (self.ids.field.text.strip() or not self.names) and not self.add_typed():
            return
        self.ids.field.focus = False
        self.attempt(self._start)

    def on_parent(self, _: object, parent: object) -> None:
        if not parent:
            self.ids.field.focus = False

    def _start(self) -> None:
        self.link.send(NewGame(self.names, self.rules, self.draw))
        self.link.home()

    def _remove(self, name: str) -> None:
        self.names = tuple(other for other in self.names if other != name)

    def _show_names(self, *_: object) -> None:
        seated = {name.casefold() for name in self.names}
        self.ids.seats.fill_with(
            Seat(text=f"{seat}.  {name}", leave=partial(self._remove, name)) for seat, name in enumerate(self.names, 1)
        )
        self.ids.known.fill_with(
            Tap(f"+ {name}", partial(self.add, name), look="dark", dice=False)
            for name in self._known
            if name.casefold() not in seated
        )


load_kv(__file__)
