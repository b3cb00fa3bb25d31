"""The game's fixed numbers, and numbers as people type them."""

from __future__ import annotations

import re

DICE = 6  # the most that any rules use
STEP = 50  # every score is a multiple of this
MOST_POINTS = 100_000  # in a target, a combination or a typed turn
# One mark, and the same throughout, parts the thousands. A tab, or a comma and a space, parts two numbers.
_WHOLE = re.compile(
    r"([-+\u2212\u2013]?)(\d{1,11}|(?!0)\d{1,3}([,._ \u00a0\u2007\u2009\u202f])\d{3}(?:\3\d{3})?)",
)


def whole_number(text: str) -> int | None:
    """Read 10000, 10 000, 10,000 or 10.000. Anything else gives None."""
    if not (found := _WHOLE.fullmatch(text.strip())):
        return None
    return (1 if found[1] in "+" else -1) * int(re.sub(r"\D", "", found[2]))


def typed_points(value: object) -> object:
    """A setting's value as an int, where it is a way to write one; otherwise as it came."""
    if value is False or (isinstance(value, str) and value.strip().lower() in ("off", "none", "no", "false")):
        return 0
    if isinstance(value, str) and (number := whole_number(value)) is not None:
        return number
    # 5.000 in TOML is the float 5, which the range check refuses.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def nearest_points(value: int, low: int, high: int) -> int:
    return min(max((value + STEP // 2) // STEP * STEP, low), high)
