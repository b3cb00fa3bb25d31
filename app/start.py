"""Sets Titusen up in .venv and runs it. It needs nothing but Python 3.9 or later.

python3 app/start.py             open the app
python3 app/start.py test        run the tests
python3 app/start.py read a.jpg  any other `titusen` command
"""

from __future__ import annotations

import ast
import ctypes
import os
import platform
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
UV_VERSION = "0.13.15"
UV_FOLDER = ROOT / ".uv"
PLAYING = [ROOT / "requirements.lock"]
TESTING = [*PLAYING, ROOT / ".ci" / "dev.lock"]
PYTHONS = ("3.13", "3.12", "3.11")  # those for which every package has wheels
OLDEST_MACOS = 13  # that OpenCV and onnxruntime have wheels for
LIBRARIES = {"libGL.so.1": "libgl1", "libglib-2.0.so.0": "libglib2.0-0"}
OFFSCREEN_LIBRARIES = {"libEGL_mesa.so.0": "libegl1 libegl-mesa0 libgl1-mesa-dri"}  # for tests with no screen
UV_NAMES = {  # for pip's settings
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}

# Kivy has no wheels for a free-threaded Python, nor on Windows for a 32-bit or Arm one.
_SUITS = f"""
import sys, sysconfig
if "%d.%d" % sys.version_info[:2] not in {PYTHONS} or sys.implementation.name != "cpython": sys.exit(1)
if sysconfig.get_config_var("Py_GIL_DISABLED") or sysconfig.get_platform() in ("win32", "win-arm64"): sys.exit(1)
print(ascii(sys.executable))
"""
_HAS_EVERY_FILE = """
import csv, os, pathlib
packages = sysconfig.get_path("purelib")
for package in pathlib.Path(packages).glob("*.dist-info"):
    for name, digest, _ in csv.reader((package / "RECORD").read_text("utf-8").splitlines()):
        if digest and not os.path.exists(os.path.join(packages, name)): sys.exit(1)
"""


def _succeeds(*command: object, settings: dict[str, str] | None = None) -> bool:
    environment = {**os.environ, **(settings or {})}
    return subprocess.run(list(map(str, command)), stdout=sys.stderr, env=environment, check=False).returncode == 0


def _answer(*command: object, settings: dict[str, str] | None = None) -> str | None:
    """What a command prints, or None if it fails. The user sees nothing of either."""
    try:
        done = subprocess.run(
            list(map(str, command)), capture_output=True, env={**os.environ, **(settings or {})}, check=False
        )
    except OSError:
        return None
    return None if done.returncode else os.fsdecode(done.stdout)


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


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
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        _succeeds("apt-get", "update", "-qq")
        if _succeeds("apt-get", "install", "-y", "-qq", *packages.split()):
            return
    sys.exit(f"Missing system libraries: {', '.join(missing)}. On Debian or Ubuntu: sudo apt install {packages}")


@cache
def _pip() -> list[object]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    pip = [program(UV_FOLDER / "pip", "python"), "-m", "pip"]
    if not _answer(*pip, "--version") and _answer(sys.executable, "-m", "venv", "--clear", UV_FOLDER / "pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-pip")
    return list(pip)


def ensure_uv() -> Path:
    folder = UV_FOLDER / UV_VERSION
    uv = folder / "bin" / ("uv.exe" if os.name == "nt" else "uv")
    if not _answer(uv, "--version"):
        print("Fetching uv, which installs the rest. This needs the internet, once.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        options = ["--quiet", "--disable-pip-version-check", "--no-user", "--only-binary", ":all:", "--target", folder]
        quiet = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_REQUIRE_VIRTUALENV": "0"}  # nothing goes into this Python
        if not _succeeds(*_pip(), "install", *options, f"uv=={UV_VERSION}", settings=quiet):
            sys.exit("uv could not be installed; pip says why above. The first start needs the internet.")
    return uv


def uv_settings() -> dict[str, str]:
    """The variables that make uv fetch from where pip does, but for those that the user has set."""
    listed = dict(line.partition("=")[::2] for line in (_answer(*_pip(), "config", "list") or "").splitlines())
    # As pip does: the best version on any index, and the system's own certificates.
    settings = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}
    for section in ("global", "install", ":env:"):
        for key, name in UV_NAMES.items():
            if f"{section}.{key}" in listed:
                value = ast.literal_eval(listed[f"{section}.{key}"]).strip()
                settings[name] = value if "cert" in key else ("," if key == "find-links" else " ").join(value.split())
    return {name: value for name, value in settings.items() if value and name not in os.environ}


