"""The lower part of the play screen: the throw, the advice and the buttons."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.play.session import Session
from app.text.language import _, number
from app.text.phrases import advice_line, cost_text, percent
from app.ui import theme
from app.ui.dialogs import ENTER, Choices, DicePad, FacePicker, NumberPad
from app.ui.dice import throw_row, waiting_row
from app.ui.screens.new_game import NewGameScreen
from app.ui.screens.review import ReviewScreen
from app.ui.theme import TOUCH
from app.ui.widgets import Caption, Tap, remark, row, stack
from scorer.advice.position import Position
from scorer.advice.table import LARGEST_TARGET
from scorer.advice.winning import is_exact
from scorer.errors import BelowLeastBank, NotOpened
from scorer.game import Game
from scorer.keeps import spell
from scorer.moves import Bank, Bust, Turn
from scorer.rules import DICE
from vision.tracker import Rest

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

DOUBLE_TAP_S = 0.6


class Controls:
    def __init__(self, app: TitusenApp, session: Session) -> None:
        self.app, self.session = app, session
        self._ended_at = 0.0

    def build(self, side: float, large: bool = False) -> Widget:
        session, size = self.session, theme.LARGE if large else theme.BODY
        undo = self._button(_("Undo"), session.undo, "plain" if session.game.moves else "faint")
        if session.game.state.over:
            return stack(
                self._dice(side) if session.shown_dice else None,
                self._button(_("Rematch"), self._rematch, "main", font_size=size, height=dp(56)),
                self._button(_("Look back at the game"), partial(self.app.go, ReviewScreen(self.app, session))),
                row(self._button(_("New game"), partial(self.app.go, NewGameScreen(self.app))), undo),
            )
        options = session.options()
        best = options[0] if options and session.advice_shown and options[0].dice == session.keep else None
        throw_look = "faint" if session.refusal() else "main" if best and best.action == "throw" else "plain"
        bank_look = "faint" if session.refusal(Bank()) else "main" if best and best.action == "bank" else "plain"
        throw_label = _("Throw on") if session.game.state.hand.throw else _("Type the dice")
        height = dp(60) if large else dp(52)
        return stack(
            self._dice(side),
            self._advice(size),
            row(
                self._button(throw_label, self._throw_on, throw_look, font_size=size, height=height),
                self._button(self._bank_label(), self._bank, bank_look, font_size=size, height=height),
                height=height,
            ),
            row(self._button(_("Turn's total"), self._type_total), self._button(_("Bust"), self._bust), undo),
        )

    def press(self, key: str) -> None:
        session = self.session
        actions: dict[str, Callable[[], object]] = {"u": session.undo, "z": session.undo}
        if not session.game.state.over:
            actions |= {
                "b": self._bank,
                " ": self._throw_on,
                ENTER: self._throw_on,
                "t": self._type_total,
                "x": self._bust,
            }
            throw = session.game.state.hand.throw
            if throw:
                actions |= {str(place + 1): partial(session.toggle, place) for place in range(len(throw))}
                actions["a"] = self._alternatives
            elif key.isdecimal():
                actions[key] = lambda: self._type_dice().press(key)
        if key in actions:
            self.app.attempt(actions[key])

    def _button(self, label: str, action: Callable[[], object], look: str = "plain", **options: float) -> Tap:
        return Tap(label, partial(self.app.attempt, action), look, **options)

    def _dice(self, side: float) -> Widget:
        session, prompt = self.session, self.session.follower.prompt
        if prompt and prompt.waits and prompt.rest:
            if not prompt.rest.thrown:
                return waiting_row(1, side, partial(self._add_die, prompt.rest))
            dice = sorted((thrown.die for thrown in prompt.rest.thrown), key=lambda die: die.value)[: DICE + 2]
            fix = partial(self._fix_asked, prompt.rest)
            unsure = [place for place, die in enumerate(dice) if die.doubt]
            return throw_row([die.value for die in dice], side, fix, fix, unsure=unsure)
        if not session.shown_dice:
            return waiting_row(session.game.state.hand.dice_left, side, self._type_dice)
        tap = session.toggle if session.game.state.hand.throw else self._fix
        return throw_row(session.shown_dice, side, tap, self._fix, session.picked)

    def _fix(self, place: int) -> None:
        game = self.session.game

        def fix(value: int) -> None:
            self.session.require(game)
            self.session.fix(place, value)

        FacePicker(fix)

    def _fix_asked(self, rest: Rest, place: int) -> None:
        others = rest.values[:place] + rest.values[place + 1 :]
        FacePicker(
            lambda value: self.session.confirm(rest, [*others, value]),
            partial(self.session.confirm, rest, others) if others else None,
        )

    def _add_die(self, rest: Rest) -> None:
        FacePicker(lambda value: self.session.confirm(rest, [*rest.values, value]))

    def _advice(self, size: float) -> Widget:
        session, hand, prompt = self.session, self.session.game.state.hand, self.session.follower.prompt
        if prompt and prompt.waits and prompt.rest and len(prompt.rest.thrown) < DICE:
            return self._button(_("Add a die"), partial(self._add_die, prompt.rest))
        if prompt and prompt.waits:
            return Widget(size_hint_y=None, height=TOUCH)
        if hand.throw and session.advice_shown:
            line = advice_line(session.options()[0], hand.points, session.game.rules)
            return self._button(f"{line}  »", self._alternatives, "dark", font_size=size)
        if hand.throw and self.app.options.advice_for(session.game.state.player.name) == "on_request":
            return self._button(_("Advise me"), session.ask_advice, "dark", font_size=size)
        kept = _("Set aside: {dice}", dice=", ".join(map(spell, hand.kept))) if hand.kept else ""
        text = _("Hot dice!") + " " + kept if hand.hot and not hand.throw else kept
        return Caption(text, size, theme.MUTED, halign="center", size_hint_y=None, height=TOUCH)

    def _alternatives(self) -> None:
        session, game = self.session, self.session.game
        options = session.options()
        best, by_chance = options[0], options[0].win_chance is not None
        if best.win_chance is not None:
            note = _("Chance of winning: {chance}.", chance=percent(best.win_chance, 1))
            if not is_exact(Position.of(game.state, game.rules)):
                note += " " + _("It is approximate, as there are more than two players or a bust penalty.")
        else:
            note = _("Played for points, this turn is worth {points} on average.", points=number(best.expected_points))
            if len(game.state.active) > 1 and game.rules.target <= LARGEST_TARGET:
                note += " " + _(
                    "The chances of winning are being worked out: {done} done.", done=percent(self.app.tables.progress)
                )

        def pick(keep: tuple[int, ...]) -> None:
            session.require(game)
            session.pick(keep)

        choices = []
        for option in options:
            cost = _("best") if option is best else cost_text(best.worth - option.worth, by_chance)
            choices.append(
                (f"{advice_line(option, game.state.hand.points, game.rules)}\n{cost}", partial(pick, option.dice))
            )
        Choices(_("What to keep"), choices, remark(note))

    def _bank_label(self) -> str:
        refusal = self.session.refusal(Bank())
        if isinstance(refusal, NotOpened):
            return _("Bank: {short} short of opening", short=refusal.details["short"])
        if isinstance(refusal, BelowLeastBank):
            return _("Bank: {short} short", short=refusal.details["short"])
        return _("Bank") if refusal else _("Bank {points}", points=number(self.session.at_stake))

    def _throw_on(self) -> None:
        had_throw = bool(self.session.game.state.hand.throw)
        if had_throw:
            self.session.throw_on()
        state = self.session.game.state
        if not had_throw or not (state.over or self.session.shown_dice or (self.app.eyes and self.app.eyes.working)):
            self._type_dice()

    def _type_dice(self) -> DicePad:
        game = self.session.game

        def accept(dice: Sequence[int]) -> None:
            self.session.require(game)
            self.session.type_throw(dice)

        return DicePad(game.state.hand.dice_left, accept)

    def _type_total(self) -> None:
        player = self.session.game.state.player

        def accept(points: int) -> None:
            self.session.require_thrower(player)
            self.session.play(Turn(points))

        NumberPad(_("{name}'s turn", name=player.name), accept)

    def _bank(self) -> None:
        self._end_turn(self.session.bank)

    def _bust(self) -> None:
        self._end_turn(partial(self.session.play, Bust()))

    def _end_turn(self, how: Callable[[], None]) -> None:
        """The second tap of a double tap must not end the next player's turn."""
        if time.monotonic() - self._ended_at > DOUBLE_TAP_S or self.session.game.state.hand.begun:
            how()
            self._ended_at = time.monotonic()

    def _rematch(self) -> None:
        if time.monotonic() - self._ended_at > DOUBLE_TAP_S:
            first, *others = (player.name for player in self.session.game.state.active)
            self.app.play(Game.start([*others, first], self.session.game.rules))
