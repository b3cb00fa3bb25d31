"""The game as a log of changes. Nothing else changes it, and saving, events, pictures, undo and redo all read this."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from scorer.editing.mending import mended, with_lines
from scorer.errors import OutOfOrder
from scorer.game import Game
from scorer.mends import Line, Mend
from scorer.moves import Bank, Keep, Move
from scorer.state import Entry, Player

MOST_CHANGES = 200  # that are remembered; further back, undo goes by the game's lines


class Act(StrEnum):
    PLAYED = "played"
    MENDED = "mended"
    UNDONE = "undone"
    REDONE = "redone"


class By(StrEnum):
    TAP = "tap"
    CAMERA = "camera"


class Remark(StrEnum):
    PICTURE = "picture"
    REVISED = "revised"  # later evidence changed its turn
    LEFT_OPEN = "left_open"  # in question when Titusen last stopped
    ASSUMED = "assumed"  # and resting on an assumption then


class Mark(NamedTuple):
    """What is known about one line, beside the game itself."""

    line: int
    remark: Remark
    picture: str = ""


@dataclass(frozen=True, eq=False)
class Change:
    """Lines are taken off the game's end, and others put on. The camera takes some off when it changes its mind."""

    act: Act
    by: By
    taken_off: tuple[Line, ...] = ()
    put_on: tuple[Line, ...] = ()
    unmarked: frozenset[Mark] = frozenset()
    marked: frozenset[Mark] = frozenset()

    def reversed(self, act: Act) -> Change:
        return Change(act, By.TAP, self.put_on, self.taken_off, self.marked, self.unmarked)


@dataclass(frozen=True)
class Made:
    """A change that has just been made."""

    change: Change
    before: Game
    start: Game  # with its lines taken off, and none put on yet
    after: Game

    @property
    def first_move(self) -> int:
        """The index of the first move that it put on, where it put on no mend."""
        return len(self.after.moves) - len(self.change.put_on)

    def turns_ended(self) -> list[tuple[Player, Entry]]:
        """By the moves that it played, beyond as many turns as it took off."""
        if self.change.act is not Act.PLAYED:
            return []
        return turns_since(self.after, self.first_move)[len(turns_since(self.before, self.first_move)) :]


def turns_since(game: Game, move: int) -> list[tuple[Player, Entry]]:
    """Those that ended with this move or a later one, in order."""
    ended = [
        (player, entry)
        for player in game.state.players
        for entry in takewhile(lambda entry: entry.moves.stop > move, reversed(player.entries))
    ]
    return sorted(ended, key=lambda turn: turn[1].moves.stop)


class Log:
    """A change that the rules refuse raises a `ScorerError`, and then nothing has changed."""

    def __init__(self, game: Game, changes: Iterable[Change] = (), marks: Iterable[Mark] = ()) -> None:
        """`changes` are the latest that led to `game`."""
        self.game, self.marks = game, frozenset(marks)
        self.changes: deque[Change] = deque(maxlen=MOST_CHANGES)
        self._standing: deque[Change] = deque(maxlen=MOST_CHANGES)
        self._undone: deque[Change] = deque(maxlen=MOST_CHANGES)
        self._extended: Game | None = None  # the game that the last change put its lines on
        for change in changes:
            self._remember(change)

    @property
    def to_undo(self) -> Change | None:
        if self._standing:
            return self._standing[-1]
        last = self.game.lines[-2:]  # of a game that came without its log; one tap makes a keep and its bank
        together = len(last) == 2 and isinstance(last[0], Keep) and isinstance(last[1], Bank)
        return self._of_last(len(last) if together else 1) if last else None

    @property
    def to_redo(self) -> Change | None:
        return self._undone[-1].reversed(Act.REDONE) if self._undone else None

    def play(self, by: By, moves: Iterable[Move], back: int = 0, marks: Iterable[Mark] = ()) -> Made:
        """`back` lines are taken off first."""
        last = self._of_last(back)
        return self._make(Change(Act.PLAYED, by, last.put_on, tuple(moves), last.marked, frozenset(marks)))

    def mend(self, mend: Mend) -> Made:
        """A turn that has been mended is no longer in question."""
        game = mended(self.game, mend)
        about = game.last_mend.about if game.last_mend else ()
        doubts = Remark.LEFT_OPEN, Remark.ASSUMED
        answered = frozenset(mark for mark in self.marks if mark.remark in doubts and mark.line in about)
        return self._make(Change(Act.MENDED, By.TAP, put_on=(mend,), unmarked=answered), game)

    def undo(self) -> Made:
        """All that one tap or one sight did."""
        if not (change := self.to_undo):
            raise OutOfOrder("there is no move to undo")
        open_since = self._of_last(len(change.put_on)).marked
        return self._make(replace(change, marked=open_since).reversed(Act.UNDONE))

    def undo_line(self) -> Made:
        """Just the last line, as `undo` does in a written game."""
        if not self.game.line_count:
            raise OutOfOrder("there is no move to undo")
        return self._make(self._of_last(1).reversed(Act.UNDONE))

    def redo(self) -> Made:
        if not (change := self.to_redo):
            raise OutOfOrder("there is nothing to redo")
        return self._make(change)

    def without_last(self, count: int) -> Game:
        """The game before its last lines. After a move that is still at hand, and need not be played again."""
        kept = self.game.line_count - count
        if self._extended and self._extended.line_count == kept:
            return self._extended
        return self.game.before_line(kept)

    def unmark(self, marks: Iterable[Mark]) -> None:
        self.marks = self.marks.difference(marks)

    def _of_last(self, count: int) -> Change:
        """As if one tap had made the game's last lines."""
        first = self.game.line_count - count
        marks = frozenset(mark for mark in self.marks if mark.line >= first) if count else frozenset()
        return Change(Act.PLAYED, By.TAP, put_on=self.game.lines[first:], marked=marks)

    def _make(self, change: Change, game: Game | None = None) -> Made:
        before, start = self.game, self.without_last(len(change.taken_off))
        self.game, self._extended = game or with_lines(start, change.put_on), start
        self.marks = self.marks - change.unmarked | change.marked
        self._remember(change)
        return Made(change, before, start, self.game)

    def _remember(self, change: Change) -> None:
        self.changes.append(change)
        if change.act is Act.UNDONE:
            self._undone.append(change)
            self._shorten_last(change)
            return
        if change.act is not Act.REDONE:
            self._undone.clear()
        elif self._undone:
            self._undone.pop()
        self._standing.append(change)

    def _shorten_last(self, undoing: Change) -> None:
        """An `undo` line may take back only a part of a change."""
        if not self._standing:
            return
        last = self._standing.pop()
        left = len(last.put_on) - len(undoing.taken_off)
        rest = replace(last, put_on=last.put_on[:left], taken_off=() if undoing.put_on else last.taken_off)
        if left < 0:
            self._standing.clear()
        elif rest.put_on or rest.taken_off:
            self._standing.append(rest)
