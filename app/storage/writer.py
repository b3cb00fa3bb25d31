"""Writes a game again after each move, at a cost that hardly grows with its length."""

from __future__ import annotations

from scorer.game import Game, common_start
from scorer.notation.games import format_of_move, write_game
from scorer.notation.lines import write_line


class Writer:
    def __init__(self) -> None:
        self._last: tuple[Game, str] | None = None

    def write(self, game: Game) -> str:
        """The same text as `write_game` gives."""
        text = (self._last and _rewritten(*self._last, game)) or write_game(game)
        self._last = game, text
        return text


def _rewritten(old: Game, text: str, new: Game) -> str | None:
    if (old.first_players, old.first_rules, old.first_seat) != (new.first_players, new.first_rules, new.first_seat):
        return None
    old_lines, new_lines = old.lines, new.lines
    same = common_start(old_lines, new_lines)
    removed, added = old_lines[same:], new_lines[same:]
    if any(format_of_move(move) > 1 for move in removed + added):  # the format's line may change
        return None
    return "\n".join([text.rsplit("\n", len(removed) + 1)[0], *map(write_line, added), ""])
