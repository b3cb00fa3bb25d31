"""The tables of both files, through one connection: a write goes to both, and a read counts only if they agree."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

FORMAT = 3
# Each format has only added columns, so a row of any of them can be read by position.
LAYOUT = (
    "CREATE TABLE {file}games (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, changed REAL NOT NULL, "
    "finished INTEGER NOT NULL, records TEXT NOT NULL, written TEXT NOT NULL, deleted REAL, note TEXT, "
    "played REAL NOT NULL, checksum INTEGER NOT NULL)",
    # It holds all that the history reads, which would otherwise lie spread among the moves.
    "CREATE INDEX {file}games_in_order ON games (deleted, changed, id, played, finished, records)",
    "CREATE TABLE {file}settings (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
    # So that a file which is out of date brings back no game that was erased.
    "CREATE TABLE {file}erased (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, checksum INTEGER NOT NULL)",
)
WAIT = 5  # seconds, for another window to finish its write or its check of a large store
_FILES = ("main.", "copy.")
_LAST_PLAYED = "last_played"  # lies among the settings, but is none of them

Row = tuple[Any, ...]


class GameRow(NamedTuple):
    id: str
    revision: int
    changed: float
    finished: int
    records: str
    written: str
    deleted: float | None
    note: str | None
    played: float  # when its first turn was written; until then, the same as `changed`


COLUMNS = {"games": GameRow._fields, "settings": ("key", "value"), "erased": ("id", "revision")}


class Damaged(Exception):
    """The files do not hold what was written to them."""


class Tables:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def select(self, query: str, *values: object) -> Iterator[Row]:
        """`{file}` stands before each table's name. The query must decide the order of its rows."""
        for row, twin in zip_longest(*(self._db.execute(query.format(file=file), values) for file in _FILES)):
            if row != twin:
                raise Damaged("the two files differ")
            yield row

    def game(self, game_id: str) -> GameRow | None:
        rows = list(self._checked("SELECT * FROM {file}games WHERE id = ?", game_id))
        return GameRow(*rows[0]) if rows else None

    def put_game(self, game: GameRow) -> None:
        # The checksum must be of the values as SQLite gives them back.
        deleted = None if game.deleted is None else float(game.deleted)
        game = game._replace(changed=float(game.changed), played=float(game.played))
        self.put("games", game._replace(finished=int(game.finished), deleted=deleted))

    def first_revision(self, game_id: str) -> int:
        """A game that is added again after it was erased counts on from there."""
        erased = self._checked("SELECT * FROM {file}erased WHERE id = ?", game_id)
        return 1 + max((int(revision) for _id, revision in erased), default=0)

    def erase(self, game: GameRow) -> None:
        self._change("DELETE FROM {file}games WHERE id = ?", game.id)
        self.put("erased", (game.id, game.revision))

    def settings(self) -> dict[str, str]:
        return dict(self._checked("SELECT * FROM {file}settings WHERE key != ? ORDER BY key", _LAST_PLAYED))

    def last_played_id(self) -> str | None:
        """The game that was last saved from play, or failing that the last changed."""
        present = "SELECT id FROM {file}games WHERE deleted IS NULL"
        rows = list(
            self.select(present + " AND id = (SELECT value FROM {file}settings WHERE key = ?)", _LAST_PLAYED)
        ) or list(self.select(present + " ORDER BY changed DESC, id DESC LIMIT 1"))
        return rows[0][0] if rows else None

    def set_last_played(self, game_id: str) -> None:
        self.put("settings", (_LAST_PLAYED, game_id))

    def put(self, table: str, row: Row) -> None:
        """Add a row, or replace the one with the same key."""
        key, *others = *COLUMNS[table], "checksum"
        self._change(
            f"INSERT INTO {{file}}{table} VALUES (?{', ?' * len(others)}) ON CONFLICT ({key}) "
            f"DO UPDATE SET {', '.join(f'{column} = excluded.{column}' for column in others)}",
            *row,
            checksum(row),
        )

    def lay_out(self) -> None:
        for statement in (*LAYOUT, f"PRAGMA {{file}}user_version = {FORMAT}"):
            self._change(statement)

    def check_format(self) -> None:
        if list(self.select("PRAGMA {file}user_version")) != [(FORMAT,)]:
            raise Damaged("the files are of another format")

    def check_everything(self) -> None:
        if not all(is_well_formed(self._db, file) and has_layout(self._db, file) for file in _FILES):
            raise Damaged("a file is malformed")
        for table, (key, *_others) in COLUMNS.items():
            for _row in self._checked(f"SELECT * FROM {{file}}{table} ORDER BY {key}"):
                pass

    def _checked(self, query: str, *values: object) -> Iterator[Row]:
        for row in self.select(query, *values):
            if row[-1] != checksum(row[:-1]):
                raise Damaged("a checksum is wrong")
            yield row[:-1]

    def _change(self, statement: str, *values: object) -> None:
        for file in _FILES:
            self._db.execute(statement.format(file=file), values)


def checksum(values: Iterable[object]) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode())


def is_well_formed(db: sqlite3.Connection, file: str = "") -> bool:
    return db.execute(f"PRAGMA {file}integrity_check(1)").fetchall() == [("ok",)]


def has_layout(db: sqlite3.Connection, file: str = "") -> bool:
    found = db.execute(f"SELECT sql FROM {file}sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'sqlite%'")
    return {sql for (sql,) in found} == {statement.format(file="") for statement in LAYOUT}


def connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=WAIT, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")  # one bad byte must not fail a whole query
    return db


def connect_both(path: Path | str, copy: Path | str) -> sqlite3.Connection:
    """SQLite commits a transaction to both files or to neither."""
    db = connect(path)
    try:
        db.execute("ATTACH ? AS copy", (str(copy),))
        db.execute("PRAGMA secure_delete = ON")  # what is erased for good leaves no trace
        db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        for file in _FILES:
            db.execute(f"PRAGMA {file}synchronous = EXTRA")  # or a power cut may roll the last commit back
    except BaseException:
        db.close()
        raise
    return db
