"""From what a screen points at to the mend that the game's lines can hold."""

from __future__ import annotations

from app.play import commands as do
from app.views.mending.turn import turn_at
from scorer import mends
from scorer.editing.turns import sheet_turns
from scorer.errors import BadName, OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice, as_dice
from scorer.moves import Throw
from scorer.said import SheetTurn


def of_command(game: Game, command: do.MendCommand) -> mends.Mend:
    match command:
        case do.ChangeTotal(player, in_round, points):
            return mends.MendTotal(*_turn(game, player, in_round), points)
        case do.ChangeThrow(line, dice):
            return mends.MendThrow(*_throw(game, line), as_dice(dice))
        case do.ChangeKeep(line, dice):
            return mends.MendKeep(*_throw(game, line), as_dice(dice))
        case do.StrikeThrow(line, shift):
            return mends.FalseThrow(*_throw(game, line), shift)
        case do.AddThrow(player, in_round, place, dice):
            return mends.MissedThrow(*_turn(game, player, in_round), place + 1, as_dice(dice))
        case do.GiveTurn(player, in_round, to, shift):
            if not 0 <= to < len(game.players):
                raise BadName("that player was not in the game then")
            return mends.WrongPlayer(*_turn(game, player, in_round), game.state.numbered(to).name, shift)
        case do.AddTurn(player, in_round, points, shift):
            return mends.MissedTurn(*_turn(game, player, in_round), points, shift)
        case do.RemoveTurn(player, in_round, shift):
            return mends.FalseTurn(*_turn(game, player, in_round), shift)
        case do.SplitTurn(line):
            return mends.MissedBank(*_throw(game, line))
        case do.JoinTurns(player, in_round):
            return mends.FalseBank(*_turn(game, player, in_round))
    raise TypeError(f"{command!r} is not a mend")


def of_last_throw(game: Game, dice: Dice) -> mends.Mend:
    last = next(index for index in reversed(range(len(game.moves))) if isinstance(game.moves[index], Throw))
    return mends.MendThrow(*_throw(game, game.line_of(last)), dice)


def differ(game: Game, after: Game) -> bool:
    """Giving a turn the total or the dice that it has is no mend, and is not written down."""
    return after != game or _as_said(after) != _as_said(game)


def _as_said(game: Game) -> list[object]:
    turns = (turn.said for turn in sheet_turns(game))
    return [([step.move for step in turn.steps], turn.typed and turn.typed.move) for turn in turns]


def _turn(game: Game, player: int, in_round: int) -> tuple[str, int]:
    turns = sheet_turns(game)
    return _named(game, turns, turn_at(game, turns, player, in_round))


def _throw(game: Game, line: int | None) -> tuple[str, int, int]:
    turns = sheet_turns(game)
    for turn in reversed(turns):
        lines = [step.line for step in turn.said.throws]
        if line in lines and turn.player is not None:
            return *_named(game, turns, turn), lines.index(line) + 1
    raise OutOfOrder("that throw is no longer in the game")


def _named(game: Game, turns: list[SheetTurn], turn: SheetTurn) -> tuple[str, int]:
    theirs = [other for other in turns if other.player == turn.player]
    number = next(number for number, other in enumerate(theirs, start=1) if other is turn)
    return game.state.numbered(turn.player or 0).name, number
