"""A line to type in."""

from __future__ import annotations

import unicodedata

from kivy.properties import StringProperty
from kivy.uix.textinput import TextInput

from app.text.language import ngettext
from app.window.kv import load_kv
from app.window.widgets.fonts import font_for, undrawable


class Field(TextInput):
    warning = StringProperty()  # for the screen to show beside it

    def on_text(self, _: object, text: str) -> None:
        self.font_name = font_for(text)
        boxes = undrawable(unicodedata.normalize("NFC", text))
        self.warning = (
            ngettext(
                "This window cannot draw one of the characters, and shows a box for it.",
                "This window cannot draw {word} of the characters, and shows boxes for them.",
                boxes,
            )
            if boxes
            else ""
        )


load_kv(__file__)
