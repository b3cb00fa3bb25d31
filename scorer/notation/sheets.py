"""A score sheet from a spreadsheet, saved as CSV or pasted: a column for each player, and a row for each round."""

from __future__ import annotations

import csv
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile, product, takewhile, zip_longest
from operator import not_
from typing import NamedTuple

from scorer.errors import BadTotal, BadWrittenGame, GameOver, IllegalMove, NotOpened, OutOfOrder, ScorerError
from scorer.game import Game
from scorer.moves import End, Handicap, Move, Skip, Turn
from scorer.notation.lines import check_length, keyword_and_rest, on_line, read_total, without_comment
from scorer.notation.settings import read_settings
from scorer.notation.sheet_events import LABELS, SheetEvent, read_event
from scorer.rules import STANDARD, Rules
from scorer.seating import named

# The words that begin a row, in English and Norwegian.
_TOTAL = ("total", "totals", "totalt", "sum")
_HANDICAP = ("handicap", "forsprang")
_ENDED_EARLY = ("ended early", "avsluttet før tiden")
_RULES = ("rules", "regler")
_START = ("start", "starter")
_REMARKS = ("note", "notes", "remarks", "comment", "comments", "date", "notat", "merknad", "kommentar", "dato")
_BUST = ("bust", "bom", "x", "-", "\N{EN DASH}", "\N{EM DASH}")
_ROUNDS = ("round", "runde", "turn", "omgang", "#", "nr")
_PLAYERS = ("players", "player", "name", "spillere", "spiller", "navn")
_COMMENT = re.compile(r"[\s\"]*#(?![A-ZÆØÅ]+[/!?]) *\w")  # and not a formula's error, such as #N/A or #REF!
_ROUND = re.compile(rf"(?:(?:{'|'.join(_ROUNDS)}) ?)?(\d{{1,5}})(?:[.,]0?0?)?")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def label(self) -> str:
        return self.cells[0].lower().rstrip(": ")

    @property
    def gives_rules(self) -> bool:
        return self.label.partition(" ")[0] in _RULES

    @property
    def indent(self) -> int:
        return next(at for at, cell in enumerate(self.cells) if cell)

    @property
    def round(self) -> int | None:
        return int(found[1]) if (found := _ROUND.fullmatch(self.label)) else None

    @property
    def has_points(self) -> bool:
        """One number is enough, so that a row with a slip in it is never taken for the names."""
        if self.label in _HANDICAP:
            return True
        filled = [cell for cell in self.cells if cell]
        return all(map(_is_points, filled)) or any(_is_points(cell) and cell.lower() not in _BUST for cell in filled)


class _Turns(NamedTuple):
    line: int
    points: list[int | None]  # by seat


def read_sheet(lines: list[str], rules: Rules | None) -> Game | None:
    """The sheet as typed turns, or None if the lines hold no rows of points. `rules` replace the sheet's own."""
    for delimiter in "\t;,":
        rows = _rows(lines, delimiter)
        if any(row.has_points and len(row.cells) > 1 for row in rows):
            return _Sheet(_upright(rows)).game(rules)
    return None


