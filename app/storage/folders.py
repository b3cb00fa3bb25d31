"""Where things are kept. TITUSEN_HOME moves them all."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs

BUNDLED = Path(__file__).parents[1] / "data"


def _moved() -> Path | None:
    home = os.environ.get("TITUSEN_HOME")
    return Path(home).expanduser() if home else None


def data() -> Path:
    return _moved() or platformdirs.user_data_path("titusen", appauthor=False)


def cache() -> Path:
    home = _moved()
    return home / "cache" if home else platformdirs.user_cache_path("titusen", appauthor=False)


def exports() -> Path:
    home = _moved()
    return home / "exports" if home else platformdirs.user_documents_path() / "Titusen"
