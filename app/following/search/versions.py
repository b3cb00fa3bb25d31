"""One turn as an explanation has it. Questions are about these, and an answer names one."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from app.following.search.counting import keeps_of
from app.following.search.explanation import Anomaly, Cell, Explanation
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Keep, Throw
from scorer.state import Entry


class Stage(Enum):
    NOT_BEGUN = "none"
    IN_PLAY = "in_play"
    FINISHED = "finished"
    BLANK = "blank"  # it could not be followed, or the player was passed over


@dataclass(frozen=True)
class Version:
    stage: Stage
    points: int = 0  # in play, with the highest keep of the dice that lie there
    dice: Dice = ()  # those that gave the points, or the throw that lost them

    @property
    def key(self) -> str:
        """The same for all that put the same on the sheet."""
        return str(self.points) if self.stage in (Stage.IN_PLAY, Stage.FINISHED) else self.stage.value


def version_of(explanation: Explanation, cell: Cell) -> Version:
    game = explanation.game
    if cell == Cell.in_play(game):
        return _in_play(explanation)
    for entry in reversed(game.state.numbered(cell.player).entries):
        if entry.round <= cell.round:
            return _finished(game, entry) if entry.round == cell.round else Version(Stage.NOT_BEGUN)
    return Version(Stage.NOT_BEGUN)


def cells_since(game: Game, move: int) -> list[Cell]:
    """The turns that this move and the later ones are in, in the order of play, with the one in play."""
    found = []
    for player in game.state.players:
        for entry in reversed(player.entries):
            if entry.moves.stop <= move:
                break
            found.append((entry.moves.stop, Cell(entry.round, player.number)))
    return [cell for _, cell in sorted(found)] + [cell for cell in [Cell.in_play(game)] if cell]


def last_throw_of(game: Game, cell: Cell) -> int | None:
    """Its index. In a turn with no throw it is that of the last move, or of the move that comes next."""
    if cell == Cell.in_play(game):
        moves = range(game.state.hand.first_move, len(game.moves))
    elif entry := next((each for each in game.state.numbered(cell.player).entries if each.round == cell.round), None):
        moves = entry.moves
    else:
        return None
    throws = (index for index in reversed(moves) if isinstance(game.moves[index], Throw))
    return next(throws, max(moves.stop - 1, moves.start))


def _finished(game: Game, entry: Entry) -> Version:
    if entry.outcome == "skip":
        return Version(Stage.BLANK)
    throws = [move.dice for move in game.moves[entry.moves.start : entry.moves.stop] if isinstance(move, Throw)]
    return Version(Stage.FINISHED, entry.points, _kept(game, entry.moves) if entry.points > 0 else sum(throws[-1:], ()))


def _in_play(explanation: Explanation) -> Version:
    game, hand = explanation.game, explanation.game.state.hand
    if explanation.hitch is Anomaly.UNSURE_BUST:
        return Version(Stage.FINISHED, 0, explanation.held[0].dice)
    if explanation.hitch and explanation.hitch not in (Anomaly.FORFEIT, Anomaly.TAP_FIRST):
        return Version(Stage.BLANK)
    if not hand.begun:
        return Version(Stage.NOT_BEGUN)
    keep, points = next(iter(keeps_of(game, hand.throw).items()), ((), 0))
    return Version(Stage.IN_PLAY, hand.points + points, _kept(game, range(hand.first_move, len(game.moves))) + keep)


def _kept(game: Game, moves: range) -> Dice:
    return tuple(face for move in game.moves[moves.start : moves.stop] if isinstance(move, Keep) for face in move.dice)
