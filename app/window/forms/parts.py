"""A widget for each part of a form."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Protocol

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from app.views import form as parts
from app.views.view import Keypad
from app.window import theme
from app.window.device.keys import BACKSPACE
from app.window.kv import load_kv
from app.window.play.sheet import SheetPanel
from app.window.widgets.boxes import Card, Grid, Panel, Row, SizedByWindow, Stack
from app.window.widgets.buttons import LOOKS, Tap, Tappable
from app.window.widgets.chart import Chart
from app.window.widgets.dice import ADD, DiceRow
from app.window.widgets.drawing import Drawing, disc, slab
from app.window.widgets.field import Field
from app.window.widgets.figures import Figures
from app.window.widgets.keypad import key_button
from app.window.widgets.pictures import Snapshot, TappedSnapshot
from app.window.widgets.text import Heading, Remark, Text
from app.window.widgets.typeset import width_of

LONG_LABEL = 40  # letters; a button with more grows to hold them
_TEXTS = {"plain": Text, "heading": Heading, "remark": Remark}
_LOOKS = {"quiet": "dark"}


class Holder(Protocol):
    """The screen or dialog that a form is drawn in."""

    field: Field

    def tap(self, tap: int | None, local: str = "", value: str = "") -> None: ...

    def press(self, key: str) -> None: ...

    def picture(self, name: str) -> bytes | None: ...


class TallTap(Tappable, Panel):
    """A button that is as tall as its words, with a line that explains it."""

    text = StringProperty()
    detail = StringProperty()
    look = StringProperty("plain")
    dice = BooleanProperty(True)
    on = ObjectProperty(None, allownone=True)  # True or False for a switch


class Knob(Drawing):
    on = BooleanProperty(False)
    drawn_from: ClassVar[tuple[str, ...]] = ("on",)

    def draw(self) -> None:
        radius = dp(13)
        slab((self.x, self.center_y - radius, self.width, 2 * radius), theme.GAIN if self.on else theme.FELT, radius)
        x = self.right - radius if self.on else self.x + radius
        disc(x, self.center_y, radius - dp(3), theme.INK if self.on else theme.MUTED)


class KeypadBox(SizedByWindow, Stack):
    """What has been typed, above the keys."""

    keypad: Keypad = ObjectProperty(rebind=True)
    typed = StringProperty()
    press: Callable[[str], None] = ObjectProperty()

    def on_kv_post(self, _: object) -> None:
        keypad = self.keypad
        digits = () if keypad.faces else keypad.keys
        keys = (*digits, BACKSPACE, *keypad.signs) if keypad.longest > 1 else ()
        self.ids.pad.fill_with(key_button(key, self.press, size_hint_y=None, height=theme.TOUCH) for key in keys)


def widget_of(part: parts.FormPart, holder: Holder, in_row: bool = False) -> Widget:
    match part:
        case parts.FormText():
            text = _TEXTS[part.look](text=part.text, dice=part.dice)
            text.colour = theme.TONES.get(part.tone, text.colour)
            return text
        case parts.FormButton():
            return _button(part, holder, in_row)
        case parts.FormSwitch():
            flip = partial(holder.tap, part.tap, part.local)
            return TallTap(text=part.label, detail=part.detail, on=part.on, action=flip)
        case parts.FormRow():
            row = Grid(cols=part.columns) if part.columns else Row()
            row.fill_with(widget_of(each, holder, in_row=True) for each in part.parts)
            return row
        case parts.FormCard():
            card = Card(rim=theme.TONES.get(part.tone, theme.RAISED))
            card.fill_with(widget_of(each, holder) for each in part.parts)
            return card
        case parts.FormField():
            holder.field.hint_text = part.label
            return holder.field
        case parts.FormKeypad():
            return KeypadBox(keypad=part.keypad, press=holder.press)
        case parts.FormDice():
            values = (*part.dice, ADD) if len(part.taps) > len(part.dice) else part.dice
            dice = DiceRow(values=values, unsure=part.unsure, lost=part.lost, size_hint_y=None, height=dp(56))
            dice.spacing = dp(2)
            dice.bind(on_tap=lambda _row, place: holder.tap(part.taps[place]))
            return dice
        case parts.FormPicture():
            return _picture(part, holder)
        case parts.FormTable():
            tall = any(len(row[0]) > LONG_LABEL // 3 for row in part.rows) or any(" " in each for each in part.titles)
            return Figures(
                rows=part.rows, titles=part.titles, lead=part.lead, dice=part.dice, row_height=dp(44 if tall else 30)
            )
        case parts.FormGraph():
            return Chart(graph=part.graph, size_hint_y=None, height=dp(220))
        case parts.FormSheet():
            return SheetPanel(game=part.game, totals=True)
    raise TypeError(f"the window cannot draw {part.kind}")


def _button(part: parts.FormButton, holder: Holder, in_row: bool) -> Widget:
    action, look = partial(holder.tap, part.tap, part.local, part.value), _LOOKS.get(part.look, part.look)
    if not in_row and (part.detail or len(part.label) > LONG_LABEL):
        return TallTap(text=part.label, detail=part.detail, look=look, dice=part.dice, action=action)
    button = Tap(part.label, action, look=look, dice=part.dice, described=part.described)
    if part.narrow:
        button.size_hint_x, button.width = None, max(theme.TOUCH, width_of(part.label, int(theme.BODY), True) + dp(28))
    return button


def _picture(part: parts.FormPicture, holder: Holder) -> Widget:
    jpeg = holder.picture(part.name)
    options = {"jpeg": jpeg, "shown": jpeg is not None, "size_hint_y": None}
    if part.tap is None:
        return Snapshot(height=min(dp(300), Window.width * 0.55, Window.height * 0.4), **options)
    return TappedSnapshot(height=dp(116), action=partial(holder.tap, part.tap), **options)


load_kv(__file__, LOOKS=LOOKS)
