"""Takes a game apart into turns, and plays them again after one has been mended."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.errors import BadName, BelowLeastBank, IllegalMove, MustThrowOn, NotOpened
from scorer.game import MOST_MOVES, Game
from scorer.moves import Bank, Bust, Join, Move, Skip, TableMove, Throw, Turn
from scorer.rules import MOST_POINTS
from scorer.state import Entry


class Step(NamedTuple):
    move: Move
    origin: int | None = None  # its index before the mending; None if it is new


@dataclass
class Stretch:
    """The moves of one turn, with the table moves that came before and during it."""

    owner: int | None = None  # the thrower's number; None gives the turn to whoever is due
    before: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # from the turn's first move on
    entry: Entry | None = None  # None for the turn in play, and for one that was abandoned
    taken_over: int = 0  # how many of its points came by piggyback
    abandoned: bool = False  # its thrower retired, or the game was ended
    given: bool = False  # the mender named its owner

    @property
    def during(self) -> list[Step]:
        return [step for step in self.steps if isinstance(step.move, TableMove)]

    @property
    def own(self) -> list[Step]:
        return [step for step in self.steps if not isinstance(step.move, TableMove)]

    def rewrite(self, own: list[Step]) -> None:
        """Give the turn other moves. One who joined during it still joins before it ends, and so in its round."""
        self.steps = [*own, *self.during] if self.abandoned else [*own[:-1], *self.during, *own[-1:]]


@dataclass(frozen=True)
class Revision:
    """A mended game, and what else the mending changed. `scorer.editing.effects.describe` puts that into words."""

    game: Game
    voided: tuple[tuple[str, int], ...]  # the player and round of each bank that is no longer allowed
    dropped_turns: int  # those that now come after the end
    moved: Mapping[int, int]  # the new index of each move that is still there, changed or not, by its old one
    retyped: tuple[tuple[str, int], ...]  # the player and round of each turn whose throws gave way to a total
    dropped_moves: tuple[Move, ...]  # later table moves that are no longer allowed
    dropped_throws: tuple[Throw, ...]  # throws that are no longer in the game


def stretches(game: Game, start: int) -> list[Stretch]:
    """From the move that starts a turn. The last is the turn in play, and may be empty."""
    found = [Stretch()]
    for before, move, after in game.steps(start):
        stretch, step = found[-1], Step(move, before.moves)
        if stretch.steps or not isinstance(move, TableMove):
            stretch.steps.append(step)
            stretch.owner = before.queue[0]
        else:
            stretch.before.append(step)
        if after.hand.taken_over:
            stretch.taken_over = after.hand.points if not after.hand.kept else stretch.taken_over
        if after.hand.first_move != before.hand.first_move:
            stretch.abandoned = isinstance(move, TableMove)
            stretch.entry = None if stretch.abandoned else after.numbered(before.queue[0]).entries[-1]
            found.append(Stretch())
    return found


def recheck(game: Game, start: int, mended: Iterable[Stretch]) -> Revision:
    """Play `mended` in place of the game's moves from `start` on."""
    replay = _Replay(game, start)
    for stretch in mended:
        replay.take(stretch)
    moved = {origin: index for index, origin in enumerate(replay.origins) if origin is not None}
    lost = [move for index, move in enumerate(game.moves[start:], start) if index not in moved]
    return Revision(
        replay.game,
        tuple(replay.voided),
        replay.dropped_turns,
        moved,
        tuple(replay.retyped),
        tuple(move for move in lost if isinstance(move, TableMove)),
        tuple(move for move in lost if isinstance(move, Throw)),
    )


