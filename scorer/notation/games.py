"""The written form of a game: one move a line. Users, tests and the store all share it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from scorer import seating
from scorer.combinations import WIN
from scorer.editing.mending import with_lines
from scorer.errors import BadName, BadRules, BadWrittenGame, ScorerError
from scorer.game import Game
from scorer.mends import Line, Mend
from scorer.moves import End, Handicap, NewRules, Piggyback, Reseat, Return, Target, Turn
from scorer.names import tidy_name
from scorer.notation.lines import KEYWORDS, UndoLine, keyword_and_rest, on_line, parse_line, without_comment, write_line
from scorer.notation.name_lists import check_comment, read_list, read_names, write_names
from scorer.notation.pasted_names import rejoin_lines, tell_apart
from scorer.notation.settings import read_settings, write_settings
from scorer.notation.sheets import read_sheet
from scorer.rules import NORWEGIAN_KEYS, PRESETS, STANDARD, Rules

FORMAT = 3  # the newest
_OLDER_FORMAT_LINE = re.compile(r"\s*format\W*[12]\b", re.IGNORECASE)  # such a text's names are as they stand
_PLAYERS_LINE = re.compile(r"[\s,;]*(players|spillere)(?![^\W\d_])", re.IGNORECASE)
_PLAYERS_CELL = re.compile(r"[\s,;]*(players|spillere):? *[,;\t]", re.IGNORECASE)
_SETTINGS = "|".join([*vars(STANDARD), *NORWEGIAN_KEYS])
_LIKE_RULES = re.compile(rf"\w\s*=\s*\w|rule|regel|regler|^({_SETTINGS})\W+\d|^({'|'.join(PRESETS)})$", re.IGNORECASE)


def format_of(game: Game) -> int:
    """The oldest format that can hold this game, so that an older Titusen reads all that it can."""
    if game.last_mend or game.first_seat > 1:
        return 3
    return max([_format_of_rules(game.first_rules), *map(format_of_move, game.moves)])


def format_of_move(move: Line) -> int:
    if isinstance(move, Mend | NewRules) or (isinstance(move, Turn) and move.points < 0):
        return 3
    if isinstance(move, Reseat) and move.waits:
        return 3
    return 2 if isinstance(move, End | Handicap | Piggyback | Return | Target) else 1


def _format_of_rules(rules: Rules) -> int:
    changed = rules.changes_from(STANDARD).keys()
    wins = WIN in dict(rules.combinations).values()
    if wins or rules.tie == "play_off" or changed & {"dice", "extend", "first_bust", "below_zero"}:
        return 3
    return 2 if changed & {"combinations", "piggyback"} else 1


def write_game(game: Game) -> str:
    lines = [f"format {format_of(game)}", f"players {write_names(game.first_players)}"]
    if settings := game.first_rules.changes_from(STANDARD):
        lines.append(f"rules {write_settings(settings)}")
    if game.first_seat > 1:
        lines.append(f"start {write_names([game.first_players[game.first_seat - 1]])}")
    return "\n".join([*lines, *map(write_line, game.lines)]) + "\n"


def read_game(text: str, rules: Rules | None = None) -> Game:
    """Play a written game, or a sheet from a spreadsheet. `rules`, if given, replace those that it starts with."""
    lines = _lines(text)
    if is_sheet(text) and (game := read_sheet(lines, rules)):
        return game
    if not any(map(_OLDER_FORMAT_LINE.match, lines)):
        return _Reader(rules, split=True).read(lines)
    text = rejoin_lines(text)
    try:
        return _Reader(rules, split=False).read(_lines(text))
    except BadWrittenGame as error:
        if not isinstance(error.__cause__, BadName):
            raise
    return _Reader(rules, split=False).read(_lines(tell_apart(text)))


def is_sheet(text: str) -> bool:
    """It has no `players` line, unless that word is a cell of its own above a row of numbers."""
    lines = [line for line in _lines(text) if line.strip(",; \t")]
    return all(
        _PLAYERS_CELL.match(line) and below.lstrip(",; \t")[:1].isdecimal()
        for line, below in pairwise([*lines, ""])
        if _PLAYERS_LINE.match(line)
    )


def _is_title(line: str) -> bool:
    """It may begin with a move's word, as "End of summer" does, if a word follows that makes no move of it."""
    keyword, rest = keyword_and_rest(line)
    if keyword not in KEYWORDS:
        return True
    try:
        parse_line(line)
    except ScorerError:
        return bool(re.match(r"\s*[^\W\d]+\b", rest))
    return False


def _check_for_rules(line: str) -> None:
    if _LIKE_RULES.search(without_comment(line)):
        raise ScorerError("if these are house rules, begin the line with 'rules'; if not, with #")


def _lines(text: str) -> list[str]:
    return text.replace("\ufeff", "").splitlines()


class _Reader:
    def __init__(self, rules: Rules | None, split: bool) -> None:
        self.override, self.split = rules, split
        self.named_rules: Rules | None = None
        self.game: Game | None = None
        self.previous: Game | None = None  # what an undo gives, where that is at hand

    def read(self, lines: list[str]) -> Game:
        for number, line in enumerate(lines, start=1):
            if (line := line.strip().lstrip(",;").strip()) and not line.startswith("#"):
                with on_line(number):
                    self._take(line)
        if self.game is None:
            raise BadWrittenGame("there is no game here: it starts with a line such as 'players A, B'")
        return self.game

    def _take(self, line: str) -> None:
        keyword, rest = keyword_and_rest(line)
        plain = without_comment(rest)
        if keyword == "format":
            if plain not in map(str, range(1, FORMAT + 1)):
                raise ScorerError("format {format} needs a newer Titusen", format=plain[:20])
        elif keyword == "rules":
            self._take_rules(plain)
        elif keyword == "players":
            if self.game:
                raise ScorerError("the players are already named; use 'join' to add one")
            check_comment(rest)
            self._start(read_list(re.sub(r"^\s+[-\u2013\u2014]\s", "", rest), self.split))
        elif keyword == "start":
            self._take_starter(read_names(rest, split=False))
        elif self.game is None and _is_title(line):
            _check_for_rules(line)
        else:
            if keyword not in KEYWORDS:
                _check_for_rules(line)
            game, move = self._seated(), parse_line(line, self.split)
            if isinstance(move, UndoLine):
                self.game, self.previous = self.previous or game.undo(), None
            else:
                self.game, self.previous = with_lines(game, [move]), game

    def _start(self, names: Iterable[str], first_seat: int = 1) -> None:
        self.game = Game.start(names, self.override or self.named_rules or STANDARD, first_seat)

    def _seated(self) -> Game:
        if self.game is None:
            raise ScorerError("name the players first, as in 'players A, B', or put # before a title")
        return self.game

    def _take_starter(self, names: list[str]) -> None:
        game = self._seated()
        if game.line_count or game.first_seat > 1 or len(names) > 1:
            raise ScorerError("one player starts, and is named before the first move, as in 'start B'")
        self._start(game.first_players, seating.named(game.state, tidy_name(names[0])).number + 1)

    def _take_rules(self, text: str) -> None:
        if self.named_rules or (self.game and self.game.line_count):
            raise BadRules("a game has one 'rules' line, before its first move; a later change is written 'new rules'")
        self.named_rules = Rules.from_settings(read_settings(text))
        if self.game:
            self._start(self.game.first_players, self.game.first_seat)
