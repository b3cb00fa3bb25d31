"""What is known about single moves beside the game itself. It goes with them when turns are changed."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from app.views.sheet import common_start
from scorer.game import Game

FORMAT = 1


@dataclass(frozen=True)
class Marks:
    """All by the index of a move."""

    pictures: Mapping[int, str] = field(default_factory=dict)
    revised: frozenset[int] = frozenset()
    left_open: frozenset[int] = frozenset()  # in question when Titusen last stopped

    @classmethod
    def from_note(cls, note: Mapping[str, Any], game: Game) -> Marks:
        """A note that makes no sense costs the marks, and not the game."""
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            if note["format"] == FORMAT:
                pictures = {int(move): str(name) for move, name in note["pictures"].items()}
                in_play = (move for move in map(int, note["unsettled"]) if not game.before(move).state.over)
                return cls(pictures, frozenset(map(int, note["revised"])), frozenset(in_play))
        return cls()

    def as_note(self, revised: frozenset[int], unsettled: frozenset[int]) -> dict[str, Any]:
        """With the follower's own marks."""
        marked = {"revised": sorted(self.revised | revised), "unsettled": sorted(self.left_open | unsettled)}
        return {"format": FORMAT, "pictures": self.pictures, **marked}

    def after(self, old: Game, new: Game, now: Mapping[int, int]) -> Marks:
        """`now` says where a correction has moved each move. A turn that has been changed is no longer in question."""
        same = common_start(old.moves, new.moves)
        if same == len(old.moves):
            return self
        changed = old.before(same).state.hand.first_move

        def places(moves: frozenset[int]) -> frozenset[int]:
            return frozenset(now.get(at, at) for at in moves if at < same or at in now)

        pictures = {now.get(at, at): name for at, name in self.pictures.items() if at < same or at in now}
        elsewhere = frozenset(at for at in self.left_open if old.before(at).state.hand.first_move != changed)
        left_open = frozenset(at for at in places(elsewhere) if not new.before(at).state.over)
        return Marks(pictures, places(self.revised), left_open)
