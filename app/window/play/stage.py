"""What the play screen has to say: the moment, the camera's picture, and its questions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty, StringProperty

from app.text.language import _
from app.views import events
from app.views.view import QuestionView
from app.window import theme
from app.window.kv import load_kv
from app.window.play.part import Part
from app.window.widgets.boxes import Row
from app.window.widgets.buttons import Tap

MOMENT_S = 6.0


class Answers(Row):
    """As many of the choices as there is room for, and a way to the rest."""

    question: QuestionView | None = ObjectProperty(None, allownone=True, rebind=True)
    others = ObjectProperty(())  # notes that there is no room to show
    actions = ObjectProperty()
    room = NumericProperty(3)
    dice_elsewhere = BooleanProperty(False)  # whether the dice in question can be fixed without opening it
    look = StringProperty("plain")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.bind(question=self._show, others=self._show, room=self._show, dice_elsewhere=self._show)

    def _show(self, *_args: object) -> None:
        question, buttons = self.question, []
        if question:
            answer = partial(self.actions.answer, question)
            buttons = [Tap(choice.label, partial(answer, choice), look=self.look) for choice in question.choices]
            if len(buttons) > self.room or self.others or (question.dice and not self.dice_elsewhere):
                label = _("More…") if self.room > 1 and buttons else _("Change…")
                buttons[self.room - 1 :] = [Tap(label, partial(self.actions.open_question, question), look=self.look)]
        self.fill_with(buttons)
        self.shown = bool(buttons)


class Moment(Part):
    """A headline for what has just happened, above what is assumed or amiss."""

    banner = StringProperty()
    banner_colour = ColorProperty(theme.GAIN)
    refusal = StringProperty()  # why the last tap did nothing
    warning = StringProperty()
    hint = StringProperty()  # a fault of the picture
    note: QuestionView | None = ObjectProperty(None, allownone=True, rebind=True)
    glow = NumericProperty(0)  # from 1 as a moment begins, to 0

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._end_soon = Clock.create_trigger(self.end, MOMENT_S)

    def mark(self, happened: Sequence[events.Event]) -> None:
        if moments := [event for event in happened if event.banner]:
            self.banner = " ".join(event.banner for event in moments)
            self.banner_colour = theme.TONES[moments[0].tone]
            self._end_soon.cancel()
            self._end_soon()
            Animation.cancel_all(self)
            self.glow = 1
            Animation(glow=0, duration=1.2, t="in_quad", step=1 / 12).start(self)

    def refuse(self, why: str) -> None:
        self.refusal = why
        self._end_soon.cancel()
        self._end_soon()

    def end(self, *_: object) -> None:
        self.banner = self.refusal = ""


class CameraPane(Part):
    pass


class Question(Part):
    """The oldest open question, with the picture of its own throw."""

    question: QuestionView | None = ObjectProperty(None, allownone=True, rebind=True)


load_kv(__file__)
