"""What is known about single moves beside the game itself. It goes with them when turns are changed."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from app.play.history import MOST_STEPS
from app.play.sheet import common_start
from scorer.game import Game

FORMAT = 1


@dataclass
class Marks:
    pictures: dict[int, str] = field(default_factory=dict)  # by the index of a throw
    revised: frozenset[int] = frozenset()
    _earlier: deque[tuple[Game, dict[int, str], frozenset[int]]] = field(
        default_factory=lambda: deque(maxlen=MOST_STEPS)
    )

    @classmethod
    def from_note(cls, note: Mapping[str, Any]) -> Marks:
        """A note that makes no sense costs the marks, and not the game."""
        try:
            if note.get("format") == FORMAT:
                pictures = {int(move): str(name) for move, name in note["pictures"].items()}
                return cls(pictures, frozenset(map(int, note["revised"])))
        except (KeyError, TypeError, ValueError, AttributeError):
            pass
        return cls()

    def as_note(self, also_revised: frozenset[int]) -> dict[str, Any]:
        return {"format": FORMAT, "pictures": self.pictures, "revised": sorted(self.revised | also_revised)}

    def follow(self, old: Game, new: Game, now: Mapping[int, int]) -> None:
        """`now` says where a correction has moved each move. An undo that is redone gets its marks back."""
        if not (self.pictures or self.revised or self._earlier):
            return
        same = common_start(old.moves, new.moves)
        if same < len(old.moves):
            self._earlier.append((old, self.pictures, self.revised))
            self.pictures = {now.get(at, at): name for at, name in self.pictures.items() if at < same or at in now}
            self.revised = frozenset(now.get(at, at) for at in self.revised if at < same or at in now)
        for game, pictures, revised in self._earlier:
            if game is new:
                self.pictures, self.revised = dict(pictures), revised
