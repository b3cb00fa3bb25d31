"""One game being played: taps and the camera change it, and every change is saved at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from app.following.follower import Follower
from app.following.prompts import Choice
from app.storage.settings import Settings
from app.storage.store import Slot, StoreError
from app.storage.win_tables import Tables
from scorer.advice.position import Position
from scorer.advice.ranking import Option, advise
from scorer.advice.table import WinTable
from scorer.errors import IllegalMove, OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice, legal_keeps
from scorer.moves import Bank, Bust, Keep, Move, Throw
from scorer.state import Player
from vision.reading import Reading
from vision.tracker import Rest

Event = Literal["read", "bust", "hot", "bank", "ask"]


class Session:
    """Methods raise a `ScorerError` for a move that is not allowed, and then nothing has changed."""

    def __init__(self, game: Game, slot: Slot | None, settings: Settings, tables: Tables) -> None:
        self.follower = Follower(game, settings.following)
        self.slot = slot
        self.unsaved = ""  # why the game as it stands is not in the store
        self.picked: set[int] = set()  # places in `shown_dice` that are to be kept
        self.advice_asked = False
        self.epoch = object()  # replaced when a reading that is on its way would be out of date
        self.on_change: Callable[[Event | None], None] = lambda event: None
        self._settings, self._tables = settings, tables
        self._before_edit: tuple[Game, Game] | None = None
        self._pick_default()
        if slot is None:
            self.save()

    @property
    def game(self) -> Game:
        return self.follower.game

    @property
    def shown_dice(self) -> Dice:
        """The throw that waits for a keep, or the bust that ended the last turn."""
        last = self.game.moves[-1] if self.game.moves else None
        return self.game.state.hand.throw or (last.dice if isinstance(last, Throw) else ())

    @property
    def keep(self) -> Dice:
        return tuple(self.game.state.hand.throw[place] for place in sorted(self.picked))

    @property
    def at_stake(self) -> int:
        """The turn's points, with the picked dice."""
        hand = self.game.state.hand
        return hand.points + (legal_keeps(hand.throw, self.game.rules).get(self.keep, 0) if hand.throw else 0)

    @property
    def table(self) -> WinTable | None:
        return self._tables.get(self.game.rules) if len(self.game.players) > 1 else None

    @property
    def advice_shown(self) -> bool:
        mode = self._settings.advice_for(self.game.state.player.name)
        return mode == "always" or (mode == "on_request" and self.advice_asked)

    def options(self) -> list[Option]:
        hand = self.game.state.hand
        return advise(hand.throw, Position.of(self.game.state, self.game.rules), self.table) if hand.throw else []

    def refusal(self, *moves: Move) -> IllegalMove | None:
        """Why the picked dice cannot be kept and these moves then played."""
        try:
            return self.game.refusal(*self._keeping(), *moves)
        except IllegalMove as error:
            return error

    def require(self, game: Game) -> None:
        """Refuse what was typed for `game`, if the camera has moved it on meanwhile."""
        _require(game == self.game)

    def require_thrower(self, player: Player) -> None:
        _require(not self.game.state.over and self.game.state.player == player)

    def toggle(self, place: int) -> None:
        """Pick or drop a die. Three alike that score only together go as one."""
        throw = self.game.state.hand.throw
        keeps = legal_keeps(throw, self.game.rules)
        single = self.picked ^ {place}
        alike = {other for other, value in enumerate(throw) if value == throw[place]}
        together = self.picked - alike if place in self.picked else self.picked | alike

        def scores(places: set[int]) -> bool:
            return not places or tuple(throw[other] for other in sorted(places)) in keeps

        self.picked = together if scores(together) and not scores(single) else single
        self.follower.tapped = self.keep
        self.on_change(None)

    def pick(self, keep: Dice) -> None:
        self._pick(keep)
        self.follower.tapped = keep
        self.on_change(None)

    def ask_advice(self) -> None:
        self.advice_asked = True
        self.pick(self.options()[0].dice)

    def throw_on(self) -> None:
        self.play(*self._keeping())

    def bank(self) -> None:
        self.play(*self._keeping(), Bank())

    def type_throw(self, dice: Sequence[int]) -> None:
        self.play(*self._keeping(), Throw(tuple(dice)))
        self.epoch = object()

    def play(self, *moves: Move) -> None:
        self._replace(self.game.play(*moves))

    def fix(self, place: int, value: int) -> None:
        """Correct one of the shown dice. The throw may become a bust, or stop being one."""
        dice = list(self.shown_dice)
        dice[place] = value
        last = max(index for index, move in enumerate(self.game.moves) if isinstance(move, Throw))
        prompt = self.follower.prompt
        self._replace(self.game.before(last).play(Throw(tuple(dice)), *self.game.moves[last + 1 :]))
        if prompt:
            with self._changing():
                self.follower.prompt = prompt.with_throw(tuple(dice))

    def revise(self, edited: Game) -> None:
        self._before_edit = self.game, edited
        self._replace(edited)

    def undo(self) -> None:
        self.epoch = object()
        if self._before_edit and self._before_edit[1] == self.game:
            game, self._before_edit = self._before_edit[0], None
        else:
            game = self.game.undo()
            if isinstance(self.game.moves[-1], Bank | Bust) and game.moves and isinstance(game.moves[-1], Keep):
                game = game.undo()  # one tap made both
        self._replace(game)

    def see(self, rest: Rest) -> None:
        with self._changing():
            self.follower.see(rest)

    def tick(self, time: float) -> None:
        with self._changing():
            self.follower.tick(time)

    def source_ended(self) -> None:
        if not self.follower.waiting:
            with self._changing():
                self.follower.end()

    def choose(self, choice: Choice) -> None:
        _require(self.follower.prompt is not None and choice in self.follower.prompt.choices)
        with self._changing():
            self.follower.choose(choice)

    def confirm(self, asked: Rest, values: Sequence[int]) -> None:
        prompt = self.follower.prompt
        _require(prompt is not None and prompt.rest is asked)
        with self._changing():
            self.follower.confirm(values)

    def read_these(self, reading: Reading) -> None:
        with self._changing():
            self.follower.read_these(reading.dice, reading.doubts)

    def save(self) -> None:
        try:
            self.slot, self.unsaved = self._settings.store.save(self.game, self.slot), ""
        except StoreError as error:
            self.unsaved = str(error)

    def _keeping(self) -> list[Move]:
        return [Keep(self.keep)] if self.game.state.hand.throw else []

    def _replace(self, game: Game) -> None:
        with self._changing():
            self.follower.played(game)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        game, prompt = self.game, self.follower.prompt
        yield
        if self.game != game:
            self.advice_asked = False
            self.save()
            self._pick_default()
        if self.game != game or self.follower.prompt is not prompt:
            asks = self.follower.prompt is not None and self.follower.prompt.asks
            self.on_change("ask" if asks else _event(game, self.game))

    def _pick_default(self) -> None:
        throw = self.game.state.hand.throw
        if not throw:
            self.picked = set()
        else:
            self._pick(self.options()[0].dice if self.advice_shown else next(iter(legal_keeps(throw, self.game.rules))))

    def _pick(self, keep: Dice) -> None:
        throw = self.game.state.hand.throw
        self.picked = {throw.index(value) + extra for value, count in Counter(keep).items() for extra in range(count)}


def _require(unchanged: bool) -> None:
    if not unchanged:
        raise OutOfOrder("the game has moved on meanwhile; look again")


def _event(before: Game, after: Game) -> Event | None:
    added, throw = after.moves[len(before.moves) :], after.state.hand.throw
    if not added:
        return None
    ended = [e for player in after.state.players for e in player.entries if e.moves.stop > len(before.moves)]
    if ended:
        return "bank" if max(ended, key=lambda entry: entry.moves.stop).outcome == "bank" else "bust"
    if isinstance(added[-1], Throw):
        return "hot" if throw in legal_keeps(throw, after.rules) else "read"
    return None
