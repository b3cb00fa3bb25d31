"""Slow work that must not freeze the window."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from kivy.clock import Clock

T = TypeVar("T")


def in_background(work: Callable[[], T], done: Callable[[T], object]) -> None:
    """`done` gets the result on the window's thread."""

    def run() -> None:
        result = work()
        Clock.schedule_once(lambda elapsed: done(result))

    threading.Thread(target=run, name="window's work", daemon=True).start()
