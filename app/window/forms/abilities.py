"""What the window does by itself when a form's button asks for it, and what it does with a file."""

from __future__ import annotations

import webbrowser
from functools import partial
from pathlib import Path

from kivy.utils import platform

from app.forms.context import Device, message
from app.forms.past.backup import restore
from app.forms.steps import Address
from app.play.commands import SetLanguage
from app.play.runtime import Runtime
from app.storage.transfer import exports
from app.text.language import _
from app.views.form import FormFile
from app.window.background import in_background
from app.window.device.full_screen import set_full_screen
from app.window.forms import own
from app.window.link import Link
from app.window.widgets.fonts import font_for

_SWITCHES = {"speech": "speech", "sound": "sound", "serving": "phones"}  # and the setting behind each
_SCREENS = {"cameras": "camera", "phones": "phones", "sheet": "sheet"}


def device(link: Link) -> Device:
    settings = link.settings
    abilities = dict.fromkeys((*_SCREENS, "restore"), False)
    abilities |= {name: getattr(settings, key) for name, key in _SWITCHES.items()}
    abilities |= {"demo": link.demo, "language": bool(settings.language)}
    if platform != "android":
        abilities |= {"full_screen": settings.full_screen, "keyboard": True}
    if settings.speech and link.has_voice(link.view.language) is False:
        abilities["no_voice"] = True
    return Device(abilities, font_for)


def carry_out(link: Link, runtime: Runtime, ability: str, value: str) -> None:
    settings = link.settings
    if ability in _SWITCHES:
        settings.change(_SWITCHES[ability], not getattr(settings, _SWITCHES[ability]))
    elif ability in _SCREENS:
        link.go(_SCREENS[ability])
    elif ability == "full_screen":
        set_full_screen(settings, not settings.full_screen)
    elif ability == "language":
        link.send(SetLanguage(value))
    elif ability == "demo":
        link.show_demo(not link.demo)
    elif ability == "restore":
        link.forms.open(own.found_backups())
    elif ability == "restore_file":
        link.back()
        in_background(partial(restore, runtime, settings, Path(value)), link.forms.open)
    elif ability == "new_code":
        link.phones.make_new_code()
        link.back()
    elif ability == "show":
        webbrowser.open(Path(value).as_uri())


def hand_over(file: FormFile) -> Address | None:
    """Every file is saved. Gives the form that says where, unless the file has been opened."""
    name = Path(file.name)
    try:
        path = exports.save(file.data, name.suffix, stem=name.stem).absolute()
    except OSError as error:
        return message(_("Not saved"), _("{file}: {reason}.", file=error.filename or name, reason=error.strerror))
    return None if file.use in ("open", "print") and webbrowser.open(path.as_uri()) else own.saved(str(path))
