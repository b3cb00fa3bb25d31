"""The saved games and settings."""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from app.storage import summaries
from app.storage.database.access import Database
from app.storage.database.tables import GameRow, Row, Tables
from app.storage.errors import StoreError
from app.storage.films import Films
from app.storage.pictures import Pictures
from app.storage.recordings import Recordings
from app.storage.records import Listing, records_of
from app.storage.writer import Writer
from app.text.language import _, explain
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.games import read_game

__all__ = ["DAYS_TO_UNDELETE", "Listing", "Slot", "Store", "StoreError", "Unfinished"]

DAYS_TO_UNDELETE = 30
_LAST_CHANGED_FIRST = "ORDER BY changed DESC, id DESC"


@dataclass(frozen=True)
class Slot:
    """A game's row, as this window last saw it. Revision 0 is a game that has not been saved yet."""

    id: str
    revision: int


class Unfinished(NamedTuple):
    id: str
    changed: float
    players: tuple[str, ...]  # as they are named and seated now, retired ones too; none if the game cannot be read
    first_players: tuple[str, ...]


class Store:
    """Every method raises `StoreError` if the files cannot be used."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "games.sqlite3"
        self.copy_path = folder / "games-copy.sqlite3"
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self.database = Database(self.path, self.copy_path, self.notices)
        self.pictures = Pictures(folder / "pictures")
        self.recordings = Recordings(folder / "recordings")
        self.films = Films(folder / "films")
        self._writer = Writer()

    def save(self, game: Game, slot: Slot | None, note: Mapping[str, Any] | None = None) -> Slot:
        """Write a game, and with it the note if one is given. It becomes the game that is resumed.

        If another window has changed it meanwhile, both versions are kept, and the slot has a new id.
        """
        seen = slot or Slot(uuid.uuid4().hex, 0)
        summary, written = summaries.pack(records_of(game)), self._writer.write(game)
        noted = None if note is None else json.dumps(note)

        def put(tables: Tables) -> Slot:
            stored = tables.game(seen.id)
            if stored and stored.revision == seen.revision:
                saved, text = Slot(seen.id, seen.revision + 1), noted or stored.note
            else:
                game_id = uuid.uuid4().hex if stored else seen.id
                saved, text = Slot(game_id, tables.first_revision(game_id)), noted
            now = time.time()
            played = stored.played if stored and summaries.has_turns(stored.records) else now
            tables.put_game(
                GameRow(saved.id, saved.revision, now, game.state.over, summary, written, None, text, played)
            )
            tables.set_last_played(saved.id)
            return saved

        saved = self.database.write(put)
        if saved.id != seen.id:
            self.pictures.copy(seen.id, saved.id)
            self.notices.append(_("Another window changed this game. Both versions are kept in past games."))
        if seen.revision == 0:
            self._erase_expired()
        return saved

    def load(self, game_id: str) -> tuple[Game, Slot]:
        row = self.database.read(lambda tables: tables.game(game_id))
        if not row:
            raise StoreError(_("That game is no longer there."))
        try:
            return read_game(row.written), Slot(game_id, row.revision)
        except ScorerError as error:
            raise StoreError(
                _("A saved game cannot be read, and is left as it is: {reason}", reason=explain(error))
            ) from error

    def last_played(self) -> tuple[Game, Slot] | None:
        """The game to resume, finished or not. An imported game does not displace it, whatever its date."""
        game_id = self.database.read(Tables.last_played_id)
        return self.load(game_id) if game_id else None

    def unfinished(self) -> list[Unfinished]:
        """The games that can be played on, the last changed first. None is played through."""
        which = f"deleted IS NULL AND NOT finished {_LAST_CHANGED_FIRST}"
        found = []
        for game_id, changed, summary, written in self._select("id, changed, records, written", which):
            players = tuple(record.name for record in summaries.unpack(summary))
            found.append(Unfinished(game_id, changed, players, _first_players(written) or players))
        return found

    def note(self, game_id: str) -> dict[str, Any]:
        row = self.database.read(lambda tables: tables.game(game_id))
        return note if row and isinstance(note := _parsed(row.note), dict) else {}

    def listings(self, most: int = -1, skip: int = 0) -> list[Listing]:
        """The games, the last changed first."""
        return self._listings(f"deleted IS NULL {_LAST_CHANGED_FIRST} LIMIT ? OFFSET ?", most, skip)

    def listing(self, game_id: str) -> Listing:
        for listing in self._listings("id = ?", game_id):
            return listing
        raise StoreError(_("That game is no longer there."))

    def texts(self) -> list[tuple[str, float, float, str]]:
        """Every game's id, when it was changed and played, and its written form, even if that cannot be read."""
        return self._select("id, changed, played, written", "deleted IS NULL ORDER BY changed, id")

    def delete(self, game_id: str) -> None:
        """Take a game out of the history and the records. `undelete` brings it back, as does playing on in it."""
        self._mark_deleted(game_id, time.time())

    def undelete(self, game_id: str) -> None:
        if not self._mark_deleted(game_id, None):
            raise StoreError(_("That game is no longer there."))

    def deleted(self) -> list[Listing]:
        """The games that can be brought back, the last deleted first."""
        self._erase_expired()
        return self._listings("deleted IS NOT NULL ORDER BY deleted DESC, changed DESC, id DESC")

    def erase(self, game_id: str) -> None:
        """Delete a game for good, with its pictures, its recording and its film."""

        def remove(tables: Tables) -> None:
            if row := tables.game(game_id):
                tables.erase(row)
                # Before the commit, so that a kill leaves no pictures without a game to delete them by.
                self.pictures.remove(game_id)
                self.recordings.remove(game_id)
                self.films.remove(game_id)

        self.database.write(remove)

    def settings(self) -> dict[str, Any]:
        return {key: _parsed(value) for key, value in self.database.read(Tables.settings).items()}

    def set(self, key: str, value: object) -> None:
        self.update(key, lambda stored: value)

    def update(self, key: str, change: Callable[[Any], object]) -> Any:
        """Change a setting from its stored value, which is None if it has none. Gives the new value."""

        def put(tables: Tables) -> object:
            value = change(_parsed(tables.settings().get(key)))
            tables.put("settings", (key, json.dumps(value)))
            return value

        return self.database.write(put)

    def _mark_deleted(self, game_id: str, when: float | None) -> bool:
        """Gives whether the game is there."""

        def put(tables: Tables) -> bool:
            if row := tables.game(game_id):
                tables.put_game(row._replace(deleted=when))
            return row is not None

        return self.database.write(put)

    def _select(self, columns: str, which: str, *values: object) -> list[Row]:
        query = f"SELECT {columns} FROM {{file}}games WHERE {which}"
        return self.database.read(lambda tables: list(tables.select(query, *values)))

    def _listings(self, which: str, *values: object) -> list[Listing]:
        rows = self._select("id, changed, played, finished, records", which, *values)
        return [
            Listing(game_id, changed, played, bool(finished), summaries.unpack(summary))
            for game_id, changed, played, finished, summary in rows
        ]

    def _erase_expired(self) -> None:
        limit = time.time() - DAYS_TO_UNDELETE * 24 * 3600
        with suppress(StoreError):
            for (game_id,) in self._select("id", "deleted < ? ORDER BY deleted, changed, id", limit):
                self.erase(game_id)


def _first_players(written: str) -> tuple[str, ...]:
    """They stand on the line after the format's."""
    try:
        return tuple(read_game("\n".join(written.split("\n", 2)[:2])).first_players)
    except ScorerError:
        return ()


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return None