def _rows(lines: list[str], delimiter: str) -> list[_Row]:
    """Without empty rows, comments or an empty margin."""
    for number, line in enumerate(lines, start=1):
        with on_line(number):
            check_length(line)
    table = ("\n" if _COMMENT.match(line) else f"{line}\n" for line in lines)
    reader, rows, number = csv.reader(table, delimiter=delimiter, skipinitialspace=True), [], 1
    try:
        for cells in reader:  # a quoted cell may run over several lines
            if any(cells := [" ".join(cell.split("\n")).strip() for cell in cells]):
                rows.append(_Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        with on_line(number):
            raise ScorerError("a quote is opened here, and never closed") from None
    margin = min((row.indent for row in rows if sum(map(bool, row.cells)) > 1), default=0)
    return [_Row(row.line, row.cells[min(margin, row.indent) :]) for row in rows]


def _upright(rows: list[_Row]) -> list[_Row]:
    """A sheet with a row for each player is turned. It is known by the numbers of its rounds, above the points."""
    for at, heading in enumerate(rows[:-1]):
        numbers = [_Row(heading.line, [cell]).round for cell in heading.cells[1:3]]
        if numbers == [1, 2] and rows[at + 1].round is None and not _is_points(rows[at + 1].label):
            rules = [row for row in rows if row.gives_rules]
            columns = zip_longest(*(row.cells for row in rows[at:] if row not in rules), fillvalue="")
            return [*rules, *(_Row(heading.line, list(cells)) for cells in columns if any(cells))]
    return rows


def _without_remarks(rows: list[_Row]) -> list[_Row]:
    """The first row is the heading."""
    remarks = [at for at, cell in enumerate(rows[0].cells) if cell.lower() in _REMARKS]
    left = (_Row(row.line, [cell for at, cell in enumerate(row.cells) if at not in remarks] or [""]) for row in rows)
    return [row for row in left if any(row.cells) or row.line == rows[0].line]


def _heads_totals(cell: str) -> bool:
    return not set(cell.lower().split()).isdisjoint(_TOTAL)


def name_as_cell(name: str) -> str:
    """With an apostrophe, if it could be taken for a formula (=1+1), a number (007, 1/2) or a heading (Sum, Dato)."""
    plain = name.lstrip("'")
    unclear = re.match(r"[-=+@\d]", plain) or _heads_totals(plain) or plain.lower() in _REMARKS
    return f"'{name}" if unclear else name


def _name(cell: str) -> str:
    return cell[1:] if name_as_cell(cell[1:]) == cell else cell


def _event(row: _Row) -> SheetEvent:
    with on_line(row.line):
        return read_event(row.line, row.label, [*row.cells[1:2], *map(_name, row.cells[2:3]), *row.cells[3:]])


def _is_points(cell: str) -> bool:
    with suppress(BadTotal):
        return _points(cell) is not None
    return False


def _points(cell: str) -> int | None:
    if cell.lower() in _BUST:
        return 0
    return None if cell in ("", "?") else read_total(re.sub(r"[.,]00?$", "", cell))


class _Sheet:
    def __init__(self, rows: list[_Row]) -> None:
        self.events = [_event(row) for row in rows if row.label in LABELS]
        rows = [row for row in rows if row.label not in LABELS]
        self.rules = next((row for row in rows if row.gives_rules), None)
        self.ended_early = any(row.label in _ENDED_EARLY for row in rows)
        self.starter = next((row for row in rows if row.label in _START and any(row.cells[1:2])), None)
        rows = [row for row in rows if row not in (self.rules, self.starter) and row.label not in _ENDED_EARLY]
        starts = (at for at in range(1, len(rows)) if rows[at].has_points and not rows[at - 1].has_points)
        first = next((at for at in starts if len(rows[at - 1].cells) > 1), None)  # a title may be "10 000"
        if first is None:
            raise BadWrittenGame("a sheet has the players' names in the row above its points")
        self.heading, *rows = _without_remarks(rows[first - 1 :])
        has_corner = self.heading.label in ("", *_ROUNDS, *_PLAYERS)
        self.labelled = has_corner or any(row.round == 1 or row.label in _HANDICAP for row in rows)
        self.names = list(map(_name, self.heading.cells[self.labelled :]))
        while self.names and not self.names[-1]:
            self.names.pop()
        self.turns: list[_Turns] = []
        self.handicaps: _Turns | None = None
        self.totals: _Turns | None = None
        for row in rows:
            with on_line(row.line):
                self._take(row, is_last=row is rows[-1])

    def game(self, rules: Rules | None) -> Game:
        if self.rules and not rules:
            with on_line(self.rules.line):
                label, *cells = self.rules.cells
                settings = takewhile(bool, dropwhile(not_, cells))  # what comes after a gap is a remark
                text = without_comment(keyword_and_rest(",".join([label, *settings]))[1])
                rules = Rules.from_settings(read_settings(text)) if text else None
        with on_line(self.heading.line):
            cells = self.heading.cells[self.labelled :]
            if totals := [cell for cell in cells if cell == _name(cell) and _heads_totals(cell)]:
                raise ScorerError("the column '{name}' seems to hold totals, not a player's turns", name=totals[0])
            game = Game.start(self.names, rules or STANDARD)
        if self.starter:
            with on_line(self.starter.line):
                game = Game.start(self.names, game.rules, named(game.state, _name(self.starter.cells[1])).number + 1)
        if self.handicaps:
            with on_line(self.handicaps.line):
                game = game.play(*(Handicap(*pair) for pair in zip(self.names, self._start, strict=True) if pair[1]))
        game = self._played(game, hint=rules is None)
        return game.play(End()) if self.ended_early and not game.state.over else game

    def _played(self, game: Game, hint: bool) -> Game:
        """Someone may leave before the first round, and new rules may wait for the one after the last."""
        empty = _Turns(self.heading.line, [None] * len(self.names))
        rounds, events = [empty, *self._as_turns(), empty], defaultdict(list)
        for event in self.events:
            with on_line(event.line):
                if event.round >= len(rounds):
                    raise ScorerError("the sheet has no round {round}", round=event.round)
                events[event.round, named(game.state, event.name).number, event.when].append(event)
        lap = [player.number for player in game.state.lap]
        for (in_round, (line, points)), number in product(enumerate(rounds), lap):
            game = _with_events(game, events.get((in_round, number, "before"), ()))
            if (worth := points[number]) is not None:
                instead = events.get((in_round, number, "instead"))
                with on_line(instead[0].line if instead else line):
                    moves = instead[0].moves if instead else (Turn(worth),)
                    game = _with_turn(game, number + 1, in_round, moves, worth, hint)
            game = _with_events(game, events.get((in_round, number, "after"), ()))
        return game

    def _take(self, row: _Row, is_last: bool) -> None:
        if self.totals:
            if row.has_points and (not row.label or row.round or _is_points(row.label)):
                raise ScorerError("there are points under the totals")
            return  # a remark, or an average
        is_total = row.label in _TOTAL
        turns = _Turns(row.line, list(map(_points, row.cells[self.labelled or is_total :])))
        if any(worth is not None for worth in turns.points[len(self.names) :]):
            raise ScorerError("there are points in a column that has no name")
        turns = _Turns(row.line, [*turns.points, *[None] * len(self.names)][: len(self.names)])
        adds_up = len(self.turns) > 1 and is_last and [worth or 0 for worth in turns.points] == self._sums(self.turns)
        if is_total or (adds_up and not (self.labelled and row.label) and len(self.names) > 1):
            self.totals = turns
        elif row.label in _HANDICAP and not (self.turns or self.handicaps):
            self.handicaps = turns
        elif self.labelled and row.label and row.round != len(self.turns) + 1:
            raise ScorerError(
                "round {round} is due here, not '{label}'", round=len(self.turns) + 1, label=row.cells[0][:30]
            )
        elif adds_up and not (self.labelled and row.label):
            raise ScorerError("this could be a turn or the total; number the rounds, or begin the row with Total")
        else:
            self.turns.append(turns)

    @property
    def _start(self) -> list[int]:
        return [worth or 0 for worth in self.handicaps.points] if self.handicaps else [0] * len(self.names)

    def _sums(self, turns: list[_Turns]) -> list[int]:
        return [start + sum(row.points[seat] or 0 for row in turns) for seat, start in enumerate(self._start)]

    def _as_turns(self) -> list[_Turns]:
        """A paper sheet often holds running totals. Only the totals under it can say for sure that it does."""
        reached, gained = self._start, []
        for line, points in self.turns:
            gained.append(_Turns(line, [now and now - was for was, now in zip(reached, points, strict=True)]))
            reached = [now or was for was, now in zip(reached, points, strict=True)]
        if self.totals is None:
            if gained != self.turns and all((worth or 0) >= 0 for row in gained for worth in row.points):
                raise BadWrittenGame(
                    "the numbers only rise, so they could be turns or running totals; add a last row that begins with "
                    "Total, and has each player's total"
                )
            return self.turns
        totals = [worth or 0 for worth in self.totals.points]
        for turns in (self.turns, gained):
            if self._sums(turns) == totals:
                return turns
        name, added, total = next(
            each for each in zip(self.names, self._sums(self.turns), totals, strict=True) if each[1] != each[2]
        )
        with on_line(self.totals.line):
            raise ScorerError("{name}'s turns add up to {added}, not {total}", name=name, added=added, total=total)


def _with_events(game: Game, events: Iterable[SheetEvent]) -> Game:
    for event in events:
        with on_line(event.line):
            game = game.play(*event.moves)
    return game


def _with_turn(game: Game, seat: int, in_round: int, moves: tuple[Move, ...], points: int, hint: bool) -> Game:
    """Those who were due before it have an empty cell, and are skipped."""
    try:
        while game.seat != seat or game.state.throwers_round < in_round:
            if game.seat and game.state.throwers_round > in_round:
                raise OutOfOrder("{name} has no turn in this round", name=game.players[seat - 1])
            game = game.play(Skip())
        game = game.play(*moves)
    except IllegalMove as error:
        if hint and isinstance(error, NotOpened | GameOver):
            raise ScorerError(
                "{reason}; give the house rules in a first row such as 'rules opening = 0, target = 15000'",
                reason=error,
            ) from error
        raise
    if game.state.players[seat - 1].rounds_played < in_round:
        raise ScorerError("these dice do not end the turn")
    if (written := game.state.players[seat - 1].entries[-1].points) != points:
        raise ScorerError("under these rules the turn counts {written}, not {points}", written=written, points=points)
    return game
