"""Entering dice and points."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from app.text.language import _, number
from app.window.device.keys import BACKSPACE, ENTER
from app.window.dialogs.base import Dialog
from app.window.kv import load_kv
from app.window.widgets.buttons import Tap
from scorer.keeps import FACES, Dice
from scorer.numbers import DICE, STEP

LISTED_TOTALS = range(0, 4500, STEP)  # nearly every turn


class FacePicker(Dialog):
    remove = ObjectProperty(None, allownone=True)

    def __init__(self, accept: Callable[[int], object], remove: Callable[[], object] | None = None) -> None:
        self._accept = accept
        super().__init__(_("What does the die show?"), remove=remove)

    def choose(self, face: int) -> None:
        self.attempt(partial(self._accept, face))

    def press(self, key: str) -> None:
        if key.isdecimal() and int(key) in FACES:
            self.choose(int(key))


class DicePad(Dialog):
    """The last die sends the throw, since a slip is fixed in two taps anyway. With no count, OK sends it early."""

    count = NumericProperty(DICE)
    any_count = BooleanProperty(False)
    typed = ObjectProperty(())

    def __init__(self, count: int | None, accept: Callable[[Dice], object]) -> None:
        self._accept = accept
        super().__init__(_("Type the dice"), count=count or DICE, any_count=count is None)

    def press(self, key: str) -> None:
        self.problem = ""
        if key == BACKSPACE:
            self.typed = self.typed[:-1]
        elif key == ENTER and self.any_count and self.typed:
            self.attempt(partial(self._accept, self.typed))
        elif key.isdecimal() and int(key) not in FACES:
            self.problem = _("A die shows 1 to 6, not {value}.", value=key)
        elif key.isdecimal() and len(self.typed) < self.count:
            self.typed = (*self.typed, int(key))
            if len(self.typed) == self.count:
                self.attempt(partial(self._accept, self.typed))


class NumberPad(Dialog):
    """OK with nothing typed changes nothing."""

    typed = StringProperty()
    hint = StringProperty()  # the value that stands until another is typed

    def __init__(self, title: str, accept: Callable[[int], object], now: int | None = None) -> None:
        self._accept = accept
        super().__init__(title, hint="" if now is None else number(now))
        keys = {key: key for key in (*"1234567890", "00")} | {BACKSPACE: _("Delete")}
        self.ids.pad.fill_with(Tap(label, on_press=partial(self._tapped, key)) for key, label in keys.items())

    def _tapped(self, key: str, button: Tap) -> None:
        self.press(key)

    def press(self, key: str) -> None:
        self.problem = ""
        if key == ENTER:
            self.attempt(lambda: self.typed and self._accept(int(self.typed)))
        elif key == BACKSPACE:
            self.typed = self.typed[:-1]
        elif key.isdecimal():
            self.typed = str(int(self.typed + key))[:6]


class TotalPicker(Dialog):
    """A turn's total in one tap."""

    def __init__(self, title: str, accept: Callable[[int], object], now: int | None = None) -> None:
        self._accept, self._now = accept, now
        super().__init__(title)
        self.ids.totals.fill_with(
            Tap(number(points), partial(self._choose, points), look="chosen" if points == now else "plain")
            for points in LISTED_TOTALS
        )

    def _choose(self, points: int) -> None:
        self.attempt(lambda: points == self._now or self._accept(points))

    def type_it(self) -> NumberPad:
        self.close()
        return NumberPad(self.title, self._accept, self._now)

    def press(self, key: str) -> None:
        if key.isdecimal():
            self.type_it().press(key)


load_kv(__file__)
