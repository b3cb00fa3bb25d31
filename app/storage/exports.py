"""A sheet as a picture, as CSV and as a written game."""

from __future__ import annotations

import csv
import io
import itertools
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from app.storage import folders
from app.text.language import _, number
from scorer.game import Game
from scorer.state import Entry
from scorer.written import write_game


def rounds(game: Game) -> list[list[Entry | None]]:
    """The sheet's rows: each player's turn in each round."""
    by_round = [{entry.round: entry for entry in player.entries} for player in game.state.players]
    last = max(player.rounds_played for player in game.state.players)
    return [[entries.get(row) for entries in by_round] for row in range(1, last + 1)]


def points_text(entry: Entry) -> str:
    return "?" if entry.outcome == "skip" else number(entry.points)


def as_text(game: Game) -> bytes:
    return write_game(game).encode()


def as_csv(game: Game) -> bytes:
    """With semicolons and a byte-order mark, which is what a Norwegian spreadsheet expects."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    # A spreadsheet would run =1+1 as a formula, and turn 007 or 1/2 into a number or a date.
    writer.writerow(
        [_("Round"), *("'" + name if name[0] in "=+-@" or name[0].isdigit() else name for name in game.players)]
    )
    for row, entries in enumerate(rounds(game), start=1):
        writer.writerow([row, *(entry.points if entry and entry.outcome != "skip" else "" for entry in entries)])
    writer.writerow([_("Total"), *game.totals])
    return text.getvalue().encode("utf-8-sig")


def as_picture(game: Game, font_file: str) -> bytes:
    large, small = ImageFont.truetype(font_file, 26), ImageFont.truetype(font_file, 18)
    rows, height, ink, faint = rounds(game), 44, "#1d2b27", "#66736e"
    edges = list(itertools.accumulate([70, *(max(190, int(large.getlength(name)) + 40) for name in game.players)]))
    picture = Image.new("RGB", (edges[-1] + 20, height * (len(rows) + 3) + 20), "#fbf6ea")
    pen = ImageDraw.Draw(picture)
    for row in range(1, len(rows) + 2):
        pen.line(
            [(20, height * row + 10), (edges[-1], height * row + 10)],
            ink if row in (1, len(rows) + 1) else "#ddd5c2",
            2,
        )
    for row in range(1, len(rows) + 1):
        pen.text((50, height * row + 32), str(row), faint, small, "rm")
    for seat, (name, right) in enumerate(zip(game.players, edges[1:], strict=True)):
        pen.text((right - 10, 32), name, ink, large, "rm")
        for row, entries in enumerate(rows, start=1):
            if entry := entries[seat]:
                pen.text((right - 115, height * row + 32), points_text(entry), faint, small, "rm")
                pen.text((right - 10, height * row + 32), number(entry.total), ink, large, "rm")
        pen.text(
            (right - 10, height * (len(rows) + 1) + 32), number(game.totals[seat]), ink, large, "rm", stroke_width=0.5
        )
        if seat + 1 in game.winners:
            pen.text((right - 10, height * (len(rows) + 2) + 26), _("Winner"), ink, small, "rm")
    packed = io.BytesIO()
    picture.save(packed, "PNG")
    return packed.getvalue()


def rescue(game: Game) -> str:
    """The last resort for a game that the store would not take. Says where it went."""
    for folder in (folders.exports, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError):
            return f"The game is written to {save(as_text(game), '.txt', folder())}"
    return f"Here is the game:\n{write_game(game)}"


def save(data: bytes, suffix: str, folder: Path | None = None) -> Path:
    """Write a new file, by default in the exports folder, and never over an old one."""
    folder, stem = folder or folders.exports(), time.strftime("titusen-%Y-%m-%d")
    folder.mkdir(parents=True, exist_ok=True)
    path = next(path for n in itertools.count(1) if not (path := folder / f"{stem}-{n}{suffix}").exists())
    with path.open("xb") as file:
        file.write(data)
    return path
