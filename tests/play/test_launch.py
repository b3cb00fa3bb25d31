"""What a start opens on, and what an end rescues."""

import signal
import subprocess
import sys
from argparse import Namespace

import cv2
import pytest

from app.cli import watching
from app.play import commands as do
from app.play.launch import DEMO_FILM, Launch, first_game, is_demo, start
from app.storage.settings import Settings
from app.storage.store import Store
from scorer import Game, Join, read_game
from tests.play.table import Table
from tests.storage.support import GAME, sql
from tests.support import ROOT, wait_for
from tests.web.client import Client, running
from vision import BadSource


def test_an_unreadable_last_game_is_named(home):
    store = Store(home)
    store.save(GAME, None)
    sql(home, "UPDATE games SET written = 'players A\nfly'")
    assert first_game(Launch(), Settings.load(store)) is None
    assert "Line 2" in store.notices[0]


def test_the_last_game_is_resumed_unless_other_players_are_named(home):
    settings, game = Settings(Store(home)), Game.start(["A", "B"]).play(Join("C"))
    settings.store.save(game, None)
    for players in (None, ("A", "B"), ("A", "B", "C")):
        assert first_game(Launch(players=players), settings)[0] == game
    assert first_game(Launch(players=("C",)), settings) == (Game.start(["C"]), None)


def test_only_a_camera_that_was_chosen_is_turned_on_and_its_trouble_is_shown():
    opened = []

    def missing(name):
        opened.append(name)
        raise BadSource("camera {number} is missing, busy or not permitted", number=name)

    with start(Launch(), missing) as runtime:
        assert (runtime.view().camera.state, opened) == ("off", [])
        runtime.apply(do.UseCamera("3"))
        runtime.apply(do.Rotate(90))
    with start(Launch(), missing) as runtime:
        assert wait_for(lambda: runtime.view().camera.trouble).startswith("Camera 3 is missing")
        assert runtime.view().camera.rotation == 90
        assert runtime.apply(do.UseCamera("")).camera.trouble == ""


def test_the_demo_is_not_among_the_familys_games(home):
    with start(Launch(demo=True)) as runtime:
        assert (is_demo(runtime), runtime.game.players) == (True, ["Red", "Blue"])
    assert Store(home).listings() == []


@pytest.mark.parametrize("begin", [lambda: start(Launch()), lambda: watching.opened(Namespace(source=str(DEMO_FILM)))])
@pytest.mark.parametrize(("backend", "limits"), [("onnxruntime", [1]), ("opencv", [])])
def test_opencv_is_kept_to_one_thread_unless_it_runs_the_networks(monkeypatch, begin, backend, limits):
    asked = []
    monkeypatch.setattr(cv2, "setNumThreads", asked.append)
    monkeypatch.setattr("vision.detect.backends.best_backend", lambda: backend)
    with begin():
        assert asked == limits


def test_games_that_could_not_be_saved_are_saved_when_they_can_be(home):
    home.touch()  # a file where the folder should be
    table = Table(home)
    table.tap(do.NewGame(("A",)), do.TypeTotal(1000), do.NewGame(("B",)), do.TypeTotal(2000))
    assert "cannot be saved" in table.runtime.view().unsaved
    home.unlink()
    table.now += 60
    wait_for(lambda: not table.runtime.view().unsaved)
    table.restart()
    assert (table.game.totals, len(table.runtime.settings.store.listings())) == ([2000], 2)
    table.runtime.close()


@pytest.fixture
def rescued(home, tmp_path, monkeypatch):
    home.touch()
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return lambda: [read_game(path.read_text()).totals for path in tmp_path.glob("titusen-*.txt")]


@pytest.mark.skipif(sys.platform == "win32", reason="these signals cannot be sent there")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_serve_rescues_an_unsaved_game_when_it_is_stopped(rescued, name):
    with running("serve", "--players", "A,B") as process:
        assert Client(process.address).move("turn 1500")[0] == 200
        if name == "SIGHUP":  # the terminal is gone, and both the shell and the system say so
            process.stdout.close()
            process.stderr.close()
            process.send_signal(signal.SIGHUP)
        process.send_signal(getattr(signal, name))
        assert (process.wait(60), rescued()) == (0, [[1500, 0]])


@pytest.mark.skipif(sys.platform == "win32", reason="these signals cannot be sent there")
def test_a_program_that_never_closes_its_runtime_still_rescues_the_game(rescued):
    like_the_window = """if True:
        import signal
        from app.cli.signals import leave, on_stop
        from app.play.commands import TypeTotal
        from app.play.launch import Launch, start
        with on_stop(leave):
            start(Launch(players=("A",))).apply(TypeTotal(1500))
            signal.raise_signal(signal.SIGINT)"""
    done = subprocess.run(
        [sys.executable, "-c", like_the_window], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (done.returncode, rescued(), "The game is written to" in done.stderr) == (130, [[1500]], True)
