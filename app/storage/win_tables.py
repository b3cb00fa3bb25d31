"""Win tables: the presets' are bundled, and others are built once and cached.

`python -m app.storage.win_tables` rebuilds the bundled ones.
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
from pathlib import Path

import numpy as np

from app.storage import folders
from app.storage.files import write_whole
from scorer.advice.table import LARGEST_TARGET, WinTable, build_table, table_rules
from scorer.numbers import STEP
from scorer.rules import PRESETS, Rules

FORMAT = 2


def _label(rules: Rules) -> str:
    return json.dumps({"format": FORMAT, **table_rules(rules).settings()}, sort_keys=True)


def _path(rules: Rules) -> Path:
    for name, preset in PRESETS.items():
        if table_rules(preset) == table_rules(rules):
            return folders.BUNDLED / "wins" / f"{name}.npz"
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
        self.progress, self._lock = 0.0, threading.Lock()
        self._wanted: Rules | None = None
        self._table: WinTable | None = None

    def get(self, rules: Rules) -> WinTable | None:
        rules = table_rules(rules)
        if rules != self._wanted:
            with self._lock:
                self._wanted, self._table, self.progress = rules, load(rules), 0.0
            if self._table is None and rules.target <= LARGEST_TARGET:
                self._set_about(rules)
        return self._table if self._table and self._table.fits(rules) else None

    def close(self) -> None:
        self._wanted = None

    def _set_about(self, rules: Rules) -> None:
        threading.Thread(target=self._build, args=(rules,), name="win table", daemon=True).start()

    def _build(self, rules: Rules) -> None:
        def report(share: float) -> None:
            if self._wanted is not rules:
                raise CancelledError
            self.progress = share

        with suppress(CancelledError):
            table = build(rules, report)
            with self._lock:
                self._table = table if self._wanted is rules else self._table


if __name__ == "__main__":
    for path, preset in {_path(preset): preset for preset in PRESETS.values()}.items():
        build(preset, lambda share: print(f"\r{share:.0%}", end="", flush=True))
        path.chmod(0o644)
        print(f"\rwrote {path}")
