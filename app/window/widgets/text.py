"""Text that is never cut: it either takes the height that it needs, or shrinks to the place that it has."""

from __future__ import annotations

from typing import Any, ClassVar

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty

from app.window import theme
from app.window.kv import load_kv
from app.window.widgets.drawing import Drawing, write, write_lines
from app.window.widgets.typeset import Type, wrap


class Caption(Drawing):
    """Fills its place."""

    text = StringProperty()
    font_size = NumericProperty(theme.BODY)
    colour = ColorProperty(theme.IVORY)
    bold = BooleanProperty(False)
    align = NumericProperty(0)  # from 0 (left) to 1 (right)
    dice = BooleanProperty(True)  # whether 1-1-5 is drawn as dice
    drawn_from: ClassVar[tuple[str, ...]] = ("text", "font_size", "colour", "bold", "align")

    def draw(self) -> None:
        write(self.text, (*self.pos, *self.size), self.font_size, self.colour, self.align, self.bold, self.dice)


class Text(Caption):
    """Wraps, and is as tall as it needs."""

    def __init__(self, **options: Any) -> None:
        super().__init__(size_hint_y=None, **options)
        for name in ("text", "font_size", "bold", "width"):
            self.fbind(name, self._grow)
        self._grow()

    def _set(self) -> tuple[tuple[str, ...], Type]:
        type_ = Type(int(self.font_size), self.bold, self.dice)
        return wrap(self.text, type_, int(self.width)) if self.text and self.parent else (), type_

    def _grow(self, *_: object) -> None:
        lines, type_ = self._set()
        self.height = len(lines) * type_.line_height

    def on_parent(self, *_: object) -> None:
        super().on_parent()
        self._grow()

    def draw(self) -> None:
        write_lines(*self._set(), (*self.pos, *self.size), self.colour, self.align)


class Heading(Text):
    pass


class Remark(Text):
    pass


class Problem(Text):
    """Takes no room while there is none."""


load_kv(__file__)
