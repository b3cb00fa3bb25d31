"""The page that names the source and every part, with their licences."""

from __future__ import annotations

import html
import re
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from string import Template

from app.web.standalone.builder.parts import PARTS, Files, Part
from app.web.standalone.builder.python_side import ROOT

_A_LICENCE = r"(?i)(^|/)(licen[cs]e|copying|ThirdPartyNotices)[^/]*$"


def own_licence() -> bytes:
    beside = ROOT / "LICENSE"
    return beside.read_bytes() if (ROOT / "pyproject.toml").is_file() else b"".join(_installed("titusen").values())


def licence_page(template: str, source: str, parts: dict[str, Files]) -> bytes:
    sections = [_section("Titusen", "AGPL-3.0-only", source, [own_licence()])]
    sections += [
        _section(f"{part.name} {part.version}", part.licence, part.source, _texts(part, parts[part.name]))
        for part in PARTS.values()
    ]
    return Template(template).substitute(source=html.escape(source), parts="\n".join(sections)).encode()


def _texts(part: Part, files: Files) -> list[bytes]:
    """Two of npm's packages leave theirs out. Those of the same programs on this machine are the same licences."""
    if part.package == "onnxruntime-web":
        files = _installed("onnxruntime")
    elif part.package == "pyodide":
        places = (Path(sysconfig.get_path(place)) / "LICENSE.txt" for place in ("stdlib", "data"))
        files = {path.name: path.read_bytes() for path in places if path.is_file()}
    return [data for name, data in sorted(files.items()) if re.search(_A_LICENCE, name)]


def _installed(distribution: str) -> Files:
    with suppress(metadata.PackageNotFoundError):
        paths = metadata.files(distribution) or []
        return {str(path): path.read_binary() for path in paths if re.search(_A_LICENCE, path.as_posix())}
    return {}


def _section(name: str, licence: str, source: str, texts: Iterable[bytes]) -> str:
    shown = "".join(f"<pre>{html.escape(text.decode(errors='replace'))}</pre>" for text in texts)
    link = f'<a href="{html.escape(source)}">{html.escape(source)}</a>'
    return f"<details><summary>{html.escape(name)}: {html.escape(licence)}</summary><p>{link}</p>{shown}</details>"
