"""Past games, and how each player has done in them."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.storage.records import Record, careers
from app.storage.store import Listing, StoreError
from app.text.language import _, number
from app.text.phrases import percent
from app.ui import theme
from app.ui.screens.base import Screen
from app.ui.widgets import Caption, Tap, Text, card, heading, remark, row

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

PAGE = 20


class HistoryScreen(Screen):
    def __init__(self, app: TitusenApp) -> None:
        super().__init__(app)
        self._first = 0

    def build(self) -> Widget:
        try:
            listings = [
                listing for listing in self.app.options.store.listings() if any(r.turns for r in listing.records)
            ]
        except StoreError as error:
            return self.page(_("Past games"), [Text(str(error), colour=theme.CORAL)])
        if not listings:
            return self.page(_("Past games"), [Text(_("No games have been played yet."))])
        players = careers(record for listing in listings for record in listing.records)[:PAGE]
        titles = _line("", [_("Wins"), _("Best turn"), _("Average turn"), _("Busts")], theme.MUTED)
        content = [
            card(titles, *map(_career, sorted(players, key=lambda record: -record.wins))),
            heading(_("Games")),
            remark(_("Tap a game to open it.")),
            *(self._game(listing) for listing in listings[self._first : self._first + PAGE]),
        ]
        newer = Tap(_("Newer"), partial(self._turn, -PAGE)) if self._first else None
        older = Tap(_("Older"), partial(self._turn, PAGE)) if self._first + PAGE < len(listings) else None
        return self.page(_("Past games"), content, row(newer, older) if newer or older else None)

    def _turn(self, step: int) -> None:
        self._first += step
        self.app.refresh()

    def _game(self, listing: Listing) -> Widget:
        ranked = sorted(listing.records, key=lambda record: (-record.wins, -record.points))
        when = time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(listing.changed))
        state = _("{players} players", players=len(ranked)) if len(ranked) > 2 else ""
        first = ", ".join(filter(None, [when, state, "" if listing.finished else _("unfinished")]))
        scores = ", ".join(f"{_short(record.name)} {number(record.points)}" for record in ranked[:2])
        return Tap(
            f"{first}\n{scores}", partial(self._open, listing), halign="left", height=dp(56), padding=(dp(12), 0)
        )

    def _open(self, listing: Listing) -> None:
        session = self.app.session
        try:
            if session and session.slot and session.slot.id == listing.id:
                self.app.home()
            else:
                self.app.play(*self.app.options.store.load(listing.id))
        except StoreError as error:
            self.refuse(str(error))


def _short(name: str) -> str:
    return name if len(name) <= 12 else f"{name[:6]}…{name[-5:]}"


def _line(name: str, cells: list[str], colour: theme.Colour = theme.IVORY) -> Widget:
    figures = (Caption(cell, theme.SMALL, colour, halign="right", shorten=False) for cell in cells)
    return row(Caption(name, size_hint_x=1.7), *figures, height=dp(32), spacing=0)


def _career(record: Record) -> Widget:
    return _line(
        record.name,
        [
            f"{record.wins}/{record.games}",
            number(record.best_turn),
            number(record.average_turn),
            percent(record.bust_rate),
        ],
    )
