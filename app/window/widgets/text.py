"""Text that is never cut: it either takes the height that it needs, or shrinks to the place that it has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, StringProperty

from app.window import theme
from app.window.kv import load_kv
from app.window.widgets.drawing import Drawing, write, write_as_is
from app.window.widgets.typeset import Type, size_of


class Caption(Drawing):
    """Fills its place."""

    text = StringProperty()
    font_size = NumericProperty(theme.BODY)
    colour = ColorProperty(theme.IVORY)
    bold = BooleanProperty(False)
    align = NumericProperty(0)  # 0 for left, 0.5 for centred and 1 for right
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

    def _paragraphs(self) -> Iterator[tuple[str, Type, int]]:
        """Each with its height. They are drawn one by one, since a texture can only be so tall."""
        type_ = Type(int(self.font_size), self.bold, self.dice)
        for text in self.text.split("\n") if self.text and self.parent else ():
            yield text, type_, size_of(text, type_, int(self.width))[1]

    def _grow(self, *_: object) -> None:
        self.height = sum(height for _text, _type, height in self._paragraphs())

    def on_parent(self, *_: object) -> None:
        super().on_parent()
        self._grow()

    def draw(self) -> None:
        paragraphs = list(self._paragraphs())
        y = self.center_y + sum(height for _text, _type, height in paragraphs) / 2
        for text, type_, height in paragraphs:
            y -= height
            write_as_is(text, type_, (self.x, y, self.width, height), self.colour, self.align)


class Heading(Text):
    pass


class Remark(Text):
    pass


class Problem(Text):
    """Takes no room while there is none."""


load_kv(__file__)
