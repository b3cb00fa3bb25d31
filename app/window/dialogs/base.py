"""What all dialogs share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kivy.core.window import Window
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.modalview import ModalView
from kivy.uix.widget import Widget

from app.storage.errors import StoreError
from app.text.language import explain
from app.window.kv import load_kv
from app.window.widgets.boxes import Row
from scorer.errors import ScorerError
from vision.errors import VisionError

REFUSALS = (ScorerError, VisionError, StoreError)  # each has a message for the player


def reason(error: ScorerError | VisionError | StoreError) -> str:
    return str(error) if isinstance(error, StoreError) else explain(error)


class Foot(Row):
    """A dialog's last buttons, which stay in sight while the rest scrolls."""


class Dialog(ModalView):
    """It opens at once. What a kv file puts in it lands between the title and the buttons."""

    title = StringProperty()
    problem = StringProperty()
    body = ObjectProperty(None)
    foot = ObjectProperty(None)

    def __init__(self, title: str, **properties: Any) -> None:
        super().__init__(title=title, **properties)
        self.open(animation=False)

    def add_widget(self, widget: Widget) -> None:
        if not self.children:
            super().add_widget(widget)
        else:
            (self.foot if isinstance(widget, Foot) else self.body).add_widget(widget)

    def close(self) -> None:
        self.dismiss(animation=False)

    def attempt(self, action: Callable[[], object]) -> None:
        """Close once it works. Otherwise say why, and keep what was typed."""
        try:
            action()
        except REFUSALS as error:
            self.problem = reason(error)
        else:
            self.close()

    def press(self, key: str) -> None:
        """A key on the keyboard."""


def open_dialogs() -> list[Dialog]:
    """The topmost first."""
    return [child for child in Window.children if isinstance(child, Dialog)]


load_kv(__file__)
