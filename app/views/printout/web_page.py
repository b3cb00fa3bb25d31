"""A sheet as a page to print or send. It fetches nothing."""

from __future__ import annotations

from html import escape

from app.text.language import in_use
from app.views.printout.content import INKS, PrintedCell, PrintedRow, Printout

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ margin: 1.5em; font-family: sans-serif; background: {paper}; color: {ink} }}
p {{ margin: .3em 0 }}
table {{ margin: 1em 0; border-collapse: collapse }}
th, td {{ padding: .35em .7em; border: 1px solid {line}; text-align: right }}
td {{ white-space: nowrap }}
small {{ margin-right: 1em; color: {muted} }}
.lost {{ color: {loss}; font-weight: bold }}
.struck {{ text-decoration: line-through }}
@media print {{ body {{ background: none }} }}
</style>
<h1>{title}</h1>
{above}
<table>
<thead>{names}</thead>
{rows}
</table>
{below}
{script}</html>
"""


def as_html(sheet: Printout, prints_itself: bool = False) -> bytes:
    names, *rows = map(_row, sheet.rows)
    return _PAGE.format(
        **INKS,
        language=in_use(),
        title=escape(sheet.title),
        above=_paragraphs(sheet.above),
        names=names,
        rows="\n".join(rows),
        below=_paragraphs(sheet.below),
        script="<script>onload = () => print()</script>\n" if prints_itself else "",
    ).encode()


def _paragraphs(lines: tuple[str, ...]) -> str:
    return "\n".join(f"<p>{escape(line)}</p>" for line in lines)


def _row(row: PrintedRow) -> str:
    tag = "th" if row.strong else "td"
    return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in [escape(row.label), *map(_cell, row.cells)]) + "</tr>"


def _cell(cell: PrintedCell) -> str:
    look = "struck" if cell.struck else "lost" if cell.lost else "turn"
    return (f'<small class="{look}">{escape(cell.aside)}</small>' if cell.aside else "") + escape(cell.text)
