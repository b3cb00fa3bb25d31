"""A line for each player, through the game."""

from __future__ import annotations

from typing import ClassVar

from kivy.graphics import Color, Line
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from app.views.view import Graph
from app.window import theme
from app.window.widgets.drawing import Drawing, write

_LABEL = dp(15)  # the height of a name or a figure


class Chart(Drawing):
    """Each line ends in its player's name, so colour is not the only key."""

    graph: Graph | None = ObjectProperty(None, allownone=True, rebind=True)
    drawn_from: ClassVar[tuple[str, ...]] = ("graph",)

    def draw(self) -> None:
        if not (graph := self.graph):
            return
        values = [value for trace in graph.traces for value in trace.values if value is not None]
        low, high = min([0, *values]), max([graph.levels[-1][0], *values])
        steps = max(1, *(len(trace.values) - 1 for trace in graph.traces))
        names = min(dp(170), self.width * 0.38)
        left, right = self.x + dp(50), self.right - names - dp(8)
        bottom, top = self.y + _LABEL * 1.5, self.top - _LABEL / 2

        def place(step: int, value: float) -> tuple[float, float]:
            return left + (right - left) * step / steps, bottom + (top - bottom) * (value - low) / (high - low)

        roomy = place(0, graph.levels[1][0])[1] - place(0, 0)[1] > _LABEL
        for value, figure in graph.levels if roomy else graph.levels[:1]:
            y = place(0, value)[1] // 1
            Color(*theme.RAISED)
            Line(points=[left, y, right, y])
            write(figure, (self.x, y - _LABEL / 2, dp(45), _LABEL), theme.SMALL, theme.MUTED, align=1)
        write(graph.along, (left, self.y, right - left, _LABEL), theme.SMALL, theme.MUTED)
        ends = []
        for trace in graph.traces:
            if line := [place(step, value) for step, value in enumerate(trace.values) if value is not None]:
                Color(*theme.SERIES[trace.colour])
                Line(points=line, width=dp(1.3))
                ends.append((line[-1][1], trace.name, theme.SERIES[trace.colour]))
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
