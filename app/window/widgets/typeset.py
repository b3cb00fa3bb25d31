"""Breaking a text into lines that fit. A run of dice, such as 1-1-5, is a word that is drawn as dice."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from app.window.widgets.fonts import width_of

LEADING = 1.2  # a line's height, in font sizes
DIE_STEP = 1.22  # the width of a die among words, in font sizes
_SHRINK = 0.92
_FACES = "⚀⚁⚂⚃⚄⚅"
_DICE = re.compile(rf"((?<![\w-])[1-6](?:-[1-6])+(?![\w-])|[{_FACES}]+)")
_WORD_ENDS = re.compile(r"(?<= )|(?<=[^\W\d]-)")  # after a space, or the hyphen in a double name


def drawn(dice: Iterable[int]) -> str:
    """A word that is drawn as these dice, even if there is only one."""
    return "".join(_FACES[value - 1] for value in dice)


@dataclass(frozen=True)
class Type:
    size: int
    bold: bool = False
    dice: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * LEADING)

    def pieces(self, line: str) -> list[tuple[str | tuple[int, ...], float]]:
        """The line's words and dice, each with its width."""
        found: list[tuple[str | tuple[int, ...], float]] = []
        for index, piece in enumerate(_DICE.split(line) if self.dice else [line]):
            if index % 2:
                values = tuple(_FACES.find(mark) + 1 or int(mark) for mark in piece.replace("-", ""))
                found.append((values, len(values) * DIE_STEP * self.size))
            elif piece:
                found.append((piece, width_of(piece, self.size, self.bold)))
        return found

    def width(self, line: str) -> float:
        return sum(width for _piece, width in self.pieces(line))


@lru_cache(maxsize=4096)
def wrap(text: str, type_: Type, width: int, split_words: bool = True) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD_ENDS.split(paragraph):
            if line and type_.width((line + word).rstrip(" ")) > width:
                lines.append(line.rstrip(" "))
                line = ""
            line += word
            while split_words and len(line) > 1 and type_.width(line.rstrip(" ")) > width:
                hyphen = "-" if line.strip().isalpha() else ""  # one in an address would be taken as part of it
                head = _longest_start(line, type_, width - type_.width(hyphen))
                lines.append(head + hyphen)
                line = line[len(head) :]
        lines.append(line.rstrip(" "))
    return tuple(lines)


@lru_cache(maxsize=4096)
def fit(text: str, type_: Type, least: int, width: int, height: int) -> tuple[Type, tuple[str, ...]]:
    """The largest type in which the text fits a box. What does not fit in the least size ends in an ellipsis."""
    while True:
        if type_.line_height <= height:
            lines = wrap(text, type_, width, split_words=False)
            if len(lines) * type_.line_height <= height and all(type_.width(line) <= width for line in lines):
                return type_, lines
        if type_.size <= least:
            break
        type_ = Type(max(least, int(min(type_.size * _SHRINK, height / LEADING))), type_.bold, type_.dice)
    lines, room = wrap(text, type_, width), max(1, height // type_.line_height)
    if len(lines) > room:
        last = _longest_start(lines[room - 1], type_, width - type_.width("…"))
        lines = (*lines[: room - 1], last.rstrip() + "…")
    return type_, lines


def _longest_start(text: str, type_: Type, width: float) -> str:
    count = 1
    while count < len(text) and type_.width(text[: count + 1]) <= width:
        count += 1
    return text[:count]
