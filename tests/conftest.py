import os
import sys
import tempfile

import pytest

from app.text import language

os.environ["TITUSEN_HOME"] = tempfile.mkdtemp(prefix="titusen-tests-")  # for what is imported before any test runs
os.environ["LANGUAGE"] = "en"
os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TITUSEN_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    language.use("en")


@pytest.fixture(scope="session")
def reader():
    from vision import Reader

    return Reader(threads=1)
