"""The log as the note that is stored beside a game's written form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from app.play.log import MOST_CHANGES, Act, By, Change, Log, Mark, Remark
from scorer.game import Game
from scorer.mends import Line
from scorer.notation.lines import UndoLine, parse_line, write_line

FORMAT = 2


def note_of(log: Log, doubts: Iterable[Mark]) -> dict[str, Any]:
    """`doubts` are the follower's. After a restart they are marks of the log."""
    marks = [*log.marks, *doubts]
    return {"format": FORMAT, "lines": log.game.line_count, "marks": marks, "changes": list(map(_row, log.changes))}


def log_of(game: Game, note: Mapping[str, Any]) -> Log:
    """A note that makes no sense costs the marks and the redo, and not the game."""
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        if note["format"] == 1:
            return Log(game, marks=_marks_of_format_1(note))
        if note["format"] == FORMAT:
            played_on_elsewhere = note["lines"] != game.line_count
            return Log(game, [] if played_on_elsewhere else map(_change, note["changes"]), _marks(note["marks"]))
    return Log(game)


@lru_cache(maxsize=2 * MOST_CHANGES)  # or every move would write them all again
def _row(change: Change) -> list[object]:
    lines = (list(map(write_line, lines)) for lines in (change.taken_off, change.put_on))
    return [change.act, change.by, *lines, list(change.unmarked), list(change.marked)]


def _change(row: list[Any]) -> Change:
    act, by, taken_off, put_on, unmarked, marked = row
    return Change(Act(act), By(by), _lines(taken_off), _lines(put_on), _marks(unmarked), _marks(marked))


def _lines(texts: list[str]) -> tuple[Line, ...]:
    return tuple(line for text in texts if not isinstance(line := parse_line(text, split=False), UndoLine))


def _marks(rows: Iterable[Any]) -> frozenset[Mark]:
    return frozenset(Mark(int(line), Remark(remark), str(picture)) for line, remark, picture in rows)


def _marks_of_format_1(note: Mapping[str, Any]) -> frozenset[Mark]:
    pictures = [(line, Remark.PICTURE, name) for line, name in note["pictures"].items()]
    kinds = {"revised": Remark.REVISED, "unsettled": Remark.LEFT_OPEN}
    return _marks([*pictures, *((line, remark, "") for key, remark in kinds.items() for line in note[key])])
