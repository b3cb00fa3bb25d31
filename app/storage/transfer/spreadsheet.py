"""Every saved game as one table, with a row for each player in each."""

from __future__ import annotations

import csv
import io
import re
import time
from collections.abc import Iterable
from operator import attrgetter

from app.storage.records import Listing
from app.text.language import _, in_every_language, joined
from scorer.notation.sheets import name_as_cell

WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")  # a spreadsheet's own files, which Titusen neither reads nor writes


def _heading() -> list[str]:
    game = [_("Game"), _("Date"), _("Status"), _("Seat"), _("Player"), _("Total"), _("Won"), _("Turns")]
    return [*game, _("Average turn"), _("Best turn"), _("Busts"), _("Handicap")]


def is_all_games(text: str) -> bool:
    """Whether it begins as `all_games` does, in any language."""
    words = re.findall(r"\w+", text[:300])
    headings = (re.findall(r"\w+", heading) for heading in in_every_language(joined(_heading())))
    return any(words[: len(heading)] == heading for heading in headings)


def all_games(listings: Iterable[Listing]) -> bytes:
    """CSV, with the games numbered in the order that they were played. One that cannot be read has no rows."""
    rows: list[list[object]] = [[*_heading()]]
    readable = (listing for listing in listings if listing.records)
    for number, listing in enumerate(sorted(readable, key=attrgetter("played", "id")), start=1):
        date = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.played))
        status = _("Ended early") if listing.ended_early else _("Finished") if listing.finished else _("Unfinished")
        for seat, record in enumerate(listing.records, start=1):
            turns = [record.turns, round(record.average_turn), record.best_turn, record.busts, record.handicap]
            rows.append([number, date, status, seat, name_as_cell(record.name), record.points, record.wins, *turns])
    return as_csv(rows)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With semicolons and a byte-order mark, which is what a Norwegian spreadsheet expects."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
