"""Slow work that must not freeze the window."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from kivy.clock import Clock

from app.text.language import _
from app.window.dialogs.base import REFUSALS, reason
from app.window.dialogs.simple import Message

T = TypeVar("T")


def in_background(work: Callable[[], T], done: Callable[[T], object]) -> None:
    """`done` gets the result on the window's thread. A refusal is shown instead."""

    def run() -> None:
        try:
            result = work()
        except REFUSALS as error:
            why = reason(error)
            Clock.schedule_once(lambda elapsed: Message(_("That is not possible"), why))
        else:
            Clock.schedule_once(lambda elapsed: done(result))

    threading.Thread(target=run, name="window's work", daemon=True).start()
