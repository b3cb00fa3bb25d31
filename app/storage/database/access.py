"""Opens the two files for each use, and repairs them when they are damaged. See `docs/contributing/store.md`."""

from __future__ import annotations

import glob
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from app.storage.database.repair import Repair
from app.storage.database.rescue import check_header, error_code, is_damage
from app.storage.database.tables import Damaged, Tables, connect, connect_both
from app.storage.errors import StoreError
from app.text.language import _

T = TypeVar("T")


class Database:
    """Each use opens the files anew, so a full disk or a lock that clears needs no restart.

    Work that meets damage is run again after the repair.
    """

    def __init__(self, path: Path, copy: Path, notices: list[str]) -> None:
        self._folder = path.parent
        self._paths = path, copy
        self._notices = notices
        self._checked = False

    def read(self, work: Callable[[Tables], T]) -> T:
        return self._use(work, writing=False)

    def write(self, work: Callable[[Tables], T]) -> T:
        """One transaction, in which no other window comes between a read and the write that rests on it."""
        return self._use(work, writing=True)

    def _use(self, work: Callable[[Tables], T], writing: bool) -> T:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._lock():
                try:
                    return self._run(work, writing)
                except Exception as error:
                    if not is_damage(error):
                        raise
                return self._repair_and_run(work, writing)
        except (sqlite3.Error, OSError, Damaged) as error:
            self._checked = False
            reason = getattr(error, "strerror", None) or error
            raise StoreError(
                _("Games cannot be saved in {folder}: {reason}.", folder=self._folder, reason=reason)
            ) from error

    def _run(self, work: Callable[[Tables], T], writing: bool) -> T:
        for path in self._paths:
            if not path.is_file():
                raise Damaged("a file is missing")
            if not self._checked:
                check_header(path)
        with closing(connect_both(*self._paths)) as db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            tables = Tables(db)
            tables.check_format()
            if not self._checked:
                tables.check_everything()
                self._remove_leftovers()
                self._checked = True
            result = work(tables)
            db.execute("COMMIT")
        return result

    def _repair_and_run(self, work: Callable[[Tables], T], writing: bool) -> T:
        self._checked = False
        path, copy = self._paths
        repair = Repair(path.resolve(), copy.resolve())  # a link stays a link
        try:
            notice = repair.write()
        except (sqlite3.Error, OSError):
            if writing:
                raise
            with closing(repair.in_memory()) as db:
                return work(Tables(db))
        if notice:
            self._notices.append(notice)
        return self._run(work, writing)

    def _remove_leftovers(self) -> None:
        """A kill can leave SQLite's joint journal, or half a repair. Both files have been rolled back by now."""
        for path in self._paths:
            for ending in ("-mj*", ".new*"):
                for leftover in self._folder.glob(glob.escape(path.name) + ending):
                    with suppress(OSError):
                        leftover.unlink()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """A repair replaces both files, so their own locks cannot keep other windows out. An empty third one does."""
        with ExitStack() as held:
            try:
                lock = held.enter_context(closing(connect(self._folder / "games.lock")))
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:  # a disk that takes no writes can still be read
                if error_code(error) == sqlite3.SQLITE_BUSY:
                    raise
            yield
