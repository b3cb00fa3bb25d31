"""One line of a written game: dice, points, names and a move, in English or Norwegian."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from typing import Any

from scorer import mends
from scorer.errors import BadDice, BadName, BadTotal, BadWrittenGame, ScorerError
from scorer.keeps import Dice, as_dice, spell
from scorer.mends import Line, Mend
from scorer.moves import (
    Bank,
    Bust,
    End,
    Handicap,
    Join,
    Keep,
    Move,
    NewRules,
    Piggyback,
    Rename,
    Reseat,
    Retire,
    Return,
    Skip,
    Target,
    Throw,
    Turn,
)
from scorer.names import checked_names, tidy_name
from scorer.notation.name_lists import check_comment, read_list, read_names, write_names
from scorer.notation.settings import read_settings, write_settings
from scorer.numbers import whole_number


@dataclass(frozen=True)
class UndoLine:
    """The line `undo`. It takes a line back, so no game holds one."""


LONGEST_LINE = 20_000  # characters; a hundred long names, or every pattern there is, take less
_BARE: dict[str, Move | UndoLine] = {
    "bank": Bank(),
    "bust": Bust(),
    "skip": Skip(),
    "piggyback": Piggyback(),
    "end": End(),
    "undo": UndoLine(),
}
_EXAMPLES = {
    "join": "join C",
    "rename": "rename A, C",
    "seat": "seat A, 2",
    "retire": "retire A",
    "return": "return A",
    "handicap": "handicap A, 2000",
    "mend": "mend A, 2, 350",
}
KEYWORDS = ("throw", "keep", "turn", *_BARE, *_EXAMPLES, "target", "new rules")
_NORWEGIAN = {
    "spillere": "players",
    "regler": "rules",
    "nye regler": "new rules",
    "starter": "start",
    "kast": "throw",
    "legg til side": "keep",
    "behold": "keep",
    "noter": "bank",
    "notér": "bank",
    "bom": "bust",
    "omgang": "turn",
    "angre": "undo",
    "overta": "piggyback",
    "slutt": "end",
    "mål": "target",
    "endre": "mend",
}
_MEND_WORDS: dict[type[Mend], str] = {
    mends.MendThrow: "throw",
    mends.MendKeep: "keep",
    mends.MissedThrow: "missed throw",
    mends.FalseThrow: "false throw",
    mends.MissedTurn: "missed turn",
    mends.FalseTurn: "false turn",
    mends.WrongPlayer: "player",
    mends.MissedBank: "missed bank",
    mends.FalseBank: "false bank",
}
_NO_SHIFT = "stay"
_KEYWORD = re.compile(
    r"(legg\s+til\s+side|new\s+rules|nye\s+regler|(?:[^\W\d_]|[\u0300-\u036f])*)(?:=|[\s:]+=\s|\s*[:,;])?",
    re.IGNORECASE,
)


def read_dice(text: str) -> Dice:
    """Dice with spaces, commas, hyphens or nothing between them."""
    marks = re.sub(r"[\s,;\-\u2010-\u2015\u2212]", "", text)
    for mark in marks:
        if not mark.isdecimal():
            raise BadDice("a die shows 1 to 6, not {value}", value=repr(mark))
    return tuple(map(int, marks))


def read_points(text: str) -> int:
    points = whole_number(text)
    if points is None:
        raise BadTotal("'{text}' is not a number of points", text=text.strip()[:30])
    return points


def read_total(text: str) -> int:
    """A turn's total, which may be a sum: 1000+350."""
    parts = text.strip().removeprefix("+").split("+")
    if len(parts) > 1 and all((whole_number(part) or 0) > 0 for part in parts):
        return sum(map(read_points, parts))
    return read_points(text)


def read_players(text: str) -> tuple[str, ...]:
    """The tidied names of a table, as typed after `--players`, where a `#` begins no comment."""
    return checked_names(read_list(",".join(text.replace("\ufeff", "").strip().splitlines()), comments=False))


def write_line(move: Line) -> str:
    keyword = type(move).__name__.lower()
    match move:
        case Mend():
            return "mend " + ", ".join(_mend_parts(move))
        case Throw(dice) | Keep(dice):
            return " ".join([keyword, *map(str, dice)])
        case Turn(points) | Target(points):
            return f"{keyword} {points}"
        case NewRules(settings):
            return f"new rules {write_settings(dict(settings))}"
        case Join(name) | Retire(name) | Return(name):
            return f"{keyword} {write_names([name])}"
        case Rename(name, new_name):
            return f"rename {write_names([name, new_name])}"
        case Reseat(name, seat, waits):
            return f"seat {write_names([name])}, {seat}" + ", wait" * waits
        case Handicap(name, points):
            return f"handicap {write_names([name])}, {points}"
    return keyword


