"""A game's records as the store keeps them, so that the history need not play every game through."""

from __future__ import annotations

import json
import zlib
from functools import partial

from app.storage.records import Record
from scorer.names import tidy_name

# The history unpacks every summary, and these take half the time of `json.loads` and `Record._make`.
_parse = json.JSONDecoder().raw_decode
_as_record = partial(tuple.__new__, Record)


def pack(records: list[Record]) -> str:
    return json.dumps(records, separators=(",", ":"))


def unpack(summary: str) -> list[Record]:
    return list(map(_as_record, _parse(summary)[0]))


def has_turns(summary: str) -> bool:
    return any(record.turns for record in unpack(summary))


def upgrade(summary: object) -> str | None:
    """A summary of store format 1 or 2 in today's, or None if it is damaged."""
    if not isinstance(summary, str) or not summary.isascii():
        return None
    if summary[:8] == f"{zlib.crc32(summary[8:].encode()):08x}":
        return summary[8:]
    try:
        records = [Record(**fields) for fields in json.loads(summary)]
    except (ValueError, TypeError):
        return None
    sound = records and all(type(name) is str and set(map(type, counts)) == {int} for name, *counts in records)
    return pack([record._replace(name=tidy_name(record.name)) for record in records]) if sound else None
