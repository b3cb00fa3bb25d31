"""Follows taps alone. It goes when the follower of evidence comes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from scorer.game import Game
from scorer.keeps import Dice

Prompt = Any


class Follower:
    def __init__(self, game: Game, following: bool = True, record: Callable[[str], None] | None = None) -> None:
        self.game, self.following = game, following
        self.questions: tuple[Prompt, ...] = ()
        self.notes: tuple[Prompt, ...] = ()
        self.unsettled: frozenset[int] = frozenset()
        self.revised: frozenset[int] = frozenset()
        self.seen_at: dict[int, float] = {}

    def played(self, game: Game) -> None:
        self.game = game

    def see(self, evidence: object) -> None: ...
    def end(self) -> None: ...
    def restart(self) -> None: ...
    def pick(self, keep: Dice) -> None: ...
    def read_these(self) -> None: ...
    def answer(self, prompt: int, index: int) -> None: ...
    def confirm(self, prompt: int, values: Sequence[int]) -> None: ...
