"""One turn as the camera saw it, and mending it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.play import commands as do
from app.text.language import _, number
from app.views.view import ThrowView, TurnDetail, View
from app.window.dialogs.base import REFUSALS
from app.window.dialogs.effect import offer_mend
from app.window.dialogs.pads import DicePad, FacePicker, TotalPicker
from app.window.dialogs.simple import Choice, ChoiceDialog
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.boxes import Card
from app.window.widgets.typeset import drawn
from scorer.errors import OutOfOrder
from scorer.keeps import Dice


def keep_label(dice: Dice, points: int) -> str:
    return _("{dice} for {points}", dice=drawn(dice), points=number(points))


class ThrowCard(Card):
    throw: ThrowView = ObjectProperty(rebind=True)
    place = NumericProperty(0)  # in the turn
    jpeg = ObjectProperty(None, allownone=True)
    screen = ObjectProperty()


class TurnScreen(Screen):
    player = NumericProperty()
    in_round = NumericProperty()
    turn: TurnDetail | None = ObjectProperty(None, allownone=True, rebind=True)
    finished = BooleanProperty(True)

    def __init__(self, link: Link, view: View, **properties: Any) -> None:
        super().__init__(link, view, **properties)
        self.bind(view=self._look)

    def come_forward(self) -> None:
        self._look()

    def _look(self, *_: object) -> None:
        if self.turn and self.turn.revision == self.view.revision:
            return
        try:
            old, self.turn = self.turn, self.link.turn(self.player, self.in_round)
        except REFUSALS:  # it was undone, or mended away
            self.link.back()
            return
        self.finished = self.turn.outcome != "open"
        if not old or old.throws != self.turn.throws:
            self.ids.throws.fill_with(
                ThrowCard(throw=throw, place=place, jpeg=self.link.picture(throw.picture), screen=self)
                for place, throw in enumerate(self.turn.throws)
            )

    def change_die(self, throw: ThrowView, place: int) -> None:
        offer, others = self._offer(), throw.dice[:place] + throw.dice[place + 1 :]
        FacePicker(lambda face: offer(do.ChangeThrow(throw.line, tuple(sorted((*others, face))))))

    def change_keep(self, throw: ThrowView) -> None:
        offer = self._offer()
        choices: list[Choice] = [
            (keep_label(keep.dice, keep.points), partial(offer, do.ChangeKeep(throw.line, keep.dice)))
            for keep in throw.keeps
        ]
        ChoiceDialog(_("What was set aside?"), choices)

    def add_throw(self, place: int) -> None:
        offer = self._offer()
        DicePad(None, lambda dice: offer(do.AddThrow(self.player, self.in_round, place, dice)))

    def mend(self, mend: do.MendCommand, leave: bool = False) -> None:
        self.attempt(partial(self._offer(leave), mend))

    def change_total(self) -> None:
        offer = self._offer(leave=True)
        TotalPicker(
            _("What did the turn give?"),
            lambda points: offer(do.ChangeTotal(self.player, self.in_round, points)),
            self.turn.points if self.turn and self.turn.outcome != "skip" else None,
        )

    def add_turn(self) -> None:
        offer = self._offer(leave=True)
        TotalPicker(
            _("What did the missing turn give?"), lambda points: offer(do.AddTurn(self.player, self.in_round, points))
        )

    def give_away(self) -> None:
        offer, players = self._offer(leave=True), self.view.game.players if self.view.game else ()
        choices: list[Choice] = [
            (other.name, partial(offer, do.GiveTurn(self.player, self.in_round, other.number)))
            for other in players
            if other.number != self.player
        ]
        ChoiceDialog(_("Whose turn was it?"), choices)

    def _offer(self, leave: bool = False) -> Callable[[do.MendCommand], None]:
        """Raises the refusal of a mending that cannot be done. The turn must still be as it is on screen now."""
        shown = self.turn

        def offer(mend: do.MendCommand) -> None:
            if not (shown and self.turn and self.parent and shown.throws == self.turn.throws):
                raise OutOfOrder("that turn has changed meanwhile; look again")
            offer_mend(self.link, mend, self._leave if leave else None)

        return offer

    def _leave(self) -> None:
        if self.parent:
            self.link.back()


load_kv(__file__, keep_label=keep_label)
