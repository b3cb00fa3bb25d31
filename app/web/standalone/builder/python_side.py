"""The site's Python: the standard library, the libraries and Titusen, trimmed, compiled and packed."""

from __future__ import annotations

import gzip
import io
import json
import re
import tarfile
import tempfile
import zipfile
from pathlib import Path

import models
from app.web.standalone.builder.parts import PARTS, Files, program, run, unzipped, zipped

ROOT = Path(__file__).parents[4]
PACKAGES = ("app", "models", "scorer", "vision")
STAND_INS = "app/web/standalone/stand_ins/"
_NOT_IN_STANDARD = (
    r"(_pyrepl|__phello__|concurrent/interpreters|ctypes/macholib|email/mime|multiprocessing|unittest|wsgiref|xml|xmlrpc)/"
    r"|(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|pydoc|smtplib|_pyio|_pydatetime)\.py"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|mac_roman|punycode|utf_|\w*unicode_escape)"
)
NOT_IN_NUMPY = ("_pyinstaller", "f2py", "fft", "random", "testing")
_NOT_IN_LIBRARIES = rf".*(/tests/|_tests\.|lapack_lite|\.dist-info/)|numpy/({'|'.join(NOT_IN_NUMPY)})/"
_NOT_IN_TITUSEN = (
    r"app/(__main__|start)\.py|app/(window|cli/(?!main|__init__)|web/(server|certificate|joining)|web/standalone/builder)"
    r"|app/capture/cameras|models/training|vision/(sources/(cameras|devices|opening|video_file)|detect/drawing)"
)
_DATA = (".po", ".json", ".npz", ".txt", ".html", ".css", ".js")


def own_files() -> Files:
    """Titusen's packages, as they lie in a checkout or where they are installed."""
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    named = {path.relative_to(ROOT).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if not re.search(r"/(__pycache__|\.)", name)}


def titusen_files() -> Files:
    """What of Titusen runs in the browser, with the stand-ins under the names of their libraries."""
    return {
        name.removeprefix(STAND_INS): data
        for name, data in own_files().items()
        if name.endswith((".py", *_DATA))
        and not re.match(rf"{_NOT_IN_TITUSEN}|{STAND_INS}__init__|app/web/standalone/(page|worker)/", name)
    }


def networks() -> Files:
    """Those of the manifest that onnxruntime runs."""
    listed = json.loads((models.FOLDER / "manifest.json").read_bytes())
    return {f"models/{name}": (models.FOLDER / name).read_bytes() for name in listed if name.endswith("-int8.onnx")}


def python_parts(pyodide: Files) -> Files:
    standard = _without(unzipped(pyodide["python_stdlib.zip"]), _NOT_IN_STANDARD)
    wheels = {name: data for part in PARTS.values() if part.registry == "pypi" for name, data in part.files().items()}
    libraries = {
        name: data for name, data in _without(wheels, _NOT_IN_LIBRARIES).items() if name.endswith((".py", ".so"))
    }
    standard, libraries, titusen = _compiled([standard, libraries, titusen_files()], pyodide)
    return {
        "python_stdlib.zip": zipped(standard),
        "libraries.pack": _packed(libraries),
        "titusen.pack": _packed(titusen),
        "reader.pack": _packed(networks()),
    }


def _without(files: Files, pattern: str) -> Files:
    return {name: data for name, data in files.items() if not re.match(pattern, name)}


def _compiled(groups: list[Files], pyodide: Files) -> list[Files]:
    """Compiling at each start would take the phone longer than all the rest."""
    sources = {f"{place}/{name}": data for place, files in enumerate(groups) for name, data in files.items()}
    sources = {name: data for name, data in sources.items() if name.endswith(".py")}
    script = Path(__file__).with_name("compile.mjs").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (
            pyodide | {"compile.mjs": script, "sources.zip": zipped(sources, zipfile.ZIP_STORED)}
        ).items():
            Path(folder, name).write_bytes(data)
        run([program("node"), "compile.mjs"], folder, "Node.js cannot run Pyodide, which needs version 20 or later")
        compiled = unzipped(Path(folder, "compiled.zip").read_bytes())
    return [
        {name + "c" * name.endswith(".py"): compiled.get(f"{place}/{name}", data) for name, data in files.items()}
        for place, files in enumerate(groups)
    ]


def _packed(files: Files) -> bytes:
    """A gzipped tar file. Under its usual ending, some hosts would have the browser unpack it on the way."""
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return gzip.compress(packed.getvalue(), 6, mtime=0)
