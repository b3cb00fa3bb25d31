"""What all screens share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from app.forms.context import REFUSALS, message, reason
from app.play.commands import Command
from app.text.language import _
from app.views.view import View
from app.window.kv import load_kv
from app.window.link import Link
from app.window.widgets.boxes import Column, Row


class Screen(Column):
    """It draws `view`, which is kept up to date while the screen is in front, and acts through `link`."""

    link: Link = ObjectProperty()
    view: View = ObjectProperty(rebind=True)
    widest = NumericProperty(dp(720))  # longer lines are hard to read

    def __init__(self, link: Link, view: View, **properties: Any) -> None:
        super().__init__(link=link, view=view, **properties)

    def send(self, command: Command) -> None:
        self.attempt(lambda: self.link.send(command))

    def attempt(self, action: Callable[[], object]) -> None:
        """Do it, or say what stands in the way."""
        try:
            action()
        except REFUSALS as error:
            self.refuse(reason(error))

    def refuse(self, why: str) -> None:
        self.link.forms.open(message(_("That is not possible"), why))

    def press(self, key: str) -> None:
        """A key on the keyboard."""

    def tick(self) -> None:
        """Called for every frame."""

    def come_forward(self) -> None:
        """Called when it is first shown, and each time that it is come back to."""


class TitleBar(Row):
    text = StringProperty()
    back = ObjectProperty(None, allownone=True)


load_kv(__file__)
