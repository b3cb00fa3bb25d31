"""Drawn dice."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from kivy.graphics import Color, Line, SmoothEllipse, SmoothRoundedRectangle, Triangle
from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from app.text.language import _
from app.ui import theme
from app.ui.theme import GAP, TOUCH
from app.ui.widgets import Caption, Drawing, column, row, stamp
from scorer.rules import DICE

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = [
    [],
    [(0, 0)],
    _CORNERS[:2],
    [*_CORNERS[:2], (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
]


class DieFace(ButtonBehavior, Drawing):
    """A value of 0 is an empty place. A picked die carries a tick, and an unsure one a question mark."""

    def __init__(
        self,
        value: int,
        action: Callable[[], object] | None = None,
        picked: bool = False,
        unsure: bool = False,
        **options: Any,
    ) -> None:
        self.value, self.picked, self.unsure, self._action = value, picked, unsure, action
        super().__init__(**options)

    def on_release(self) -> None:
        if self._action:
            self._action()

    def draw(self) -> None:
        side = min(self.size) - dp(2)
        x, y = self.center
        Color(*(theme.AMBER if self.picked else theme.IVORY if self.value else theme.RAISED))
        SmoothRoundedRectangle(pos=(x - side / 2, y - side / 2), size=(side, side), radius=[max(side * 0.2, 1)])
        Color(*theme.INK)
        for across, up in _PIPS[self.value]:
            _disc(x + across * side * 0.25, y + up * side * 0.25, side * 0.09)
        if self.picked or self.unsure:
            radius = max(side * 0.15, dp(9))
            x, y = x + side / 2 - radius * 0.6, y + side / 2 - radius * 0.3
            Color(*(theme.CORAL if self.unsure else theme.MINT))
            _disc(x, y, radius)
            if self.unsure:
                stamp("?", x, y, radius * 1.6, theme.INK, bold=True)
            else:
                Color(*theme.INK)
                tick = [(-0.5, 0), (-0.12, -0.4), (0.5, 0.4)]
                Line(points=[(x + a * radius, y + b * radius) for a, b in tick], width=max(radius * 0.13, 1))


class Pencil(ButtonBehavior, Drawing):
    """Under each die: the first of the two taps that fix it."""

    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__(size_hint_y=None, height=TOUCH)
        self.bind(on_release=lambda _: action())

    def draw(self) -> None:
        x, y = self.center_x, self.center_y + dp(9)
        Color(*theme.MUTED)
        Line(points=[x - dp(3), y - dp(3), x + dp(6), y + dp(6)], width=dp(2.2), cap="none")
        Triangle(points=[x - dp(8), y - dp(8), x - dp(5.6), y - dp(2.4), x - dp(2.4), y - dp(5.6)])
        stamp(_("fix"), x, y - dp(19), theme.SMALL, theme.MUTED)


def _disc(x: float, y: float, radius: float) -> None:
    SmoothEllipse(pos=(x - radius, y - radius), size=(2 * radius, 2 * radius), segments=32)


def throw_row(
    values: Sequence[int],
    side: float,
    tap: Callable[[int], object],
    fix: Callable[[int], object],
    picked: Collection[int] = (),
    unsure: Collection[int] = (),
) -> Widget:
    """A throw, each die above its pencil. `tap` and `fix` get the die's place."""
    places = [
        column(
            DieFace(value, partial(tap, place), place in picked, place in unsure),
            Pencil(partial(fix, place)),
            spacing=0,
        )
        for place, value in enumerate(values)
    ]
    margin = (DICE - len(values)) / 2
    sides = [Widget(size_hint_x=margin) if margin > 0 else None for _side in range(2)]
    return row(sides[0], *places, sides[1], height=side + TOUCH)


def waiting_row(count: int, side: float, type_them: Callable[[], object]) -> Widget:
    """Empty places for the dice that are to be thrown."""
    margin = (DICE - count) / 2
    sides = [Widget(size_hint_x=margin) if margin else None for _side in range(2)]
    places = row(sides[0], *(DieFace(0, type_them) for _place in range(count)), sides[1], height=side - GAP)
    words = Caption(_("Dice to throw: {count}", count=count), colour=theme.MUTED, halign="center")
    return column(places, words, size_hint_y=None, height=side + TOUCH)
