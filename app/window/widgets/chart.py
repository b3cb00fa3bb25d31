"""A line for each player, through the game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from kivy.graphics import Color, Line
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from app.text.language import number
from app.window import theme
from app.window.widgets.drawing import Drawing, write

_LABEL = dp(15)  # the height of a name or a figure


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]  # None while the player was not in the game


class Chart(Drawing):
    """Each line ends in its player's name, so colour is not the only key."""

    series = ObjectProperty(())
    top_value = NumericProperty(0)  # the axis reaches at least this
    figure = ObjectProperty(number)  # writes a value on the axis
    along = StringProperty()  # what the other axis counts
    drawn_from: ClassVar[tuple[str, ...]] = ("series", "top_value")

    def draw(self) -> None:
        values = [value for series in self.series for value in series.values if value is not None]
        if not values:
            return
        low, high = min(0, *values), max(self.top_value, *values) or 1
        steps = max(1, *(len(series.values) - 1 for series in self.series))
        names = min(dp(170), self.width * 0.38)
        left, right = self.x + dp(50), self.right - names - dp(8)
        bottom, top = self.y + _LABEL * 1.5, self.top - _LABEL / 2

        def place(step: int, value: float) -> tuple[float, float]:
            return left + (right - left) * step / steps, bottom + (top - bottom) * (value - low) / (high - low)

        marked = self.top_value or high
        for value in (0, marked / 2, marked) if place(0, marked / 2)[1] - place(0, 0)[1] > _LABEL else (0, high):
            y = place(0, value)[1] // 1
            Color(*theme.RAISED)
            Line(points=[left, y, right, y])
            write(self.figure(value), (self.x, y - _LABEL / 2, dp(45), _LABEL), theme.SMALL, theme.MUTED, align=1)
        write(self.along, (left, self.y, right - left, _LABEL), theme.SMALL, theme.MUTED)
        ends = []
        for index, series in enumerate(self.series):
            line = [place(step, value) for step, value in enumerate(series.values) if value is not None]
            if line:
                colour = theme.SERIES[index % len(theme.SERIES)]
                Color(*colour)
                Line(points=line, width=dp(1.3))
                ends.append((line[-1][1], series.name, colour))
        ends = sorted(ends, reverse=True)[: int(self.height / _LABEL)]
        for y, (_end, name, colour) in zip(self._apart([end[0] for end in ends]), ends, strict=True):
            write(name, (right + dp(8), y - _LABEL / 2, names, _LABEL), theme.SMALL, colour, align=0)

    def _apart(self, heights: list[float]) -> list[float]:
        """Falling heights, moved as little as it takes to make room for a name at each."""
        apart: list[float] = []
        for index, y in enumerate(heights):
            lowest = self.y + (len(heights) - index - 0.5) * _LABEL
            apart.append(max(lowest, min(y, apart[-1] - _LABEL if apart else y)))
        return apart
