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
    """A checksum comes first: one bad byte could otherwise pass as another score."""
    text = json.dumps(records, separators=(",", ":"))
    return _checksum(text) + text


def unpack(summary: object) -> list[Record] | None:
    """None for a damaged summary."""
    if not isinstance(summary, str) or summary[:8] != _checksum(summary[8:]):
        return None
    return list(map(_as_record, _parse(summary, 8)[0]))


def upgrade(summary: bytes) -> str:
    """A summary of any format in today's. A damaged one becomes empty, and is made anew when it is read."""
    try:
        if unpack(summary.decode()):
            return summary.decode()
        records = [Record(**fields) for fields in json.loads(summary)]
    except (ValueError, TypeError, AttributeError):
        return ""
    sound = records and all(type(name) is str and set(map(type, counts)) == {int} for name, *counts in records)
    return pack([record._replace(name=tidy_name(record.name)) for record in records]) if sound else ""


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
