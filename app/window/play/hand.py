"""The turn in play: who throws, the dice, what is set aside, the advice and the buttons."""

from __future__ import annotations

from functools import partial
from typing import Any, ClassVar

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty

from app.text.language import _, number
from app.views.view import Button, HandView
from app.window import theme
from app.window.device.keys import BACKSPACE
from app.window.kv import load_kv
from app.window.play.part import Part
from app.window.widgets.buttons import IconTap
from app.window.widgets.drawing import Drawing, die, slab, write
from app.window.widgets.keypad import key_button
from app.window.widgets.typeset import width_of
from scorer.numbers import DICE


def look_of(button: Button, usual: str = "plain") -> str:
    barred = "faint" if usual == "plain" else "bare"
    return barred if not button.allowed else "main" if button.advised else usual


class Thrower(Part):
    """Whose turn it is, and the turn's points."""


class Situation(Part):
    pass


class ThrowPart(Part):
    """Each die above the pencil that fixes it, or the keys for a total."""

    typing = BooleanProperty(False)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._pencils = [
            IconTap(_("change"), partial(self.actions.fix, place), icon="pencil", look="bare") for place in range(DICE)
        ]
        self.ids.pencils.fill_with(self._pencils)
        self.bind(game=self._show)
        self._show()

    def _show(self, *_: object) -> None:
        if (keypad := self.game.keypad) and not self.ids.keypad.children:
            keys = (*keypad.keys[:5], BACKSPACE, *keypad.keys[5:])
            self.ids.keypad.fill_with(key_button(key, self.actions.type) for key in keys)
        for place, pencil in enumerate(self._pencils):
            pencil.shown = place < len(self.game.hand.dice)


class Tray(Part):
    pass


class KeptDice(Drawing):
    """Each keep with its points. Where they do not all fit, the earliest are given as their sum."""

    hand: HandView = ObjectProperty(HandView())
    drawn_from: ClassVar[tuple[str, ...]] = ("hand",)

    def draw(self) -> None:
        slab((*self.pos, *self.size), theme.PANEL)
        side, size = self.height * 0.72, int(max(theme.SMALL, self.height * 0.42))
        label, x = _("Set aside"), self.x + dp(10)
        x += self._write(label, x, int(max(theme.TINY, size * 0.7)), theme.MUTED) + side / 2
        kept, earlier = list(self.hand.kept), self.hand.taken_over

        def needed() -> float:
            groups = [(len(keep.dice), keep.points) for keep in kept] + ([(0, earlier)] if earlier else [])
            return sum((count * 1.08 + 0.6) * side + width_of(number(points), size, True) for count, points in groups)

        while kept and x + needed() > self.right:
            earlier += kept.pop(0).points
        if earlier:
            x += self._write(number(earlier), x, size, theme.GAIN, bold=True) + side * 0.6
        for keep in kept:
            for value in keep.dice:
                die(value, x + side / 2, self.center_y, side)
                x += side * 1.08
            x += self._write(number(keep.points), x + side * 0.1, size, theme.GAIN, bold=True) + side * 0.6

    def _write(self, text: str, x: float, size: int, colour: theme.Colour, bold: bool = False) -> float:
        width = width_of(text, size, bold)
        write(text, (x, self.y, width, self.height), size, colour, 0, bold)
        return width


class Advice(Part):
    """Also what can be done only now and then: taking over, drawing who starts, reading the dice in view."""


class Controls(Part):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.bind(game=self._show)
        self._show()

    def _show(self, *_: object) -> None:
        if (keypad := self.game.keypad) and not self.ids.signs.children:
            self.ids.signs.fill_with(key_button(sign, self.actions.type) for sign in keypad.signs)


class TakingBack(Part):
    """Undo says what it would take back, where there is room for that."""


load_kv(__file__, look_of=look_of)
