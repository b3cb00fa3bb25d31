"""The other people's work that the site is made of. Each part is pinned by its hash, and fetched only once."""

from __future__ import annotations

import hashlib
import importlib.util
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from app.storage import folders
from app.storage.files import write_whole

Files = dict[str, bytes]  # by path

_FOR_PYODIDE = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


class SiteError(Exception):
    """The site cannot be built. The message says what to put right."""


@dataclass(frozen=True)
class Part:
    name: str
    registry: str  # npm or pypi
    package: str
    version: str
    sha256: str
    licence: str
    source: str  # its makers' address

    def files(self) -> Files:
        """Raises `SiteError`."""
        path = folders.cache() / "site-parts" / self.sha256
        if not (path.is_file() and self._is_pinned(packed := path.read_bytes())):
            write_whole(path, packed := self._fetch())
        if self.registry == "pypi":
            return unzipped(packed)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            return {
                member.name.removeprefix("package/"): file.read()
                for member in archive
                if not member.name.endswith(".map") and (file := archive.extractfile(member))
            }

    def _is_pinned(self, packed: bytes) -> bool:
        return hashlib.sha256(packed).hexdigest() == self.sha256

    def _fetch(self) -> bytes:
        if self.registry == "npm":
            command = [program("npm"), "pack", "--silent", "--ignore-scripts", f"{self.package}@{self.version}"]
        else:
            pip = [sys.executable, "-m", "pip"] if importlib.util.find_spec("pip") else [program("pip3")]
            wanted = f"{self.package}=={self.version}"
            command = [*pip, "download", "--quiet", "--no-deps", "--only-binary", ":all:", *_FOR_PYODIDE, wanted]
        with tempfile.TemporaryDirectory() as folder:
            run(command, folder, f"{self.package} {self.version} cannot be fetched, which needs the internet")
            packed = b"".join(path.read_bytes() for path in Path(folder).iterdir() if path.is_file())
        if not self._is_pinned(packed):
            raise SiteError(f"{self.package} {self.version} is not the file that was pinned, so it is not used")
        return packed


PARTS = {
    name: Part(name, **pin) for name, pin in json.loads(Path(__file__).with_name("parts.json").read_bytes()).items()
}


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SiteError(f"building the site needs {name}; install {'pip' if name == 'pip3' else 'Node.js 20 or later'}")


def run(command: list[str], folder: str, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = done.stderr.strip().splitlines()
        raise SiteError(f"{failure} ({said[-1][:200]})" if said else failure)


def unzipped(packed: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """With no dates, so that a file which has not changed is not fetched again."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method)
    return packed.getvalue()
