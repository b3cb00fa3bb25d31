"""One line of a written game: dice, points, names and a move, in English or Norwegian."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.errors import BadDice, BadName, BadTotal, ScorerError
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import (
    Bank,
    Bust,
    End,
    Handicap,
    Join,
    Keep,
    Move,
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
from scorer.numbers import whole_number


@dataclass(frozen=True)
class UndoLine:
    """The line `undo`. It takes a move back, so no game holds one."""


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
}
_KEYWORDS = ", ".join(["throw", "keep", "turn", *_BARE, *_EXAMPLES, "target"])
_NORWEGIAN = {
    "spillere": "players",
    "regler": "rules",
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
}
_KEYWORD = re.compile(r"(legg\s+til\s+side|(?:[^\W\d_]|[\u0300-\u036f])*)\s*:?", re.IGNORECASE)
_QUOTED = r'"((?:[^"]|"")*)"|[“«]([^”»]*)[”»]'
_NAME = re.compile(rf'\s*(?:(?:{_QUOTED})\s*|([^,;#"“«\s][^,;#]*|))(?:([,;])|#.*|$)')
_AND = r"\t|(?<=\s)(?:og|and|&)(?=\s)"
# A quote counts only at the start of a word, and a comment is taken whole, so that neither is split.
_PARTING = re.compile(rf'(?<![^\s,;])(?:"(?:[^"]|"")*"|[“«][^”»]*[”»])|#.*|([,;])|({_AND})', re.IGNORECASE)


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


def read_names(text: str, split: bool = True) -> list[str]:
    """Names with commas between them. One that holds a comma, a semicolon or a # is quoted.

    With `split`, and only where there is no comma, a tab, `og`, `and` or `&` also parts two names.
    """
    partings = list(_PARTING.finditer(text)) if split else []
    if (gaps := [found for found in partings if found[2]]) and not any(found[1] for found in partings):
        starts, stops = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
        parts = [text[start:stop] for start, stop in zip(starts, stops, strict=True)]
        return [name for part in parts if part.strip()[:1] not in "#" for name in read_names(part, split=False)]
    names, position = [], 0
    while match := _NAME.match(text, position):
        quoted, curly, bare, more = match.groups()
        names.append(quoted.replace('""', '"') if quoted is not None else (curly or bare or "").strip())
        if not more:
            return names
        position = match.end()
    raise BadName("a quoted name must end with a quote, and then a comma or the end of the line")


def read_players(text: str) -> tuple[str, ...]:
    """The tidied names of a table, as typed after `--players`."""
    return checked_names(read_names(text.replace("\ufeff", "")))


def write_names(names: Iterable[str]) -> str:
    return ", ".join(
        name
        if re.fullmatch(r"\w[\w .'-]*", name) and not re.search(_AND, f" {name} ", re.IGNORECASE)
        else '"' + name.replace('"', '""') + '"'
        for name in names
    )


def write_move(move: Move) -> str:
    keyword = type(move).__name__.lower()
    match move:
        case Throw(dice) | Keep(dice):
            return " ".join([keyword, *map(str, dice)])
        case Turn(points) | Target(points):
            return f"{keyword} {points}"
        case Join(name) | Retire(name) | Return(name):
            return f"{keyword} {write_names([name])}"
        case Rename(name, new_name):
            return f"rename {write_names([name, new_name])}"
        case Reseat(name, seat):
            return f"seat {write_names([name])}, {seat}"
        case Handicap(name, points):
            return f"handicap {write_names([name])}, {points}"
    return keyword


def read_move(text: str, game: Game) -> Move | UndoLine:
    """One written move that can be played in this game. Anything else raises a kind of `ScorerError`."""
    line = text.replace("\ufeff", "").strip()
    if not line or re.search(r"[\r\n]", line):
        raise ScorerError("give one move, such as '{example}'", example="keep 1 1 5")
    move = parse_move(line)
    after(game, move)
    return move


def after(game: Game, move: Move | UndoLine) -> Game:
    return game.undo() if isinstance(move, UndoLine) else game.play(move)


def keyword_and_rest(line: str) -> tuple[str, str]:
    """The line's keyword in English, and what follows it."""
    if len(line.partition("#")[0]) > LONGEST_LINE:
        raise ScorerError("a line holds at most {most} characters", most=LONGEST_LINE)
    word = _KEYWORD.match(line)
    assert word
    keyword = tidy_name(word[1]).lower()
    return _NORWEGIAN.get(keyword, keyword), line[word.end() :]


def parse_move(line: str, split: bool = True) -> Move | UndoLine:
    keyword, rest = keyword_and_rest(line)
    plain = rest.partition("#")[0].strip()
    if keyword in _BARE:
        if plain:
            raise ScorerError("nothing follows '{keyword}' on its line", keyword=line.split()[0][:30])
        return _BARE[keyword]
    if keyword in ("throw", "keep"):
        return (Throw if keyword == "throw" else Keep)(read_dice(plain))
    if keyword in ("turn", "target"):
        return (Turn if keyword == "turn" else Target)(read_points(plain))
    if keyword not in _EXAMPLES:
        raise ScorerError("'{word}' is not a move; use one of {known}", word=line.split()[0][:30], known=_KEYWORDS)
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
        case "handicap", [name, *groups] if (number := whole_number(",".join(groups))) is not None:
            return Handicap(name, number)
    raise ScorerError("write this as in '{example}'", example=_EXAMPLES[keyword])
