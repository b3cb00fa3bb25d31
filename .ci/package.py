"""Builds what people download, into dist/. docs/contributing/building.md says what each needs."""

from __future__ import annotations

import argparse
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from subprocess import PIPE, STDOUT

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
LOCKS = [ROOT / "requirements.lock", ROOT / ".ci" / "package.lock"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# onnxruntime and OpenCV need these, and a Windows that has never had Visual C++'s runtime installed lacks them.
VISUAL_CPP = ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll")
ANDROID_BUILDS = {"cryptography", "kivy", "numpy", "opencv-python", "pillow"}  # by buildozer.spec's recipes
ANDROID_LACKS = {"cv2-enumerate-cameras", "onnxruntime", "pillow-heif"}
WINE = {"WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml="}

start = runpy.run_path(str(ROOT / "app" / "start.py"))


def run(*command: object, **settings: str) -> None:
    if not shutil.which(str(command[0])):
        sys.exit(f"This needs {command[0]}, which is not installed.")
    # Through pipes, since Python under Wine cannot use a terminal or a file as its streams.
    words, environment = list(map(str, command)), os.environ | settings
    with subprocess.Popen(words, cwd=ROOT, env=environment, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.close()
        for line in process.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    if process.returncode:
        sys.exit(f"{Path(str(command[0])).name} failed, and says why above.")


def uv(*arguments: object) -> None:
    run(start["ensure_uv"](), *arguments, **start["uv_settings"]())


def _freeze(*python: object, **settings: str) -> Path:
    folders = ["--workpath", "build/pyinstaller", "--distpath", "build/frozen"]
    recipe = ["--noconfirm", "--log-level", "WARN", ".ci/frozen/titusen.spec"]
    # PyInstaller imports each package, and Kivy would open a window, or look for one to measure.
    no_window = {"KIVY_DOC": "1", "KIVY_DPI": "96", "KIVY_METRICS_DENSITY": "1"}
    run(*python, "-m", "PyInstaller", *folders, *recipe, **no_window, **settings)
    return BUILD / "frozen"


def _own_python() -> Path:
    start["ensure_environment"](BUILD / "venv", LOCKS)
    return Path(start["program"](BUILD / "venv", "python"))


def _prepare_wine(python: Path) -> None:
    """Give it two libraries that every Windows 10 has. Neither goes into the program."""
    run("wine", "winecfg", "-v", "win10", **WINE)
    system = BUILD / "wine" / "drive_c" / "windows" / "system32"
    (system / "ucrtbase.dll").unlink()  # Wine's own lacks the complex functions that numpy calls
    shutil.copy(python / "ucrtbase.dll", system)
    if not (library := system / "bcryptprimitives.dll").exists():  # cryptography takes random bytes from it
        (exports := BUILD / "bcryptprimitives.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        run("x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "-o", library, exports)


def _freeze_under_wine() -> Path:
    prefix = BUILD / "windows-python"
    shutil.rmtree(prefix, ignore_errors=True)
    # 3.12 asks WMI for the system's version, and Wine has none.
    run("micromamba", "create", "-y", "-q", "-p", prefix, "--platform", "win-64", "-c", "conda-forge", "python=3.11")
    packages = prefix / "Lib" / "site-packages"
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11", "--target", packages]
    uv("pip", "install", "--quiet", *target, "--only-binary", ":all:", *(f"--requirements={lock}" for lock in LOCKS))
    shutil.copytree(packages / "share", prefix / "share", dirs_exist_ok=True)
    path = ";".join(f"Z:{folder}" for folder in (prefix, prefix / "Library" / "bin"))
    _prepare_wine(prefix)
    return _freeze("wine", prefix / "python.exe", WINEPATH=path, **WINE)


def windows() -> None:
    folder = (_freeze(_own_python()) if os.name == "nt" else _freeze_under_wine()) / "Titusen"
    origin = Path(os.environ["SYSTEMROOT"], "System32") if os.name == "nt" else BUILD / "windows-python"
    for library in (folder / "_internal").glob("*.dll"):
        # Windows has its own C runtime, and the C++ one that PyInstaller found may be a wheel's older copy.
        if library.name.lower().startswith((*VISUAL_CPP, "api-ms-win-", "bcryptprimitives", "ucrtbase")):
            library.unlink()
    for name in VISUAL_CPP:
        shutil.copy(origin / name, folder / "_internal")
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.make_archive(str(DIST / f"Titusen-{PROJECT['version']}-windows"), "zip", folder.parent, folder.name)


def mac() -> None:
    if platform.system() != "Darwin":
        sys.exit("A Mac app can only be built on a Mac.")
    app = _freeze(_own_python()) / "Titusen.app"
    # ditto keeps the links inside the app, which its signature covers.
    run("ditto", "-c", "-k", "--keepParent", app, DIST / f"Titusen-{PROJECT['version']}-mac-{platform.machine()}.zip")


def wheel() -> None:
    uv("build", "--quiet", "--no-create-gitignore", "--out-dir", DIST)


def android_source() -> None:
    """The packages that can do without compiled code go in beside Titusen, since their recipes are years behind."""
    folder = BUILD / "android"
    shutil.rmtree(folder, ignore_errors=True)
    needed = {re.split(r"[^\w-]", requirement)[0] for requirement in PROJECT["dependencies"]}
    install = ["pip", "install", "--quiet", "--python", sys.executable, "--target", folder, "--link-mode", "copy"]
    uv(*install, "--constraints", LOCKS[0], *sorted(needed - ANDROID_BUILDS - ANDROID_LACKS))
    uv(*install, "--no-deps", "--reinstall-package", "titusen", ROOT)
    shutil.copy(ROOT / "app" / "__main__.py", folder / "main.py")


def android() -> None:
    android_source()
    run("buildozer", "android", "debug")


if __name__ == "__main__":
    builds = {build.__name__.replace("_", "-"): build for build in (wheel, windows, mac, android, android_source)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=builds)
    what = parser.parse_args().what
    BUILD.mkdir(exist_ok=True)
    DIST.mkdir(exist_ok=True)
    builds[what]()
