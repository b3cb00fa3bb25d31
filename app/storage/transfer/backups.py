"""One zip file with every game in its written form, the settings and the named rules."""

from __future__ import annotations

import io
import json
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

import platformdirs

from app.storage import folders, stamps
from app.storage.files import LARGEST_TEXT
from app.storage.store import Store, StoreError
from app.storage.transfer import exports
from app.storage.transfer.spreadsheet import WORKBOOKS
from app.text.language import _
from vision.sources.names import without_secrets

FORMAT = 1
MANIFEST = "titusen-backup.json"
LARGEST_BACKUP = 200_000_000  # bytes, unpacked
MOST_GAMES = 100_000
_STEM = "titusen-backup"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass
class Backup:
    settings: dict[str, Any]
    games: dict[str, bytes] = field(default_factory=dict)  # by file name
    damaged: list[str] = field(default_factory=list)  # file names


def as_zip(store: Store) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        _add(archive, MANIFEST, json.dumps({"format": FORMAT, "settings": _portable(store.settings())}, indent=1))
        for game_id, changed, played, written in store.texts():
            _add(archive, f"games/{game_id}.txt", stamps.stamped(written, game_id, changed, played))
    return packed.getvalue()


def _add(archive: zipfile.ZipFile, name: str, text: str) -> None:
    """A zip file's dates run from 1980 to 2107, and a clock with a flat battery says 1970."""
    year, month, day, hour, minute, second = time.localtime()[:6]
    member = zipfile.ZipInfo(name, (min(max(year, 1980), 2107), month, day, hour, minute, second))
    archive.writestr(member, text, zipfile.ZIP_DEFLATED)


def _portable(settings: dict[str, Any]) -> dict[str, Any]:
    """A stream's password stays on this machine, and without it the address is of no use."""
    camera = str(settings.get("camera", ""))
    private = ("camera", "first_choice") if without_secrets(camera) != camera else ()
    return {key: value for key, value in settings.items() if key not in private}


def back_up(store: Store, folder: Path | None = None) -> Path:
    """Write a new backup, by default in the exports folder. Raises `StoreError`."""
    try:
        return exports.save(as_zip(store), ".zip", folder, _STEM)
    except OSError as error:
        where = folder or folders.exports()
        raise StoreError(
            _("The backup cannot be written in {folder}: {reason}.", folder=where, reason=error.strerror)
        ) from error


def found() -> list[Path]:
    """The backups in the places where one is likely to lie, the newest first."""
    usual = (platformdirs.user_documents_path, platformdirs.user_downloads_path, platformdirs.user_desktop_path)
    dates: dict[Path, float] = {}
    for place in (folders.exports, *usual):
        with suppress(OSError):
            dates |= {path: path.stat().st_mtime for path in place().glob(f"{_STEM}*.zip")}
    return sorted(dates, key=lambda path: -dates[path])


def read(path: Path) -> Backup:
    """Raises `StoreError`. A zip of written games with no settings will do."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = list(_members(archive))
            if len(members) > MOST_GAMES or sum(member.file_size for member in members) > LARGEST_BACKUP:
                raise StoreError(_("The backup is past the limit of 100 000 games or 200 MB."))
            backup = Backup({})
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
                    raise StoreError(_("This zip file has a password, or is packed in a rare way. Unpack it first."))
                try:
                    with archive.open(member) as file:
                        data = file.read(LARGEST_TEXT + 1)
                except _BROKEN:
                    backup.damaged.append(member.filename)
                    continue
                if member.filename.endswith(MANIFEST):
                    backup.settings = settings_in(data)
                else:
                    backup.games[member.filename] = data
    except _BROKEN as error:
        raise StoreError(_("The backup is damaged, or was not copied to its end.")) from error
    if not members:
        raise StoreError(_("There is no backup or written game in it."))
    return backup


def settings_in(manifest: bytes) -> dict[str, Any]:
    """Raises `StoreError`."""
    with suppress(ValueError, RecursionError):
        match json.loads(manifest):
            case {"format": int(version)} if version > FORMAT:
                raise StoreError(_("The backup is from a newer Titusen. Update it to restore this."))
            case {"format": int(), "settings": dict(settings)}:
                return settings
    raise StoreError(_("The backup is damaged, or was not copied to its end."))


def is_wanted(name: str) -> bool:
    """A Mac adds a hidden `._` twin to every file that it zips or copies to a memory stick."""
    kinds = (".txt", ".csv", ".tsv", ".zip", *WORKBOOKS)  # a workbook is named, and not passed over in silence
    return name == MANIFEST or (name.lower().endswith(kinds) and not name.startswith("."))


def _members(archive: zipfile.ZipFile) -> Iterator[zipfile.ZipInfo]:
    return (member for member in archive.infolist() if is_wanted(PurePosixPath(member.filename).name))
