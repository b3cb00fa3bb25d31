"""English, or Norwegian bokmål from a gettext catalogue. It can be switched while the app runs."""

from __future__ import annotations

import locale
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import polib

from scorer.errors import ScorerError
from vision.errors import VisionError

CATALOGUES = Path(__file__).parents[1] / "data"  # a folder for each language, with a file for each package
LANGUAGES = {"en": "English", "nb": "Norsk bokmål"}
_catalogue: dict[str, str] = {}


def system_language() -> str:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next((os.environ[variable] for variable in variables if os.environ.get(variable)), "")
    if not name and sys.platform == "darwin":  # a program started from the Finder gets no LANG
        name = subprocess.run(
            ["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True, check=False
        ).stdout
    with suppress(ValueError):
        name = name or locale.getlocale()[0] or ""
    return "nb" if name.lower().startswith(("nb", "nn", "no")) else "en"


def use(language: str) -> None:
    _catalogue.clear()
    if language in LANGUAGES and language != "en":
        for path in sorted((CATALOGUES / language).glob("*.po")):
            _catalogue.update({entry.msgid: entry.msgstr for entry in polib.pofile(str(path))})


def _(text: str, /, **details: object) -> str:
    """Translate, then fill in. The details, such as names, are never read as a template."""
    return _catalogue.get(text, text).format(**details)


def later(text: str) -> str:
    """Mark a text for the catalogue, where it is translated only when shown."""
    return text


def explain(error: ScorerError | VisionError) -> str:
    """An error as a sentence."""
    text = _(error.template, **error.details)
    return (text if error.template.startswith("{") else text[0].upper() + text[1:]) + "."


def number(points: float) -> str:
    """As on a Norwegian sheet: 950, 2050, 10 000."""
    return f"{round(points):,}".replace(",", "\u00a0" if abs(points) >= 10_000 else "")
