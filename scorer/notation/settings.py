"""House rules on one line: `short, target = 3000, piggyback = true`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from scorer.combinations import write_combinations
from scorer.errors import BadRules
from scorer.rules import NORWEGIAN_KEYS, STANDARD, SWITCHES, preset

# Word processors and phones change quotes and spaces as one types.
_AS_TYPED = str.maketrans("“”„‟«»\u2018\u2019\u201a\u00a0\u2009\u202f", '""""""' + "'''" + "   ")
_WITHOUT_EQUALS = re.compile(  # target: 15000
    rf"^\s*({'|'.join(['preset', *vars(STANDARD), *NORWEGIAN_KEYS])})(?:\s*:|\s+(?=[^\s=]))", re.IGNORECASE
)


def plain_marks(text: str) -> str:
    return text.translate(_AS_TYPED)


def read_settings(text: str) -> dict[str, str]:
    """The keys and values as they were typed. A word alone is a preset, or a rule that is turned on."""
    # Combinations may come in braces, as in a rules file.
    text = re.sub(r"\{[^{}]*\}", lambda table: re.sub(r"[\"']?\s*=", ":", table[0]), plain_marks(text))
    settings: dict[str, str] = {}
    key = ""
    for part in re.split(r"[,;](?!\d{3}\b(?!:))|(?<=[\w}\"'])\s+(?=[^\W\d]+\s*=)", text.rstrip(",; \t")):
        if key.lower() == "combinations" and "=" not in part and ":" in part:
            settings[key] += " " + part
            continue
        part = _WITHOUT_EQUALS.sub(r"\1=", part)
        key, equals, value = (piece.strip(" \t\"'") for piece in part.partition("="))
        key, value = (key, value) if equals else (key, "true") if key.lower() in SWITCHES else ("preset", key)
        if key == "preset":
            preset(value)  # stray words are no preset, which says more than that there are two
        if key in settings:
            raise BadRules("{key} is set twice", key=key)
        settings[key] = value
    return settings


def write_settings(settings: Mapping[str, Any]) -> str:
    """For values as `Rules` holds them."""
    return ", ".join(f"{key} = {_written(value)}" for key, value in settings.items())


def _written(value: Any) -> str:
    return write_combinations(value) or "none" if isinstance(value, tuple) else str(value).lower()
