"""The Windows program or the Mac app that .ci/package.py left in dist/. On Linux it runs under Wine."""

import json
import runpy
import shutil
import sys

import pytest

from app.storage import folders
from tests import installed
from tests.support import ROOT, titusen

pytestmark = pytest.mark.program


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Åse sine spill")
    if sys.platform == "darwin":
        installed.run("ditto", "-x", "-k", *ROOT.glob("dist/*-mac-*.zip"), folder, cwd=folder)
        return [folder / "Titusen.app" / "Contents" / "MacOS" / "titusen-cli"]
    shutil.unpack_archive(*ROOT.glob("dist/*-windows.zip"), folder)
    return [*([] if sys.platform == "win32" else ["wine"]), folder / "Titusen" / "titusen-cli.exe"]


@pytest.fixture(autouse=True)
def wine(monkeypatch):
    """Its window needs a real X server, such as that of xvfb-run."""
    if sys.platform == "linux":
        for name, value in runpy.run_path(str(ROOT / ".ci" / "package.py"))["WINE"].items():
            monkeypatch.setenv(name, value)


def test_it_reads_a_photo_with_onnxruntime(program, tmp_path):
    assert "onnxruntime could not" not in installed.reads_a_photo(program, tmp_path)


def test_it_follows_the_demo_film(program, tmp_path):
    done = installed.run(*program, "follow", folders.BUNDLED / "demo.mp4", "--players", "A,B", "--json", cwd=tmp_path)
    written = titusen("replay", folders.BUNDLED / "demo.txt", "--json")
    assert json.loads(done.stdout)["turns"] == json.loads(written.stdout)["turns"]


def test_it_plays_in_the_window_from_a_phone(program, tmp_path):
    installed.plays_in_the_window_from_a_phone(program, tmp_path)


@pytest.mark.skipif(sys.platform == "darwin", reason="the library is Windows's")
def test_opencv_takes_over_from_an_onnxruntime_that_does_not_load(program, tmp_path):
    libraries = list(program[-1].parent.rglob("onnxruntime_pybind11_state.pyd"))
    whole = libraries[0].read_bytes()
    libraries[0].write_bytes(b"no library")
    try:
        assert "so OpenCV reads the dice" in installed.reads_a_photo(program, tmp_path)
    finally:
        libraries[0].write_bytes(whole)
