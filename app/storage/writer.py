"""Writes a game again after each move, at a cost that hardly grows with its length."""

from __future__ import annotations

from scorer.game import Game
from scorer.moves import Bank, Bust, Keep, Skip, Throw, Turn
from scorer.notation.games import write_game, write_move

_LOOK_BACK = 50  # moves; a change further back is rare, and writes the whole game
_PLAIN = Throw | Keep | Bank | Bust | Skip | Turn  # each is one line, and changes nothing in the lines above


class Writer:
    def __init__(self) -> None:
        self._last: tuple[Game, str] | None = None

    def write(self, game: Game) -> str:
        """The same text as `write_game` gives."""
        text = (self._last and _rewritten(*self._last, game)) or write_game(game)
        self._last = game, text
        return text


def _rewritten(old: Game, text: str, new: Game) -> str | None:
    if (old.first_players, old.first_rules) != (new.first_players, new.first_rules):
        return None
    shortest = min(len(old.moves), len(new.moves))
    same = max(shortest - _LOOK_BACK, 0)
    if old.moves[:same] != new.moves[:same]:
        return None
    while same < shortest and old.moves[same] == new.moves[same]:
        same += 1
    removed, added = old.moves[same:], new.moves[same:]
    if not all(isinstance(move, _PLAIN) for move in removed + added):
        return None
    return "\n".join([text.rsplit("\n", len(removed) + 1)[0], *map(write_move, added), ""])
