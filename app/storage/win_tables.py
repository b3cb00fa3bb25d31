"""Win tables: the standard game's is bundled, and others are built once and cached.

`python -m app.storage.win_tables` rebuilds the bundled one.
"""

from __future__ import annotations

import hashlib
import io
import json
import threading
import zipfile
import zlib
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from app.storage import folders
from app.storage.files import write_whole
from scorer.advice.table import LARGEST_TARGET, WinTable, build_table, table_rules
from scorer.rules import STANDARD, STEP, Rules

FORMAT = 1


def _label(rules: Rules) -> str:
    settings = asdict(table_rules(rules))
    del settings["piggyback"]
    if not rules.combinations:
        del settings["combinations"]  # so that tables which are cached without this key still serve
    if rules.hot_dice == "must_throw":
        settings["past_target"] = "must_throw"  # tables without this key let hot dice be banked there
    return json.dumps({"format": FORMAT, **settings}, sort_keys=True)


def _path(rules: Rules) -> Path:
    if table_rules(rules) == STANDARD:
        return folders.BUNDLED / "standard-wins.npz"
    return folders.cache() / f"wins-{hashlib.sha256(_label(rules).encode()).hexdigest()[:16]}.npz"


def load(rules: Rules) -> WinTable | None:
    """The table if it is there. A damaged one counts as missing, and gets built again."""
    side = rules.target // STEP + 1
    damaged = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error)
    with suppress(*damaged), _path(rules).open("rb") as file, np.load(file) as saved:
        if saved["label"] == _label(rules) and saved["chances"].shape == (2, side, side):
            return WinTable(table_rules(rules), saved["chances"])
    return None


def build(rules: Rules, progress: Callable[[float], None]) -> WinTable:
    table, packed = build_table(rules, progress), io.BytesIO()
    np.savez_compressed(packed, label=_label(rules), chances=table.chances)
    with suppress(OSError):  # without a cache it is only slower next time
        write_whole(_path(rules), packed.getvalue())
    return table


class Tables:
    """Gives the table for the game being played, building it in the background if need be."""

    def __init__(self) -> None:
        self.progress = 0.0
        self._wanted: Rules | None = None
        self._table: WinTable | None = None

    def get(self, rules: Rules) -> WinTable | None:
        rules = table_rules(rules)
        if rules != self._wanted:
            self._wanted, self._table, self.progress = rules, load(rules), 0.0
            if self._table is None and rules.target <= LARGEST_TARGET:
                threading.Thread(target=self._build, args=(rules,), name="win table", daemon=True).start()
        return self._table if self._table and self._table.fits(rules) else None

    def close(self) -> None:
        self._wanted = None

    def _build(self, rules: Rules) -> None:
        def report(share: float) -> None:
            if self._wanted is not rules:
                raise CancelledError
            self.progress = share

        with suppress(CancelledError):
            self._table = build(rules, report)


if __name__ == "__main__":
    build(STANDARD, lambda share: print(f"\r{share:.0%}", end="", flush=True))
    print(f"\rwrote {_path(STANDARD)}")
