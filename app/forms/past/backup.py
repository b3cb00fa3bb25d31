"""Backing everything up to one file, and restoring from one."""

from __future__ import annotations

from pathlib import Path

from app.forms.context import Context, form, heading, message, present
from app.forms.steps import Address, Then
from app.play.commands import ResumeGame
from app.play.runtime import Runtime
from app.storage.settings import Settings
from app.storage.transfer import backups
from app.storage.transfer.imports import import_files
from app.storage.transfer.spreadsheet import all_games
from app.text.language import _
from app.views.form import Form, FormFile, FormText


@form()
def backup(at: Context) -> Form:
    def back_up() -> Then:
        return Then(file=FormFile("titusen-backup.zip", backups.as_zip(at.settings.store)))

    def as_spreadsheet() -> Then:
        return Then(file=FormFile("titusen-games.csv", all_games(at.settings.store.listings())))

    parts = [
        FormText(_("One file holds every game, the settings and your named rules. Take it along to another machine.")),
        at.button(_("Make a backup"), back_up, "main"),
        at.button(_("All games as a spreadsheet"), as_spreadsheet),
        heading(_("Restore")),
        FormText(
            _("The games in a backup are added to those that are here. Nothing is deleted. A written game will do too.")
        ),
        at.local(_("Choose a file"), "restore"),
    ]
    return Form(_("Backup"), present(parts))


def restore(runtime: Runtime, settings: Settings, path: Path) -> Address:
    """Gives the form that says what came of it."""
    imported = import_files(settings, [path])
    runtime.settings.reload()
    game = runtime.refresh().game
    if game and game.id and game.id in imported.updated:  # it was played further elsewhere
        runtime.apply(ResumeGame(game.id))
    problems = (problem.replace(str(path), path.name) for problem in imported.problems)
    return message(_("Restore"), "\n".join([imported.text, *problems]))
