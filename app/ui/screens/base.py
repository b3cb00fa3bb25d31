"""What all screens share. A screen keeps its state and builds its widgets anew, so rotating loses nothing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.text.language import _
from app.ui import theme
from app.ui.dialogs import Message
from app.ui.widgets import Caption, Tap, column, row, scroller, stack

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

READABLE = dp(720)  # the widest that a page gets


class Screen:
    game_goes_on = True  # whether the camera's throws are played while this is shown
    takes_typing = False

    def __init__(self, app: TitusenApp) -> None:
        self.app = app
        self._scrolled = 1.0

    def build(self) -> Widget:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A key on the keyboard."""

    def tick(self) -> None:
        """Called for every frame."""

    def game_changed(self) -> None:
        """Called on the first screen."""

    def refuse(self, reason: str) -> None:
        Message(_("That is not possible"), reason)

    def framed(self, title: str, *content: Widget | None, width: float = READABLE) -> Widget:
        """A title and a way back, above the content."""
        back = Tap(_("Back"), self.app.back, width=dp(84)) if len(self.app.screens) > 1 else None
        margin = max(0, (Window.width - width) / 2)
        return column(row(back, Caption(title, theme.LARGE, bold=True)), *content, padding=(margin, 0))

    def page(self, title: str, content: Iterable[Widget | None], footer: Widget | None = None) -> Widget:
        """The same, for content that scrolls."""
        view = scroller(stack(*content, padding=(dp(2), 0, dp(8), dp(8))), scroll_y=self._scrolled)
        view.bind(scroll_y=lambda view, share: setattr(self, "_scrolled", share))
        return self.framed(title, view, footer)
