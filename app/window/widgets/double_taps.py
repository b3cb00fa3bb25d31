"""The second half of a double tap must not land on whatever the first half uncovered."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window

from app.window import theme


class DoubleTaps:
    """Drops a touch that comes soon after a tap and close to it, unless that was a key which is still there."""

    def __init__(self) -> None:
        self.clock: Callable[[], float] = time.monotonic
        self._when, self._where = -math.inf, (0.0, 0.0)
        self._key: Any = None
        self._in_front: Any = None
        self._pressed: tuple[str, float] = ("", -math.inf)

    def note(self, touch: Any, key: Any = None) -> None:
        """`key` is the widget, if it is one that is meant to be tapped again and again."""
        self._where, self._key, self._in_front = _place(touch), key, Window.children[:1]
        self._restart()
        Clock.schedule_once(self._restart)  # drawing the next screen may take longer than the double tap did

    def drops(self, window: object, touch: Any) -> bool:
        if touch.is_mouse_scrolling or self.clock() - self._when > theme.DOUBLE_TAP_S:
            return False
        if self._key and self._key.get_root_window() and self._in_front == Window.children[:1]:
            return False
        return math.dist(self._where, _place(touch)) < theme.TOUCH

    def drops_key(self, key: str, repeats: bool) -> bool:
        last, when = self._pressed
        if key == last and not repeats and self.clock() - when < theme.DOUBLE_TAP_S:
            return True
        self._pressed = key, self.clock()
        return False

    def _restart(self, *_: object) -> None:
        self._when = self.clock()


def _place(touch: Any) -> tuple[float, float]:
    return touch.sx * Window.width, touch.sy * Window.height


DOUBLE_TAPS = DoubleTaps()
