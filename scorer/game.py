"""A game is its rules, its players and a list of moves. All else is folded from those."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from scorer import play, seating
from scorer.errors import IllegalMove, OutOfOrder
from scorer.moves import Move, checked_names
from scorer.rules import STANDARD, Rules
from scorer.state import State

MOST_MOVES = 20_000


@dataclass(frozen=True)
class Game:
    """Immutable: make one with `start`, and get the next from `play`."""

    rules: Rules
    first_players: tuple[str, ...]
    moves: tuple[Move, ...]
    state: State = field(compare=False, repr=False)

    @classmethod
    def start(cls, players: Iterable[str], rules: Rules = STANDARD) -> Game:
        names = checked_names(players)
        seated = tuple(seating.newcomer(number, name, rules) for number, name in enumerate(names))
        return cls(rules, names, (), State(seated, tuple(range(len(names)))))

    def play(self, *moves: Move) -> Game:
        """The game after these moves. An illegal one raises a kind of `IllegalMove`."""
        if len(self.moves) + len(moves) > MOST_MOVES:
            raise IllegalMove("a game holds at most {most} moves", most=MOST_MOVES)
        state = self.state
        for move in moves:
            state = play.apply(state, move, self.rules)
        return replace(self, moves=self.moves + moves, state=state)

    def refusal(self, *moves: Move) -> IllegalMove | None:
        """Why these moves cannot be played, or None if they can."""
        try:
            self.play(*moves)
        except IllegalMove as error:
            return error
        return None

    def undo(self) -> Game:
        if not self.moves:
            raise OutOfOrder("there is no move to undo")
        return self.before(len(self.moves) - 1)

    def before(self, index: int) -> Game:
        """The game as it stood before the move with this index."""
        return Game.start(self.first_players, self.rules).play(*self.moves[:index])

    def steps(self) -> Iterator[tuple[State, Move, State]]:
        """Each move, between the states before and after it."""
        state = self.before(0).state
        for move in self.moves:
            after = play.apply(state, move, self.rules)
            yield state, move, after
            state = after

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
        return [self.state.players.index(player) + 1 for player in seating.winners(self.state, self.rules)]
