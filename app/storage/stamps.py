"""A saved game's id and dates in its written form. They are comments, so any version of `replay` reads the file."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

LATEST_DATE = 32e9  # seconds since 1970; Windows cannot show a date past the year 3000


def date_text(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds")


def stamped(written: str, game_id: str, changed: float, played: float) -> str:
    first, _, rest = written.partition("\n")
    return f"{first}\n# id: {game_id}\n# played: {date_text(played)}\n# changed: {date_text(changed)}\n{rest}"


def id_of(text: str) -> str | None:
    found = _comment(text, "id", "[0-9a-f]{32}")
    return found and found.lower()


def date_of(text: str, key: Literal["changed", "played"]) -> float | None:
    with suppress(ValueError, OverflowError, OSError):
        seconds = datetime.fromisoformat(_comment(text, key, r"\d[-+:.\dTZ ]*") or "").timestamp()
        return seconds if 0 <= seconds <= LATEST_DATE else None
    return None


def _comment(text: str, key: str, value: str) -> str | None:
    for line in text.splitlines():
        if found := re.fullmatch(rf"#\s*{key}\s*:\s*({value})", line.strip(), re.IGNORECASE):
            return found[1]
    return None
