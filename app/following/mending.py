"""Carries what the follower knows over an undo, a fixed die or a mended turn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from app.following.search.explanation import Explanation, Step
from app.following.search.taps import shared_moves
from scorer.game import Game
from scorer.moves import Throw


class Mended:
    def __init__(self, old: Game, new: Game) -> None:
        self._old, self._new, self._first = old, new, shared_moves(old, new)
        first = self._first
        self._moved: dict[int, int] = {}  # from the first difference on
        self._changed: list[range] = []  # among the old moves
        for kind, start, stop, to, until in SequenceMatcher(None, old.moves[first:], new.moves[first:]).get_opcodes():
            if kind == "equal" or stop - start == until - to:
                self._moved |= {first + start + step: first + to + step for step in range(stop - start)}
            if kind != "equal":
                self._changed.append(range(first + start, first + max(stop, start + 1)))

    def index(self, move: int) -> int | None:
        """Where an old move is now, unless it was taken out."""
        return move if move < self._first else self._moved.get(move)

    def untouched(self, move: int) -> int | None:
        """The same, unless anything in its turn was changed."""
        state = self._old.state
        turns = [entry.moves for player in state.players for entry in player.entries if move in entry.moves]
        turn = turns[0] if turns else range(state.hand.first_move, len(self._old.moves) + 1)
        if any(change.start < turn.stop and turn.start < change.stop for change in self._changed):
            return None
        return len(self._new.moves) if move == len(self._old.moves) else self.index(move)

    def steps(self, steps: Mapping[int, Step]) -> dict[int, Step]:
        moves = {at: self.index(step.move) for at, step in steps.items()}
        return {at: replace(steps[at], move=move, others=()) for at, move in moves.items() if move is not None}

    def explanation(self, old: Explanation) -> Explanation:
        """The dice of the last throw are still known, if it is still the last, whatever they are now said to show."""
        new, hand = self._new, self._old.state.hand
        if self.untouched(len(self._old.moves)) is not None and old.hitch and _same_turn(self._old, new):
            return replace(old, game=new)
        thrown = [index for index, move in enumerate(self._old.moves[hand.first_move :]) if isinstance(move, Throw)]
        stays = bool(thrown) and self.index(hand.first_move + thrown[-1]) == len(new.moves) - 1 and not old.hitch
        last = old.last.showing(new.state.hand.throw) if old.last and stays and new.state.hand.throw else None
        return Explanation(new, sides=old.sides if self._old.seat == new.seat else Explanation(new).sides, last=last)


def _same_turn(one: Game, other: Game) -> bool:
    hands = [(game.state.hand.throw, game.state.hand.dice_left, game.seat) for game in (one, other)]
    return hands[0] == hands[1]
