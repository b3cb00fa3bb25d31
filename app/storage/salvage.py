"""Reads the rows of a damaged store straight from its pages.

SQLite gives up when the first page or the root of a table is lost, though every row is still there, and Python's
module lacks its `.recover`. The layout is that of https://www.sqlite.org/fileformat.html.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

Value = int | float | bytes | None
GAME_ID = re.compile("[0-9a-f]{32}")
_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE = 4096  # bytes
_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # by serial type


@dataclass(frozen=True)
class GameRow:
    id: str
    revision: int
    changed: float
    finished: bool
    records: bytes
    written: str
    deleted: float | None
    note: str | None


@dataclass
class Salvaged:
    games: dict[str, GameRow] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    known: set[str] = field(default_factory=set)  # every id that a row or the index names

    @property
    def lost(self) -> int:
        return len(self.known - self.games.keys())


def salvage(data: bytes) -> Salvaged:
    found = Salvaged()
    for values in _Pages(data).records():
        if not values or not (key := _text(values[0])):
            continue
        if GAME_ID.fullmatch(key):
            found.known.add(key)
            row = _game_row(key, values)
            if row and row.revision >= found.games.get(key, row).revision:
                found.games[key] = row
        elif len(values) == 2 and (value := _text(values[1])):
            found.settings[key] = value
    return found


def _game_row(game_id: str, values: list[Value]) -> GameRow | None:
    match [*values, None, None][1:8]:  # format 1 lacks the last two columns
        case [int(revision), int(changed) | float(changed), int(finished), bytes(records), written, deleted, note]:
            if text := _text(written):
                when = deleted if isinstance(deleted, int | float) and deleted else None
                return GameRow(game_id, revision, changed, bool(finished), records, text, when, _text(note))
    return None


def _text(value: Value) -> str | None:
    if isinstance(value, bytes) and b"\0" not in value:
        with suppress(UnicodeError):
            return value.decode()
    return None


class _Pages:
    def __init__(self, data: bytes) -> None:
        self._data = data
        size = int.from_bytes(data[16:18]) if data.startswith(_MAGIC) else 0
        self._size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE
        self._count = -(-len(data) // self._size)

    def records(self) -> Iterator[list[Value]]:
        """Every row of a table and every entry of an index."""
        free = self._free()
        for number in range(2, self._count + 1):
            page = self._page(number)
            if number in free or page[0] not in (_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF):
                continue
            first = 12 if page[0] == _INDEX_INTERIOR else 8
            for pointer in range(first, min(first + 2 * int.from_bytes(page[3:5]), self._size), 2):
                with suppress(IndexError, struct.error):
                    yield _values(self._payload(page, int.from_bytes(page[pointer : pointer + 2])))

    def _page(self, number: int) -> bytes:
        """Zeros stand for whatever the file lacks."""
        return self._data[max(number - 1, 0) * self._size : number * self._size].ljust(self._size, b"\0")

    def _free(self) -> set[int]:
        """The pages that are out of use. They may still hold games as they stood earlier."""
        free: set[int] = set()
        trunk = int.from_bytes(self._data[32:36]) if self._data.startswith(_MAGIC) else 0
        while 1 < trunk <= self._count and trunk not in free:
            free.add(trunk)
            trunk, count, *leaves = struct.unpack(f">{self._size // 4}I", self._page(trunk))
            free.update(leaves[:count])
        return free

    def _payload(self, page: bytes, at: int) -> bytes:
        size, at = _varint(page, at + 4 * (page[0] == _INDEX_INTERIOR))
        if size > len(self._data):
            return b""
        if page[0] == _TABLE_LEAF:
            at = _varint(page, at)[1]
        most = self._size - 35 if page[0] == _TABLE_LEAF else (self._size - 12) * 64 // 255 - 23
        if size <= most:
            return page[at : at + size].ljust(size, b"\0")
        least = (self._size - 12) * 32 // 255 - 23
        local = least + (size - least) % (self._size - 4)
        end = at + (local if local <= most else least)
        payload, link = bytearray(page[at:end]), page[end : end + 4]
        while len(payload) < size:
            overflow = self._page(int.from_bytes(link))
            payload += overflow[4:]
            link = overflow[:4]
        return bytes(payload)


def _values(payload: bytes) -> list[Value]:
    values: list[Value] = []
    header_end, at = _varint(payload, 0)
    start = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _NUMBER_SIZES[kind]
        raw, start = payload[start : start + size], start + size
        if kind >= 12:
            values.append(raw if len(raw) == size else None)
        elif kind == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(raw, signed=True)))
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of seven bits to the byte, and where it ends."""
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    return number << 8 | data[at + 8], at + 9
