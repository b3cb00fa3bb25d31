"""The written form of a game: one move a line. Users, tests and the store all share it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from scorer.combinations import write_combinations
from scorer.editing.mending import with_lines
from scorer.errors import BadName, BadRules, BadWrittenGame, ScorerError
from scorer.game import Game
from scorer.moves import End, Handicap, Piggyback, Return, Target
from scorer.notation.lines import (
    UndoLine,
    keyword_and_rest,
    parse_line,
    read_names,
    write_line,
    write_names,
)
from scorer.notation.pasted_names import rejoin_lines, tell_apart
from scorer.rules import STANDARD, Rules, preset

FORMAT = 3  # the newest
_FORMAT_LINE = re.compile(r"format(?![^\W\d_])", re.IGNORECASE)


def format_of(game: Game) -> int:
    """The oldest format that can hold this game, so that an older Titusen reads all that it can."""
    if game.last_mend:
        return 3
    newer = any(isinstance(move, End | Handicap | Piggyback | Return | Target) for move in game.moves)
    return 2 if newer or game.rules.combinations or game.rules.piggyback else 1


def write_game(game: Game) -> str:
    lines = [f"format {format_of(game)}", f"players {write_names(game.first_players)}"]
    if settings := game.first_rules.settings():
        spelt = {"combinations": write_combinations(game.rules.combinations), "piggyback": "true"}
        lines.append("rules " + ", ".join(f"{key} = {spelt.get(key, value)}" for key, value in settings.items()))
    return "\n".join([*lines, *map(write_line, game.lines)]) + "\n"


def read_game(text: str, rules: Rules | None = None) -> Game:
    """Play a written game. `rules`, if given, replace those that the game starts with."""
    if not any(map(_FORMAT_LINE.match, _lines(text))):
        return _Reader(rules, split=True).read(text)
    text = rejoin_lines(text)
    try:
        return _Reader(rules, split=False).read(text)
    except BadWrittenGame as error:
        if not isinstance(error.__cause__, BadName):
            raise
    return _Reader(rules, split=False).read(tell_apart(text))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"\r\n|\r|\n", text.replace("\ufeff", ""))]


class _Reader:
    def __init__(self, rules: Rules | None, split: bool) -> None:
        self.override, self.split = rules, split
        self.named_rules: Rules | None = None
        self.game: Game | None = None
        self.previous: Game | None = None  # what an undo gives, where that is at hand

    def read(self, text: str) -> Game:
        for number, line in enumerate(_lines(text), start=1):
            if line and not line.startswith("#"):
                try:
                    self._take(line)
                except ScorerError as error:
                    raise BadWrittenGame("line {line}: {reason}", line=number, reason=error) from error
        if self.game is None:
            raise BadWrittenGame("there is no game here: it starts with a line such as 'players A, B'")
        return self.game

    def _take(self, line: str) -> None:
        keyword, rest = keyword_and_rest(line)
        plain = rest.partition("#")[0].strip()
        if keyword == "format":
            if plain not in map(str, range(1, FORMAT + 1)):
                raise ScorerError("format {format} needs a newer Titusen", format=plain[:20])
        elif keyword == "rules":
            self._take_rules(plain)
        elif keyword == "players":
            if self.game:
                raise ScorerError("the players are already named; use 'join' to add one")
            self._start(read_names(rest, self.split))
        else:
            move = parse_line(line, self.split)
            if self.game is None:
                raise ScorerError("name the players first, as in 'players A, B'")
            if isinstance(move, UndoLine):
                self.game, self.previous = self.previous or self.game.undo(), None
            else:
                self.game, self.previous = with_lines(self.game, [move]), self.game

    def _start(self, names: Iterable[str]) -> None:
        self.game = Game.start(names, self.override or self.named_rules or STANDARD)

    def _take_rules(self, text: str) -> None:
        if self.named_rules or (self.game and self.game.moves):
            raise BadRules("a game has one 'rules' line, before its first move")
        # Combinations may come in braces, as in a rules file.
        text = re.sub(r"\{[^{}]*\}", lambda table: re.sub(r"[\"'“”]?\s*=", ":", table[0]), text)
        settings: dict[str, str] = {}
        key = ""
        for part in re.split(r"[,;](?!\d{3}\b(?!:))|(?<=[\w}])\s+(?=[a-zA-Z_]+\s*=)", text):
            if key.lower() == "combinations" and "=" not in part and ":" in part:
                settings[key] += " " + part
                continue
            key, equals, value = (piece.strip(" \t\"'") for piece in part.partition("="))
            key, value = (key, value) if equals else ("piggyback", "true") if key == "piggyback" else ("preset", key)
            if key == "preset":
                preset(value)  # stray words are no preset, which says more than that there are two
            if key in settings:
                raise BadRules("{key} is set twice", key=key)
            settings[key] = value
        self.named_rules = Rules.from_settings(settings)
        if self.game:
            self._start(self.game.first_players)
