"""Backing everything up to one file, and restoring from one."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from kivy.metrics import dp

from app.play.commands import ResumeGame
from app.storage.transfer import backups
from app.storage.transfer.imports import Imported, import_files
from app.text.language import _
from app.window.background import in_background
from app.window.dialogs.simple import Confirmation, Message, TextEntry
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.buttons import OfferButton

MOST_LISTED = 8


def offer_to_restore(link: Link, path: Path) -> None:
    def report(imported: Imported) -> None:
        link.settings_changed()
        if (game := link.view.game) and game.id and game.id in imported.updated:  # it was played further elsewhere
            link.send(ResumeGame(game.id))
        Message(_("Restore"), "\n".join([imported.text, *imported.problems]))

    note = _("The games and rules in {file} are added to those that are here. Nothing is deleted.", file=path.name)
    work = partial(import_files, link.settings, [path])
    Confirmation(_("Restore"), note, _("Restore"), partial(in_background, work, report))


class BackupScreen(Screen):
    def come_forward(self) -> None:
        in_background(backups.found, self._list)

    def back_up(self) -> None:
        def report(path: Path) -> None:
            Message(_("Saved"), str(path))
            self.come_forward()

        in_background(partial(backups.back_up, self.link.settings.store), report)

    def type_path(self) -> None:
        # Windows puts quotes around a path that is copied.
        TextEntry(
            _("Where is the file?"), "", lambda typed: offer_to_restore(self.link, Path(typed.strip().strip('"')))
        )

    def _list(self, paths: list[Path]) -> None:
        buttons = [
            OfferButton(text=path.name, detail=path.parent.name, action=partial(offer_to_restore, self.link, path))
            for path in paths[:MOST_LISTED]
        ]
        for button in buttons:
            button.size_hint_y, button.height = None, dp(64)
        self.ids.found.fill_with(buttons)


load_kv(__file__)
