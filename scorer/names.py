"""The players' names. Every name that enters a game is tidied here."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from scorer.errors import BadName

LONGEST_NAME = 40
MOST_PLAYERS = 100


def tidy_name(name: str) -> str:
    """The one form in which a name is kept. Pasted text brings line ends and byte-order marks with it."""
    return " ".join(unicodedata.normalize("NFC", name.replace("\ufeff", "")).split())


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names of one table, with their spacing tidied."""
    tidy = tuple(map(tidy_name, names))
    if not 1 <= len(tidy) <= MOST_PLAYERS:
        raise BadName("a game has 1 to {most} players, not {count}", most=MOST_PLAYERS, count=len(tidy))
    seen = set()
    for name in tidy:
        kinds = {unicodedata.category(letter) for letter in name}
        if kinds <= {"Cf", "Zs"}:
            raise BadName("a player's name cannot be empty")
        if len(name) > LONGEST_NAME:
            raise BadName(
                "a name has at most {most} letters, and '{name}…' has more", most=LONGEST_NAME, name=name[:20]
            )
        if kinds & {"Cc", "Cs"}:
            raise BadName("the name {name} holds a character that cannot be shown", name=ascii(name))
        if name.casefold() in seen:
            raise BadName("two players are called {name}", name=name)
        seen.add(name.casefold())
    return tidy
