"""The saved games and settings."""

from __future__ import annotations

import json
import sqlite3
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.storage import stamps, summaries
from app.storage.database import Database
from app.storage.errors import StoreError
from app.storage.pictures import Pictures
from app.storage.recordings import Recordings
from app.storage.records import Listing, Record, records_of
from app.storage.writer import Writer
from app.text.language import _, explain
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.games import read_game

__all__ = ["DAYS_TO_UNDELETE", "Listing", "Slot", "Store", "StoreError", "last_played_id", "set_last_played"]

DAYS_TO_UNDELETE = 30
_DATE = f"min(max(changed, 0), {stamps.LATEST_DATE})"  # a damaged date can still be shown
_LAST_PLAYED = "last_played"  # lies among the settings, but is none of them


@dataclass(frozen=True)
class Slot:
    """A game's row, as this window last saw it."""

    id: str
    revision: int


class Store:
    """Every method raises `StoreError` if the file cannot be used."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "games.sqlite3"
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self.database = Database(self.path, self.notices)
        self.pictures = Pictures(folder / "pictures")
        self.recordings = Recordings(folder / "recordings")
        self._writer = Writer()

    def save(self, game: Game, slot: Slot | None, note: Mapping[str, Any] | None = None) -> Slot:
        """Write a game, and with it the note if one is given. It becomes the game that is resumed.

        If another window has changed it meanwhile, both versions are kept, and the slot has a new id.
        """
        summary, written = summaries.pack(records_of(game)), self._writer.write(game)
        row = (time.time(), game.state.over, summary, written, None if note is None else json.dumps(note))
        with self.database.writing() as db:
            stored = slot and db.execute("SELECT revision FROM games WHERE id = ?", (slot.id,)).fetchone()
            if slot and stored == (slot.revision,):
                saved = Slot(slot.id, slot.revision + 1)
                db.execute(
                    "UPDATE games SET revision = ?, changed = ?, finished = ?, records = ?, written = ?, "
                    "note = coalesce(?, note), deleted = NULL WHERE id = ?",
                    (saved.revision, *row, saved.id),
                )
            else:
                saved = Slot(slot.id if slot and not stored else uuid.uuid4().hex, 1)
                db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, NULL, ?)", (saved.id, saved.revision, *row))
            set_last_played(db, saved.id)
        if slot and slot.id != saved.id:
            self.pictures.copy(slot.id, saved.id)
            self.notices.append(_("Another window changed this game. Both versions are kept in past games."))
        if slot is None:
            self._erase_expired()
        return saved

    def load(self, game_id: str) -> tuple[Game, Slot]:
        with self.database.reading() as db:
            row = db.execute("SELECT revision, written FROM games WHERE id = ?", (game_id,)).fetchone()
        if not row:
            raise StoreError(_("That game is no longer there."))
        try:
            return read_game(str(row[1])), Slot(game_id, row[0])
        except ScorerError as error:
            raise StoreError(
                _("A saved game cannot be read, and is left as it is: {reason}", reason=explain(error))
            ) from error

    def last_played(self) -> tuple[Game, Slot] | None:
        """The game to resume, finished or not. An imported game does not displace it, whatever its date."""
        with self.database.reading() as db:
            game_id = last_played_id(db)
        return self.load(game_id) if game_id else None

    def note(self, game_id: str) -> dict[str, Any]:
        with self.database.reading() as db:
            row = db.execute("SELECT note FROM games WHERE id = ?", (game_id,)).fetchone()
        return note if row and isinstance(note := _parsed(row[0]), dict) else {}

    def set_note(self, game_id: str, note: Mapping[str, Any]) -> None:
        """Change the note alone. The game's date and revision stay."""
        with self.database.writing() as db:
            db.execute("UPDATE games SET note = ? WHERE id = ?", (json.dumps(note), game_id))

    def listings(self, most: int = -1, skip: int = 0) -> list[Listing]:
        """The games, the last changed first."""
        return self._listings("deleted IS NULL ORDER BY changed DESC LIMIT ? OFFSET ?", most, skip)

    def listing(self, game_id: str) -> Listing:
        for listing in self._listings("id = ?", game_id):
            return listing
        raise StoreError(_("That game is no longer there."))

    def texts(self) -> list[tuple[str, float, str]]:
        """The id, the date and the written form of every game, even one that cannot be played through."""
        with self.database.reading() as db:
            return db.execute(f"SELECT id, {_DATE}, CAST(written AS TEXT) FROM games WHERE deleted IS NULL").fetchall()

    def delete(self, game_id: str) -> None:
        """Take a game out of the history and the records. `undelete` brings it back, as does playing on in it."""
        with self.database.writing() as db:
            db.execute("UPDATE games SET deleted = ? WHERE id = ?", (time.time(), game_id))

    def undelete(self, game_id: str) -> None:
        with self.database.writing() as db:
            if not db.execute("UPDATE games SET deleted = NULL WHERE id = ?", (game_id,)).rowcount:
                raise StoreError(_("That game is no longer there."))

    def deleted(self) -> list[Listing]:
        """The games that can be brought back, the last deleted first."""
        self._erase_expired()
        return self._listings("deleted IS NOT NULL ORDER BY deleted DESC")

    def erase(self, game_id: str) -> None:
        """Delete a game for good, with its pictures and its recording."""
        with self.database.writing() as db:
            if db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                # Before the commit, so that a kill leaves no pictures without a game to delete them by.
                self.pictures.remove(game_id)
                self.recordings.remove(game_id)

    def settings(self) -> dict[str, Any]:
        with self.database.reading() as db:
            return {key: _parsed(value) for key, value in _settings(db).items()}

    def set(self, key: str, value: object) -> None:
        self.update(key, lambda stored: value)

    def update(self, key: str, change: Callable[[Any], object]) -> Any:
        """Change a setting from its stored value, which is None if it has none. Gives the new value."""
        with self.database.writing() as db:
            value = change(_parsed(_settings(db).get(key)))
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))
            self.database.keep_spare_settings(_settings(db))
        return value

    def _listings(self, which: str, *values: object) -> list[Listing]:
        with self.database.reading() as db:
            rows = db.execute(f"SELECT id, {_DATE}, finished, records FROM games WHERE {which}", values).fetchall()
        return [
            Listing(game_id, changed, bool(finished), summaries.unpack(summary) or self._summarise(game_id))
            for game_id, changed, finished, summary in rows
        ]

    def _summarise(self, game_id: str) -> list[Record]:
        """Make a damaged summary anew from the game itself."""
        records = []
        with suppress(StoreError):
            game, slot = self.load(game_id)
            records = records_of(game)
            with self.database.writing() as db:
                db.execute(
                    "UPDATE games SET records = ? WHERE id = ? AND revision = ?",
                    (summaries.pack(records), slot.id, slot.revision),
                )
        return records

    def _erase_expired(self) -> None:
        with suppress(StoreError):
            with self.database.reading() as db:
                limit = time.time() - DAYS_TO_UNDELETE * 24 * 3600
                expired = db.execute("SELECT id FROM games WHERE deleted < ?", (limit,)).fetchall()
            for (game_id,) in expired:
                self.erase(game_id)


def last_played_id(db: sqlite3.Connection) -> str | None:
    """The game that was last saved from play, or failing that the last changed."""
    present = "SELECT id FROM games WHERE deleted IS NULL"
    row = (
        db.execute(f"{present} AND id = (SELECT value FROM settings WHERE key = ?)", (_LAST_PLAYED,)).fetchone()
        or db.execute(f"{present} ORDER BY changed DESC LIMIT 1").fetchone()
    )
    return row[0] if row else None


def set_last_played(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (_LAST_PLAYED, game_id))


def _settings(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT key, value FROM settings WHERE key != ?", (_LAST_PLAYED,)).fetchall())


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return None
