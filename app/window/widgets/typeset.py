"""Asks Kivy to lay out a text, and finds the size at which it fits. A run such as 1-1-5 leaves room for dice."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from kivy.core.text import Label
from kivy.core.text.markup import MarkupLabel
from kivy.utils import escape_markup

from app.window.widgets.fonts import font_for

_SHRINK = 0.92
# With the punctuation that follows, since Kivy may break a line at any tag.
_DICE = re.compile(r"((?<![\w-])[1-6](?:-[1-6])+(?![\w-]))([.,:;?!)]*)")
# An em space and a thin one, between characters of no width. Kivy drops spaces from the ends of a line.
_ROOM_FOR_A_DIE = "\u200b\u2003\u2009\u200b"
_HYPHEN = re.compile(r"(?<=[^\W\d]-)(?=\w)")  # just after the one in a double name


@dataclass(frozen=True)
class Type:
    size: int
    bold: bool = False
    dice: bool = False

    @property
    def line_height(self) -> int:
        return size_of("x", self)[1]


def label(text: str, type_: Type, width: int | None = None, align: float = 0) -> Any:
    """Kivy's label of the text in white, wrapped if a width is given. No markup in the text itself is read."""
    kind = Label
    if width is not None:
        width = max(width, type_.size)
        text = re.sub(r"\S+", lambda word: _broken(word[0], type_, width), text)
    if type_.dice and _DICE.search(text):
        kind, text = MarkupLabel, _DICE.sub(_room, escape_markup(text))
    font, halign = font_for(text, type_.bold), ("left", "center", "right")[round(2 * align)]
    return kind(text=text, font_name=font, font_size=type_.size, text_size=(width, None), halign=halign)


def dice_in(laid_out: Any) -> Iterator[tuple[int, float, float]]:
    """The value of each die in a label, and how far its middle is from the label's left and top."""
    if isinstance(laid_out, MarkupLabel):
        laid_out.texture.bind()  # Kivy notes the places only as it fills the texture
        step = laid_out.get_extents(_ROOM_FOR_A_DIE)[0]
        for name, boxes in laid_out.refs.items():
            places = [
                (left + place * step + step // 2, (top + bottom) // 2)
                for left, top, right, bottom in boxes
                for place in range(round((right - left) / step))
            ]
            yield from ((int(value), *at) for value, at in zip(name.split()[1], places, strict=False))


@lru_cache(maxsize=16_384)
def size_of(text: str, type_: Type, width: int | None = None) -> tuple[int, int]:
    return label(text or " ", type_, width).render()


def width_of(text: str, size: int, bold: bool) -> int:
    return size_of(text, Type(size, bold))[0]


@lru_cache(maxsize=4096)
def fit(text: str, type_: Type, least: int, width: int, height: int) -> tuple[str, Type]:
    """The largest type in which the text fits a box. What does not fit in the least size ends in an ellipsis."""
    words = _HYPHEN.sub(" ", text).split(" ")
    while type_.size > least and not (
        all(size_of(word, type_)[0] <= width for word in words) and size_of(text, type_, width)[1] <= height
    ):
        type_ = replace(type_, size=max(least, int(type_.size * min(_SHRINK, height / type_.line_height))))
    room = max(height, size_of(text[:1], type_)[1])
    if size_of(text, type_, width)[1] > room:
        count = bisect(range(1, len(text)), room, key=lambda count: size_of(text[:count] + "…", type_, width)[1])
        text = text[:count].rstrip() + "…"
    return text, type_


def _broken(word: str, type_: Type, width: int) -> str:
    """Kivy breaks a word that is too long at any letter, with no hyphen."""
    if size_of(word, type_)[0] <= width:
        return word
    half = len(word) // 2
    halved = f"{word[:half]}-\n{word[half:]}"
    return halved if word.isalpha() and size_of(halved, type_)[0] <= width else _HYPHEN.sub("\n", word)


def _room(run: re.Match[str]) -> str:
    values = run[1].replace("-", "")
    return f"[ref={run.start()} {values}]{_ROOM_FOR_A_DIE * len(values)}{run[2]}[/ref]"
