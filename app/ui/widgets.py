"""The few building blocks that every screen is made of. None of them reads markup, so names stay text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.effects.scroll import ScrollEffect
from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from app.ui import theme
from app.ui.theme import GAP, TOUCH, Colour

Key = TypeVar("Key")


def paint(widget: Widget, colour: Colour) -> Color:
    """Give a widget a rounded background."""
    with widget.canvas.before:
        ink = Color(*colour)
        shape = RoundedRectangle(pos=widget.pos, size=widget.size, radius=[theme.RADIUS])
    widget.bind(pos=_setter(shape, "pos"), size=_setter(shape, "size"))
    return ink


def _setter(shape: Any, name: str) -> Callable[[Widget, Any], None]:
    return lambda widget, value: setattr(shape, name, value)


@lru_cache(maxsize=1024)
def lettering(text: str, size: float, bold: bool) -> Any:
    label = CoreLabel(text=text, font_size=size, bold=bold)
    label.refresh()
    return label


def stamp(text: str, x: float, y: float, size: float, colour: Colour, align: float = 0.5, bold: bool = False) -> None:
    """Draw text on the open canvas, centred on `y`. `align` runs from 0 (left) to 1 (right)."""
    texture = lettering(text, size, bold).texture
    Color(*colour)
    Rectangle(texture=texture, size=texture.size, pos=(round(x - align * texture.width), round(y - texture.height / 2)))


class Drawing(Widget):
    """A widget that draws itself anew when it moves."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Once a frame, and after the layout: `center` is out of date while `pos` and `size` change.
        self._redraw_soon = Clock.create_trigger(self.redraw, -1)
        self.bind(pos=self._redraw_soon, size=self._redraw_soon)

    def redraw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            self.draw()

    def draw(self) -> None:
        raise NotImplementedError


class Text(Label):
    """Wraps, and is as tall as it needs."""

    def __init__(self, text: str, size: float = theme.BODY, colour: Colour = theme.IVORY, **options: Any) -> None:
        super().__init__(text=text, font_size=size, color=colour, size_hint_y=None, height=size, **options)
        self.bind(width=lambda _, width: setattr(self, "text_size", (width, None)))
        self.bind(texture_size=lambda _, size: setattr(self, "height", size[1]))


class Caption(Label):
    """One line that fills its place, and is shortened if it is too long."""

    def __init__(self, text: str, size: float = theme.BODY, colour: Colour = theme.IVORY, **options: Any) -> None:
        options = {"valign": "middle", "shorten": True, "shorten_from": "center", "font_size": size, **options}
        super().__init__(text=text, color=colour, **options)
        self.bind(size=self.setter("text_size"))


class Tap(ButtonBehavior, Caption):
    """A button. A `faint` one looks unavailable, but can still be tapped to learn why."""

    def __init__(self, text: str, action: Callable[[], object], look: str = "plain", **options: Any) -> None:
        fill, colour = {
            "plain": (theme.RAISED, theme.IVORY),
            "main": (theme.AMBER, theme.INK),
            "faint": (theme.PANEL, theme.MUTED),
            "dark": (theme.INK, theme.IVORY),
        }[look]
        defaults = {"halign": "center", "size_hint_y": None, "height": TOUCH, "shorten": False, "bold": look == "main"}
        if "width" in options:
            defaults["size_hint_x"] = None
        super().__init__(text=text, colour=colour, **{**defaults, "padding": (dp(6), 0), "max_lines": 2, **options})
        self._action, self._fill = action, paint(self, fill)

    def on_state(self, _: object, state: str) -> None:
        self._fill.a = 0.6 if state == "down" else 1

    def on_release(self) -> None:
        self._action()


class Field(TextInput):
    def __init__(self, text: str = "", hint: str = "", on_enter: Callable[[], object] | None = None) -> None:
        super().__init__(
            text=text,
            hint_text=hint,
            multiline=False,
            write_tab=False,
            text_validate_unfocus=False,
            size_hint_y=None,
            height=TOUCH,
            font_size=theme.BODY,
            padding=(dp(12), (TOUCH - theme.BODY * 1.2) / 2),
            background_normal="",
            background_active="",
            background_color=theme.IVORY,
            foreground_color=theme.INK,
            cursor_color=theme.INK,
        )
        if on_enter:
            self.bind(on_text_validate=lambda _: on_enter())


def _filled(layout: Any, children: Iterable[Widget | None]) -> Any:
    for child in children:
        if child is not None:
            layout.add_widget(child)
    return layout


def row(*children: Widget | None, height: float | None = TOUCH, **options: Any) -> BoxLayout:
    """Side by side. A height of None fills the place."""
    size = {} if height is None else {"size_hint_y": None, "height": height}
    return _filled(BoxLayout(**{"spacing": GAP, **size, **options}), children)


def column(*children: Widget | None, **options: Any) -> BoxLayout:
    """One above the other, filling the place."""
    return _filled(BoxLayout(**{"orientation": "vertical", "spacing": GAP, **options}), children)


def stack(*children: Widget | None, **options: Any) -> BoxLayout:
    """One above the other, as tall as they need."""
    layout = column(*children, size_hint_y=None, **options)
    layout.bind(minimum_height=layout.setter("height"))
    return layout


def grid(children: Iterable[Widget], columns: int) -> GridLayout:
    layout = _filled(GridLayout(cols=columns, spacing=GAP, size_hint_y=None), children)
    layout.bind(minimum_height=layout.setter("height"))
    return layout


def card(*children: Widget | None, colour: Colour = theme.PANEL) -> BoxLayout:
    layout = stack(*children, padding=dp(10))
    paint(layout, colour)
    return layout


def scroller(content: Widget, **options: Any) -> ScrollView:
    look = {"bar_width": dp(4), "bar_color": theme.MUTED, "bar_inactive_color": [*theme.MUTED[:3], 0.5]}
    return _filled(ScrollView(**{"do_scroll_x": False, "effect_cls": ScrollEffect, **look, **options}), [content])


def options_of(labels: Mapping[Key, str], chosen: Key, choose: Callable[[Key], object], columns: int = 0) -> GridLayout:
    """One of several. The chosen one is marked with a dot as well as a colour."""
    buttons = (
        Tap(f"• {label}" if key == chosen else label, partial(choose, key), "main" if key == chosen else "plain")
        for key, label in labels.items()
    )
    return grid(buttons, columns or len(labels))


def heading(text: str) -> Text:
    return Text(text, theme.LARGE, bold=True, padding=(0, dp(10), 0, 0))


def remark(text: str) -> Text:
    return Text(text, theme.SMALL, theme.MUTED)
