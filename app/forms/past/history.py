"""Past games, and those that were deleted. Looking at one leaves the game in play as it is."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from app.forms.context import Context, form, present, remark
from app.forms.past.export import export
from app.forms.past.review import review
from app.forms.past.saved import date_text, game_of, in_play
from app.forms.steps import HOME, Does, Gone, Next, Then, change
from app.play import commands as do
from app.storage.errors import StoreError
from app.storage.records import Listing
from app.storage.store import DAYS_TO_UNDELETE
from app.text.language import _, joined, ngettext, number, retold
from app.views import wording
from app.views.form import Form, FormButton, FormSheet, FormText
from app.views.game import view_of

PAGE = 20


@form()
def history(at: Context, skip: int = 0) -> Form:
    store = at.settings.store
    found = store.listings(PAGE + 1, max(skip, 0))
    games = tuple(_game_button(at, listing, past_game(listing.id)) for listing in found[:PAGE])
    foot = [
        *([at.button(_("Deleted games"), deleted(), "quiet")] if store.deleted() else []),
        *([at.button(_("Newer"), change(skip=skip - PAGE))] if skip > 0 else []),
        *([at.button(_("Older"), change(skip=skip + PAGE))] if found[PAGE:] else []),
    ]
    return Form(_("Past games"), games or (FormText(_("No games have been played yet.")),), tuple(foot))


def _game_button(at: Context, listing: Listing, does: Does) -> FormButton:
    ranked = sorted(listing.records, key=lambda record: (-record.wins, -record.points))
    state = _("ended early") if listing.ended_early else "" if listing.finished else _("unfinished")
    facts = [date_text(listing.played), ngettext("{count} player", "{count} players", len(ranked)), state]
    scores = ", ".join(f"{record.name} {number(record.points)}" for record in ranked[:2]) or _("Cannot be read")
    return at.button(scores, does, detail=joined(facts, " · "), dice=False)


@form()
def past_game(at: Context, id: str) -> Form:
    listing, remove = at.settings.store.listing(id), at.button(_("Delete"), delete(id), "quiet")
    try:
        game = view_of(game_of(at, id))
    except StoreError as error:
        return Form(_("Cannot be read"), (FormText(retold(str(error)), tone="loss"),), (remove,))

    def resume() -> Next:
        if in_play(at, id):
            return HOME
        now = at.runtime.game
        return switch(id) if now and wording.is_unfinished(now) else at.send(do.ResumeGame(id), HOME)

    foot = (
        remove,
        at.button(_("Print or share"), export(id)),
        at.button(_("Look back"), review(id)),
        at.button(_("Open it"), resume) if game.over else at.button(_("Play on"), resume, "main"),
    )
    title = joined([date_text(listing.played), game.headline if game.over else _("unfinished")], " · ")
    return Form(title, (FormSheet(game),), foot)


@form(small=True)
def switch(at: Context, id: str) -> Form:
    note = _("The game in progress is saved, and you find it among the past games.")
    return at.confirm(_("Switch to this game"), note, _("Switch"), at.sending(do.ResumeGame(id), HOME))


@form(small=True)
def delete(at: Context, id: str) -> Form:
    def accept() -> Then:
        if in_play(at, id):
            at.send(do.CloseGame())
        at.settings.store.delete(id)
        return Then(close=2)

    return at.confirm(_("Delete the game"), _kept_for(), _("Delete it"), accept)


@form()
def deleted(at: Context) -> Form:
    if not (found := at.settings.store.deleted()):
        raise Gone
    games = (_game_button(at, listing, deleted_game(listing.id)) for listing in found[: 5 * PAGE])
    return Form(_("Deleted games"), present([remark(_kept_for()), *games]))


@form(small=True)
def deleted_game(at: Context, id: str) -> Form:
    store = at.settings.store
    undelete: Callable[[], None] = partial(store.undelete, id)
    return at.dialog(
        date_text(store.listing(id).played),
        at.button(_("Bring it back"), undelete),
        at.button(_("Delete it for good"), erase(id), "quiet"),
    )


@form(small=True)
def erase(at: Context, id: str) -> Form:
    store = at.settings.store
    if not any(listing.id == id for listing in store.deleted()):
        raise Gone
    warning = _("It cannot be brought back afterwards.")
    return at.confirm(_("Delete it for good"), warning, _("Delete it"), partial(store.erase, id))


def _kept_for() -> str:
    return _("A deleted game can be brought back for {days} days.", days=DAYS_TO_UNDELETE)
