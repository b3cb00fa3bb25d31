"""Reads all that SQLite can give of one file, in any released format and however damaged."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from app.storage.database import tables
from app.storage.database.tables import COLUMNS, FORMAT, Damaged, Row

# SQLite's errors that lie with the disk or with another program, and not with what the file holds.
_OUTSIDE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_OLD_GAME_COLUMNS = {1: 6, 2: 8}  # how many, by format


@dataclass(eq=False)
class Rescued:
    path: Path
    exists: bool = True
    broken: bool = False
    format: int = 0  # 0 if it cannot be read
    commits: bytes = b""  # SQLite's count of them
    rows: dict[str, list[Row]] = field(default_factory=lambda: {table: [] for table in COLUMNS})
    failed: dict[str, list[Row]] = field(default_factory=lambda: {table: [] for table in COLUMNS})  # their checksums
    ids: set[str] = field(default_factory=set)  # of every game that it names, readable or not
    all_ids: bool = False  # whether it can be told that there were no more


def error_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return error_code(error) not in _OUTSIDE
    return isinstance(error, Damaged | UnicodeDecodeError)  # SQLite's complaint may quote the bad bytes


def check_header(path: Path) -> None:
    """SQLite finds no fault with the two bytes that would make the file read-only, or change its kind of journal."""
    if _header(path)[18:20] != b"\1\1":
        raise Damaged("a file's header is wrong")


def rescue(path: Path) -> Rescued:
    found = Rescued(path, path.exists())
    if not found.exists:
        return found
    with _noting_damage(found):
        check_header(path)
    with closing(tables.connect(path)) as db:
        with _noting_damage(found):
            found.broken |= not tables.is_well_formed(db)
        with _noting_damage(found):
            db.execute("PRAGMA writable_schema = ON")  # without it, SQLite reads nothing of a file that was cut short
            found.format = db.execute("PRAGMA user_version").fetchone()[0]
            found.broken |= found.format not in _OLD_GAME_COLUMNS and not (
                found.format == FORMAT and tables.has_layout(db)
            )
        for table in COLUMNS:
            if table != "erased" or found.format not in _OLD_GAME_COLUMNS:
                _read_table(db, table, found)
    found.commits = _header(path)[24:28]
    return found


def _read_table(db: sqlite3.Connection, table: str, found: Rescued) -> None:
    """Row by row, since a scan ends at the first bad page."""
    width = len(COLUMNS[table])
    old_width = _OLD_GAME_COLUMNS.get(found.format) if table == "games" else width
    for rowid in _rowids(db, table, found):
        with _noting_damage(found):
            for row in db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)):
                if found.format in _OLD_GAME_COLUMNS and len(row) == old_width:
                    found.rows[table].append(row)  # it never had a checksum
                elif row[width:] == (tables.checksum(row[:width]),):
                    found.rows[table].append(row[:width])
                else:
                    found.failed[table].append(row)
                    found.broken = True


def _rowids(db: sqlite3.Connection, table: str, found: Rescued) -> list[int]:
    """Those that the index of keys leads to, and the table from either end."""
    rowids: set[int] = set()
    key = COLUMNS[table][0]
    for order in (key, "rowid", "rowid DESC"):
        with _noting_damage(found):
            for rowid, name in db.execute(f"SELECT rowid, {key} FROM {table} ORDER BY {order}"):
                if isinstance(rowid, int):
                    rowids |= {rowid, min(rowid + 1, 2**63 - 1)}  # Python holds back the last row before an error
                if table == "games" and isinstance(name, str):
                    found.ids.add(name)
            found.all_ids |= table == "games"
            if not found.broken:
                break
    return sorted(rowids)


@contextmanager
def _noting_damage(found: Rescued) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not is_damage(error):
            raise
        found.broken = True


def _header(path: Path) -> bytes:
    """As https://www.sqlite.org/fileformat.html lays it out."""
    with path.open("rb") as file:
        return file.read(100)
