"""From a phone's JSON to a command that is played once."""

from __future__ import annotations

import dataclasses
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, get_type_hints

from app.play import commands as do
from app.storage.files import write_whole
from app.web.handlers.requests import field, malformed
from scorer.rules import Rules

FORMAT = 1
MOST_IDS = 10_000
IDS_KEPT = 64  # over a restart, where only the replies that were on their way are at stake
LONGEST_ID = 200
# Not those that name a file or an address, and not those that only the window has a screen for.
_FOR_PHONES: dict[str, type[do.Command]] = {
    command.__name__: command
    for command in (
        *(do.PickDie, do.PickKeep, do.AskAdvice, do.KeepDice, do.BankTurn, do.BustTurn, do.TakeOver),
        *(do.TypeThrow, do.TypeTotal, do.FixDie, do.Undo, do.Redo, do.Answer, do.ConfirmDice, do.ReadThese),
        *(
            do.NewGame,
            do.Rematch,
            do.DrawStarter,
            do.SetAdvice,
            do.SetLanguage,
            do.SetFollowing,
            do.SetScoring,
            do.DismissNotice,
        ),
        *do.MendCommand.__subclasses__(),
    )
}


def command_of(fields: dict[str, Any]) -> do.Command:
    """`command` names it, and its fields stand beside that."""
    command = _FOR_PHONES.get(field(fields, "command", str))
    if command is None:
        raise malformed("command")
    kinds, given = get_type_hints(command), {}
    for each in dataclasses.fields(command):
        if each.name == "rules" and "rules" in fields:
            given["rules"] = Rules.from_settings(field(fields, "rules", dict))
        elif each.name in fields or each.default is dataclasses.MISSING:
            given[each.name] = field(fields, each.name, tuple[int, ...] if each.name == "places" else kinds[each.name])
    return command(**given)


def id_of(fields: dict[str, Any]) -> str:
    if type(fields.get("id")) not in (str, int) or not 0 < len(str(fields["id"])) <= LONGEST_ID:
        raise malformed("id")
    return str(fields["id"])


class PlayedOnce:
    """A phone that gets no reply sends its tap again, under the same id."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._lock = path, threading.Lock()
        self._ids: dict[str, None] = {}
        with suppress(OSError, ValueError, KeyError, TypeError):
            self._ids = dict.fromkeys(json.loads(path.read_bytes())["ids"] if path else ())

    def play(self, tap: str, play: Callable[[], object]) -> None:
        with self._lock:
            if tap in self._ids:
                return
            play()
            self._ids[tap] = None
            if len(self._ids) > MOST_IDS:
                del self._ids[next(iter(self._ids))]
            if self._path:
                with suppress(OSError):  # after a restart the tap is then refused as stale, and still not played twice
                    write_whole(self._path, json.dumps({"format": FORMAT, "ids": list(self._ids)[-IDS_KEPT:]}).encode())
