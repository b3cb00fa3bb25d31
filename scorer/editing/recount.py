"""Plays said turns by the rules, and works out which of them count."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorer.editing.refit import Fit, fitted
from scorer.editing.turns import owner_of_join, owners
from scorer.errors import GameOver, IllegalMove, OutOfOrder, ScorerError
from scorer.game import Game
from scorer.moves import Bank, Join, Move, NewRules, Piggyback, Skip, TableMove, Throw, Turn
from scorer.numbers import MOST_POINTS
from scorer.said import LeftOut, Said, SaidTurn, SheetTurn


class Recount:
    """Goes on from a move that begins a turn."""

    def __init__(self, game: Game, start: int) -> None:
        self.game = replace(game.before(start), last_mend=None)
        self.origins = [game.line_of(index) for index in range(start)]
        self.turns: list[SheetTurn] = []
        self._owners = owners(game)[: len(self.game.state.players)]
        self._left_out: list[LeftOut] = []

    def take_all(self, turns: Sequence[SaidTurn]) -> None:
        said = [turn for turn in turns if turn.steps and not turn.filler]
        for place, turn in enumerate(said, start=1):
            self.take(turn, went_on=place < len(said))

    def take(self, turn: SaidTurn, went_on: bool) -> SheetTurn:
        due = bool(turn.own) and self._reach(turn)
        start, self._left_out = len(self.origins), []
        if due:
            counted = self._count(turn, went_on)
        else:
            counted = self._out_of_play(turn, went_on)
            self._table_moves(turn.during)
        self.turns.append(replace(counted, start=start, left_out=tuple(self._left_out)))
        return self.turns[-1]

    def _number(self, turn: SaidTurn) -> int | None:
        return self._owners.index(turn.owner) if turn.owner in self._owners else None

    def _reach(self, turn: SaidTurn) -> bool:
        """Skip the players in between, until the turn's owner is due. False if the turn cannot be played."""
        if turn.owner is not None:
            number = self._number(turn)
            if number is None or self.game.state.numbered(number).retired:
                return False
            if turn.abandoned or _is_skip(turn):
                return self.game.state.queue[:1] == (number,)
            while self.game.state.queue[:1] not in ((), (number,)):
                self.take(SaidTurn((Said(Skip()),), filler=True), went_on=True)
        return not self.game.state.over

    def _count(self, turn: SaidTurn, went_on: bool) -> SheetTurn:
        state, player = self.game.state, self.game.state.player
        turn = replace(turn, owner=self._owners[player.number])
        counted = SheetTurn(turn, state.moves, player.name, player.number, state.throwers_round)
        fit: Fit | None = None
        try:
            fit = fitted(turn, self.game, went_on)
            self._play_turn(turn, fit)
            counted = replace(counted, points=fit.points)
        except IllegalMove as error:
            counted = self._without_its_dice(counted, fit, error.with_traceback(None))
        after = self.game.state
        if after.hand.begun or after.numbered(player.number).entries != player.entries:
            return counted
        if not turn.abandoned:  # the turn in play has come to one who retires during it, and that now ends it
            played = zip(self.game.moves[state.moves :], self.origins[state.moves :], strict=True)
            steps = [Said(move, line, firm=True) for move, line in played]
            for said, _reason in self._left_out:  # each where it was said, or it might be allowed the next time
                steps.insert(sum((step.line or 0) < (said.line or 0) for step in steps), said)
            turn = replace(turn, steps=tuple(steps), abandoned=True)
        return replace(counted, said=turn, player=None)

    def _without_its_dice(self, counted: SheetTurn, fit: Fit | None, refusal: IllegalMove) -> SheetTurn:
        """A total can count though the throws do not fit. Any other turn is struck out, and the dice pass on."""
        turn = counted.said
        total = turn.typed or (self._taken_over(fit) if fit else None)
        points = total.move.points if total and isinstance(total.move, Turn) else fit.points if fit else 0
        if total:
            try:
                self._play_turn(turn, Fit([total], left_out=[LeftOut(throw, refusal) for throw in turn.throws]))
                return replace(counted, points=points)
            except IllegalMove as error:
                refusal = error.with_traceback(None)
        self._play_turn(turn, Fit([] if turn.abandoned else [Said(Skip())]))
        return replace(counted, points=points, refusal=refusal)

    def _taken_over(self, fit: Fit) -> Said | None:
        """A take-over that no longer fits is worth what its own throws gave, and what there now is to take over."""
        first, last = fit.steps[0], fit.steps[-1]
        if not (isinstance(first.move, Piggyback) and fit.ended and last.line is not None):
            return None
        state, points = self.game.state, fit.points
        played = [(player.entries[-1], player) for player in state.players if player.entries]
        if isinstance(last.move, Bank) and state.player.opened and played:
            previous, banker = max(played, key=lambda pair: pair[0].moves.stop)
            points += previous.points if previous.outcome == "bank" and banker is not state.player else 0
        return Said(Turn(min(points, MOST_POINTS)), None if isinstance(last.move, Throw) else last.line)

    def _out_of_play(self, turn: SaidTurn, went_on: bool) -> SheetTurn:
        """It comes after the end, or its owner is not in the game."""
        state, number = self.game.state, self._number(turn)
        if not turn.own or turn.abandoned or (_is_skip(turn) and not state.over):
            return SheetTurn(turn, 0)
        try:
            points = fitted(turn, self.game, went_on).points
        except IllegalMove:
            points = turn.typed.move.points if turn.typed and isinstance(turn.typed.move, Turn) else 0
        if turn.owner is None:
            number = self._next_after_the_end()
        if number is None or not state.over:
            name = "" if number is None else state.numbered(number).name
            return SheetTurn(turn, 0, name, points=points, refusal=OutOfOrder("that player was not in the game then"))
        theirs = (other.round for other in reversed(self.turns) if other.player == number)
        in_round = max(next(theirs, state.numbered(number).rounds_played) + 1, state.round)
        reason = GameOver("it came after the end of the game")
        return SheetTurn(turn, 0, state.numbered(number).name, number, in_round, points, reason)

    def _next_after_the_end(self) -> int:
        seats = [player.number for player in self.game.state.lap if not player.retired]
        last = next((turn.player for turn in reversed(self.turns) if turn.player in seats), seats[-1])
        return seats[(seats.index(last or 0) + 1) % len(seats)]

    def _play_turn(self, turn: SaidTurn, fit: Fit) -> None:
        """All of it, or if it raises, none."""
        saved = self.game, len(self.origins), list(self._owners)
        thrower, put_off = self.game.state.queue[:1], list[Said]()
        self._left_out = list(fit.left_out)
        try:
            for step in _with_table_moves(turn, fit):
                if not isinstance(step.move, TableMove):
                    self._play(step)
                elif not turn.abandoned and (put_off or self._comes_too_soon(step.move, thrower)):
                    put_off.append(step)
                else:
                    self._table_moves([step])
        except IllegalMove:
            self.game, self._owners = saved[0], saved[2]
            del self.origins[saved[1] :]
            raise
        self._table_moves(put_off)

    def _table_moves(self, steps: Iterable[Said]) -> None:
        for step in steps:
            try:
                self._play(step)
            except ScorerError as error:
                self._left_out.append(LeftOut(step, error.with_traceback(None)))
                continue
            if isinstance(step.move, Join):
                self._owners.append(owner_of_join(step.line))

    def _comes_too_soon(self, move: Move, thrower: tuple[int, ...]) -> bool:
        """It would hand the turn to another, or change the rules of the turn that it was said in."""
        if isinstance(move, NewRules) and not self.game.state.hand.begun:
            return True
        try:
            return self.game.play(move).state.queue[:1] != thrower
        except ScorerError:
            return self.game.state.queue[:1] != thrower

    def _play(self, step: Said) -> None:
        self.game = self.game.play(step.move)
        self.origins.append(step.line)


def _is_skip(turn: SaidTurn) -> bool:
    return isinstance(turn.own[0].move, Skip) and not turn.totals


def _with_table_moves(turn: SaidTurn, fit: Fit) -> list[Said]:
    """Each where it was said. One who joined during the turn still joins before it ends, and so in its round."""
    places = {step.line: place for place, step in enumerate(turn.steps)} | {None: 0}
    waiting = [(place, step) for place, step in enumerate(turn.steps) if isinstance(step.move, TableMove)]
    steps = []
    for step in fit.steps:
        ends = fit.ended and not turn.abandoned and step is fit.steps[-1]
        place = len(turn.steps) if ends else places.get(step.line, 0)
        while waiting and waiting[0][0] < place:
            steps.append(waiting.pop(0)[1])
        steps.append(step)
    return steps + [step for _place, step in waiting]
