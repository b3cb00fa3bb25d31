"""What stands on a sheet that is kept."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass

from app.text.language import _, number
from app.views.game import view_of
from app.views.rules.settings import changes_text, nearest
from app.views.view import TurnView
from scorer.game import Game
from scorer.rules import STANDARD, Rules

INKS = {"paper": "#fbf6ea", "ink": "#1d2b27", "muted": "#56635e", "loss": "#b3261e", "line": "#cfc6b0"}


@dataclass(frozen=True)
class PrintedCell:
    text: str = ""
    aside: str = ""  # a turn's own points, beside the running total
    lost: bool = False
    struck: bool = False


@dataclass(frozen=True)
class PrintedRow:
    label: str
    cells: tuple[PrintedCell, ...]
    strong: bool = False


@dataclass(frozen=True)
class Printout:
    title: str
    above: tuple[str, ...]  # the date, the note and the rules
    rows: tuple[PrintedRow, ...]  # the names first
    below: tuple[str, ...]


def day_text(when: float) -> str:
    return time.strftime(_("%Y-%m-%d"), time.localtime(when))


def printout(game: Game, played: float, note: str, own_rules: Mapping[str, Rules]) -> Printout:
    view, rules = view_of(game), game.first_rules
    players, named = view.players, nearest(game.first_rules, own_rules)
    rows = [PrintedRow("", tuple(PrintedCell(player.name) for player in players), strong=True)]
    if any(player.handicap for player in players):
        starts = (PrintedCell(number(player.handicap) if player.handicap else "") for player in players)
        rows.append(PrintedRow(_("Head start"), tuple(starts)))
    by_round = [{turn.round: turn for turn in player.turns} for player in players]
    for row in range(1, view.rounds + 1):
        rows.append(PrintedRow(str(row), tuple(_cell(turns.get(row)) for turns in by_round)))
    rows.append(PrintedRow(_("Total"), tuple(PrintedCell(number(player.total)) for player in players), strong=True))
    # In full, since the names of rules change, and the sheet may be read in twenty years.
    settings = {"target": rules.target, "opening": rules.opening} | rules.changes_from(STANDARD)
    name = named.name if named.rules == rules else _("House rules")
    above = (day_text(played), " ".join(note.split()), f"{name}. {changes_text(settings)}.")
    below = (view.progress if game.state.ended_early else "", *view.remarks)
    title = view.headline if view.over else _("Unfinished game")
    return Printout(title, tuple(filter(None, above)), tuple(rows), tuple(filter(None, below)))


def _cell(turn: TurnView | None) -> PrintedCell:
    if turn is None:
        return PrintedCell()
    total = "" if turn.after_the_end else number(turn.total)
    return PrintedCell(total, turn.text + turn.mark, turn.tone == "loss", turn.struck is not None)
