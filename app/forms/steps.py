"""Where a form is found, and what follows a tap."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.views.form import FormFile


@dataclass(frozen=True)
class Address:
    """A form's name, and all that it is built from besides the game."""

    name: str
    args: Mapping[str, Any] = field(default_factory=dict)
    typed: str = ""  # in its field or on its keypad


@dataclass(frozen=True)
class Then:
    """It happens in this order. A small form closes too when another is opened from it."""

    close: int = 0  # so many forms
    changes: Mapping[str, Any] = field(default_factory=dict)  # for every open form that has arguments of these names
    clear: bool = False  # what was typed
    open: Address | None = None
    file: FormFile | None = None


# None closes a small form, and leaves a large one open.
Next = Then | Address | None
Does = Then | Address | Callable[[], Next]
BACK, HOME = Then(close=1), Then(close=1000)


def change(**args: Any) -> Then:
    return Then(changes=args)


def back_with(**args: Any) -> Then:
    return Then(close=1, changes=args)


class Gone(Exception):
    """What a form was about is no more, and there is no need to say so."""
