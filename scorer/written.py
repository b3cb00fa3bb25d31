"""The written form of a game: one move a line. Users, tests and the store all share it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from scorer.errors import BadDice, BadRules, BadTotal, BadWrittenGame, ScorerError
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Bank, Bust, Join, Keep, Move, Rename, Reseat, Retire, Skip, Throw, Turn
from scorer.rules import STANDARD, Rules, whole_number

FORMAT = 1
MOST_UNDOS = 200  # in a row
_BARE: dict[str, Move] = {"bank": Bank(), "bust": Bust(), "skip": Skip()}
_KEYWORDS = "players, rules, throw, keep, bank, bust, turn, skip, undo, join, rename, seat, retire"
_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|[“«]([^”»]*)[”»]\s*|([^,;#"“«\s][^,;#]*|))(?:([,;])|#.*|$)')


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


def read_names(text: str) -> list[str]:
    """Names with commas between them. One that holds a comma, a semicolon or a # is quoted."""
    names, position = [], 0
    while match := _NAME.match(text, position):
        quoted, curly, bare, more = match.groups()
        names.append(quoted.replace('""', '"') if quoted is not None else (curly or bare or "").strip())
        if not more:
            return names
        position = match.end()
    raise ScorerError("a quoted name must end with a quote, and then a comma or the end of the line")


def write_names(names: Iterable[str]) -> str:
    return ", ".join(
        name if re.fullmatch(r"\w[\w .'-]*", name) else '"' + name.replace('"', '""') + '"' for name in names
    )


def write_move(move: Move) -> str:
    keyword = type(move).__name__.lower()
    match move:
        case Throw(dice) | Keep(dice):
            return " ".join([keyword, *map(str, dice)])
        case Turn(points):
            return f"turn {points}"
        case Join(name) | Retire(name):
            return f"{keyword} {write_names([name])}"
        case Rename(name, new_name):
            return f"rename {write_names([name, new_name])}"
        case Reseat(name, seat):
            return f"seat {write_names([name])}, {seat}"
    return keyword


def write_game(game: Game) -> str:
    lines = [f"format {FORMAT}", f"players {write_names(game.first_players)}"]
    if settings := game.rules.settings():
        lines.append("rules " + ", ".join(f"{key} = {value}" for key, value in settings.items()))
    return "\n".join([*lines, *map(write_move, game.moves)]) + "\n"


def read_game(text: str, rules: Rules | None = None) -> Game:
    """Play a written game. `rules`, if given, replace those that the game names."""
    reader = _Reader(rules)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = line.replace("\ufeff", "").strip()
        if line and not line.startswith("#"):
            try:
                reader.take(line)
            except ScorerError as error:
                raise BadWrittenGame("line {line}: {reason}", line=number, reason=error) from error
    if not reader.games:
        raise BadWrittenGame("there is no game here: it starts with a line such as 'players A, B'")
    return reader.games[-1]


class _Reader:
    def __init__(self, rules: Rules | None) -> None:
        self.override = rules
        self.named_rules: Rules | None = None
        self.games: list[Game] = []  # the latest few, so that an undo need not play the game again

    def take(self, line: str) -> None:
        word = re.match(r"([^\W\d_]*)\s*:?", line)
        assert word
        keyword, rest = word[1].lower(), line[word.end() :]
        plain = rest.partition("#")[0].strip()
        if keyword in (*_BARE, "undo") and plain:
            raise ScorerError("nothing follows '{keyword}' on its line", keyword=keyword)
        if keyword == "format":
            if plain != str(FORMAT):
                raise ScorerError("format {format} needs a newer Titusen", format=plain[:20])
        elif keyword == "rules":
            self._take_rules(plain)
        elif keyword == "players":
            if self.games:
                raise ScorerError("the players are already named; use 'join' to add one")
            self._start(read_names(rest))
        else:
            move = None if keyword == "undo" else _read_move(keyword, rest, plain, line)
            if not self.games:
                raise ScorerError("name the players first, as in 'players A, B'")
            if move:
                self.games = [*self.games[-MOST_UNDOS:], self.games[-1].play(move)]
            elif len(self.games) > 1 or not self.games[0].moves:
                self.games = self.games[:-1] or [self.games[0].undo()]
            else:
                raise ScorerError("at most {most} moves can be undone in a row", most=MOST_UNDOS)

    def _start(self, names: Iterable[str]) -> None:
        self.games = [Game.start(names, self.override or self.named_rules or STANDARD)]

    def _take_rules(self, text: str) -> None:
        if self.named_rules or (self.games and self.games[-1].moves):
            raise BadRules("a game has one 'rules' line, before its first move")
        settings: dict[str, str] = {}
        for part in re.split(r"[,;](?!\d{3}\b)|(?<=\w)\s+(?=[a-zA-Z_]+\s*=)", text):
            key, equals, value = (piece.strip(" \t\"'") for piece in part.partition("="))
            key, value = (key, value) if equals else ("preset", key)
            if key in settings:
                raise BadRules("{key} is set twice", key=key)
            settings[key] = value
        self.named_rules = Rules.from_settings(settings)
        if self.games:
            self._start(self.games[0].first_players)


def _read_move(keyword: str, rest: str, plain: str, line: str) -> Move:
    if keyword in _BARE:
        return _BARE[keyword]
    if keyword in ("throw", "keep"):
        return (Throw if keyword == "throw" else Keep)(read_dice(plain))
    if keyword == "turn":
        return Turn(read_points(plain))
    examples = {"join": "join C", "retire": "retire A", "rename": "rename A, C", "seat": "seat A, 2"}
    if keyword not in examples:
        raise ScorerError("'{word}' is not a move; use one of {known}", word=line.split()[0][:30], known=_KEYWORDS)
    match keyword, read_names(rest):
        case "join", [name]:
            return Join(name)
        case "retire", [name]:
            return Retire(name)
        case "rename", [name, new_name]:
            return Rename(name, new_name)
        case "seat", [name, seat] if (number := whole_number(seat)) is not None:
            return Reseat(name, number)
    raise ScorerError("write this as in '{example}'", example=examples[keyword])
