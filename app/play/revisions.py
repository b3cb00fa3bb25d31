"""The one place where a command is found to be out of date."""

from __future__ import annotations

import time

from app.play.commands import Change, Command, Stale
from app.text.language import later


class Revisions:
    def __init__(self) -> None:
        # From the clock, so that a tap made for the run before a restart is stale too.
        self.current = time.time_ns() // 1_000_000
        self._since = dict.fromkeys(Change, self.current)

    def advance(self, change: Change) -> None:
        self.current += 1
        self._since.update({lesser: self.current for lesser in Change if lesser <= change})

    def check(self, command: Command, revision: int) -> None:
        if command.stale_after is not None and not self._since[command.stale_after] <= revision <= self.current:
            raise Stale(later("the game has moved on meanwhile; look again"))
