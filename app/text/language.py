"""English, or Norwegian bokmål from a gettext catalogue. It can be switched while the app runs."""

from __future__ import annotations

import gettext
import io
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
_translations = gettext.NullTranslations()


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
    global _translations
    chain = gettext.NullTranslations()
    if language in LANGUAGES:
        for path in sorted((CATALOGUES / language).glob("*.po")):
            chain.add_fallback(_catalogue(path))
    _translations = chain


def _catalogue(path: Path) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))


def _(text: str, /, **details: object) -> str:
    """Translate, then fill in. The details, such as names, are never read as a template."""
    return _translations.gettext(text).format(**details) if text else ""


def ngettext(one: str, many: str, count: int, /, **details: object) -> str:
    """Like `_`, in the form that the language has for `count`. It fills `{count}` with digits and `{word}` in words."""
    return _translations.ngettext(one, many, count).format(**{"count": count, "word": in_words(count), **details})


def in_words(count: int) -> str:
    """Up to six, as a player counts dice."""
    words = (later("one"), later("two"), later("three"), later("four"), later("five"), later("six"))
    return _(words[count - 1]) if 1 <= count <= len(words) else str(count)


def later(text: str) -> str:
    """Mark a text for the catalogue, where it is translated only when shown."""
    return text


def explain(error: ScorerError | VisionError) -> str:
    """An error as a sentence."""
    text = _translated(error)
    return (text if error.template.startswith("{") else text[0].upper() + text[1:]) + "."


def _translated(error: ScorerError | VisionError) -> str:
    causes = {key: _translated(cause) for key, cause in error.details.items() if isinstance(cause, ScorerError)}
    return _(error.template, **error.details | causes)


def number(points: float) -> str:
    """As on a Norwegian sheet: 950, 2050, 10 000."""
    return f"{round(points):,}".replace(",", "\u00a0" if abs(points) >= 10_000 else "")
