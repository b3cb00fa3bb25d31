"""A sheet as a picture: a PNG where there is a font file to draw it with, and otherwise an SVG for a browser."""

from __future__ import annotations

import io
import textwrap
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate
from typing import NamedTuple

from app.views.printout.content import INKS, Printout

TITLE, LARGE, SMALL = 34, 24, 17  # pixels
_MARGIN, _ROW, _LINE, _PADDING, _LEAST_COLUMN, _LEAST_WIDTH = 24, 42, 26, 10, 200, 480
_LETTER, _WIDE_LETTER = 0.62, 1.05  # of the type's size; generous, since the font is not known


class _Lettering(NamedTuple):
    text: str
    x: float
    y: float  # of the baseline
    size: int
    ink: str
    from_right: bool = False
    bold: bool = False


@dataclass
class _Layout:
    width: int = 0
    height: int = 0
    texts: list[_Lettering] = field(default_factory=list)
    strokes: list[tuple[float, float, float, float, str]] = field(default_factory=list)


def as_svg(sheet: Printout) -> bytes:
    layout = _laid_out(sheet)
    strokes = (f'<path d="M{x} {y}L{x2} {y2}" stroke="{INKS[ink]}"/>' for x, y, x2, y2, ink in layout.strokes)
    texts = (
        f'<text x="{each.x}" y="{each.y}" font-size="{each.size}" fill="{INKS[each.ink]}" '
        f'text-anchor="{"end" if each.from_right else "start"}" font-weight="{700 if each.bold else 400}">'
        f"{escape(each.text)}</text>"
        for each in layout.texts
    )
    size = f'width="{layout.width}" height="{layout.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {layout.width} {layout.height}" '
        f'font-family="sans-serif"><rect {size} fill="{INKS["paper"]}"/>{"".join([*strokes, *texts])}</svg>'
    ).encode()


def as_png(sheet: Printout, font_file: str) -> bytes:
    from PIL import Image, ImageDraw, ImageFont  # which a browser lacks

    layout, fonts = _laid_out(sheet), {size: ImageFont.truetype(font_file, size) for size in (TITLE, LARGE, SMALL)}
    picture = Image.new("RGB", (layout.width, layout.height), INKS["paper"])
    pen = ImageDraw.Draw(picture)
    for x, y, x2, y2, ink in layout.strokes:
        pen.line([(x, y), (x2, y2)], INKS[ink])
    for each in layout.texts:
        anchor, stroke = "rs" if each.from_right else "ls", 0.5 * each.bold
        pen.text((each.x, each.y), each.text, INKS[each.ink], fonts[each.size], anchor, stroke_width=stroke)
    picture.save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()


def _width(text: str, size: int) -> int:
    return round(size * sum(_WIDE_LETTER if letter in "MWÆmwæ" or letter > "\u2e80" else _LETTER for letter in text))


def _laid_out(sheet: Printout) -> _Layout:
    labels = max(_width(row.label, SMALL) for row in sheet.rows) + 2 * _PADDING
    columns = (max(_LEAST_COLUMN, _width(cell.text, LARGE) + 2 * _PADDING) for cell in sheet.rows[0].cells)
    edges = list(accumulate([_MARGIN, labels, *columns]))
    layout = _Layout(max(edges[-1] + _MARGIN, _LEAST_WIDTH), _MARGIN)
    _write(layout, (sheet.title,), TITLE, "ink")
    _write(layout, sheet.above, SMALL, "muted")
    top = y = layout.height + _LINE // 2
    for row in sheet.rows:
        base = y + (_ROW + LARGE) // 2 - 3
        layout.strokes.append((_MARGIN, y, edges[-1], y, "ink" if row.strong or y == top + _ROW else "line"))
        layout.texts.append(_Lettering(row.label, edges[1] - _PADDING, base, SMALL, "muted", from_right=True))
        for cell, left, right in zip(row.cells, edges[1:], edges[2:], strict=False):
            ink, x = "loss" if cell.lost else "muted", left + _PADDING
            layout.texts.append(_Lettering(cell.aside, x, base, SMALL, ink, bold=cell.lost))
            layout.texts.append(_Lettering(cell.text, right - _PADDING, base, LARGE, "ink", True, row.strong))
            if cell.struck:
                layout.strokes.append((x, base - 6, x + _width(cell.aside, SMALL), base - 6, "loss"))
        y += _ROW
    layout.strokes += [(_MARGIN, y, edges[-1], y, "ink"), *((x, top, x, y, "muted") for x in edges)]
    layout.height = y + _LINE // 2
    _write(layout, sheet.below, SMALL, "muted")
    layout.height += _MARGIN
    layout.texts = [each for each in layout.texts if each.text]
    return layout


def _write(layout: _Layout, paragraphs: tuple[str, ...], size: int, ink: str) -> None:
    room = layout.width - 2 * _MARGIN
    for text in paragraphs:
        for line in textwrap.wrap(text, max(1, len(text) * room // _width(text, size))):
            layout.height += size + _LINE - SMALL
            layout.texts.append(_Lettering(line, _MARGIN, layout.height - 8, size, ink, bold=size == TITLE))