class _Replay:
    def __init__(self, game: Game, start: int) -> None:
        self.original, self.game = game, game.before(start)
        self.origins: list[int | None] = list(range(start))
        self.voided: list[tuple[str, int]] = []
        self.retyped: list[tuple[str, int]] = []
        self.dropped_turns = 0
        # Old numbers to new ones, which differ after a join that is no longer allowed.
        self.numbers = {player.number: player.number for player in self.game.state.players}

    def take(self, stretch: Stretch) -> None:
        self._table_moves(stretch.before)
        reached = bool(stretch.own or stretch.given) and self._reach(stretch)
        if stretch.given and self.game.state.over:
            raise IllegalMove("the game would be over before that player's turn")
        if not reached:
            self.dropped_turns += stretch.entry is not None and self.game.state.over
            self._table_moves(stretch.during)
            return
        game, played, numbers = self.game, len(self.origins), dict(self.numbers)
        try:
            self._turn(stretch.steps)
        except IllegalMove:
            if len(self.game.moves) == MOST_MOVES:
                raise
            self.game, self.origins, self.numbers = game, self.origins[:played], numbers
            if stretch.entry is None:
                self._table_moves(stretch.during)
            else:
                self.retyped.append(self._thrower())
                self._turn([*stretch.during, Step(Turn(self._total(stretch, stretch.entry)))])

    def _reach(self, stretch: Stretch) -> bool:
        """Skip the players in between, until the turn's owner is due. False if the turn is not to be played."""
        if stretch.owner is not None:
            owner = self.numbers.get(stretch.owner)
            if owner is None or self.game.state.numbered(owner).retired:
                return False
            if stretch.abandoned or (not stretch.given and isinstance(stretch.own[0].move, Skip)):
                return self.game.state.queue[:1] == (owner,)
            while self.game.state.queue[:1] not in ((), (owner,)):
                self._play(Step(Skip()))
        return not self.game.state.over

    def _turn(self, steps: list[Step]) -> None:
        thrower = self.game.state.queue[:1]
        put_off: list[Step] = []
        for step in steps:
            if not isinstance(step.move, TableMove):
                self._turn_move(step)
            elif put_off or (not self.game.state.hand.begun and self._due_after(step.move) != thrower):
                put_off.append(step)  # it would hand the turn to another, now that no throw holds it
            else:
                self._table_moves([step])
                if self.game.state.queue[:1] != thrower and step is not steps[-1]:
                    raise IllegalMove("that turn is no longer on the sheet")
        self._table_moves(put_off)

    def _turn_move(self, step: Step) -> None:
        try:
            self._play(step)
        except (NotOpened, BelowLeastBank, MustThrowOn):
            if not isinstance(step.move, Bank | Turn):
                raise
            self.voided.append(self._thrower())
            self._play(Step(Bust(), step.origin))

    def _table_moves(self, steps: Iterable[Step]) -> None:
        for step in steps:
            try:
                self._play(step)
            except (IllegalMove, BadName):
                continue  # it is reported among the dropped moves
            if isinstance(step.move, Join) and step.origin is not None:
                self.numbers[len(self.original.before(step.origin).players)] = len(self.game.players) - 1

    def _due_after(self, move: Move) -> tuple[int, ...]:
        try:
            return self.game.play(move).state.queue[:1]
        except (IllegalMove, BadName):
            return self.game.state.queue[:1]

    def _total(self, stretch: Stretch, entry: Entry) -> int:
        """What the turn's own throws gave, and what there now is to take over, if it was a piggyback."""
        if entry.outcome != "bank":
            return 0
        state, points = self.game.state, entry.points - stretch.taken_over
        last = [(p.entries[-1], p) for p in state.players if p.entries]
        if stretch.taken_over and state.player.opened and last:
            previous, banker = max(last, key=lambda pair: pair[0].moves.stop)
            points += previous.points if previous.outcome == "bank" and banker is not state.player else 0
        return min(max(points, 0), MOST_POINTS)

    def _thrower(self) -> tuple[str, int]:
        player = self.game.state.player
        return player.name, max(self.game.state.round, player.rounds_played + 1)

    def _play(self, step: Step) -> None:
        self.game = self.game.play(step.move)
        self.origins.append(step.origin)
