"""Saving a game as a file."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app.storage.store import Store, StoreError
from app.storage.transfer import exports
from app.text.language import _
from app.window.dialogs.simple import Choice, ChoiceDialog, Message
from app.window.widgets.fonts import font_for
from scorer.game import Game


def ask_to_export(store: Store, game: Game, saved_as: str | None, recording: Callable[[], bytes]) -> None:
    def written() -> bytes:
        """With its id and date, unless the store is behind."""
        with suppress(StoreError):
            if saved_as and store.load(saved_as)[0] == game:
                return exports.as_saved_text(store, saved_as)
        return exports.as_text(game)

    kinds: list[tuple[str, Callable[[], bytes], str]] = [
        (_("Picture (PNG)"), partial(exports.as_picture, game, font_for("".join(game.players))), ".png"),
        (_("Spreadsheet (CSV)"), partial(exports.as_csv, game), ".csv"),
        (_("Web page (HTML)"), partial(exports.as_html, game), ".html"),
        (_("Written game (text)"), written, ".txt"),
    ]
    if saved_as and store.recordings.has(saved_as):
        kinds.append((_("Recording: what the camera saw, without pictures"), recording, ".jsonl"))
    choices: list[Choice] = [(label, partial(_save, make, suffix)) for label, make, suffix in kinds]
    ChoiceDialog(_("Export"), choices)


def _save(make: Callable[[], bytes], suffix: str) -> None:
    try:
        Message(_("Saved"), str(exports.save(make(), suffix)))
    except OSError as error:
        Message(_("Not saved"), f"{error.filename or ''}: {error.strerror}")
