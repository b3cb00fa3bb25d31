"""The product as users get it, in new environments outside the checkout."""

import configparser
import os
import re
import shutil
import sys
import zipfile
from functools import partial

import pytest

from app import start
from tests import installed
from tests.installed import attempt, reads_a_photo, run
from tests.support import ROOT

pytestmark = pytest.mark.install

LOCKS = [ROOT / "requirements.lock", ROOT / ".ci" / "dev.lock", ROOT / ".ci" / "package.lock"]
PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin"]
NO_INTERNET = {"UV_OFFLINE": "1", "UV_NO_CACHE": "1", "PIP_NO_INDEX": "1"}


def uv(*arguments, **settings):
    return run(start.ensure_uv(), *arguments, cwd=ROOT, **start.uv_settings() | settings)


def tracked():
    return [name for name in run("git", "ls-files", cwd=ROOT).stdout.splitlines() if (ROOT / name).exists()]


@pytest.fixture
def clone(tmp_path):
    for name in tracked():
        (tmp_path / "Åse sine spill" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "Åse sine spill" / name)
    return tmp_path / "Åse sine spill"


def new_environment(folder, *packages):
    uv("venv", "--no-project", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, *packages)
    return partial(start.program, folder)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_the_locks_install_from_wheels_alone_and_hold_what_the_project_needs(tmp_path, platform, python):
    def would_install(*requirements):
        where = ["--python-version", python, "--python-platform", platform, "--target", tmp_path]
        options = ["--dry-run", "--only-binary", ":all:", "--python", sys.executable, *where, *requirements]
        done = uv("pip", "install", *options, MACOSX_DEPLOYMENT_TARGET=f"{start.OLDEST_MACOS}.0")
        return set(re.findall(r"^ \+ (\S+)", done.stderr, re.MULTILINE))

    locked = would_install("--require-hashes", *(f"--requirements={lock}" for lock in LOCKS))
    assert any(package.startswith("kivy==") for package in locked)
    asked = ["--requirements", "pyproject.toml", "--extra", "dev", "--group", "package"]
    assert would_install(*asked, *(f"--constraints={lock}" for lock in LOCKS)) == locked, "run .ci/lock.py"


def test_the_start_script_sets_up_starts_offline_and_mends_what_is_broken(clone, tmp_path):
    titusen = [sys.executable, clone / "app" / "start.py"]
    starts = partial(reads_a_photo, titusen, tmp_path)
    assert "Setting Titusen up" in starts()
    assert starts(**NO_INTERNET) == ""

    next(clone.glob(".venv/**/site-packages/numpy/version.py")).unlink()
    assert "Setting Titusen up" in starts()

    uv("pip", "uninstall", "--python", clone / ".venv", "segno")  # as if the lock had gained it since
    assert "starts with those that it has" in starts(**NO_INTERNET)
    starts()
    run(start.program(clone / ".venv", "python"), "-c", "import segno", cwd=tmp_path)

    moved = clone.rename(tmp_path / "moved")
    reads_a_photo([sys.executable, moved / "app" / "start.py"], tmp_path, **NO_INTERNET)


def test_the_start_script_fetches_from_where_pip_does(clone, tmp_path):
    shutil.copytree(start.ensure_uv().parents[1], clone / ".uv" / start.UV_VERSION)
    (tmp_path / "empty").mkdir()
    nowhere = (tmp_path / "empty").as_uri()
    done = attempt(sys.executable, "app/start.py", cwd=clone, PIP_INDEX_URL=nowhere, PIP_EXTRA_INDEX_URL=nowhere)
    assert done.returncode == 1
    assert "could not be installed" in done.stderr


@pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("micromamba") or os.environ.get("CI")),
    reason="other Pythons are installed with micromamba, on Linux",
)
def test_an_old_python_hands_over_to_a_newer_or_says_what_to_install(clone, tmp_path):
    for version in ("3.9", "3.13"):
        packages = ["-c", "conda-forge", f"python={version}", "pip"]
        run("micromamba", "create", "-y", "--no-pyc", "-p", tmp_path / version, *packages, cwd=tmp_path)
    old = tmp_path / "3.9" / "bin"
    titusen = [old / "python3", clone / "app" / "start.py"]
    no_others = {"UV_PYTHON_DOWNLOADS": "never", "UV_PYTHON_INSTALL_DIR": str(tmp_path / "none"), "VIRTUAL_ENV": ""}
    assert "Install Python 3.13" in attempt(*titusen, cwd=tmp_path, PATH=str(old), **no_others).stderr

    reads_a_photo(titusen, tmp_path, PATH=f"{old}:{tmp_path / '3.13' / 'bin'}:{os.defpath}", **no_others)
    assert run(clone / ".venv/bin/python", "--version", cwd=tmp_path).stdout.startswith("Python 3.13")


def test_the_wheel_holds_every_file_and_reads_a_photo(clone, tmp_path):
    shutil.copytree(start.ensure_uv().parents[1], clone / ".uv" / start.UV_VERSION)
    run(sys.executable, clone / ".ci" / "package.py", "wheel", cwd=tmp_path)
    wheel = next(clone.glob("dist/*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist() if "dist-info" not in entry.filename}
    ours = {name for name in tracked() if name.startswith(("app/", "models/", "scorer/", "vision/"))}
    assert set(sizes) == {name for name in ours if not name.endswith((".pt", ".safetensors"))}
    assert sum(size for name, size in sizes.items() if name.endswith(".onnx")) < 20_000_000
    program = new_environment(tmp_path / "env", wheel)
    reads_a_photo([program("titusen")], tmp_path)
    assert "torch" not in uv("pip", "list", "--python", program("python")).stdout


def test_titusen_installs_from_a_git_address(tmp_path):
    reads_a_photo([new_environment(tmp_path / "env", f"git+{ROOT.as_uri()}")("titusen")], tmp_path)


COPY_AS_BUILDOZER_DOES = """
from buildozer import Buildozer
from pythonforandroid.build import Context
from pythonforandroid.graph import get_recipe_order_and_bootstrap

builder = Buildozer("buildozer.spec")
builder.targetname = "android"
builder._copy_application_sources()
recipes, others, bootstrap = get_recipe_order_and_bootstrap(Context(), builder.config.getlist("app", "requirements"))
print(builder.get_version(), bootstrap.name, *sorted(others), sep="\\n", file=open("found.txt", "w"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Buildozer is for Linux")
def test_what_goes_into_the_apk_is_enough_to_play(clone, tmp_path):
    shutil.copytree(start.ensure_uv().parents[1], clone / ".uv" / start.UV_VERSION)
    run(sys.executable, clone / ".ci" / "package.py", "android-source", cwd=tmp_path)
    builder = new_environment(tmp_path / "builder", "buildozer==1.6.0", "python-for-android==2026.5.9")
    run(builder("python"), "-c", COPY_AS_BUILDOZER_DOES, cwd=clone, HOME=str(tmp_path))
    version, bootstrap, *without_recipes = (clone / "found.txt").read_text().split()
    assert f'\nversion = "{version}"' in (ROOT / "pyproject.toml").read_text("utf-8")
    assert bootstrap == "sdl2"

    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    required = set(spec["app"]["requirements"].split(","))
    assert not required & set(without_recipes)
    assert (ROOT / spec["app"]["icon.filename"]).is_file()

    source = clone / ".buildozer" / "android" / "app"
    assert not list(source.rglob("*.so"))
    in_place_of_recipes = ["opencv-python-headless==4.12.*", *required - {"python3", "sqlite3", "opencv"}]
    titusen = [new_environment(tmp_path / "env", *in_place_of_recipes)("python"), source / "main.py"]
    installed.watches_a_film(titusen, tmp_path)
    installed.plays_in_the_window_from_a_phone(titusen, tmp_path)
