"""Widgets that draw on their own canvas, and what they draw with. Nothing here reads markup, so names stay text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, Rectangle
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from app.window import theme
from app.window.theme import Colour
from app.window.widgets import stencils
from app.window.widgets.fonts import lettering
from app.window.widgets.typeset import DIE_STEP, Type, fit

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
    """Words on a canvas."""

    def __init__(self, text: str, type_: Type, x: float, middle: float) -> None:
        self.text, self.font_size = text, type_.size
        self._label = lettering(text, type_.size, type_.bold)
        texture = self._label.texture
        super().__init__(texture=texture, size=texture.size, pos=(round(x), round(middle - texture.height / 2)))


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


def write_lines(lines: Sequence[str], type_: Type, box: Rect, colour: Colour, align: float) -> None:
    """Centred in the box's height. `align` runs from 0 (left) to 1 (right)."""
    left, bottom, width, height = box
    middle = bottom + (height + (len(lines) - 1) * type_.line_height) / 2
    body, pips = (theme.INK, theme.IVORY) if colour == theme.INK else (theme.IVORY, theme.INK)
    for line in lines:
        x = left + align * (width - type_.width(line))
        for piece, across in type_.pieces(line):
            if not isinstance(piece, str):
                for place, value in enumerate(piece):
                    die(value, x + (place + 0.5) * DIE_STEP * type_.size, middle, 1.1 * type_.size, body, pips)
            elif piece.strip():
                Color(*colour)
                Written(piece, type_, x, middle)
            x += across
        middle -= type_.line_height


def write(
    text: str, box: Rect, size: float, colour: Colour, align: float = 0.5, bold: bool = False, dice: bool = False
) -> None:
    """As large as `size` where the box allows, and otherwise wrapped and shrunk to fit."""
    if text:
        least = int(theme.TINY)
        type_, lines = fit(text, Type(max(least, int(size)), bold, dice), least, int(box[2]), int(box[3]))
        write_lines(lines, type_, box, colour, align)
