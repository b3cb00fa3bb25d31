"""Adds games from elsewhere to the store. No move that either side holds is ever dropped."""

from __future__ import annotations

import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from app.storage import stamps, summaries
from app.storage.database.tables import GameRow, Tables
from app.storage.records import records_of
from app.storage.store import Store
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.games import is_sheet, read_game, write_game

_BY_CONTENT = uuid.UUID("0b6f2c3e-5d0a-4c59-9f2b-7a1e10000000")  # any fixed namespace will do
_MOST_VERSIONS = 10  # of one game, that are recognised when they come back from another machine
_Scores = list[tuple[str, list[int]]]


class Outcome(Enum):
    ADDED = auto()
    UPDATED = auto()  # it was played further than the one here
    KNOWN = auto()
    BOTH_KEPT = auto()  # it went another way than the one here


@dataclass(frozen=True)
class Incoming:
    id: str | None
    changed: float | None
    played: float | None
    finished: bool
    summary: str
    written: str
    scores: _Scores | None  # of a sheet, which says no more than that

    @classmethod
    def read(cls, text: str) -> Incoming:
        """Raises a `ScorerError` unless the game can be played through."""
        game = read_game(text)
        summary = summaries.pack(records_of(game))
        scores = _scores(game) if is_sheet(text) else None
        changed = stamps.date_of(text, "changed")
        played = stamps.date_of(text, "played") or changed
        return cls(stamps.id_of(text), changed, played, game.state.over, summary, write_game(game), scores)


@dataclass(frozen=True)
class _Content:
    start: str  # the players, the rules and who starts
    moves: str

    @classmethod
    def of(cls, written: str) -> _Content:
        _format, _, rest = written.partition("\n")
        players, _, rest = rest.partition("\n")
        rules, _, rest = rest.partition("\n") if rest.startswith("rules ") else ("", "", rest)
        starter, _, moves = rest.partition("\n") if rest.startswith("start ") else ("", "", rest)
        return cls(f"{players}\n{rules}\n{starter}", moves)

    def holds(self, other: _Content) -> bool:
        """Whether this is the other game, as it is or played further."""
        return self.start == other.start and self.moves.startswith(other.moves)


def merge(store: Store, games: Sequence[Incoming]) -> list[tuple[str, Outcome]]:
    """All in one transaction. Gives each game's id in the store, and what became of it."""
    sheets_last = sorted(games, key=lambda game: game.scores is not None)
    return store.database.write(lambda tables: list(map(_Merger(tables).take, sheets_last)))


class _Merger:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._moves: dict[str, dict[str, str]] = defaultdict(dict)  # by start, then by id
        present = "SELECT id, written FROM {file}games WHERE deleted IS NULL ORDER BY changed, id"
        for game_id, written in tables.select(present):
            self._remember(game_id, written)
        last = tables.game(tables.last_played_id() or "")
        self._in_progress = last.id if last and not last.finished else ""
        tables.set_last_played(self._in_progress)

    def take(self, game: Incoming) -> tuple[str, Outcome]:
        if game.scores and (same := self._with_scores(game)):
            return self._known(same)
        content = _Content.of(game.written)
        return self._take_by_id(game.id, game, content) if game.id else self._take_by_content(game, content)

    def _with_scores(self, sheet: Incoming) -> str | None:
        """The game that this sheet was exported from, if it is here."""
        totals = _totals(sheet.summary)
        present = "SELECT id, records, written FROM {file}games WHERE deleted IS NULL ORDER BY changed, id"
        for game_id, summary, written in list(self._tables.select(present)):
            with suppress(ScorerError):
                if _totals(summary) == totals and _scores(read_game(written)) == sheet.scores:
                    return str(game_id)
        return None

    def _take_by_id(self, game_id: str, game: Incoming, content: _Content) -> tuple[str, Outcome]:
        for version in _versions(game_id):
            here = self._stored(version, content)
            if here is None:
                break
            if here.holds(content):
                return self._known(version)
            if content.holds(here):
                return self._update(version, game)
        for other, moves in self._moves[content.start].items():
            if moves == content.moves and game_id in islice(_versions(other), _MOST_VERSIONS):
                return self._known(other)
        self._add(version, game)
        return version, Outcome.ADDED if version == game_id else Outcome.BOTH_KEPT

    def _take_by_content(self, game: Incoming, content: _Content) -> tuple[str, Outcome]:
        # Every machine gives the file the same id, so it is still one game when their backups meet.
        game_id = uuid.uuid5(_BY_CONTENT, content.start + content.moves).hex
        if self._stored(game_id, content):
            return self._known(game_id)
        alike = self._moves[content.start]
        for other, moves in alike.items():
            if moves == content.moves or (content.moves and moves.startswith(content.moves)):
                return self._known(other)
        begun = [other for other, moves in alike.items() if moves and content.moves.startswith(moves)]
        # Two games can begin alike, so a file with no id never takes over the one that is being played here.
        begun = [other for other in begun if other != self._in_progress or not _made_in_play(other)]
        if begun:
            return self._update(max(begun, key=lambda other: len(alike[other])), game)
        self._add(game_id, game)
        return game_id, Outcome.ADDED

    def _stored(self, game_id: str, expected: _Content) -> _Content | None:
        row = self._tables.game(game_id)
        if not row:
            return None
        content = _Content.of(row.written)
        if content != expected:
            with suppress(ScorerError):  # an earlier version may have spelled the same game another way
                return _Content.of(write_game(read_game(row.written)))
        return content

    def _known(self, game_id: str) -> tuple[str, Outcome]:
        row = self._tables.game(game_id)
        if not row or row.deleted is None:
            return game_id, Outcome.KNOWN
        self._tables.put_game(row._replace(deleted=None))
        return game_id, Outcome.ADDED

    def _add(self, game_id: str, game: Incoming) -> None:
        changed = game.changed or time.time()
        self._put(game_id, self._tables.first_revision(game_id), changed, game.played or changed, game, None)

    def _update(self, game_id: str, game: Incoming) -> tuple[str, Outcome]:
        before = self._tables.game(game_id)
        assert before
        # Moves that were typed into an export come with the date of the game as it was.
        changed = game.changed if game.changed and game.changed > before.changed + 1e-3 else time.time()
        played = before.played if summaries.has_turns(before.records) else game.played or changed
        self._put(game_id, before.revision + 1, changed, played, game, before.note)
        return game_id, Outcome.UPDATED

    def _put(
        self, game_id: str, revision: int, changed: float, played: float, game: Incoming, note: str | None
    ) -> None:
        self._tables.put_game(
            GameRow(game_id, revision, changed, game.finished, game.summary, game.written, None, note, played)
        )
        self._remember(game_id, game.written)

    def _remember(self, game_id: str, written: str) -> None:
        content = _Content.of(written)
        self._moves[content.start][game_id] = content.moves


def _scores(game: Game) -> _Scores:
    return [(name, list(filter(None, turns))) for name, turns in zip(game.players, game.turns, strict=True)]


def _totals(summary: str) -> list[int]:
    return [record.points for record in summaries.unpack(summary)]


def _versions(game_id: str) -> Iterator[str]:
    """A game's id, then the ids under which its other versions are kept."""
    while True:
        yield game_id
        game_id = uuid.uuid5(_BY_CONTENT, game_id).hex


def _made_in_play(game_id: str) -> bool:
    return game_id[12:13] == "4"  # a UUID's version: 4 is random, and 5 comes from a file's content
