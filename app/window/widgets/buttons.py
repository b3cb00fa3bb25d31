"""What is tapped."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from kivy.graphics import Color, Line, Rectangle, Triangle
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, OptionProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior

from app.window import theme
from app.window.widgets.boxes import Grid
from app.window.widgets.double_taps import DOUBLE_TAPS
from app.window.widgets.drawing import Rect, slab, write
from app.window.widgets.text import Caption

LOOKS = {  # the fill and the text
    "plain": (theme.RAISED, theme.IVORY),
    "main": (theme.TURN, theme.INK),
    "chosen": (theme.IVORY, theme.INK),
    "faint": (theme.PANEL, theme.MUTED),  # not allowed now; a tap tells why
    "dark": (theme.INK, theme.IVORY),
    "bare": (theme.CLEAR, theme.MUTED),
}


class Tappable(ButtonBehavior):
    action = ObjectProperty(None, allownone=True)  # for those made in Python; a kv file has `on_release`
    repeats = BooleanProperty(False)  # it is meant to be tapped twice in quick succession

    def on_state(self, _: object, state: str) -> None:
        if self.last_touch:
            DOUBLE_TAPS.note(self.last_touch, self if self.repeats else None)

    def on_release(self) -> None:
        if self.action:
            self.action()


class Tap(Tappable, Caption):
    """A button."""

    look = OptionProperty("plain", options=list(LOOKS))
    align = NumericProperty(0.5)
    described = StringProperty()  # what it does, where its text is only a sign
    drawn_from: ClassVar[tuple[str, ...]] = (*Caption.drawn_from, "look", "state")

    def __init__(self, text: str = "", action: Callable[[], object] | None = None, **options: Any) -> None:
        super().__init__(text=text, action=action, **{"size_hint_y": None, "height": theme.TOUCH, **options})

    def draw(self) -> None:
        fill, colour = LOOKS[self.look]
        rim = 1 if self.look == "dark" else 0
        slab((*self.pos, *self.size), theme.RAISED if rim else theme.CLEAR)
        face = self.x + rim, self.y + rim, self.width - 2 * rim, self.height - 2 * rim
        slab(face, [*fill[:3], 0.6] if self.state == "down" else fill, theme.RADIUS - rim)
        margin = dp(5 if self.align == 0.5 else 12)
        self.draw_label((self.x + margin, self.y + dp(2), self.width - 2 * margin, self.height - dp(4)), colour)

    def draw_label(self, box: Rect, colour: theme.Colour) -> None:
        write(self.text, box, self.font_size, colour, self.align, self.look in ("main", "chosen"), self.dice)


class Control(Tap):
    """A button that fills its place."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"size_hint_y": 1, **options})


class OfferButton(Control):
    """A large button that explains itself."""

    detail = StringProperty()
    align = NumericProperty(0)

    def draw_label(self, box: Rect, colour: theme.Colour) -> None:
        x, width, height = box[0] + dp(4), box[2] - dp(8), min(box[3] / 2 - dp(4), dp(52))
        write(self.text, (x, self.center_y, width, height), height * 0.65, colour, 0, bold=True)
        write(self.detail, (x, self.center_y - height, width, height), max(theme.BODY, height * 0.4), theme.MUTED, 0)


class IconTap(Tap):
    """A sign above a small word."""

    icon = StringProperty("menu")

    def draw_label(self, box: Rect, colour: theme.Colour) -> None:
        unit, x, y = dp(1), round(self.center_x), round(self.center_y + dp(8))
        Color(*colour)
        _ICONS[self.icon](x, y, unit)
        write(self.text, (self.x, y - dp(28), self.width, dp(16)), theme.TINY, colour)


def _menu(x: float, y: float, unit: float) -> None:
    for up in (-7, -1, 5):
        Rectangle(pos=(x - 9 * unit, y + up * unit), size=(18 * unit, 2 * unit))


def _code(x: float, y: float, unit: float) -> None:
    for across, up in ((-9, 1), (1, 1), (-9, -9)):
        Line(rectangle=(x + (across + 1) * unit, y + (up + 1) * unit, 6 * unit, 6 * unit), width=1.01 * unit)
    for across, up in ((1, -4), (7, -4), (4, -7), (1, -10), (7, -10)):
        Rectangle(pos=(x + across * unit, y + up * unit), size=(3 * unit, 3 * unit))


def _pencil(x: float, y: float, unit: float) -> None:
    Line(points=[x - 3 * unit, y - 3 * unit, x + 6 * unit, y + 6 * unit], width=2.2 * unit, cap="none")
    Triangle(points=[x - 8 * unit, y - 8 * unit, x - 5.6 * unit, y - 2.4 * unit, x - 2.4 * unit, y - 5.6 * unit])


_ICONS = {"menu": _menu, "code": _code, "pencil": _pencil}


class Options(Grid):
    """One of several. `labels` is a dict from each value to its words, and `on_choose` gets the value."""

    labels = ObjectProperty({})
    chosen = ObjectProperty(None, allownone=True)
    __events__ = ("on_choose",)

    def on_labels(self, *_: object) -> None:
        self._buttons = {key: Tap(label, self._chooser(key)) for key, label in self.labels.items()}
        self.fill_with(self._buttons.values())
        self.on_chosen()

    def on_chosen(self, *_: object) -> None:
        for key, button in getattr(self, "_buttons", {}).items():
            button.look = "chosen" if key == self.chosen else "plain"

    def on_choose(self, key: object) -> None:
        pass

    def _chooser(self, key: object) -> Callable[[], object]:
        return lambda: self.dispatch("on_choose", key)
