"""Games and settings in SQLite. `docs/formats.md` gives the layout."""

from __future__ import annotations

import json
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from app.storage.records import Record, records_of
from app.text.language import _
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.written import read_game, write_game

FORMAT = 1
_TABLES = (
    """CREATE TABLE IF NOT EXISTS games (
        id TEXT PRIMARY KEY, revision INTEGER NOT NULL, changed REAL NOT NULL,
        finished INTEGER NOT NULL, records TEXT NOT NULL, written TEXT NOT NULL)""",
    "CREATE TABLE IF NOT EXISTS settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


class StoreError(Exception):
    """The message is for the player."""


class _Damaged(Exception):
    pass


@dataclass(frozen=True)
class Slot:
    """A game's row, as this window last saw it."""

    id: str
    revision: int


@dataclass(frozen=True)
class Listing:
    id: str
    changed: float
    finished: bool
    records: list[Record]


class Store:
    """Each call opens the file anew, so a full disk or a lock that clears needs no restart."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "games.sqlite3"
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self._checked = False

    def save(self, game: Game, slot: Slot | None) -> Slot:
        """Write a game. If another window has changed it meanwhile, both versions are kept."""
        row = (
            time.time(),
            game.state.over,
            json.dumps([asdict(record) for record in records_of(game)]),
            write_game(game),
        )
        with self._open() as db:
            if slot:
                change = "UPDATE games SET revision = revision + 1, changed = ?, finished = ?, records = ?, written = ?"
                if db.execute(f"{change} WHERE id = ? AND revision = ?", (*row, slot.id, slot.revision)).rowcount:
                    return Slot(slot.id, slot.revision + 1)
            clash = slot and db.execute("SELECT 1 FROM games WHERE id = ?", (slot.id,)).fetchone()
            slot = Slot(uuid.uuid4().hex, 1)
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", (slot.id, slot.revision, *row))
        if clash:
            self.notices.append(_("Another window changed this game. Both versions are kept in past games."))
        return slot

    def load(self, game_id: str) -> tuple[Game, Slot]:
        with self._open() as db:
            revision, written = db.execute(
                "SELECT revision, written FROM games WHERE id = ?", (game_id,)
            ).fetchone() or (0, "")
        try:
            return read_game(str(written)), Slot(game_id, revision)
        except ScorerError as error:
            raise StoreError(_("A saved game cannot be read, and is left as it is: {reason}", reason=error)) from error

    def listings(self, most: int = -1) -> list[Listing]:
        """The games, the last changed first."""
        with self._open() as db:
            rows = db.execute(
                "SELECT id, changed, finished, records FROM games ORDER BY changed DESC LIMIT ?", (most,)
            ).fetchall()
        return [
            Listing(game_id, changed, bool(finished), _records(records)) for game_id, changed, finished, records in rows
        ]

    def settings(self) -> dict[str, Any]:
        with self._open() as db:
            return {key: _parsed(value) for key, value in db.execute("SELECT key, value FROM settings")}

    def set(self, key: str, value: object) -> None:
        with self._open() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            try:
                db = self._connect()
            except _Damaged:
                self._set_aside()
                db = self._connect()
            with closing(db), db:
                yield db
        except (sqlite3.Error, OSError, _Damaged) as error:
            self._checked = False
            reason = getattr(error, "strerror", None) or error
            raise StoreError(
                _("Games cannot be saved in {folder}: {reason}.", folder=self.path.parent, reason=reason)
            ) from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=2)
        try:
            self._prepare(db)
        except BaseException as error:
            db.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR) or isinstance(
                error, UnicodeError
            ):
                raise _Damaged(error) from error
            raise
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StoreError(
                _("The saved games are from a newer Titusen, and are left untouched. Update it to save again.")
            )
        if not self._checked and db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise _Damaged
        if version == 0:
            db.executescript(f"BEGIN IMMEDIATE; {'; '.join(_TABLES)}; PRAGMA user_version = {FORMAT}; COMMIT;")
        db.execute("SELECT id, revision, changed, finished, records, written, key, value FROM games, settings LIMIT 0")
        self._checked = True

    def _set_aside(self) -> None:
        aside = self.path.with_name(f"damaged-{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:6]}.sqlite3")
        for ending in ("-journal", ""):
            if (part := Path(f"{self.path}{ending}")).exists():
                part.rename(f"{aside}{ending}")
        self.notices.append(_("The saved games were damaged. The file is set aside as {path}.", path=aside))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return None


def _records(text: str) -> list[Record]:
    """A garbled summary must not hide the other games."""
    try:
        return [Record(**record) for record in _parsed(text)]
    except TypeError:
        return []
