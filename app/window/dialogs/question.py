"""All of a question or an assumption, where the play screen has no room for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from app.play.commands import Answer, Command, ConfirmDice
from app.views.view import QuestionView
from app.window.dialogs.base import Dialog
from app.window.dialogs.pads import FacePicker
from app.window.kv import load_kv
from app.window.link import Link
from app.window.widgets.buttons import Tap
from app.window.widgets.dice import ADD
from app.window.widgets.text import Heading
from scorer.keeps import Dice
from scorer.numbers import DICE


def dice_to_fix(question: QuestionView) -> Dice:
    """With a place for a die that was missed."""
    return (*question.dice, ADD) if 0 < len(question.dice) < DICE else question.dice


def fix_asked_die(send: Callable[[Command], None], question: QuestionView, place: int) -> FacePicker:
    others = question.dice[:place] + question.dice[place + 1 :]
    removable = others and others != question.dice
    return FacePicker(
        lambda value: send(ConfirmDice(question.id, (*others, value))),
        partial(send, ConfirmDice(question.id, others)) if removable else None,
    )


class QuestionDialog(Dialog):
    question: QuestionView = ObjectProperty()
    dice = ObjectProperty(())
    jpeg = ObjectProperty(None, allownone=True)

    def __init__(self, link: Link, question: QuestionView, *others: QuestionView) -> None:
        self._send = link.sender()  # the question may change while this is open
        super().__init__(
            question.text, question=question, dice=dice_to_fix(question), jpeg=link.picture(question.picture)
        )
        for each in (question, *others):
            if each is not question:
                self.add_widget(Heading(text=each.text))
            for choice in each.choices:
                answer = partial(self._send, Answer(each.id, choice.key))
                self.add_widget(Tap(choice.label, partial(self.attempt, answer), height=dp(56)))

    def fix(self, place: int) -> None:
        self.close()
        fix_asked_die(self._send, self.question, place)


load_kv(__file__)
