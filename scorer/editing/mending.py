"""Carries a mend out. It changes one thing among the turns that were said, and the sheet is counted again."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from scorer.editing.draft import Draft
from scorer.editing.recount import Recount
from scorer.errors import IllegalMove
from scorer.game import MOST_MOVES, Game, LastMend
from scorer.mends import Line, Mend
from scorer.said import SaidTurn

MOST_MENDS = 500  # each plays the rest of the game again, also when the game is opened


def with_lines(game: Game, lines: Iterable[Line]) -> Game:
    for line in lines:
        game = mended(game, line) if isinstance(line, Mend) else game.play(line)
    return game


def mended(game: Game, mend: Mend) -> Game:
    """A mend that cannot be made raises a kind of `ScorerError`."""
    count = game.last_mend.count + 1 if game.last_mend else 1
    if count > MOST_MENDS or game.line_count >= MOST_MOVES:
        raise IllegalMove("a game holds at most {most} moves, and {mends} changes", most=MOST_MOVES, mends=MOST_MENDS)
    draft = Draft(game, mend)
    draft.carry_out()
    # From a turn further back, which may be left as the last one, or be followed by other fillers.
    counting = [at for at, turn in enumerate(draft.sheet[: draft.first]) if _counts(turn.said) and not turn.refusal]
    first = counting[-1] if counting else 0
    recount = Recount(game, draft.sheet[first].start)
    recount.take_all(draft.turns[first:])
    turns = (*draft.sheet[:first], *recount.turns)
    about = frozenset(step.line for step in draft.was.said.steps if step.line is not None)
    return replace(
        recount.game, last_mend=LastMend(game, (*game.lines, mend), count, turns, (*recount.origins,), about)
    )


def _counts(turn: SaidTurn) -> bool:
    return bool(turn.own) and not (turn.filler or turn.abandoned)
