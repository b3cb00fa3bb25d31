"""The product as users get it, in new environments outside the checkout."""

import configparser
import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions

import pytest

from tests.support import DICE, ROOT, needs_real_dice

pytestmark = pytest.mark.install

PLAY_THE_DEMO = """
import importlib.util, json, cv2
assert not importlib.util.find_spec("onnxruntime") and cv2.__version__.startswith("4.12")
import app.ui
from kivy.clock import Clock
from app.play.launch import Launch
from app.ui.application import TitusenApp
titusen = TitusenApp(Launch(demo=True))
Clock.schedule_interval(lambda _: titusen.stop() if titusen.eyes.ended or titusen.eyes.trouble else None, 0.5)
titusen.run()
print(json.dumps(titusen.session.game.totals))
"""


def run(*command, cwd=ROOT):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def new_environment(folder, *packages):
    run(sys.executable, "-m", "venv", folder)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "--quiet", "--no-compile", *packages)
    return programs


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_weights_and_no_tests(wheel):
    with zipfile.ZipFile(wheel) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    weights = [size for name, size in sizes.items() if name.endswith(".onnx")]
    assert len(weights) == 4
    assert sum(weights) < 20_000_000
    assert {"app/data/demo.mp4", "app/data/nb/ui.po", "app/data/standard-wins.npz", "app/web/page.html"} <= set(sizes)
    assert not any(name.startswith("tests/") for name in sizes)


@needs_real_dice
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_titusen_reads_a_real_photo(origin, wheel, tmp_path):
    programs = new_environment(tmp_path / "env", wheel if origin == "wheel" else f"git+{ROOT.as_uri()}")
    truth = json.loads((DICE / "check" / "photos.json").read_text("utf-8"))[0]
    reading = json.loads(run(programs / "titusen", "read", DICE / "check" / truth["file"], "--json", cwd=tmp_path))
    assert sorted(die["value"] for die in reading["dice"]) == truth["values"]
    assert "torch" not in run(programs / "pip", "list")


def test_the_android_requirements_are_enough_to_play_a_film(wheel, tmp_path):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    required = set(spec["app"]["requirements"].split(","))
    on_the_desktop = sorted(required - {"python3", "sqlite3", "opencv"})
    programs = new_environment(tmp_path / "env", "opencv-python-headless==4.12.*", *on_the_desktop)
    run(programs / "pip", "install", "--quiet", "--no-deps", wheel)
    assert json.loads(run(programs / "python", "-c", PLAY_THE_DEMO, cwd=tmp_path)) == [3200, 1050]

    run(
        programs / "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-compile",
        "--target",
        tmp_path / "p4a",
        "python-for-android",
    )
    recipes = {path.name.lower() for path in (tmp_path / "p4a" / "pythonforandroid" / "recipes").iterdir()}
    installed = distributions(path=[str(path) for path in (tmp_path / "env").rglob("site-packages")])
    pure = {package.name.lower() for package in installed if "-none-any" in package.read_text("WHEEL")}
    assert required <= recipes | pure
