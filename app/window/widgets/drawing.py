"""Widgets that draw on their own canvas, and what they draw with. No markup in a text is ever read."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, ClassVar

from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, Rectangle
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from app.window import theme
from app.window.theme import Colour
from app.window.widgets import stencils
from app.window.widgets.typeset import Type, dice_in, fit, label, size_of

Rect = tuple[float, float, float, float]  # left, bottom, width, height


class Drawing(Widget):
    """It draws itself anew, once a frame, when it moves or one of the properties named in `drawn_from` changes."""

    drawn_from: ClassVar[tuple[str, ...]] = ()
    shown = BooleanProperty(True)  # see `LayoutBox`

    def __init__(self, **options: Any) -> None:
        self.redraw_soon = Clock.create_trigger(self._redraw, -1)
        super().__init__(**options)
        for name in ("pos", "size", *self.drawn_from):
            self.fbind(name, self.redraw_soon)
        self.redraw_soon()

    def _redraw(self, *_: object) -> None:
        self.canvas.clear()
        if self.parent and min(self.size) > 1:
            with self.canvas:
                self.draw()

    def on_parent(self, *_: object) -> None:
        self.redraw_soon()

    def draw(self) -> None:
        raise NotImplementedError


class Written(Rectangle):
    """Words on a canvas, centred in the box's height. `align` is 0 for left, 0.5 for centred and 1 for right."""

    def __init__(self, text: str, type_: Type, box: Rect, align: float) -> None:
        left, bottom, width, height = box
        self.text, self.font_size = text, type_.size
        # The texture is filled only for as long as its label lives.
        wraps = "\n" in text or size_of(text, type_)[0] > width
        self.label = _lettering(text, type_, int(width), align) if wraps else _line(text, type_)
        across, up = self.label.texture.size
        corner = round(left + align * (width - across)), round(bottom + (height - up) / 2)
        super().__init__(texture=self.label.texture, size=(across, up), pos=corner)


def _lettering(text: str, type_: Type, width: int | None = None, align: float = 0) -> Any:
    made = label(text, type_, width, align)
    made.refresh()
    return made


_line = lru_cache(maxsize=1024)(_lettering)  # the same at any width, so worth keeping


def slab(box: Rect, colour: Colour, radius: float = theme.RADIUS) -> None:
    x, y, width, height = map(round, box)
    if colour[3] and min(width, height) >= 2:
        corner = max(1, min(round(radius), min(width, height) // 2))
        Color(*colour)
        BorderImage(texture=stencils.rounded(corner), border=(corner,) * 4, pos=(x, y), size=(width, height))


def disc(x: float, y: float, radius: float, colour: Colour) -> None:
    slab((x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)


def die(value: int, x: float, y: float, side: float, body: Colour = theme.IVORY, pips: Colour = theme.INK) -> None:
    """A die around a centre. A value of 0 is blank."""
    whole = max(2, round(side))
    corner = round(x - whole / 2), round(y - whole / 2)
    slab((*corner, whole, whole), body, side * 0.2)
    if value:
        Color(*pips)
        Rectangle(texture=stencils.pips(value, whole), pos=corner, size=(whole, whole))


def write_as_is(text: str, type_: Type, box: Rect, colour: Colour, align: float) -> None:
    """Wrapped, but not shrunk."""
    if text.strip():
        Color(*colour)
        words = Written(text, type_, box, align)
        left, top = words.pos[0], words.pos[1] + words.size[1]
        body, pips = (theme.INK, theme.IVORY) if colour == theme.INK else (theme.IVORY, theme.INK)
        for value, across, down in dice_in(words.label):
            die(value, left + across, top - down, 1.1 * type_.size, body, pips)


def write(
    text: str, box: Rect, size: float, colour: Colour, align: float = 0.5, bold: bool = False, dice: bool = False
) -> None:
    """As large as `size` where the box allows, and otherwise wrapped and shrunk to fit."""
    least = int(theme.TINY)
    fitted = fit(text, Type(max(least, int(size)), bold, dice), least, int(box[2]), int(box[3]))
    write_as_is(*fitted, box, colour, align)
