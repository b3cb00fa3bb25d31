"""The keyboard."""

from __future__ import annotations

from collections.abc import Callable

ENTER, BACKSPACE, ESCAPE, FULL_SCREEN, UNDO, REDO = "enter", "backspace", "escape", "f11", "u", "r"
_NAMES = {13: ENTER, 271: ENTER, 8: BACKSPACE, 27: ESCAPE, 292: FULL_SCREEN}
_KEYPAD = {256 + digit: str(digit) for digit in range(10)} | {269: "-", 270: "+"}


def repeats(key: str) -> bool:
    """Whether it is meant to be pressed twice in quick succession."""
    return key.isdecimal() or key in (BACKSPACE, ESCAPE, UNDO, REDO)


class Keys:
    """Tells `press` of each key once, however long it is held."""

    def __init__(self, press: Callable[[str], bool]) -> None:
        self._press = press
        self._held: set[int] = set()

    def down(self, window: object, code: int, scan: int, letter: str | None, modifiers: list[str]) -> bool:
        if code in self._held:
            return _NAMES.get(code) == ESCAPE
        self._held.add(code)
        key = _NAMES.get(code) or _KEYPAD.get(code) or (letter or "").lower()
        if letter == "=" and "shift" in modifiers:  # Kivy names the key, and not the sign that it gives
            key = "+"
        elif key == "z":
            key = REDO if "shift" in modifiers else UNDO
        elif {"ctrl", "alt", "meta"} & set(modifiers) and code not in _KEYPAD:  # Kivy takes its 0 for Alt
            key = REDO if key == "y" else ""
        return bool(key) and self._press(key)

    def up(self, window: object, code: int, *_: object) -> None:
        self._held.discard(code)
