"""A game is its rules, its players and the lines that were said: moves and mends. All else is folded from those."""

from __future__ import annotations

import itertools
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorer import play, seating
from scorer.errors import IllegalMove, OutOfOrder
from scorer.keeps import Dice
from scorer.mends import Line
from scorer.moves import Bank, Keep, Move, Piggyback
from scorer.names import checked_names
from scorer.rules import STANDARD, Rules
from scorer.said import SheetTurn
from scorer.state import Offer, State

MOST_MOVES = 20_000
_STRIDE = 8  # moves between checkpoints, and so the most that going back plays again


@dataclass(frozen=True, eq=False)
class LastMend:
    """How a game stood just after its last mend. The moves since then count as they were said."""

    earlier: Game  # just before the mend
    lines: tuple[Line, ...]  # up to and with the mend
    count: int  # of the mends among them
    turns: tuple[SheetTurn, ...]  # all that those lines say
    origins: tuple[int | None, ...]  # for each move that counted then, its place among the lines
    about: frozenset[int]  # the places of the lines of the turn that was mended

    @cached_property
    def moves_by_line(self) -> dict[int | None, int]:
        return {line: index for index, line in enumerate(self.origins)}


@dataclass(frozen=True)
class Game:
    """Immutable: make one with `start`, and get the next from `play`. Two are equal if the same moves count."""

    first_rules: Rules
    first_players: tuple[str, ...]
    moves: tuple[Move, ...]  # those that count; until the first mend, these are the lines
    state: State = field(compare=False, repr=False)
    first_seat: int = 1  # of the one who starts
    # Without their sheets, which would make memory grow with the square of the game's length.
    _checkpoints: tuple[State, ...] = field(default=(), compare=False, repr=False)
    last_mend: LastMend | None = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, players: Iterable[str], rules: Rules = STANDARD, first_seat: int = 1) -> Game:
        names = checked_names(players)
        return cls(rules, names, (), seating.seated(names, rules, first_seat), first_seat)

    def play(self, *moves: Move) -> Game:
        """The game after these moves. An illegal one raises a kind of `IllegalMove`."""
        if max(len(self.moves), self.line_count) + len(moves) > MOST_MOVES:
            raise IllegalMove("a game holds at most {most} moves", most=MOST_MOVES)
        state, checkpoints = self.state, self._checkpoints
        for move in moves:
            state = play.apply(state, move)
            if state.moves == _STRIDE * (len(checkpoints) + 1):
                checkpoints += (replace(state, players=tuple(replace(p, entries=()) for p in state.players)),)
        return Game(
            self.first_rules,
            self.first_players,
            self.moves + moves,
            state,
            self.first_seat,
            checkpoints,
            self.last_mend,
        )

    def refusal(self, *moves: Move) -> IllegalMove | None:
        """Why these moves cannot be played, or None if they can."""
        try:
            self.play(*moves)
        except IllegalMove as error:
            return error.with_traceback(None)  # or whoever keeps it keeps all that its callers held, such as a frame
        return None

    def undo(self) -> Game:
        """The game without its last line."""
        if not self.line_count:
            raise OutOfOrder("there is no move to undo")
        return self.before_line(self.line_count - 1)

    @property
    def lines(self) -> tuple[Line, ...]:
        """All that was said, in order. Its place here is a line's identity, which no mend changes."""
        return self.last_mend.lines + self.moves[len(self.last_mend.origins) :] if self.last_mend else self.moves

    @property
    def line_count(self) -> int:
        return len(self.moves) + self._lines_ahead

    @property
    def _lines_ahead(self) -> int:
        return len(self.last_mend.lines) - len(self.last_mend.origins) if self.last_mend else 0

    def line_of(self, index: int) -> int | None:
        """The place of the line that said this move, or that will say the next one. None if it follows from others."""
        if self.last_mend and index < len(self.last_mend.origins):
            return self.last_mend.origins[index]
        return index + self._lines_ahead

    def move_of(self, line: int) -> int | None:
        """The index of the move that this line said, if that counts."""
        if self.last_mend and line < len(self.last_mend.lines):
            return self.last_mend.moves_by_line.get(line)
        return line - self._lines_ahead

    def before_line(self, line: int) -> Game:
        """The game as it stood before this line was said."""
        game = self
        while game.last_mend and line < len(game.last_mend.lines):
            game = game.last_mend.earlier
        return game if line == game.line_count else game.before(line - game._lines_ahead)

    @property
    def mended_turns(self) -> tuple[SheetTurn, ...]:
        """The turns that were said before the last mend. Only among those can one be struck out."""
        return self.last_mend.turns if self.last_mend else ()

    def before(self, index: int) -> Game:
        """The game of the moves that count, up to this index. Before the last mend, those moves are all it holds."""
        count = len(range(len(self.moves))[:index])
        mend = self.last_mend if self.last_mend and count >= len(self.last_mend.origins) else None
        return replace(self._played_to(count), last_mend=mend) if mend else self._played_to(count)

    def _played_to(self, count: int) -> Game:
        checkpoints = self._checkpoints[: count // _STRIDE]
        if not checkpoints:
            return Game.start(self.first_players, self.first_rules, self.first_seat).play(*self.moves[:count])
        state, players = checkpoints[-1], []
        for player in state.players:
            entries = self.state.numbered(player.number).entries
            written = bisect_right(entries, state.moves, key=lambda entry: entry.moves.stop)
            players.append(replace(player, entries=entries[:written]))
        state = replace(state, players=tuple(players))
        then = Game(
            self.first_rules, self.first_players, self.moves[: state.moves], state, self.first_seat, checkpoints
        )
        return then.play(*self.moves[state.moves : count])

    def steps(self, start: int = 0) -> Iterator[tuple[State, Move, State]]:
        """Each move from the index `start` on, between the states before and after it."""
        state = self.before(start).state
        for move in self.moves[start:]:
            after = play.apply(state, move)
            yield state, move, after
            state = after

    def keep_to_bank(self) -> Dice | None:
        """The highest keep of the waiting throw that may be banked, or None if none may.

        One that passes an exact target, and so writes 0, is taken only if every other is refused.
        """
        state, too_high = self.state, None
        for dice in state.keeps:
            try:
                banked = play.apply(play.apply(state, Keep(dice)), Bank())
            except IllegalMove:
                continue
            if banked.numbered(state.queue[0]).entries[-1].outcome == "bank":
                return dice
            too_high = too_high or dice
        return too_high

    @property
    def offer(self) -> Offer | None:
        """What the thrower may take over with `Piggyback` just now."""
        return self.state.offer if self.state.offer and not self.refusal(Piggyback()) else None

    @property
    def rules(self) -> Rules:
        """Those now in force."""
        return self.state.rules

    @property
    def players(self) -> list[str]:
        return [player.name for player in self.state.players]

    @property
    def totals(self) -> list[int]:
        return [player.total for player in self.state.players]

    @property
    def turns(self) -> list[list[int]]:
        return [[entry.points for entry in player.entries] for player in self.state.players]

    @property
    def seat(self) -> int | None:
        """Whose turn it is, from 1; None when the game is over."""
        return None if self.state.over else self.state.players.index(self.state.player) + 1

    @property
    def winners(self) -> list[int]:
        return [self.state.players.index(player) + 1 for player in seating.winners(self.state)]


def common_start(old: tuple[object, ...], new: tuple[object, ...]) -> int:
    """How many items the two begin alike with. Changes are near the end, so it looks from there."""
    most = min(len(old), len(new))
    same = next(n for n in (max(0, most + 1 - 2**step) for step in itertools.count()) if old[:n] == new[:n])
    while same < most and old[same] == new[same]:
        same += 1
    return same
