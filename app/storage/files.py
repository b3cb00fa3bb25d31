"""Reads the text files that people type, and writes files whole or not at all."""

from __future__ import annotations

import json
import os
import re
import tomllib
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from scorer.errors import BadRules, ScorerError
from scorer.notation.settings import plain_marks
from scorer.rules import Rules, preset

LARGEST_TEXT = 1_000_000  # bytes
_QUOTES = "\"'"


def read_text(path: Path, most: int = LARGEST_TEXT) -> str:
    return decode(read_bytes(path, most), most)


def read_bytes(path: Path, most: int = LARGEST_TEXT) -> bytes:
    """No more of a file than it takes to see that it is too long to be a text of ours."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise ScorerError("there is no such file") from None
    except OSError as error:
        raise ScorerError("the file cannot be opened: {reason}", reason=error.strerror) from error


def decode(data: bytes, most: int = LARGEST_TEXT) -> str:
    """UTF-8, UTF-16 or Windows-1252, as editors save them."""
    if len(data) > most:
        raise ScorerError("the file is past the limit of {size} MB", size=most // 1_000_000)
    from bs4 import UnicodeDammit  # slow to load, and most starts read no file

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise ScorerError("this is not a text file")
    return text.removesuffix("\x1a")


def load_rules(name: str) -> Rules:
    """A preset by name, or a TOML file of settings."""
    path = Path(name)
    if not path.is_file() and not path.suffix and path.name == name:
        return preset(name)
    try:
        return Rules.from_settings(_parse_settings(read_text(path)))
    except ScorerError as error:
        raise BadRules("{name}: {reason}", name=name, reason=error) from error


def _parse_settings(text: str) -> dict[str, object]:
    text = "\n".join(map(_with_quotes, plain_marks(text).splitlines()))
    try:
        settings = tomllib.loads(text, parse_float=_typed_number)
    except (ValueError, RecursionError) as error:
        raise BadRules(
            'this is not TOML: {reason}; write lines such as target = 15000 and tie = "first"', reason=error
        ) from error
    match list(settings.values()):
        case [dict(section)] if "rules" in map(str.lower, settings):
            return section
    return settings


def _with_quotes(line: str) -> str:
    """People write `target = 15 000` and `finish = exact`. In quotes those are TOML, and `Rules` reads them."""
    key, _, rest = line.partition("=")
    value = rest.partition("#")[0].strip().rstrip(",;")
    with suppress(ValueError, RecursionError):
        tomllib.loads(line)
        return line
    if not value or not re.fullmatch(r"[-\w\"' \t]+", key):
        return line
    return f"{json.dumps(key.strip().strip(_QUOTES))} = {json.dumps(value.strip(_QUOTES))}"


def _typed_number(text: str) -> object:
    """In Norway 10.000 is ten thousand, and no setting has a fraction."""
    return text if re.fullmatch(r"-?\d+\.\d{3}", text) else float(text)


def write_whole(path: Path, data: bytes, private: bool = True) -> None:
    """A kill or a full disk leaves the old file or the new one. Only the owner can read a private file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with open(part, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(part, path)
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            part.unlink()
