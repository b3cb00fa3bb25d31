"""Runs the game's work in a browser's worker, which has no threads."""

from __future__ import annotations

import json
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from app.storage import folders, win_tables
from scorer.rules import Rules

if TYPE_CHECKING:
    from app.capture.frame_loop import FrameLoop

T = TypeVar("T")

MOST_TABLES = 6  # of house rules; the whole store is read at each start


class OrderedTables(win_tables.Tables):
    """A table that is missing is ordered from another worker, so that neither taps nor frames wait for it."""

    def __init__(self, order: Callable[[str], None]) -> None:
        """`order` takes the rules as JSON, for `build_ordered`, and drops any earlier order."""
        super().__init__()
        self._order = order

    def _set_about(self, rules: Rules) -> None:
        self._order(json.dumps(rules.settings()))

    def deliver(self, name: str, packed: bytes) -> None:
        folders.cache().mkdir(parents=True, exist_ok=True)
        for old in sorted(folders.cache().glob("wins-*"), key=lambda path: -path.stat().st_mtime)[MOST_TABLES - 1 :]:
            old.unlink()
        (folders.cache() / name).write_bytes(packed)
        if self._wanted and not self._table:
            self._table = win_tables.load(self._wanted)


def build_ordered(order: str) -> str:
    """Gives the path of the table's file."""
    win_tables.build(Rules.from_settings(json.loads(order)), lambda share: None)
    return str(next(folders.cache().glob("wins-*")))


class OneThread:
    """A job runs at once, or after the one that posted it."""

    def __init__(self, tables: OrderedTables) -> None:
        self.win_tables = tables
        self.tick: Callable[[], None] = lambda: None
        self.has_worked = False  # since this was last cleared
        self._posted: deque[Callable[[], object]] = deque()
        self._busy = self._stopped = False

    def begin(self, tick: Callable[[], None]) -> None:
        self.tick = tick

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        nested, self._busy = self._busy, True
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        self._busy, self.has_worked = nested, True
        self._catch_up()
        return future

    def post(self, job: Callable[[], object]) -> None:
        self._posted.append(job)
        self._catch_up()

    def read_frames(self, loop: FrameLoop) -> None:
        """The backend hands it each frame as it comes."""

    def stop(self) -> bool:
        running, self._stopped = not self._stopped, True
        return running

    def _catch_up(self) -> None:
        while self._posted and not self._busy:
            self._busy = self.has_worked = True
            try:
                self._posted.popleft()()
            except Exception:
                traceback.print_exc()
            self._busy = False
