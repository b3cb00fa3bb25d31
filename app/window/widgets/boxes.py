"""Rows, columns, grids and what scrolls."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from kivy.core.window import Window
from kivy.effects.scroll import ScrollEffect
from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from app.window import theme
from app.window.kv import load_kv
from app.window.widgets.stencils import rounded


class SizedByWindow:
    """A kv rule must not follow `Window` itself: if its widget is collected during a resize, Kivy crashes."""

    window_size = ObjectProperty((0, 0))

    def __init__(self, **options: Any) -> None:
        self._follow_window()
        Window.bind(size=self._follow_window)  # which holds it only weakly
        super().__init__(**options)

    def _follow_window(self, *_: object) -> None:
        self.window_size = tuple(Window.size)


class _Showing:
    """For layouts: a child whose `shown` is false takes no room and no touches, and comes back to the same place."""

    children: list[Widget]

    def __init__(self, **options: Any) -> None:
        self._members: list[Widget] = []
        super().__init__(**options)

    def add_widget(self, widget: Widget) -> None:
        self._members.append(widget)
        widget.fbind("shown", self._place)
        self._place(widget, getattr(widget, "shown", True))

    def fill_with(self, widgets: Iterable[Widget]) -> None:
        layout: Any = super()
        for member in self._members:
            member.funbind("shown", self._place)
        self._members = []
        layout.clear_widgets()
        for widget in widgets:
            self.add_widget(widget)

    def _place(self, widget: Widget, shown: bool) -> None:
        layout: Any = super()
        if shown and not widget.parent:
            later = self._members[self._members.index(widget) + 1 :]
            layout.add_widget(widget, index=sum(member.parent is not None for member in later))
        elif not shown:
            layout.remove_widget(widget)


class LayoutBox(_Showing, BoxLayout):
    """Side by side, filling the place."""

    shown = BooleanProperty(True)


class Row(LayoutBox):
    """Side by side, as tall as a button."""


class Column(LayoutBox):
    """One above the other, filling the place."""


class Stack(Column):
    """One above the other, as tall as they need."""


class Panel(LayoutBox):
    colour = ColorProperty(theme.PANEL)
    rim = ColorProperty(theme.CLEAR)


class Card(Panel):
    """A stack on a panel."""


class Grid(_Showing, GridLayout):
    shown = BooleanProperty(True)


class Scroller(ScrollView):
    """It scrolls only while its content is too large, since a view that scrolls holds each tap back for a moment."""

    shown = BooleanProperty(True)

    def __init__(self, **options: Any) -> None:
        super().__init__(effect_cls=ScrollEffect, always_overscroll=False, **options)


load_kv(__file__, rounded=rounded)