def _installed_pythons() -> Iterator[str]:
    """This one and those on the PATH. uv's own search stops at the first of pyenv's shims that is not active."""
    shims = [(shutil.which(f"python{version}"), {"PYENV_VERSION": version}) for version in PYTHONS]
    for python, settings in [(sys.executable, {}), *shims]:
        if python and (path := _answer(python, "-I", "-c", _SUITS, settings=settings)):
            yield ast.literal_eval(path)


def make_venv(uv: Path, venv: Path) -> None:
    wanted = f"cpython->={PYTHONS[-1]},<={PYTHONS[0]}.99" + ("-windows-x86_64" if os.name == "nt" else "")
    if venv.is_symlink():
        venv.unlink()
    shutil.rmtree(venv, ignore_errors=True)
    if venv.exists():
        sys.exit(f"{venv} is incomplete, and could not be removed. Close Titusen, delete it, and start again.")
    make = [uv, "venv", "--quiet", "--no-project", "--relocatable", venv, "--python"]
    if _answer(*make, next(_installed_pythons(), wanted), "--no-python-downloads") is not None:
        return
    print(f"Found no Python from {PYTHONS[-1]} to {PYTHONS[0]}, so fetching one.", file=sys.stderr)
    if not _succeeds(*make, wanted, "--managed-python", settings=uv_settings()):
        sys.exit(
            f"No Python could be fetched. Install Python {PYTHONS[0]} (64-bit) from python.org, beside the one that "
            "you have, and start again."
        )


def _points_here(venv: Path) -> bool:
    """Not so once the checkout has been moved. uv could tell too, but only for as long as its cache is kept."""
    links = [*venv.glob("lib/*/site-packages/*titusen.pth"), *venv.glob("Lib/site-packages/*titusen.pth")]
    return any(str(ROOT) in link.read_text("utf-8").splitlines() for link in links)


def ensure_environment(venv: Path, locks: list[Path]) -> None:
    """Bring `venv` into line with the locks. Where it already is, nothing is fetched."""
    uv, python = ensure_uv(), program(venv, "python")
    install = [uv, "pip", "install", "--python", python]
    packages = [*install, "--require-hashes", "--only-binary", ":all:"]
    packages += [word for lock in locks for word in ("--requirements", lock)]
    project = [*install, "--no-deps", "--editable", ROOT]
    # Titusen's own program is installed last, so an environment without it was never finished.
    whole = program(venv, "titusen").exists() and _answer(python, "-I", "-c", _SUITS + _HAS_EVERY_FILE) is not None
    if whole and _points_here(venv) and _answer(*packages, "--offline") is not None:
        return
    print(f"Setting Titusen up in {venv.name}. This needs the internet, once.", file=sys.stderr)
    if not whole:
        make_venv(uv, venv)
    settings = uv_settings()
    # With no internet, what uv has kept from an earlier time may be enough.
    if any(
        all(_succeeds(*step, *mode, settings=settings) for step in (packages, project))
        for mode in ([], ["--offline", "--quiet", "--quiet"])
    ):
        return
    if not whole or locks != PLAYING:
        sys.exit("The packages could not be installed; uv says why above.")
    print("The packages could not be updated, so Titusen starts with those that it has.", file=sys.stderr)


def _hand_over(*command: object) -> int:
    """Ctrl-C is for Titusen to handle, since it may have a game to save."""
    words = list(map(str, command))
    if os.name != "nt":
        os.execv(words[0], words)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(words)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    # A Python built for an older macOS is told 10.16, whichever it runs on.
    if (macos := platform.mac_ver()[0]) not in ("", "10.16") and int(macos.split(".")[0]) < OLDEST_MACOS:
        sys.exit(f"Titusen needs macOS {OLDEST_MACOS} or later, and this is {macos}.")
    if sys.platform == "linux":
        ensure_libraries({**LIBRARIES, **OFFSCREEN_LIBRARIES} if testing else LIBRARIES)
    try:
        ensure_environment(VENV, TESTING if testing else PLAYING)
    except KeyboardInterrupt:
        return 130
    if testing:
        os.chdir(ROOT)
        return _hand_over(program(VENV, "python"), "-m", "pytest", *arguments[1:])
    # This checkout's code, also if it has been moved and there is no internet to install it again.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return _hand_over(program(VENV, "titusen"), *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
