"""All of a question or an assumption, where the play screen has no room for it."""

from __future__ import annotations

from functools import partial

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from app.play.commands import Answer, ConfirmDice
from app.play.view import QuestionView
from app.ui.dialogs.base import Dialog
from app.ui.dialogs.pads import FacePicker
from app.ui.kv import load_kv
from app.ui.link import Link
from app.ui.widgets.buttons import Tap
from scorer.keeps import Dice
from scorer.rules import DICE


def dice_to_fix(question: QuestionView) -> Dice:
    """With an empty place for a die that was missed."""
    return (*question.dice, 0) if 0 < len(question.dice) < DICE else question.dice


def fix_asked_die(link: Link, question: QuestionView, place: int) -> FacePicker:
    others = question.dice[:place] + question.dice[place + 1 :]
    removable = others and others != question.dice
    return FacePicker(
        lambda value: link.send(ConfirmDice(question.id, (*others, value))),
        partial(link.send, ConfirmDice(question.id, others)) if removable else None,
    )


class QuestionDialog(Dialog):
    question: QuestionView = ObjectProperty()
    dice = ObjectProperty(())
    jpeg = ObjectProperty(None, allownone=True)

    def __init__(self, link: Link, question: QuestionView) -> None:
        self._link = link
        super().__init__(
            question.text, question=question, dice=dice_to_fix(question), jpeg=link.picture(question.picture)
        )
        for index, label in enumerate(question.choices):
            answer = partial(link.send, Answer(question.id, index))
            self.add_widget(Tap(label, partial(self.attempt, answer), height=dp(56)))

    def fix(self, place: int) -> None:
        self.close()
        fix_asked_die(self._link, self.question, place)


load_kv(__file__)
