"""A game's sheet to look at, print, share or save."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from app.forms.context import Context, form, heading, present
from app.forms.past.saved import game_of, in_play
from app.forms.steps import Then
from app.storage.errors import StoreError
from app.storage.transfer import exports
from app.text.language import _
from app.views.form import Form, FormButton, FormField, FormFile, FormRow
from app.views.printout.content import Printout, printout
from app.views.printout.picture import as_png, as_svg
from app.views.printout.web_page import as_html

LONGEST_NOTE = 300  # letters


@form()
def export(at: Context, id: str = "") -> Form:
    game, store, font_for = game_of(at, id), at.settings.store, at.device.font_for
    saved_as = id or at.game.id or ""

    def played() -> float:
        with suppress(StoreError):
            return store.listing(saved_as).played
        return time.time()

    def sheet() -> Printout:
        return printout(game, played(), at.typed[:LONGEST_NOTE], at.settings.named_rules())

    def picture() -> tuple[bytes, str]:
        if font_for is None:
            return as_svg(sheet()), ".svg"
        return as_png(sheet(), font_for("".join([*game.players, at.typed]))), ".png"

    def written() -> bytes:
        """With its id and date, unless the store is behind."""
        with suppress(StoreError):
            if store.load(saved_as)[0] == game:
                return exports.as_saved_text(store, saved_as)
        return exports.as_text(game)

    def recording() -> bytes:
        return at.runtime.recording() if in_play(at, id) else store.recordings.read(id)

    def file(label: str, make: Callable[[], tuple[bytes, str]], use: str = "save") -> FormButton:
        def made() -> Then:
            data, suffix = make()
            return Then(file=FormFile(f"titusen{suffix}", data, use))

        return at.button(label, made, "plain" if use == "save" else "main")

    uses = [
        file(_("Open"), (lambda: (as_html(sheet()), ".html")) if font_for else picture, "open"),
        file(_("Print"), (lambda: (as_html(sheet(), prints_itself=True), ".html")) if font_for else picture, "print"),
        file(_("Share"), picture, "share"),
    ]
    kinds = [
        file(_("Picture (PNG)"), picture),
        file(_("Web page (HTML)"), lambda: (as_html(sheet()), ".html")),
        file(_("Spreadsheet (CSV)"), lambda: (exports.as_csv(game), ".csv")),
        file(_("Written game (text)"), lambda: (written(), ".txt")),
    ]
    recorded = _("Recording: what the camera saw, without pictures")
    parts = [
        FormField(_("A note for the sheet")),
        FormRow(tuple(uses)),
        heading(_("Save as a file")),
        FormRow(tuple(kinds), 2),
        file(recorded, lambda: (recording(), ".jsonl")) if store.recordings.has(saved_as) else None,
    ]
    return Form(_("Print or share"), present(parts))
