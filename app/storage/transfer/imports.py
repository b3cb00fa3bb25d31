"""Takes in written games, sheets, backups and folders of them, and says what came of it."""

from __future__ import annotations

import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.storage.files import decode, read_bytes
from app.storage.settings import Settings
from app.storage.store import StoreError
from app.storage.transfer import backups
from app.storage.transfer.merging import Incoming, Outcome, merge
from app.storage.transfer.spreadsheet import WORKBOOKS, is_all_games
from app.text.language import _, explain, ngettext
from scorer.errors import ScorerError

MOST_IN_A_FOLDER = 2 * backups.MOST_GAMES


@dataclass
class Imported:
    """The games by their ids in the store."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    both_kept: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # each names its file

    @property
    def text(self) -> str:
        sentences = [ngettext("{count} game was added.", "{count} games were added.", len(self.added))]
        if count := len(self.updated):
            sentences.append(
                ngettext(
                    "{count} had been played further, and was updated.",
                    "{count} had been played further, and were updated.",
                    count,
                )
            )
        if count := len(self.both_kept):
            sentences.append(
                ngettext(
                    "{count} differs from the game that is here, so both versions are kept.",
                    "{count} differ from the games that are here, so both versions are kept.",
                    count,
                )
            )
        if count := len(self.known):
            sentences.append(ngettext("{count} was already here.", "{count} were already here.", count))
        return " ".join(sentences)


def import_files(settings: Settings, paths: Iterable[Path]) -> Imported:
    """A file that cannot be taken is named among the problems, and the others are still taken."""
    reader = _FileReader()
    for path in paths:
        reader.read(path)
    result = Imported(problems=reader.problems)
    lists = {
        Outcome.ADDED: result.added,
        Outcome.UPDATED: result.updated,
        Outcome.KNOWN: result.known,
        Outcome.BOTH_KEPT: result.both_kept,
    }
    try:
        for game_id, outcome in merge(settings.store, reader.games) if reader.games else ():
            lists[outcome].append(game_id)
        for saved in reader.settings:
            settings.merge(saved)
    except StoreError as error:
        result.problems.append(str(error))
    return result


def _is_backup(path: Path) -> bool:
    """Most workbooks are zip files too."""
    suffix = path.suffix.lower()
    return os.path.isfile(path) and suffix not in WORKBOOKS and (suffix == ".zip" or zipfile.is_zipfile(path))


class _FileReader:
    """Plays every game through before the store is locked."""

    def __init__(self) -> None:
        self.games: list[Incoming] = []
        self.settings: list[dict[str, Any]] = []
        self.problems: list[str] = []

    def read(self, path: Path) -> None:
        with self._naming(path):
            if os.path.isdir(path):
                self._read_folder(path)
            elif _is_backup(path):
                self._read_backup(path)
            elif path.name == backups.MANIFEST:
                self.settings.append(backups.settings_in(read_bytes(path)))
            else:
                self._read_text(path.name, read_bytes(path))

    def _read_folder(self, folder: Path) -> None:
        """Exports, backups, or a backup that has been unpacked, however far down."""
        files, seen = list[Path](), 0
        for inside, folders, names in os.walk(folder, onerror=self._cannot_look):
            folders[:] = [name for name in folders if not name.startswith(".")]
            if (seen := seen + len(folders) + len(names)) > MOST_IN_A_FOLDER:
                raise StoreError(_("It holds more than 200 000 files. Choose the folder that has the games."))
            paths = (Path(inside, name) for name in names if backups.is_wanted(name))
            files += filter(os.path.isfile, paths)
        if not files:
            raise StoreError(_("There is no backup or written game in it."))
        for path in sorted(files):
            self.read(path)

    def _cannot_look(self, error: OSError) -> None:
        self.problems.append(f"{error.filename}: {error.strerror}.")

    def _read_backup(self, path: Path) -> None:
        backup = backups.read(path)
        self.settings.append(backup.settings)
        self.problems += [f"{path}, {name}: " + _("This part is damaged.") for name in backup.damaged]
        for name, data in backup.games.items():
            with self._naming(f"{path}, {name}"):
                if name.lower().endswith(".zip"):
                    raise StoreError(_("A zip file inside another is not opened. Unpack the outer one first."))
                self._read_text(name, data)

    def _read_text(self, name: str, data: bytes) -> None:
        if name.lower().endswith(WORKBOOKS):
            raise StoreError(_("Save the spreadsheet as CSV, and import that."))
        if is_all_games(text := decode(data)):
            raise StoreError(_("The table of all games has totals, but no turns. Import a backup instead."))
        self.games.append(Incoming.read(text))

    @contextmanager
    def _naming(self, name: object) -> Iterator[None]:
        try:
            yield
        except ScorerError as error:
            self.problems.append(f"{name}: {explain(error)}")
        except StoreError as error:
            self.problems.append(f"{name}: {error}")
