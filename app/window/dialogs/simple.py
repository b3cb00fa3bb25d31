"""Telling, confirming, choosing and typing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty

from app.window.device.keys import ENTER
from app.window.dialogs.base import Dialog
from app.window.kv import load_kv
from app.window.widgets.buttons import Tap

Choice = tuple[str, Callable[[], object]]


class Message(Dialog):
    text = StringProperty()

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text=text)

    def press(self, key: str) -> None:
        if key == ENTER:
            self.close()


class Confirmation(Dialog):
    text = StringProperty()
    label = StringProperty()

    def __init__(self, title: str, text: str, label: str, action: Callable[[], object]) -> None:
        self.confirm = partial(self.attempt, action)
        super().__init__(title, text=text, label=label)

    def press(self, key: str) -> None:
        if key == ENTER:
            self.confirm()


class ChoiceDialog(Dialog):
    note = StringProperty()

    def __init__(self, title: str, choices: Iterable[Choice], note: str = "") -> None:
        super().__init__(title, note=note)
        for label, action in choices:
            self.add_widget(Tap(label, partial(self.attempt, action), height=dp(56)))


class TextEntry(Dialog):
    text = StringProperty()
    note = StringProperty()

    def __init__(self, title: str, text: str, accept: Callable[[str], object], note: str = "") -> None:
        self._accept = accept
        super().__init__(title, text=text, note=note)
        self.ids.field.focus = True

    def submit(self) -> None:
        self.attempt(partial(self._accept, self.ids.field.text))

    def on_dismiss(self) -> None:
        self.ids.field.focus = False


load_kv(__file__)
