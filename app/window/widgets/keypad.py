"""Keys for typing dice and points."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from app.text.language import _
from app.views.view import Keypad
from app.window import theme
from app.window.device.keys import BACKSPACE
from app.window.widgets.buttons import Control


def after_key(keypad: Keypad, typed: str, key: str) -> str:
    if key == BACKSPACE:
        return typed[:-1]
    return (typed + key)[: keypad.longest] if key in (*keypad.keys, *keypad.signs) else typed


def is_complete(keypad: Keypad, typed: str) -> bool:
    return bool(keypad.complete and re.fullmatch(keypad.complete, typed))


def key_button(key: str, press: Callable[[str], object], **options: Any) -> Control:
    """It acts as the finger lands, so taps that overlap keep their order."""
    label, size = (_("Delete"), theme.BODY) if key == BACKSPACE else (key.replace("-", "\N{MINUS SIGN}"), theme.TITLE)
    return Control(text=label, font_size=size, repeats=True, on_press=partial(_pressed, press, key), **options)


def _pressed(press: Callable[[str], object], key: str, button: Control) -> None:
    press(key)
