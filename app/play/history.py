"""Undo and redo."""

from __future__ import annotations

from collections import deque

from scorer.errors import OutOfOrder
from scorer.game import Game
from scorer.moves import Bank, Bust, Keep

MOST_STEPS = 200


class History:
    """Moves are undone from the game itself, so that works after a restart too. Only corrections are remembered."""

    def __init__(self) -> None:
        self._corrections: deque[tuple[Game, Game]] = deque(maxlen=MOST_STEPS)  # before and after
        self._undone: deque[tuple[Game, Game, bool]] = deque(maxlen=MOST_STEPS)  # from, to, and if it was a correction

    def corrected(self, before: Game, after: Game) -> None:
        self._corrections.append((before, after))

    def can_undo(self, game: Game) -> bool:
        return bool(game.moves) or self._just_corrected(game)

    def can_redo(self, game: Game) -> bool:
        return bool(self._undone) and self._undone[-1][1] == game

    def undo(self, game: Game) -> Game:
        correction = self._just_corrected(game)
        if correction:
            earlier = self._corrections.pop()[0]
        else:
            earlier = game.undo()
            if isinstance(game.moves[-1], Bank | Bust) and earlier.moves and isinstance(earlier.moves[-1], Keep):
                earlier = earlier.undo()  # one tap made both
        self._undone.append((game, earlier, correction))
        return earlier

    def undo_move(self, game: Game) -> Game:
        """Just the last move, as `undo` does in a written game."""
        self._undone.append((game, game.undo(), False))
        return self._undone[-1][1]

    def redo(self, game: Game) -> Game:
        if not self.can_redo(game):
            raise OutOfOrder("there is nothing to redo")
        later, _earlier, correction = self._undone.pop()
        if correction:
            self.corrected(game, later)
        return later

    def moved_on(self) -> None:
        self._undone.clear()

    def _just_corrected(self, game: Game) -> bool:
        return bool(self._corrections) and self._corrections[-1][1] == game
