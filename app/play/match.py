"""One game being played: what each command does to it."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence

from app.following.follower import Follower
from app.play import commands as do
from app.play import mending, photos
from app.play.history import History
from app.storage.settings import Settings
from app.views.picks import highest_to_bank, places_of, shown_dice, toggled, values_at
from scorer.advice.position import Position
from scorer.advice.ranking import Option, advise
from scorer.advice.table import WinTable
from scorer.errors import BadDice, OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice, as_dice, holds, legal_keeps
from scorer.moves import Bank, Bust, Keep, Move, Piggyback, Throw, Turn
from scorer.notation.games import UndoLine, read_move
from scorer.rules import Rules


class Match:
    """A command that is not allowed raises a `ScorerError`, and then nothing has changed."""

    def __init__(
        self, follower: Follower, settings: Settings, win_table: Callable[[Rules], WinTable | None] | None
    ) -> None:
        """With no `win_table` there is nobody to advise."""
        self.follower, self.history = follower, History()
        self.picked: frozenset[int] = frozenset()  # places in the throw
        self.moved: Mapping[int, int] = {}  # the new index of each move, if the last command was a correction
        self._chosen = False  # whether a player picked them
        self._advice_asked = False
        self._settings, self._win_table = settings, win_table
        self._picked_for: object = None
        self.settle()

    @property
    def game(self) -> Game:
        return self.follower.game

    @property
    def keep(self) -> Dice:
        return values_at(self.game.state.hand.throw, self.picked)

    @property
    def bank_keep(self) -> Dice:
        return highest_to_bank(self.game) if self.game.state.hand.throw and not self._chosen else self.keep

    @property
    def advice_mode(self) -> str:
        if self.game.state.over or self._win_table is None:
            return "off"
        return "always" if self._advice_asked else self._settings.advice_for(self.game.state.player.name)

    @property
    def win_table(self) -> WinTable | None:
        return self._win_table(self.game.rules) if self._win_table and len(self.game.state.players) > 1 else None

    def options(self) -> list[Option]:
        state = self.game.state
        return advise(state.hand.throw, Position.of(state, self.game.rules), self.win_table) if state.hand.throw else []

    def keeping(self, keep: Dice) -> list[Move]:
        return [Keep(keep)] if self.game.state.hand.throw else []

    def settle(self) -> None:
        """Pick for a new throw. A pick outlasts changes that leave the throw as it is."""
        state = self.game.state
        now = state.queue[:1], state.round, state.hand.kept, state.hand.throw
        if now != self._picked_for:
            self._picked_for, self._chosen, self._advice_asked = now, False, False
            self.pick_again()

    def pick_again(self) -> None:
        """The advised keep, or the highest, unless the player has picked."""
        throw = self.game.state.hand.throw
        if not throw:
            self.picked = frozenset()
        elif not self._chosen:
            advised = self.advice_mode == "always"
            keep = self.options()[0].dice if advised else next(iter(legal_keeps(throw, self.game.rules)))
            self.picked = places_of(throw, keep)

    def perform(self, command: do.Command) -> None:
        game, throw, self.moved = self.game, self.game.state.hand.throw, {}
        match command:
            case do.PickDie(place):
                self._pick(toggled(game, self.picked, _place(place, throw)))
            case do.PickKeep(dice):
                if not holds(throw, dice):
                    raise BadDice("there is no such die in the throw")
                self._pick(places_of(throw, dice))
            case do.AskAdvice():
                self._advice_asked, self._chosen = True, False
                self.pick_again()
            case do.KeepDice(places):
                keep = self.keep if places is None else values_at(throw, {_place(place, throw) for place in places})
                self.play(Keep(keep))
            case do.BankTurn():
                self.play(*self.keeping(self.bank_keep), Bank())
            case do.BustTurn():
                self.play(Bust())
            case do.TakeOver():
                self.play(Piggyback())
            case do.TypeThrow(dice):
                self.play(*self.keeping(self.keep), Throw(dice))
            case do.TypeTotal(points):
                self.play(Turn(points))
            case do.PlayMove(move):
                self.play(move)
            case do.PlayLine(line):
                self._play_line(line)
            case do.UsePhoto(dice, use):
                uses = self.photo_uses(dice)
                if not 0 <= use < len(uses):
                    raise BadDice("these dice do not fit the turn")
                self.play(*uses[use].moves)
            case do.DrawStarter():
                self._draw()
            case do.FixDie(place, value):
                self._fix(place, value)
            case do.Mend():
                revision = mending.mended(game, command)
                self._correct(revision.game, revision.moved)
            case do.Undo():
                self.follower.played(self.history.undo(game))
            case do.Redo():
                self.follower.played(self.history.redo(game))
            case do.Answer(question, choice):
                self.follower.answer(question, choice)
            case do.ConfirmDice(question, dice):
                self.follower.confirm(question, as_dice(dice))
            case do.ReadThese():
                self.follower.read_these()
            case _:
                raise TypeError(f"{command!r} is not a command")

    def play(self, *moves: Move) -> None:
        self.follower.played(self.game.play(*moves))
        self.history.moved_on()

    def _correct(self, corrected: Game, moved: Mapping[int, int]) -> None:
        if corrected != self.game:
            self.history.corrected(self.game, corrected)
            self.history.moved_on()
            self.moved = moved
            self.follower.played(corrected)

    def photo_uses(self, dice: Dice) -> list[photos.Use]:
        return photos.uses(self.game, dice, self.keep if self._chosen else None)

    def _play_line(self, line: str) -> None:
        move = read_move(line, self.game)
        if isinstance(move, UndoLine):
            self.follower.played(self.history.undo_move(self.game))
        else:
            self.play(move)

    def _draw(self) -> None:
        if self.game.moves:
            raise OutOfOrder("who starts is drawn before the first throw")
        self.follower.played(Game.start(drawn(self.game.first_players), self.game.rules))

    def _pick(self, places: frozenset[int]) -> None:
        self.picked, self._chosen = places, True
        self.follower.pick(self.keep)

    def _fix(self, place: int, value: int) -> None:
        game, dice = self.game, list(shown_dice(self.game))
        dice[_place(place, tuple(dice))] = value
        last = next(index for index in reversed(range(len(game.moves))) if isinstance(game.moves[index], Throw))
        self._correct(game.before(last).play(Throw(tuple(dice)), *game.moves[last + 1 :]), {last: last})


def _place(place: int, dice: Dice) -> int:
    if not 0 <= place < len(dice):
        raise BadDice("there is no such die in the throw")
    return place


def drawn(players: Sequence[str]) -> list[str]:
    """Anyone may start, and the order round the table stays."""
    first = random.randrange(len(players)) if players else 0
    return [*players[first:], *players[:first]]
