"""The game's fixed numbers, and numbers as people type them."""

from __future__ import annotations

DICE = 6
STEP = 50  # every score is a multiple of this
MOST_POINTS = 100_000  # in a target, a combination or a typed turn


def whole_number(text: str) -> int | None:
    """Read 10000, 10 000, 10,000 or 10.000. Anything else gives None."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    sign, digits = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    head, *groups = "".join(" " if mark in ",._" else mark for mark in digits).split() or [""]
    digits = head + "".join(groups)
    if digits.isdecimal() and len(digits) < 12 and all(len(group) == 3 for group in groups):
        return sign * int(digits)
    return None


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
