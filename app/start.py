"""Sets Titusen up in .venv and runs it. It needs nothing but Python.

python3 app/start.py             open the app, or the demo if there is no camera
python3 app/start.py test        run the tests
python3 app/start.py read a.jpg  any other `titusen` command
"""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
LIBRARIES = {"libGL.so.1": "libgl1", "libglib-2.0.so.0": "libglib2.0-0"}
OFFSCREEN_LIBRARIES = {"libEGL_mesa.so.0": "libegl1 libegl-mesa0 libgl1-mesa-dri"}  # for tests with no screen


def _succeeds(*command: object) -> bool:
    return subprocess.run(list(map(str, command)), stdout=sys.stderr, check=False).returncode == 0


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def ensure_libraries(libraries: dict[str, str]) -> None:
    missing = [library for library in libraries if not _loads(library)]
    packages = " ".join(libraries[library] for library in missing)
    if not missing:
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        _succeeds("apt-get", "update", "-qq")
        if _succeeds("apt-get", "install", "-y", "-qq", *packages.split()):
            return
    sys.exit(f"Missing system libraries: {', '.join(missing)}. On Debian or Ubuntu: sudo apt install {packages}")


def ensure_environment(extras: str) -> None:
    """Install only when pyproject.toml has changed, so that later starts need no internet."""
    stamp, wanted = VENV / f"installed{extras}", str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and any(
        path.read_bytes() == wanted for path in (stamp, VENV / "installed[dev]") if path.exists()
    ):
        return
    print("Setting Titusen up in .venv. This needs the internet, once.", file=sys.stderr)
    if not _succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if not _succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}"):
        sys.exit("The packages could not be installed; pip says why above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Titusen needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux":
        ensure_libraries({**LIBRARIES, **OFFSCREEN_LIBRARIES} if testing else LIBRARIES)
    ensure_environment("[dev]" if testing else "")
    try:
        if testing:
            return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
        return subprocess.call([PYTHON.with_name("titusen"), *(arguments or ["--demo-if-no-camera"])])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
