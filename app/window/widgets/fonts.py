"""Which font can draw a text."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

import kivy
from PIL import ImageFont

_FOLDER = Path(kivy.kivy_data_dir) / "fonts"
REGULAR, BOLD = str(_FOLDER / "Roboto-Regular.ttf"), str(_FOLDER / "Roboto-Bold.ttf")
SPARE = str(_FOLDER / "DejaVuSans.ttf")  # Kivy falls back to no other font by itself
_NO_CHARACTER = "\uffff"


@cache
def _glyphs(font: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 16, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has(font: str, letter: str) -> bool:
    """A font draws every character that it lacks as the same box."""
    drawn, box = (_glyphs(font).getmask(text) for text in (letter, _NO_CHARACTER))
    return letter.isspace() or (drawn.size, bytes(drawn)) != (box.size, bytes(box))


def _lacking(font: str, text: str) -> int:
    return sum(not _has(font, letter) for letter in text if not letter.isascii())


def font_for(text: str, bold: bool = False) -> str:
    usual = BOLD if bold else REGULAR
    return SPARE if (lacking := _lacking(usual, text)) and _lacking(SPARE, text) < lacking else usual


def undrawable(text: str) -> int:
    """How many of the characters will be boxes."""
    return _lacking(font_for(text), text)
