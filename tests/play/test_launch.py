"""What a start opens on, and what an end rescues."""

import io
import signal
import socket
import subprocess
import sys
import zipfile
from argparse import Namespace
from unittest.mock import Mock

import cv2
import pytest

from app import main
from app.capture.frame_loop import FrameLoop, open_named
from app.cli import watching
from app.play import commands as do
from app.play.launch import DEMO_FILM, Launch, first_game, is_demo, start
from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from app.storage.transfer import backups
from app.storage.transfer.imports import import_files
from app.storage.win_tables import Tables
from app.views.view import as_json
from scorer import Game, Join, Rules, read_game
from scorer.advice.table import WinTable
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


def play(players, *commands, **options):
    """One run of the program. Gives the game that it ends on, and what it said."""
    with start(Launch(players=tuple(players), **options)) as runtime:
        for command in commands:
            runtime.apply(command)
        return runtime.game, runtime.view().notices


@pytest.mark.parametrize("reordering", [do.DrawStarter(), do.Rematch(), do.NewGame(("c", "B", "a"))])
def test_the_same_players_in_any_order_or_case_resume_their_game(reordering, monkeypatch):
    monkeypatch.setattr("random.randint", lambda first, last: 2)
    game, _notices = play("ABC", reordering, do.TypeTotal(1000))
    assert play("ABC") == (game, ())


def test_a_game_that_is_set_aside_is_told_of_and_comes_back_for_its_players():
    game, _notices = play("ABC", do.TypeTotal(1000))
    [notice] = play("XY", do.TypeTotal(2000))[1]
    assert "game of A, B and C is set aside" in notice
    assert "started with those players" in notice
    assert play("cab")[0] == game
    assert "Past games" in play("ABC", rules=Rules(opening=0))[1][0]


def test_a_start_leaves_the_game_that_it_resumes_as_it_is(home):
    play("AB", do.TypeTotal(1000))
    listings = Store(home).listings()
    play("AB")
    assert Store(home).listings() == listings


def test_a_port_that_is_in_use_sets_no_game_aside(home):
    game, _notices = play("AB", do.TypeTotal(1000))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--players", "X,Y", "--listen", f"127.0.0.1:{taken.getsockname()[1]}"]) == 2
    assert (Store(home).last_played()[0], len(Store(home).listings())) == (game, 1)


def test_a_game_by_hand_loads_neither_the_follower_nor_opencv():
    by_hand = """if True:
        import sys
        from app.play import commands as do
        from app.play.launch import Launch, start
        with start(Launch(players=("A", "B"))) as runtime:
            for command in do.TypeThrow((1, 1, 1, 2, 3, 4)), do.BankTurn(), do.ChangeTotal(0, 1, 1500), do.Undo():
                runtime.apply(command)
        print(runtime.game.totals, [name for name in sys.modules if name.startswith(("cv2", "app.following"))])"""
    assert subprocess.check_output([sys.executable, "-c", by_hand], cwd=ROOT, text=True) == "[1000, 0] []\n"


def no_camera(name):
    if name == "phone":
        return open_named(name)
    raise BadSource("waiting for the phone")


def test_a_camera_for_one_run_is_not_remembered_after_a_phone_has_had_its_turn(home):
    with start(Launch(), no_camera) as runtime:
        runtime.apply(do.UseCamera("2"))
    with start(Launch(camera="3"), no_camera) as runtime:
        assert runtime.apply(do.UsePhoneCamera(True)).camera.source == "phone"
        assert runtime.apply(do.UsePhoneCamera(False)).camera.source == "3"
    assert Settings.load(Store(home)).camera == "2"


def test_a_film_is_not_played_again_after_a_phone_has_had_its_turn():
    with start(Launch(camera="game.mp4"), no_camera) as runtime:
        runtime.apply(do.UsePhoneCamera(True))
        assert runtime.apply(do.UsePhoneCamera(False)).camera.state == "off"


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://admin:s3cret@127.0.0.1:{port}/live",
        "http://admin:s3cret/#?@x@127.0.0.1:{port}/video",
        "http://127.0.0.1:{port}/videostream.cgi?user=admin&pwd=s3cret",
        "http://127.0.0.1:{port}/videostream.cgi?pwd=x@s3cret",
        "rtsp://127.0.0.1:{port}/user=admin&password=s3cret&channel=1",
    ],
)
def test_a_streams_password_stays_on_this_machine(home, address, monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Mock(isOpened=lambda: False))
    address = address.format(port=8080)
    with start(Launch()) as runtime:
        runtime.apply(do.UseCamera(address))
        assert "No pictures come from" in wait_for(lambda: runtime.view().camera.trouble)
        assert "s3cret" not in as_json(runtime.view())
    with zipfile.ZipFile(io.BytesIO(backups.as_zip(Store(home)))) as backup:
        assert b"s3cret" not in backup.read(backups.MANIFEST)
    assert Settings.load(Store(home)).camera == address


def test_a_reader_that_crashes_is_not_the_end_of_the_source(monkeypatch):
    monkeypatch.setattr("vision.pipeline.Pipeline.see", Mock(side_effect=MemoryError))
    monkeypatch.setattr("threading.excepthook", lambda _arguments: None)
    loop = FrameLoop(open_named(str(DEMO_FILM)), listener := Mock())
    loop.start()
    assert loop.wait(60)
    listener.ended.assert_called_once_with(whole=False)


def test_a_win_table_that_is_no_longer_wanted_is_not_taken_into_use(monkeypatch):
    monkeypatch.undo()
    tables, unwanted = Tables(), WinTable(Rules(target=500, opening=0), None)
    monkeypatch.setattr("app.storage.win_tables.build", lambda rules, report: tables.get(Rules()) and unwanted)
    tables._wanted = unwanted.rules
    tables._build(unwanted.rules)
    assert tables.get(Rules()).fits(Rules())


def test_a_rescued_game_keeps_its_id_so_that_its_import_is_resumed(home, monkeypatch):
    with start(Launch(players=("A", "B"))) as runtime:
        runtime.apply(do.TypeTotal(1000))
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", Mock(side_effect=StoreError("The disk is read-only.")))
            game_id = runtime.apply(do.TypeTotal(1500)).game.id
            runtime.close()
    assert import_files(Settings.load(Store(home)), (home / "exports").iterdir()).updated == [game_id]
    assert (play("AB")[0].totals, len(Store(home).listings())) == ([1000, 1500], 1)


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
        assert (is_demo(runtime), runtime.game.players) == (True, ["Kari", "Ola"])
    assert Store(home).listings() == []


@pytest.mark.parametrize(
    "begin", [lambda: start(Launch(demo=True)), lambda: watching.opened(Namespace(source=str(DEMO_FILM)))]
)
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
