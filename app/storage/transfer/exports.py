"""A sheet as a picture, as CSV, as a web page and as a written game."""

from __future__ import annotations

import html
import io
import itertools
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from app.storage import folders, stamps
from app.storage.files import write_whole
from app.storage.records import Listing
from app.storage.store import Store
from app.storage.transfer import spreadsheet
from app.text.language import _, number
from scorer.game import Game
from scorer.notation.games import write_game
from scorer.notation.settings import write_settings
from scorer.rules import STANDARD
from scorer.state import Entry

_LONGEST_NAMES = 40  # letters of the players' names in a file's name
_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Titusen</title>
<style>
body {{ font-family: sans-serif; background: #fbf6ea; color: #1d2b27 }}
table {{ border-collapse: collapse }}
th, td {{ padding: .4em 1em; text-align: right; border-bottom: 1px solid #ddd5c2 }}
small {{ color: #66736e; margin-right: 1em }}
</style>
<table>
{rows}
</table>
"""


class _Cell(NamedTuple):
    text: str = ""
    aside: str = ""  # a turn's own points, beside the running total


def rounds(game: Game) -> list[list[Entry | None]]:
    """The sheet's rows: each player's turn in each round."""
    by_round = [{entry.round: entry for entry in player.entries} for player in game.state.players]
    last = max(player.rounds_played for player in game.state.players)
    return [[entries.get(row) for entries in by_round] for row in range(1, last + 1)]


def points_text(entry: Entry) -> str:
    return "?" if entry.outcome == "skip" else number(entry.points)


def as_text(game: Game) -> bytes:
    return write_game(game).encode()


def as_saved_text(store: Store, game_id: str) -> bytes:
    """With the id and the date by which an import knows the game. Raises `StoreError`."""
    return _stamped(store.load(game_id)[0], store.listing(game_id))


def as_csv(game: Game) -> bytes:
    """Each turn's points. The last rows hold what an import needs beside them."""
    names = list(map(spreadsheet.as_text, game.players))
    rows: list[list[object]] = [[_("Round"), *names]]
    if any(handicaps := [player.handicap for player in game.state.players]):
        rows.append([_("Handicap"), *(points or "" for points in handicaps)])
    for row, entries in enumerate(rounds(game), start=1):
        rows.append([row, *(entry.points if entry and entry.outcome != "skip" else "" for entry in entries)])
    rows.append([_("Total"), *game.totals])
    if game.state.ended_early:
        rows.append([_("Ended early"), *[""] * len(names)])
    if settings := game.rules.changes_from(STANDARD):
        rows.append([_("Rules"), write_settings(settings), *[""] * (len(names) - 1)])
    if seat := game.state.players.index(game.state.lap[0]):
        rows.append(["Start", names[seat], *[""] * (len(names) - 1)])
    return spreadsheet.as_csv(rows)


def as_html(game: Game) -> bytes:
    """A page to print or send, which fetches nothing."""
    rows = []
    for label, cells in _sheet(game):
        tag = "td" if label.isdecimal() else "th"
        texts = [f"<small>{cell.aside}</small>" * bool(cell.aside) + html.escape(cell.text) for cell in cells]
        rows.append("<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in [html.escape(label), *texts]) + "</tr>")
    return _PAGE.format(rows="\n".join(rows)).encode()


def as_picture(game: Game, font_file: str) -> bytes:
    large, small = ImageFont.truetype(font_file, 26), ImageFont.truetype(font_file, 18)
    rows, height, ink, faint = _sheet(game), 44, "#1d2b27", "#66736e"
    labels = max(int(small.getlength(label)) for label, _cells in rows) + 30
    edges = list(itertools.accumulate([labels, *(max(190, int(large.getlength(name)) + 40) for name in game.players)]))
    picture = Image.new("RGB", (edges[-1] + 20, height * len(rows) + 20), "#fbf6ea")
    pen = ImageDraw.Draw(picture)
    for row, (label, cells) in enumerate(rows):
        top, total = height * row + 10, label == _("Total")
        if row:
            pen.line([(20, top), (edges[-1], top)], ink if row == 1 or total else "#ddd5c2", 2)
        pen.text((labels - 10, top + 22), label, faint, small, "rm")
        for cell, right in zip(cells, edges[1:], strict=True):
            pen.text((right - 115, top + 22), cell.aside, faint, small, "rm")
            pen.text((right - 10, top + 22), cell.text, ink, large, "rm", stroke_width=0.5 * total)
    packed = io.BytesIO()
    picture.save(packed, "PNG")
    return packed.getvalue()


def _sheet(game: Game) -> list[tuple[str, list[_Cell]]]:
    """Each row as it is shown: a label, and a cell for each player."""
    rows = [("", [_Cell(name) for name in game.players])]
    if any(handicaps := [player.handicap for player in game.state.players]):
        rows.append((_("Handicap"), [_Cell(number(points) if points else "") for points in handicaps]))
    for row, entries in enumerate(rounds(game), start=1):
        rows.append((str(row), [_Cell(number(e.total), points_text(e)) if e else _Cell() for e in entries]))
    rows.append((_("Total"), [_Cell(number(total)) for total in game.totals]))
    if game.state.over:
        marks = [_Cell(_("Winner") if seat in game.winners else "") for seat in range(1, len(game.players) + 1)]
        rows.append((_("Ended early") if game.state.ended_early else "", marks))
    return rows


def rescue(game: Game, game_id: str) -> str:
    """The last resort for a game that the store would not take. Says where it went."""
    written = stamps.stamped(write_game(game), game_id, now := time.time(), now)
    for folder in (folders.exports, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError):
            return f"The game is written to {save(written.encode(), '.txt', folder())}"
    return f"Here is the game:\n{written}"


def save(data: bytes, suffix: str, folder: Path | None = None, stem: str = "titusen") -> Path:
    """Write a new file, by default in the exports folder: never over an old one, and whole or not at all."""
    folder, stem = folder or folders.exports(), f"{stem}-{time.strftime('%Y-%m-%d')}"
    path = next(path for n in itertools.count(1) if not (path := folder / f"{stem}-{n}{suffix}").exists())
    write_whole(path, data, private=False)
    return path


def save_game(game: Game, listing: Listing, folder: Path) -> Path:
    """Write a saved game to a file of its own. It replaces an earlier export only if it says all that that one did."""
    names = "-".join(re.findall(r"\w+", " ".join(game.players)))[:_LONGEST_NAMES]
    day = time.strftime("%Y-%m-%d", time.localtime(listing.played))
    stem, data = "-".join(filter(None, [day, names, listing.id[:8]])), _stamped(game, listing)
    paths = (folder / (f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt") for n in itertools.count(1))
    path = next(path for path in paths if not path.exists() or _is_earlier_export(path.read_bytes(), data))
    write_whole(path, data, private=False)
    return path


def _stamped(game: Game, listing: Listing) -> bytes:
    return stamps.stamped(write_game(game), listing.id, listing.changed, listing.played).encode()


def _is_earlier_export(old: bytes, new: bytes) -> bool:
    old, new = (re.sub(rb"(?m)^(format|# changed:|# played:) .*\n", b"", data) for data in (old, new))
    return old.startswith(b"# id:") and new.startswith(old)
