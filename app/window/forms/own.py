"""The forms that name a file or an address on this computer, which no phone may do."""

from __future__ import annotations

from pathlib import Path

from app.forms.context import Context, form
from app.forms.steps import BACK, Gone, Next
from app.play import commands as do
from app.storage.transfer import backups
from app.text.language import _
from app.views.form import Form, FormButton, FormText
from scorer.errors import ScorerError
from vision.sources.names import names_a_stream

MOST_LISTED = 8  # backups


def _path(typed: str) -> str:
    return typed.strip().strip('"')  # Windows puts quotes around a path that is copied


@form(small=True)
def notice(at: Context, text: str) -> Form:
    if text not in at.view.notices:
        raise Gone
    ok = at.button(_("OK"), BACK, "main")
    return Form("Titusen", (FormText(text, dice=False),), (ok,), ok.tap)


@form(small=True)
def saved(at: Context, path: str) -> Form:
    ok = at.button(_("OK"), BACK, "main")
    folder = FormButton(_("Show the folder"), local="show", value=str(Path(path).parent))
    return Form(_("Saved"), (FormText(path, dice=False),), (folder, ok), ok.tap)


@form(slow=True)
def found_backups(at: Context) -> Form:
    found = (
        at.button(path.name, restoring(str(path)), detail=path.parent.name, dice=False)
        for path in backups.found()[:MOST_LISTED]
    )
    how = FormText(_("Tap a backup below, or drag one onto this window. A written game will do too."))
    return Form(_("Restore"), (how, *found, at.button(_("Type where the file is"), backups_path(), "quiet")))


@form(small=True)
def backups_path(at: Context) -> Form:
    return at.ask_text(_("Where is the file?"), lambda: restoring(_path(at.typed)))


@form(small=True)
def restoring(at: Context, path: str) -> Form:
    note = _(
        "The games and rules in {file} are added to those that are here. Nothing is deleted.", file=Path(path).name
    )
    ok = FormButton(_("Restore"), look="main", local="restore_file", value=path)
    return at.dialog(_("Restore"), FormText(note, dice=False), ok=ok)


@form(small=True)
def stream(at: Context) -> Form:
    def use() -> Next:
        if not names_a_stream(at.typed.strip()):
            raise ScorerError("a stream's address starts with http:// or rtsp://")
        return at.send(do.UseCamera(at.typed.strip()))

    return at.ask_text(_("The stream's address"), use)


@form(small=True)
def own_reader(at: Context) -> Form:
    note = _("Only for those who have trained Titusen on photos of their own dice. Leave it empty to undo that.")
    return at.ask_text(_("The folder that the training made"), lambda: at.send(do.UseModel(_path(at.typed))), note)


@form(small=True)
def new_code(at: Context) -> Form:
    warning = _("Every phone that has the old code is shut out, and must scan the new one.")
    return at.dialog(
        _("New code"), FormText(warning), ok=FormButton(_("Make a new code"), look="main", local="new_code")
    )
