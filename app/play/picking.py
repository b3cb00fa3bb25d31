"""The dice that are picked from the throw that waits, and the advice that they are picked by."""

from __future__ import annotations

from collections.abc import Callable

from app.play.log import Change, Log
from app.storage.settings import Settings
from app.views.picks import Pick, highest_to_bank, places_of, values_at
from scorer.advice.position import Position
from scorer.advice.ranking import advise
from scorer.advice.table import WinTable
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Throw
from scorer.rules import Rules

WinTables = Callable[[Rules], WinTable | None]


class Picking:
    def __init__(self, log: Log, settings: Settings, win_tables: WinTables | None) -> None:
        """With no `win_tables` there is nobody to advise."""
        self._log, self._settings, self._win_tables = log, settings, win_tables
        self._chosen: frozenset[int] | None = None  # places in the throw, if a player has picked them
        self._advice_asked = False
        self._throw = log.game.state.hand.throw  # that those two are for
        self._worked_out: tuple[Game, object, Pick] | None = None

    @property
    def chosen(self) -> Dice | None:
        """The keep that a player has made known."""
        throw = self._log.game.state.hand.throw
        return values_at(throw, self._chosen) if throw and self._chosen is not None else None

    @property
    def win_table(self) -> WinTable | None:
        game = self._log.game
        return self._win_tables(game.rules) if self._win_tables and len(game.state.players) > 1 else None

    @property
    def pick(self) -> Pick:
        """The advised keep, or the highest, unless a player has picked."""
        game, mode, table = self._log.game, self._advice_mode(), self.win_table
        known, key = self._worked_out, (mode, self._chosen)
        if known and known[0] is game and known[1] == key and known[2].win_table is table:
            return known[2]
        pick = Pick(mode, table)
        if throw := game.state.hand.throw:
            options = tuple(advise(throw, Position.of(game.state, game.rules), table)) if mode == "always" else ()
            keep = options[0].dice if options else next(iter(game.state.keeps))
            places = places_of(throw, keep) if self._chosen is None else self._chosen
            keep = values_at(throw, places)
            chosen = self._chosen is not None
            pick = Pick(mode, table, options, places, keep, keep if chosen else highest_to_bank(game), chosen)
        self._worked_out = game, key, pick
        return pick

    def choose(self, places: frozenset[int]) -> None:
        self._chosen = places

    def ask_advice(self) -> None:
        self._advice_asked, self._chosen = True, None

    def after(self, change: Change) -> None:
        """A pick lasts until other dice wait, so it is there again when its bank is undone."""
        throw = self._log.game.state.hand.throw
        put_on, taken_off = (
            sum(isinstance(line, Throw) for line in each) for each in (change.put_on, change.taken_off)
        )
        if put_on != taken_off or (throw and throw != self._throw):
            self._throw, self._chosen, self._advice_asked = throw, None, False
        elif not throw:
            self._advice_asked = False

    def _advice_mode(self) -> str:
        state = self._log.game.state
        if state.over or self._win_tables is None or not self._settings.advising:
            return "off"
        return "always" if self._advice_asked else self._settings.advice_for(state.player.name)
