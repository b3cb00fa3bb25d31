"""Who plays, and by which rules."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.storage.records import careers
from app.storage.store import StoreError
from app.text.language import _, explain
from app.ui import theme
from app.ui.screens.base import Screen
from app.ui.screens.house_rules import HouseRulesScreen, rules_name
from app.ui.theme import TOUCH
from app.ui.widgets import Caption, Field, Tap, Text, grid, heading, paint, remark, row, stack
from scorer.errors import BadName
from scorer.game import Game
from scorer.moves import checked_names
from scorer.rules import Rules

if TYPE_CHECKING:
    from app.ui.application import TitusenApp


class NewGameScreen(Screen):
    game_goes_on = False
    takes_typing = True

    def __init__(self, app: TitusenApp) -> None:
        super().__init__(app)
        self.names: list[str] = []
        self.rules = app.launch.rules or app.options.usual_rules()
        self.typed = self.problem = ""
        self._keep_typing = False
        self._known: list[str] | None = None

    def build(self) -> Widget:
        from app.ui.screens.menu import MenuScreen  # the menu leads back here

        self.field = Field(self.typed, _("Name"), partial(self._add_typed, keep_typing=True))
        self.field.bind(text=lambda field, text: setattr(self, "typed", text))
        if self._keep_typing:
            Clock.schedule_once(lambda elapsed: setattr(self.field, "focus", True))
        self._keep_typing = False
        seated = {name.casefold() for name in self.names}
        known = [
            Tap(f"+ {name}", partial(self._add, name)) for name in self._remembered() if name.casefold() not in seated
        ]
        content = [
            heading(_("Players")),
            remark(_("Add everyone, in the order that they throw.")),
            *(self._seat(seat, name) for seat, name in enumerate(self.names, start=1)),
            row(self.field, Tap(_("Add"), self._add_typed, width=dp(96))),
            grid(known, 2) if known else None,
            heading(_("Rules")),
            Tap(f"{rules_name(self.rules, self.app.options)}  »", self._choose_rules),
        ]
        menu = (
            None if self.app.session else Tap(_("Menu"), partial(self.app.go, MenuScreen(self.app, None)), width=dp(96))
        )
        problem = Text(self.problem, colour=theme.CORAL) if self.problem else None
        return self.page(
            _("New game"), content, stack(problem, row(menu, Tap(_("Start the game"), self._start, "main")))
        )

    def _remembered(self) -> list[str]:
        if self._known is None:
            self._known = []
            with suppress(StoreError):
                recent = self.app.options.store.listings(50)
                self._known = [record.name for record in careers(r for listing in recent for r in listing.records)][:12]
        return self._known

    def _seat(self, seat: int, name: str) -> Widget:
        line = row(
            Caption(f"{seat}.  {name}", padding=(dp(12), 0)),
            Tap("\N{MULTIPLICATION SIGN}", partial(self._remove, name), width=TOUCH),
        )
        paint(line, theme.PANEL)
        return line

    def _add(self, name: str) -> bool:
        try:
            self.names, self.problem = list(checked_names([*self.names, name])), ""
        except BadName as error:
            self.problem = explain(error)
        self.app.refresh()
        return not self.problem

    def _add_typed(self, keep_typing: bool = False) -> bool:
        self.field.focus, self._keep_typing = False, keep_typing
        if added := self._add(self.typed):
            self.typed = ""
        return added

    def _remove(self, name: str) -> None:
        self.names.remove(name)
        self.app.refresh()

    def _choose_rules(self) -> None:
        def accept(rules: Rules) -> None:
            self.rules = rules

        self.app.go(HouseRulesScreen(self.app, self.rules, accept))

    def _start(self) -> None:
        if (self.typed.strip() or not self.names) and not self._add_typed():
            return
        self.field.focus = False
        self.app.options.change("last_rules", self.rules.settings())
        self.app.play(Game.start(self.names, self.rules))
