"""Past games, and those that were deleted."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from app.storage.errors import StoreError
from app.storage.records import Listing
from app.text.language import _, ngettext, number
from app.window.dialogs.simple import Choice, ChoiceDialog, Confirmation
from app.window.kv import load_kv
from app.window.screen import Screen
from app.window.widgets.buttons import OfferButton

PAGE = 20


def date_text(when: float) -> str:
    return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(when))


def game_button(listing: Listing, action: object) -> OfferButton:
    ranked = sorted(listing.records, key=lambda record: (-record.wins, -record.points))
    state = _("ended early") if listing.ended_early else "" if listing.finished else _("unfinished")
    facts = [date_text(listing.changed), ngettext("{count} player", "{count} players", len(ranked)), state]
    scores = ", ".join(f"{record.name} {number(record.points)}" for record in ranked[:2]) or _("Cannot be read")
    button = OfferButton(text=scores, detail=" · ".join(filter(None, facts)), action=action)
    button.size_hint_y, button.height = None, dp(72)
    return button


class HistoryScreen(Screen):
    skipped = NumericProperty(0)
    listings = ObjectProperty(())
    has_older = BooleanProperty(False)
    has_deleted = BooleanProperty(False)
    trouble = StringProperty()

    def come_forward(self) -> None:
        store = self.link.settings.store
        try:
            found, self.has_deleted = store.listings(PAGE + 1, self.skipped), bool(store.deleted())
        except StoreError as error:
            self.trouble = str(error)
            return
        self.listings, self.has_older = found[:PAGE], len(found) > PAGE
        self.ids.games.fill_with(game_button(listing, partial(self._open, listing)) for listing in self.listings)

    def turn_page(self, step: int) -> None:
        self.skipped += step * PAGE
        self.come_forward()
        self.ids.scroller.scroll_y = 1

    def _open(self, listing: Listing) -> None:
        store = self.link.settings.store
        try:
            game = store.load(listing.id)[0]
        except StoreError as error:
            Confirmation(_("Cannot be read"), str(error), _("Delete the game"), partial(self._delete, listing))
        else:
            self.link.go("past game", listing=listing, played=game)

    def _delete(self, listing: Listing) -> None:
        self.link.settings.store.delete(listing.id)
        self.come_forward()


class DeletedScreen(Screen):
    def come_forward(self) -> None:
        self.attempt(self._show)

    def _show(self) -> None:
        deleted = self.link.settings.store.deleted()
        self.ids.games.fill_with(game_button(listing, partial(self._ask, listing)) for listing in deleted[: 5 * PAGE])
        if not deleted:
            self.link.back()

    def _ask(self, listing: Listing) -> None:
        store = self.link.settings.store
        choices: list[Choice] = [
            (_("Bring it back"), partial(self._change, store.undelete, listing)),
            (_("Delete it for good"), partial(self._change, store.erase, listing)),
        ]
        ChoiceDialog(date_text(listing.changed), choices)

    def _change(self, how: Callable[[str], None], listing: Listing) -> None:
        how(listing.id)
        self._show()


load_kv(__file__)