def _mend_parts(mend: Mend) -> Iterator[str]:
    for place, each in enumerate(fields(mend)):
        value = getattr(mend, each.name)
        if each.name != "shift":
            yield (
                write_names([value]) if isinstance(value, str) else spell(value) if each.name == "dice" else f"{value}"
            )
        elif not value:
            yield _NO_SHIFT
        if place == 1 and type(mend) in _MEND_WORDS:
            yield _MEND_WORDS[type(mend)]


def _as_one(parts: list[str], line: str) -> str:
    """2,000 is one number, but not with a space, a tab or a semicolon between its parts."""
    return joined if (joined := ",".join(parts)) in line else ""


def _read_mend(name: str, turn: str, parts: list[str], line: str) -> Mend | None:
    """What follows the turn's number is its total, or else the words for another kind of mend and its details."""
    if (number := whole_number(turn)) is None:
        return None
    with suppress(BadTotal):
        return mends.MendTotal(name, number, read_total(_as_one(parts, line)))
    kind = next((kind for kind, words in _MEND_WORDS.items() if words == tidy_name(parts[0]).lower()), None)
    if kind is None:
        return None
    readers: dict[str, Callable[[str], Any]] = {
        "throw": whole_number,
        "points": read_total,
        "dice": lambda text: as_dice(read_dice(text)),
        "to": tidy_name,
        "shift": lambda text: False if text.lower() == _NO_SHIFT else None,
    }
    wanted, given = [each.name for each in fields(kind)[2:]], parts[1:]
    details = [readers[key](text) for key, text in zip(wanted, given, strict=False)]
    whole = len(given) <= len(wanted) and wanted[len(given) :] in ([], ["shift"])
    return kind(name, number, *details) if whole and None not in details else None


def read_line(text: str) -> Line | UndoLine:
    """One line, as typed on its own. Anything else raises a kind of `ScorerError`."""
    line = text.replace("\ufeff", "").strip()
    if len(line.splitlines()) != 1:
        raise ScorerError("give one move, such as '{example}'", example="keep 1 1 5")
    return parse_line(line)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Name the line in any error."""
    try:
        yield
    except ScorerError as error:
        raise BadWrittenGame("line {line}: {reason}", line=number, reason=error) from error


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE and not line.lstrip().startswith("#"):
        raise ScorerError("a line holds at most {most} characters", most=LONGEST_LINE)


def without_comment(text: str) -> str:
    """Nor the empty cells that a spreadsheet adds."""
    return text.partition("#")[0].strip().rstrip(",; \t")


def keyword_and_rest(line: str) -> tuple[str, str]:
    """The line's keyword in English, and what follows it."""
    check_length(line)
    word = _KEYWORD.match(line)
    assert word
    keyword = tidy_name(word[1]).lower()
    return _NORWEGIAN.get(keyword, keyword), line[word.end() :]


def parse_line(line: str, split: bool = True) -> Line | UndoLine:
    keyword, rest = keyword_and_rest(line)
    plain = without_comment(rest)
    if keyword in _BARE:
        if plain:
            raise ScorerError("nothing follows '{keyword}' on its line", keyword=line.split()[0][:30])
        return _BARE[keyword]
    if keyword in ("throw", "keep"):
        return (Throw if keyword == "throw" else Keep)(read_dice(plain))
    if keyword == "turn":
        return Turn(read_total(plain))
    if keyword == "target":
        return Target(read_points(plain))
    if keyword == "new rules":
        return NewRules(read_settings(plain) if plain else {})
    if keyword not in _EXAMPLES:
        known = ", ".join(KEYWORDS)
        raise ScorerError("'{word}' is not a move; use one of {known}", word=line.split()[0][:30], known=known)
    if keyword in ("join", "rename"):
        check_comment(rest)
    match keyword, read_names(rest, split and keyword not in ("retire", "return")):
        case "join", [name]:
            return Join(name)
        case "join", [_, _, *_]:
            raise BadName("that could be one name or several: quote it, or let one player join at a time")
        case "retire", [name]:
            return Retire(name)
        case "return", [name]:
            return Return(name)
        case "rename", [name, new_name]:
            return Rename(name, new_name)
        case "seat", [name, seat] if (number := whole_number(seat)) is not None:
            return Reseat(name, number)
        case "seat", [name, seat, word] if word.lower() == "wait" and (number := whole_number(seat)) is not None:
            return Reseat(name, number, waits=True)
        case "handicap", [name, *groups] if (number := whole_number(_as_one(groups, rest))) is not None:
            return Handicap(name, number)
        case "mend", [name, turn, *parts] if parts and (mend := _read_mend(tidy_name(name), turn, parts, rest)):
            return mend
    raise ScorerError("write this as in '{example}'", example=_EXAMPLES[keyword])
