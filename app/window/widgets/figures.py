"""A table of words and figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.window import theme
from app.window.widgets.drawing import Drawing, write


class Figures(Drawing):
    """The first column holds words, and is `lead` times as wide as the others."""

    rows: Sequence[Sequence[str]] = ObjectProperty(())
    titles: Sequence[str] = ObjectProperty(())
    lead = NumericProperty(1)
    row_height = NumericProperty(dp(32))
    dice = BooleanProperty(False)
    drawn_from: ClassVar[tuple[str, ...]] = ("rows", "titles")

    def __init__(self, **options: Any) -> None:
        super().__init__(size_hint_y=None, **options)
        self.bind(rows=self._grow, titles=self._grow, row_height=self._grow)
        self._grow()

    def _grow(self, *_: object) -> None:
        self.height = (len(self.rows) + bool(self.titles)) * self.row_height

    def draw(self) -> None:
        for index, cells in enumerate([self.titles, *self.rows] if self.titles else self.rows):
            y, unit = self.top - (index + 1) * self.row_height, self.width / (self.lead + len(cells) - 1)
            is_title = index == 0 and bool(self.titles)
            size, colour = (
                (theme.SMALL, theme.MUTED) if is_title else (max(theme.SMALL, min(theme.BODY, unit / 3.8)), theme.IVORY)
            )
            if index:
                Color(*theme.RAISED)
                Rectangle(pos=(self.x, round(y + self.row_height)), size=(self.width, 1))
            write(cells[0], (self.x, y, unit * self.lead, self.row_height), size, colour, 0, dice=self.dice)
            for column, cell in enumerate(cells[1:]):
                box = self.x + (self.lead + column) * unit + dp(4), y, unit - dp(4), self.row_height
                write(cell, box, size, colour, 1)
