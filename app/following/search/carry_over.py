"""Carries what the follower knows over an undo or a mend. A move is known by the line that said it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from app.following.learning.sides import Sides
from app.following.search.explanation import Explanation, Step
from scorer.game import Game
from scorer.moves import Throw


class CarryOver:
    def __init__(self, old: Game, new: Game, kept: int) -> None:
        """The new game has the old one's first `kept` lines."""
        self._old, self._new, self._kept = old, new, kept
        # A line that takes the place of one of its own kind is that line, put right.
        pairs = zip(old.lines[kept:], new.lines[kept:], strict=False)
        self._lasting = kept + len(list(takewhile(lambda pair: type(pair[0]) is type(pair[1]), pairs)))
        mends = (game.last_mend for game in (old, new) if game.last_mend and len(game.last_mend.lines) > kept)
        self._mended = {line for mend in mends for line in mend.about}

    def index(self, move: int) -> int | None:
        """Where an old move is now, unless it no longer counts."""
        line = self._old.line_of(move)
        return None if line is None or line >= self._lasting else self._new.move_of(line)

    def untouched(self, move: int) -> int | None:
        """The same, unless anything in its turn was changed."""
        old, state = self._old, self._old.state
        turns = [entry.moves for player in state.players for entry in player.entries if move in entry.moves]
        turn = turns[0] if turns else range(state.hand.first_move, len(old.moves))
        lines = {line for at in turn if (line := old.line_of(at)) is not None}
        taken_off = max(lines, default=old.line_count - 1) >= self._kept
        if taken_off or lines & self._mended:
            return None
        return len(self._new.moves) if move == len(old.moves) else self.index(move)

    def steps(self, steps: Mapping[int, Step]) -> dict[int, Step]:
        moves = {at: self.index(step.move) for at, step in steps.items()}
        return {at: replace(steps[at], move=move) for at, move in moves.items() if move is not None}

    def explanation(self, old: Explanation) -> Explanation:
        """The dice of the last throw are still known, if it is still the last, whatever they are now said to show."""
        new, hand = self._new, self._old.state.hand
        if self.untouched(len(self._old.moves)) is not None and old.hitch and _same_turn(self._old, new):
            return replace(old, game=new)
        thrown = [index for index, move in enumerate(self._old.moves[hand.first_move :]) if isinstance(move, Throw)]
        stays = bool(thrown) and not old.hitch and self._still_waits(hand.first_move + thrown[-1])
        last = old.last.showing(new.state.hand.throw) if old.last and stays else None
        table = old.table if self._old.seat == new.seat else replace(old.table, sides=Sides())
        return Explanation(new, table=table, last=last, turned=old.turned)

    def _still_waits(self, throw: int) -> bool:
        now, new = self.index(throw), self._new
        later = new.moves[now + 1 :] if now is not None else ()
        return now is not None and bool(new.state.hand.throw) and not any(isinstance(move, Throw) for move in later)


def _same_turn(one: Game, other: Game) -> bool:
    hands = [(game.state.hand.throw, game.state.hand.dice_left, game.seat) for game in (one, other)]
    return hands[0] == hands[1]
