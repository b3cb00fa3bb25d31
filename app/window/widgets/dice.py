"""Drawn dice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from kivy.graphics import Color, Line
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.window import theme
from app.window.widgets.boxes import LayoutBox
from app.window.widgets.buttons import Tappable
from app.window.widgets.drawing import Drawing, die, disc, write
from scorer.keeps import FACES

ADD = -1


class DieFace(Tappable, Drawing):
    """0 is an empty place, and `ADD` has a plus. A picked die has a tick, an unsure one a question mark, and one
    that can score a green frame."""

    value = NumericProperty(0)
    picked = BooleanProperty(False)
    unsure = BooleanProperty(False)
    lost = BooleanProperty(False)
    scoring = BooleanProperty(False)
    drawn_from: ClassVar[tuple[str, ...]] = ("value", "scoring", "picked", "unsure", "lost", "state")

    def draw(self) -> None:
        side = (min(self.size) - dp(2)) * (0.92 if self.state == "down" else 1)
        x, y = self.center
        body = theme.TURN if self.picked else theme.LOSS if self.lost else theme.IVORY if self.value else theme.PANEL
        if self.value == ADD:
            die(0, x, y, side, theme.INK)
            write("+", (x - side / 2, y - side / 2, side, side), side * 0.7, theme.IVORY)
        elif self.scoring:
            die(0, x, y, side, theme.GAIN)
            die(0, x, y, side * 0.9, theme.FELT)
            die(self.value, x, y, side * 0.84, body)
        else:
            die(self.value, x, y, side, body)
        if not (self.picked or self.unsure):
            return
        radius = max(side * 0.12, dp(6.5))
        y += side / 2 - radius * 0.75  # no face has a pip in the middle of its top edge
        disc(x, y, radius + dp(1), theme.FELT)
        disc(x, y, radius, theme.QUESTION if self.unsure else theme.IVORY)
        if self.unsure:
            write("?", (x - radius, y - radius, 2 * radius, 2 * radius), radius * 1.6, theme.INK, bold=True)
        else:
            Color(*theme.INK)
            tick = [(-0.5, 0), (-0.12, -0.4), (0.5, 0.4)]
            Line(points=[(x + across * radius, y + up * radius) for across, up in tick], width=max(radius * 0.13, 1))


class DiceRow(LayoutBox):
    """Dice side by side in the middle of `places` places. `on_tap` gets the place of the one that was tapped."""

    values = ObjectProperty(())
    picked = ObjectProperty(())
    unsure = ObjectProperty(())
    scoring = ObjectProperty(())
    lost = BooleanProperty(False)
    places = NumericProperty(6)
    __events__ = ("on_tap",)

    def __init__(self, **options: Any) -> None:
        self._dice: list[DieFace] = []
        super().__init__(**options)
        for name in ("values", "picked", "unsure", "scoring", "lost", "width"):
            self.fbind(name, self._show)
        self._show()

    def on_tap(self, place: int) -> None:
        pass

    def _show(self, *_: object) -> None:
        for place in range(len(self._dice), len(self.values)):
            self._dice.append(DieFace(action=partial(self.dispatch, "on_tap", place)))
            self.add_widget(self._dice[-1])
        for place, face in enumerate(self._dice):
            face.shown = place < len(self.values)
            if face.shown:
                face.value, face.lost = self.values[place], self.lost
                face.picked, face.unsure = place in self.picked, place in self.unsure
                face.scoring, face.repeats = place in self.scoring, bool(self.scoring)
        self.padding = max(0, self.places - len(self.values)) * (self.width + self.spacing) / self.places / 2, 0


class FaceRow(LayoutBox):
    """The six faces to choose from. Each acts as the finger lands, so taps that overlap keep their order."""

    choose: Callable[[int], object] = ObjectProperty(None)

    def __init__(self, **options: Any) -> None:
        super().__init__(size_hint_y=None, height=dp(64), **options)
        self.spacing = dp(4)
        for value in FACES:
            self.add_widget(DieFace(value=value, repeats=True, on_press=self._pressed))

    def _pressed(self, face: DieFace) -> None:
        self.choose(face.value)
