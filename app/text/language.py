"""English, or Norwegian bokmål from a gettext catalogue. The table has one, and each phone may have its own."""

from __future__ import annotations

import gettext
import io
import locale
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import polib

from scorer.errors import ScorerError
from vision.errors import VisionError

CATALOGUES = Path(__file__).parents[1] / "data"  # a folder for each language, with a file for each package
LANGUAGES = {"en": "English", "nb": "Norsk bokmål"}
_tables_language = "en"
_spoken = ContextVar("language", default="")  # in place of the table's


class Phrase(str):
    """A text that can be said again in another language, for those that are kept, such as notices and events."""

    again: Callable[[], str]

    def __str__(self) -> str:
        return self  # so that it is still one when it has been an exception's message

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self[:],)


def system_language() -> str:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next((os.environ[variable] for variable in variables if os.environ.get(variable)), "")
    if not name and sys.platform == "darwin":  # a program started from the Finder gets no LANG
        name = subprocess.run(
            ["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True, check=False
        ).stdout
    with suppress(ValueError):
        name = name or locale.getlocale()[0] or ""
    return best_for(name)


def best_for(locales: str) -> str:
    """The language for a list such as "nn-NO,en;q=0.8": the first that Titusen has, or else English."""
    tags = (tag.strip().lower() for tag in locales.replace(":", ",").split(","))
    found = ("nb" if tag.startswith(("nb", "nn", "no")) else tag[:2] for tag in tags)
    return next((code for code in found if code in LANGUAGES), "en")


def use(language: str) -> None:
    """Set the table's language."""
    global _tables_language
    _tables_language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Another language for a while, on this thread alone. An empty one is the table's."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_use() -> str:
    return _spoken.get() or _tables_language


@cache
def _translations(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for path in sorted((CATALOGUES / language).glob("*.po")) if language in LANGUAGES else ():
        chain.add_fallback(gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary())))
    return chain


def phrase(say: Callable[[], str]) -> str:
    made = Phrase(say())
    made.again = say
    return made


def retold(text: str) -> str:
    """In the language of now, if it is a `Phrase`."""
    return phrase(text.again) if isinstance(text, Phrase) else text


def in_every_language(text: str) -> Iterator[str]:
    for code in LANGUAGES:
        with speaking(code):
            told = retold(text)
        yield told


def joined(texts: Iterable[str], between: str = " ") -> str:
    """Those that are not empty."""
    parts = [text for text in texts if text]
    return phrase(lambda: between.join(map(retold, parts)))


def _(text: str, /, **details: object) -> str:
    """Translate, then fill in. The details, such as names, are never read as a template."""
    return phrase(lambda: _filled(_translations(in_use()).gettext(text), details)) if text else ""


def ngettext(one: str, many: str, count: int, /, **details: object) -> str:
    """Like `_`, in the form that the language has for `count`. It fills `{count}` with digits and `{word}` in words."""
    details = {"count": count, "word": in_words(count), **details}
    return phrase(lambda: _filled(_translations(in_use()).ngettext(one, many, count), details))


def _filled(template: str, details: dict[str, object]) -> str:
    told = {name: value.again() if isinstance(value, Phrase) else value for name, value in details.items()}
    if (reason := str(told.get("reason"))) in _SYSTEMS_REASONS:
        told["reason"] = _(reason)
    return template.format(**told)


def in_words(count: int) -> str:
    """Up to six, as a player counts dice."""
    words = (later("one"), later("two"), later("three"), later("four"), later("five"), later("six"))
    return _(words[count - 1]) if 1 <= count <= len(words) else str(count)


def later(text: str) -> str:
    """Mark a text for the catalogue, where it is translated only when shown."""
    return text


# What the system and SQLite most often say when a file or a port cannot be used. They say it in English.
_SYSTEMS_REASONS = {
    later("Permission denied"),
    later("No space left on device"),
    later("Read-only file system"),
    later("No such file or directory"),
    later("Is a directory"),
    later("Not a directory"),
    later("File exists"),
    later("database is locked"),
    later("database or disk is full"),
    later("disk I/O error"),
    later("unable to open database file"),
    later("attempt to write a readonly database"),
}


def explain(error: ScorerError | VisionError) -> str:
    """An error as a sentence."""

    def say() -> str:
        text = _translated(error)
        return (text if error.template.startswith("{") else text[0].upper() + text[1:]) + "."

    return phrase(say)


def _translated(error: ScorerError | VisionError) -> str:
    causes = {key: _translated(cause) for key, cause in error.details.items() if isinstance(cause, ScorerError)}
    return _(error.template, **error.details | causes)


def number(points: float) -> str:
    """As on a Norwegian sheet: 950, 2050, 10 000."""
    return f"{round(points):,}".replace(",", "\u00a0" if abs(points) >= 10_000 else "")
