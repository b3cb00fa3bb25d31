"""Makes both files anew from all that either holds. A new store and a migration are made the same way."""

from __future__ import annotations

import errno
import json
import os
import sqlite3
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

from app.storage import stamps, summaries
from app.storage.database.rescue import Rescued, rescue
from app.storage.database.tables import COLUMNS, FORMAT, GameRow, Row, Tables, connect_both
from app.storage.errors import StoreError
from app.storage.records import records_of
from app.text.language import _, joined
from scorer.errors import ScorerError
from scorer.notation.games import read_game

_Contents = dict[str, dict[str, Row]]  # by table, then by key


class Repair:
    """Reads both files. Nothing is changed before `write`."""

    def __init__(self, path: Path, copy: Path) -> None:
        self._spare_settings = path.with_name("spare-settings.json")  # format 2 kept it
        self._files = main, spare = rescue(path), _rescue_copy(copy)
        if _is_newer(main, spare) or _is_newer(spare, main):
            raise StoreError(
                _("The saved games are from a newer Titusen, and are left untouched. Update it to save again.")
            )
        held = [_contents(file) for file in self._files]
        self._contents = _joined(*held)
        self._faulty = [
            file
            for file, contents in zip(self._files, held, strict=True)
            if file.broken or (file.exists and contents != self._contents)
        ]
        self._whole = next((file for file in self._files if file.exists and file not in self._faulty), None)
        self._unchecked = 0
        if self._faulty and not self._whole:
            self._take_what_failed()

    def in_memory(self) -> sqlite3.Connection:
        """For reading the games from a disk that takes no writes."""
        self._fill(db := connect_both(":memory:", ":memory:"))
        return db

    def write(self) -> str | None:
        """The old files stay in their places until both new ones are whole. Gives what the player must be told."""
        main, copy = self._files
        if main.exists and not os.access(main.path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        drafts = [Path(f"{file.path}.new") for file in self._files]
        try:
            for draft in drafts:
                draft.unlink(missing_ok=True)
                draft.touch(0o600)
            with closing(connect_both(*drafts)) as db:
                self._fill(db)
            # The copy first: a store of an older format has none to fall back on while its own file is set aside.
            kept = [self._replace(copy, drafts[1]), self._replace(main, drafts[0])]
        finally:
            for draft in drafts:
                with suppress(OSError):
                    draft.unlink()
        with suppress(OSError):
            self._spare_settings.unlink()
        sentences = [*self._report(), *(_("The old file is kept as {path}.", path=path) for path in kept if path)]
        return joined(sentences) or None

    def _take_what_failed(self) -> None:
        """With no sound twin, a game that can still be played through is better than none."""
        games, settings = self._contents["games"], self._contents["settings"]
        for file in self._files:
            for row in file.failed["games"]:
                game = _game(row, trust_summary=False)
                if game and game.records != summaries.pack([]) and self._is_missing(game.id):
                    games[game.id] = game
                    self._unchecked += 1
            for row in file.failed["settings"]:
                if len(row) > 2 and isinstance(row[0], str) and isinstance(row[1], str):
                    settings.setdefault(row[0], row[:2])
        with suppress(OSError, ValueError, TypeError):
            for key, value in dict(json.loads(self._spare_settings.read_bytes())).items():
                settings.setdefault(str(key), (str(key), str(value)))

    def _is_missing(self, game_id: str) -> bool:
        return game_id not in self._contents["games"] and game_id not in self._contents["erased"]

    def _fill(self, db: sqlite3.Connection) -> None:
        tables = Tables(db)
        db.execute("BEGIN")
        tables.lay_out()
        for table, rows in self._contents.items():
            for row in rows.values():
                tables.put(table, row)
        db.execute("COMMIT")

    def _replace(self, file: Rescued, draft: Path) -> Path | None:
        """Gives the place where the old file is kept, if it is."""
        aside = None
        if file in self._faulty:
            aside = file.path.with_name(f"damaged-{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:6]}.sqlite3")
            with suppress(FileNotFoundError):  # SQLite would play it back into the new file
                Path(f"{file.path}-journal").rename(f"{aside}-journal")
            file.path.rename(aside)
        draft.replace(file.path)
        return aside

    def _report(self) -> list[str]:
        if self._whole:
            (other,) = (file for file in self._files if file is not self._whole)
            missing = not other.exists and self._whole.format == FORMAT and any(self._contents.values())
            text = _(
                "{file} was damaged, missing or out of date, and has been made anew from {other}. Nothing was lost.",
                file=other.path.name,
                other=self._whole.path.name,
            )
            return [text] if missing or self._faulty else []
        if not self._faulty:
            return []
        rescued = len(self._contents["games"])
        lost = len({game_id for file in self._files for game_id in file.ids if self._is_missing(game_id)})
        if any(file.all_ids for file in self._files):
            text = _("The saved games were damaged: {rescued} rescued, {lost} lost.", rescued=rescued, lost=lost)
        elif rescued:
            text = _("The saved games were damaged: {rescued} rescued, and others may be lost.", rescued=rescued)
        else:
            text = _("The saved games were damaged, and none could be read.")
        unchecked = _("The damage may have changed {count} of the rescued games.", count=self._unchecked)
        return [text, unchecked] if self._unchecked else [text]


def _rescue_copy(path: Path) -> Rescued:
    """A copy that cannot even be opened must not keep the games from being saved."""
    try:
        return rescue(path)
    except OSError:
        return Rescued(path, broken=True)


def _is_newer(file: Rescued, other: Rescued) -> bool:
    """A higher number with no commit to account for it is a changed byte."""
    return file.format > FORMAT and (other.format, other.commits) != (FORMAT, file.commits)


def _contents(file: Rescued) -> _Contents:
    """The file's sound rows, in today's format."""
    rows = file.rows
    if file.format < FORMAT:
        games = [_game(row, trust_summary=True) for row in rows["games"]]
        settings = [row for row in rows["settings"] if all(isinstance(value, str) for value in row)]
        file.broken |= None in games or settings != rows["settings"]
        rows = rows | {"games": list(filter(None, games)), "settings": settings}
    return {table: {row[0]: row for row in rows[table]} for table in COLUMNS}


def _joined(main: _Contents, copy: _Contents) -> _Contents:
    """All that either holds and neither has erased, each at its latest revision."""
    joined = {"settings": copy["settings"] | main["settings"]}
    for table in ("erased", "games"):
        rows = sorted([*copy[table].values(), *main[table].values()], key=lambda row: row[1])
        joined[table] = {row[0]: row for row in rows}
    for game_id, revision in joined["erased"].values():
        if game_id in joined["games"] and joined["games"][game_id][1] <= revision:
            del joined["games"][game_id]
    return joined


def _game(row: Row, trust_summary: bool) -> GameRow | None:
    """From a row that no checksum vouches for, and that may hold anything."""
    game_id, revision, changed, finished, records, written, deleted, note, played = (*row, *[None] * 9)[:9]
    # SQLite cannot tell when the last page of a long text is zeroed.
    if not (isinstance(game_id, str) and isinstance(written, str)) or "\0" in written:
        return None
    summary = summaries.upgrade(records) if trust_summary else None
    if not summary:
        try:
            game = read_game(written)
            summary, finished = summaries.pack(records_of(game)), game.state.over
        except ScorerError:
            summary = summaries.pack([])
    return GameRow(
        game_id,
        revision if isinstance(revision, int) else 1,
        _date(changed),
        int(bool(finished)),
        summary,
        written,
        deleted if isinstance(deleted, float) and deleted > 0 else None,
        note if isinstance(note, str) else None,
        _date(played) or _date(changed),
    )


def _date(value: object) -> float:
    return min(value, stamps.LATEST_DATE) if isinstance(value, float) and value > 0 else 0.0
