"""What an undo or a redo is of, and what has changed at the table, in the players' words."""

from __future__ import annotations

from collections.abc import Sequence

from app.text.language import _, number
from app.text.phrases import spelt
from app.views.rules.settings import changes_text
from app.views.wording import listed
from scorer import moves
from scorer.game import Game
from scorer.mends import Line, Mend
from scorer.state import State


def lines_text(before: Game, lines: Sequence[Line]) -> str:
    """Such as "B's bank of 450", for these lines played in that game."""
    if not lines:
        return _("the camera's change of mind")
    if isinstance(mend := lines[-1], Mend):
        return _("the change to {name}'s turn number {turn}", name=mend.name, turn=mend.turn)
    if isinstance(lines[0], moves.Join):  # with the seat and the head start that came with it
        return table_move_text(lines[0])
    *earlier, last = (line for line in lines if not isinstance(line, Mend))
    texts, game = [], before
    for move in earlier:
        texts += [] if isinstance(move, moves.Keep) else [_move_text(game.state, move)]
        game = game.play(move)
    return listed([*texts[-1:], _move_text(game.state, last)])


def _move_text(state: State, move: moves.Move) -> str:
    if isinstance(move, moves.TableMove):
        return table_move_text(move)
    name = state.player.name
    match move:
        case moves.Throw(dice):
            return _("{name}'s throw of {dice}", name=name, dice=spelt(dice))
        case moves.Keep(dice):
            return _("{name}'s keep of {dice}", name=name, dice=spelt(dice))
        case moves.Bust() | moves.Turn(0):
            return _("{name}'s bust", name=name)
        case moves.Turn(points) if points < 0:
            return _("{name}'s penalty of {points}", name=name, points=number(-points))
        case moves.Skip():
            return _("{name}'s skipped turn", name=name)
        case moves.Piggyback():
            return _("{name}'s take-over", name=name)
    points = move.points if isinstance(move, moves.Turn) else state.hand.points
    return _("{name}'s bank of {points}", name=name, points=number(points))


def table_move_text(move: moves.TableMove) -> str:
    match move:
        case moves.Join(name):
            return _("{name} joining", name=name)
        case moves.Rename(_name, new_name):
            return _("the new name {name}", name=new_name)
        case moves.Reseat(name):
            return _("{name}'s new seat", name=name)
        case moves.Retire(name):
            return _("{name} leaving", name=name)
        case moves.Return(name):
            return _("{name} coming back", name=name)
        case moves.Handicap(name, points):
            return _("{name}'s head start of {points}", name=name, points=number(points))
        case moves.Target(points):
            return _("the new target of {points}", points=number(points))
        case moves.NewRules():
            return _("the new rules")
    return _("ending the game")


def table_news(move: moves.TableMove) -> str:
    match move:
        case moves.Join(name):
            return _("{name} joins the game.", name=name)
        case moves.Rename(name, new_name):
            return _("{name} is now called {new}.", name=name, new=new_name)
        case moves.Reseat(name, seat):
            return _("{name} has seat {seat}.", name=name, seat=seat)
        case moves.Retire(name):
            return _("{name} leaves the game.", name=name)
        case moves.Return(name):
            return _("{name} is back in the game.", name=name)
        case moves.Handicap(name, points):
            return _("{name} starts from {points}.", name=name, points=number(points))
        case moves.Target(points):
            return _("The target is now {points}.", points=number(points))
        case moves.NewRules(settings):
            return _("New rules: {changes}.", changes=changes_text(dict(settings)))
    return _("The game was ended early.")
