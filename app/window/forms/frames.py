"""What a form is drawn in: a whole screen, or a dialog over one."""

from __future__ import annotations

from typing import Any

from kivy.core.window import Window
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.modalview import ModalView

from app.forms.trail import Shown
from app.views.form import FormField, FormKeypad, FormRow, FormSheet
from app.window.device.keys import ENTER
from app.window.forms.parts import KeypadBox, widget_of
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.boxes import SizedByWindow
from app.window.widgets.double_taps import DOUBLE_TAPS
from app.window.widgets.field import Field
from app.window.widgets.keypad import after_key, is_complete


class _Frame:
    """It draws one form for as long as that is in front, and anew when it says something else."""

    link: Link
    ids: Any
    title: str
    problem: str
    shown_form: Shown | None = None
    _keypad: KeypadBox | None = None

    def _make_field(self) -> None:
        self.field = Field()
        self.field.bind(warning=lambda _field, warning: setattr(self, "problem", warning))

    def draw(self, shown: Shown, keep_typed: bool) -> None:
        """With `keep_typed`, nobody has tapped: the game has moved on under the form."""
        assert shown.form
        old, self.shown_form, form = self.shown_form, shown, shown.form
        typed = self.typed if keep_typed and old else shown.typed
        if not old or old.stamp != shown.stamp:
            self.title = form.title
            if self.field.parent:
                self.field.parent.remove_widget(self.field)
            widgets = [widget_of(part, self) for part in form.parts]
            self._keypad = next((widget for widget in widgets if isinstance(widget, KeypadBox)), None)
            self._fill(widgets, any(isinstance(part, FormSheet) for part in form.parts))
            self.ids.foot.fill_with([widget_of(FormRow(form.foot), self)] if form.foot else [])
        if self._keypad:
            self._keypad.typed = "" if shown.problem and self._keypad.keypad.longest == 1 else typed
        elif self.field.parent:
            self.field.text = typed
            if not old and any(isinstance(part, FormField) and part.focused for part in form.parts):
                self.field.focus = True
        if shown.problem or not keep_typed:
            self.problem = shown.problem or self.field.warning

    def _fill(self, widgets: list[Any], fills: bool) -> None:
        self.ids.body.fill_with(widgets)

    @property
    def typed(self) -> str:
        return self._keypad.typed if self._keypad else self.field.text

    def tap(self, tap: int | None, local: str = "", value: str = "") -> None:
        if local:
            self.link.forms.carry_out(local, value)
        elif tap is not None and self.shown_form:
            self.link.forms.tap(self.shown_form, tap, self.typed)

    def picture(self, name: str) -> bytes | None:
        return self.link.picture(name)

    def press(self, key: str) -> None:
        form = self.shown_form.form if self.shown_form else None
        keypad = next((part.keypad for part in form.parts if isinstance(part, FormKeypad)), None) if form else None
        if key == ENTER:
            self._enter()
        elif keypad and self._keypad:
            self.problem = keypad.other_key if key.isdecimal() and key not in keypad.keys else ""
            self._keypad.typed = after_key(keypad, self._keypad.typed, key)
            if is_complete(keypad, self._keypad.typed):
                self._enter()
        elif form and form.digit is not None and key.isdecimal() and self.shown_form:
            self.link.forms.tap(self.shown_form, form.digit, key)

    def _enter(self) -> None:
        if self.shown_form and self.shown_form.form:
            self.tap(self.shown_form.form.enter)


class FormScreen(_Frame, Screen):
    title = StringProperty()
    problem = StringProperty()
    may_go_back = BooleanProperty(True)

    def __init__(self, link: Link, **properties: Any) -> None:
        super().__init__(link, link.view, **properties)
        self._make_field()

    def _fill(self, widgets: list[Any], fills: bool) -> None:
        """A sheet scrolls by itself."""
        self.ids.scroller.shown, self.ids.place.shown = not fills, fills
        self.ids["place" if fills else "body"].fill_with(widgets)

    def on_parent(self, _: object, parent: object) -> None:
        if not parent:
            self.field.focus = False


class FormDialog(_Frame, SizedByWindow, ModalView):
    link: Link = ObjectProperty()
    title = StringProperty()
    problem = StringProperty()

    def __init__(self, link: Link) -> None:
        super().__init__(link=link, auto_dismiss=False)
        self._make_field()
        self.open(animation=False)

    def close(self) -> None:
        self.field.focus = False
        self.dismiss(animation=False)

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return super().on_touch_down(touch)
        DOUBLE_TAPS.note(touch)
        self.link.back()
        return True


def open_dialogs() -> list[FormDialog]:
    return [child for child in Window.children if isinstance(child, FormDialog)]


load_kv(__file__)
