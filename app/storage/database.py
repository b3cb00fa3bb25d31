"""The SQLite file: its layout, its migration, and mending it when it is damaged. `docs/games.md` describes it."""

from __future__ import annotations

import json
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path

from app.storage import summaries
from app.storage.errors import StoreError
from app.storage.files import write_whole
from app.storage.salvage import Salvaged, salvage
from app.text.language import _

_UPGRADE_SUMMARIES = "UPDATE games SET records = upgrade(CAST(records AS BLOB))"
_MIGRATIONS = (
    (
        """CREATE TABLE IF NOT EXISTS games (
            id TEXT PRIMARY KEY, revision INTEGER NOT NULL, changed REAL NOT NULL,
            finished INTEGER NOT NULL, records TEXT NOT NULL, written TEXT NOT NULL)""",
        "CREATE TABLE IF NOT EXISTS settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD COLUMN deleted REAL",
        "ALTER TABLE games ADD COLUMN note TEXT",
        _UPGRADE_SUMMARIES,
        # It holds all that the history reads, which would otherwise lie spread among the moves.
        "CREATE INDEX games_in_order ON games (deleted, changed, id, finished, records)",
    ),
)
FORMAT = len(_MIGRATIONS)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)


class _Damaged(Exception):
    pass


class Database:
    """Each use opens the file anew, so a full disk or a lock that clears needs no restart."""

    def __init__(self, path: Path, notices: list[str]) -> None:
        self.path = path
        self._spare_settings = path.with_name("spare-settings.json")
        self._notices = notices
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._open(only_reading=True) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, in which no other window comes between a read and the write that rests on it."""
        with self._open(only_reading=False) as db:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")

    def keep_spare_settings(self, settings: dict[str, str]) -> None:
        """The settings all lie on one page, and would all go with it."""
        with suppress(OSError):
            write_whole(self._spare_settings, json.dumps(settings).encode())

    @contextmanager
    def _open(self, only_reading: bool) -> Iterator[sqlite3.Connection]:
        try:
            try:
                db = self._connect(only_reading)
            except _Damaged:
                self._mend()
                db = self._connect(only_reading)
            with closing(db):
                yield db
        except (sqlite3.Error, OSError, _Damaged) as error:
            self._checked = False
            reason = getattr(error, "strerror", None) or error
            raise StoreError(
                _("Games cannot be saved in {folder}: {reason}.", folder=self.path.parent, reason=reason)
            ) from error

    def _connect(self, only_reading: bool) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = _connection(self.path)
        try:
            version = _version(db)
            if not self._checked:
                _check(db, version)
            if version < FORMAT:
                db = _migrated(db, only_reading)
            db.execute(
                "SELECT id, revision, changed, finished, records, written, deleted, note, key, value "
                "FROM games, settings LIMIT 0"
            )
        except BaseException as error:
            db.close()
            if _code(error) in _DAMAGE or isinstance(error, UnicodeError):
                raise _Damaged(error) from error
            raise
        self._checked = True
        return db

    def _mend(self) -> None:
        """The damaged file stays in its place until both its copy and the new store are whole."""
        damaged = self.path.read_bytes()
        found = salvage(damaged)
        with suppress(OSError, ValueError, TypeError):
            spare = dict(json.loads(self._spare_settings.read_bytes()))
            found.settings = {key: str(value) for key, value in spare.items()} | found.settings
        aside = self.path.with_name(f"damaged-{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:6]}.sqlite3")
        write_whole(aside, damaged)
        try:
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
            write_whole(self.path, _new_file(found))
        except OSError:
            aside.unlink()  # or every new try would leave another copy on a disk that is already full
            raise
        self._notices.append(_report(found, aside))


def _connection(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=2, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")  # one bad byte must not fail a whole query
    db.execute("PRAGMA secure_delete = ON")  # so that no salvage brings back what was deleted for good
    return db


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StoreError(
            _("The saved games are from a newer Titusen, and are left untouched. Update it to save again.")
        )
    return max(version, 0)


def _check(db: sqlite3.Connection, version: int) -> None:
    if db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise _Damaged
    # SQLite cannot tell when the last page of a long text is zeroed.
    if version and db.execute("SELECT 1 FROM games WHERE substr(CAST(written AS BLOB), -1) = x'00'").fetchone():
        raise _Damaged


def _migrated(db: sqlite3.Connection, only_reading: bool) -> sqlite3.Connection:
    """On a disk that takes no writes, the games are read from a copy in memory."""
    try:
        _migrate(db)
    except sqlite3.Error as error:
        if not only_reading or _code(error) not in _UNWRITABLE:
            raise
        db.rollback()
        with closing(db):
            db.backup(copy := _connection(":memory:"))
        _migrate(copy)
        return copy
    return db


def _migrate(db: sqlite3.Connection) -> None:
    db.create_function("upgrade", 1, summaries.upgrade)
    db.execute("BEGIN IMMEDIATE")
    for statements in _MIGRATIONS[_version(db) :]:  # read again, since another window may have come first
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute("COMMIT")


def _new_file(found: Salvaged) -> bytes:
    with closing(_connection(":memory:")) as db:
        _migrate(db)
        db.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(astuple, found.games.values()))
        db.executemany("INSERT INTO settings VALUES (?, ?)", found.settings.items())
        db.execute(_UPGRADE_SUMMARIES)
        return db.serialize()


def _report(found: Salvaged, aside: Path) -> str:
    if not found.known:
        return _(
            "The saved games were damaged, and none could be read. The damaged file is kept as {path}.", path=aside
        )
    return _(
        "The saved games were damaged: {rescued} rescued, {lost} lost. The damaged file is kept as {path}.",
        rescued=len(found.games),
        lost=found.lost,
        path=aside,
    )
