"""Repairs format 1 texts that hold a name just as it was pasted, which Titusen 0.1 could store but not read."""

from __future__ import annotations

import re
from itertools import count

from scorer.names import LONGEST_NAME, tidy_name

_QUOTED = r'"(?:[^"]|""){1,1000}"'
_NAME = rf"(?:{_QUOTED}|\w[\w .'-]*)"
_SEATING = re.compile(rf"^(?:join|rename|seat|retire) {_NAME}(?:, {_NAME})?(?=\r?$)", re.MULTILINE)


def rejoin_lines(text: str) -> str:
    """Put a quoted name with line ends in it back on one line. Later lines keep their numbers."""

    def rejoined(move: re.Match[str]) -> str:
        return " ".join(move[0].splitlines()) + "\n" * len(re.findall(r"\r\n|\r|\n", move[0]))

    return _SEATING.sub(rejoined, text)


def tell_apart(text: str) -> str:
    """Number each name that only a byte-order mark set apart from another: Kari, and Kari 2."""
    named = re.findall(_NAME, "\n".join(re.findall(r"^(?:players|join|rename) (.*)", text, re.MULTILINE)))
    taken = {tidy_name(_unquoted(name)).casefold() for name in named if "\ufeff" not in name}
    given: dict[str, str] = {}

    def numbered(quoted: re.Match[str]) -> str:
        if "\ufeff" not in quoted[0]:
            return quoted[0]
        pasted = _unquoted(quoted[0])
        key, name = tidy_name(pasted.replace("\ufeff", "\0")).casefold(), tidy_name(pasted)
        if key not in given:
            names = (f"{name[: LONGEST_NAME - 4]} {number}" if number > 1 else name for number in count(1))
            given[key] = next(new for new in names if new.casefold() not in taken)
            taken.add(given[key].casefold())
        return '"' + given[key].replace('"', '""') + '"'

    return re.sub(_QUOTED, numbered, text)


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if name.startswith('"') else name
