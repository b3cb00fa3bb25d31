"""Small windows on top of a screen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.modalview import ModalView
from kivy.uix.widget import Widget

from app.text.language import _, explain
from app.ui import theme
from app.ui.dice import DieFace
from app.ui.widgets import Field, Tap, Text, column, grid, paint, row, scroller, stack
from scorer.errors import ScorerError
from scorer.keeps import FACES
from scorer.written import read_points

ENTER, BACKSPACE = "enter", "backspace"


class Dialog(ModalView):
    def __init__(self, title: str, *content: Widget | None) -> None:
        super().__init__(
            size_hint=(None, None), background="", background_color=(0, 0, 0, 0), overlay_color=theme.SHADE
        )
        self.problem = Text("", colour=theme.CORAL)
        self._body = stack(
            Text(title, theme.LARGE, bold=True), *content, self.problem, padding=(dp(10), dp(10), dp(10), 0)
        )
        view = column(scroller(self._body))
        paint(view, theme.PANEL)
        self.add_widget(view)
        self._body.bind(height=self._fit)
        Window.bind(size=self._fit)
        self._fit()
        self.open(animation=False)

    def _fit(self, *_: object) -> None:
        self.size = min(Window.width - dp(12), dp(460)), min(self._body.height + 2, Window.height - dp(8)) // 2 * 2

    def close(self) -> None:
        self.dismiss(animation=False)

    def on_dismiss(self) -> None:
        Window.unbind(size=self._fit)

    def attempt(self, action: Callable[[], object]) -> None:
        """Close once it works. Otherwise say why, and keep what was typed."""
        try:
            action()
        except ScorerError as error:
            self.problem.text = explain(error)
        else:
            self.close()

    def press(self, key: str) -> None:
        """A key on the keyboard."""

    def buttons(self, label: str, action: Callable[[], object]) -> Widget:
        return row(Tap(_("Cancel"), self.close), Tap(label, partial(self.attempt, action), "main"))


class Message(Dialog):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, Text(text), Tap(_("OK"), self.close, "main"))

    def press(self, key: str) -> None:
        if key == ENTER:
            self.close()


class Confirmation(Dialog):
    def __init__(self, title: str, text: str, label: str, action: Callable[[], object]) -> None:
        super().__init__(title, Text(text), self.buttons(label, action))


class Choices(Dialog):
    def __init__(
        self, title: str, choices: Iterable[tuple[str, Callable[[], object]]], note: Widget | None = None
    ) -> None:
        buttons = [Tap(label, partial(self.attempt, action), height=dp(54)) for label, action in choices]
        super().__init__(title, note, *buttons, Tap(_("Cancel"), self.close, "dark"))


class TextEntry(Dialog):
    def __init__(self, title: str, text: str, accept: Callable[[str], object]) -> None:
        def submit() -> None:
            accept(self.field.text)

        self.field = Field(text, on_enter=partial(self.attempt, submit))
        super().__init__(title, self.field, self.buttons(_("OK"), submit))
        self.field.focus = True

    def on_dismiss(self) -> None:
        super().on_dismiss()
        self.field.focus = False


def _faces(choose: Callable[[int], object]) -> Widget:
    return row(*(DieFace(face, partial(choose, face)) for face in FACES), height=dp(64))


class FacePicker(Dialog):
    def __init__(self, accept: Callable[[int], object], remove: Callable[[], object] | None = None) -> None:
        self._accept = accept
        spare = Tap(_("Not a die"), partial(self.attempt, remove)) if remove else None
        super().__init__(_("What does the die show?"), _faces(self._choose), row(Tap(_("Cancel"), self.close), spare))

    def _choose(self, face: int) -> None:
        self.attempt(partial(self._accept, face))

    def press(self, key: str) -> None:
        if key.isdecimal() and int(key) in FACES:
            self._choose(int(key))


class DicePad(Dialog):
    """Tap the faces. The last die sends the throw, since a slip is fixed in two taps anyway."""

    def __init__(self, count: int, accept: Callable[[Sequence[int]], object]) -> None:
        self._count, self._accept = count, accept
        self._typed: list[int] = []
        self._places = row(height=dp(40))
        buttons = row(Tap(_("Cancel"), self.close), Tap(_("Delete"), partial(self.press, BACKSPACE)))
        super().__init__(_("Type the dice"), self._places, _faces(lambda face: self.press(str(face))), buttons)
        self._show()

    def press(self, key: str) -> None:
        self.problem.text = ""
        if key == BACKSPACE:
            self._typed = self._typed[:-1]
        elif key.isdecimal() and int(key) not in FACES:
            self.problem.text = _("A die shows 1 to 6, not {value}.", value=key)
        elif key.isdecimal() and len(self._typed) < self._count:
            self._typed.append(int(key))
            if len(self._typed) == self._count:
                self.attempt(partial(self._accept, self._typed))
        self._show()

    def _show(self) -> None:
        self._places.clear_widgets()
        for value in self._typed + [0] * (self._count - len(self._typed)):
            self._places.add_widget(DieFace(value))


class NumberPad(Dialog):
    def __init__(self, title: str, accept: Callable[[int], object]) -> None:
        self._accept = accept
        self._typed = Text("0", theme.TITLE, theme.AMBER, bold=True, halign="center")
        keys = {key: key for key in ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "00")} | {BACKSPACE: _("Delete")}
        pad = grid(
            (Tap(label, partial(self.press, key)) for key, label in keys.items()), 3 if Window.height > dp(480) else 6
        )
        super().__init__(title, self._typed, pad, self.buttons(_("OK"), self._submit))

    def _submit(self) -> None:
        self._accept(read_points(self._typed.text))

    def press(self, key: str) -> None:
        self.problem.text = ""
        if key == ENTER:
            self.attempt(self._submit)
        elif key == BACKSPACE:
            self._typed.text = self._typed.text[:-1] or "0"
        elif key.isdecimal():
            self._typed.text = str(int(self._typed.text + key))[:6]


def open_dialogs() -> list[Dialog]:
    """The topmost first."""
    return [child for child in Window.children if isinstance(child, Dialog)]
