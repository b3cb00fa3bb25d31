import subprocess
import sys

import pytest

from app.play.commands import TypeThrow
from app.views.view import CameraView
from scorer import Game, Rules, Turn
from tests.support import ROOT
from tests.window.tour import NAMES, SIZES, long_game, tour

DIGIT_HEIGHT = 1456 / 2048  # of the font size, in Roboto


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_text_is_cut_or_overlaps_on_any_screen(start, monkeypatch, language, players):
    from app.window.forms.frames import FormScreen
    from app.window.routes import ROUTES
    from tests.window.faults import faults

    monkeypatch.setenv("LANGUAGE", language)
    app = start(camera=None, listen=("127.0.0.1", 0))
    found, visited = [], set()
    for stop in tour(app, players):
        visited.add(type(app.screen))
        for size in SIZES:
            app.resize(*size)
            found += [f"{stop}, {size}: {fault}" for fault in faults(app)]
    assert found == []
    assert visited == {*ROUTES.values(), FormScreen}


def test_the_walk_finds_text_that_is_cut_or_overlaps(start):
    from app.window.play.hand import Situation, Thrower
    from tests.window.faults import faults

    app = start(players=("W" * 40, "B", "C"), size=(360, 640))
    assert any("is cut, in Tile" in fault for fault in faults(app))
    app.widgets(Situation)[0].pos = app.widgets(Thrower)[0].pos
    app.settle()
    assert any("overlaps" in fault and "Needs 1000" in fault for fault in faults(app))


@pytest.mark.parametrize("size", [(1366, 768), (1366, 700)], ids=["full screen", "under a title bar and a task bar"])
def test_the_thrower_and_all_totals_can_be_read_across_the_table(start, size):
    from app.window.play.hand import Thrower
    from app.window.play.scoreboard import Tile
    from tests.window.driver import written

    app = start(size=size)
    app.open(long_game(6))
    app.pretend(CameraView("0", "working"))
    parts = [*app.widgets(Tile), *app.widgets(Thrower)[0].walk(restrict=True)]
    large = [words.text for part in parts for words in written(part) if words.font_size * DIGIT_HEIGHT >= 36]
    totals = ["11 550", "12 050", "12 550", "13 050", "13 550", "14 050"]
    assert [text.replace("\u00a0", " ") for text in large] == [*totals, NAMES[0], "2100"]


@pytest.mark.parametrize("players", [4, 5, 6, 10])
def test_every_total_is_in_sight_on_a_small_phone_and_large_on_a_television(start, players):
    from app.window.play.scoreboard import Tile
    from tests.window.driver import written
    from tests.window.faults import edges, in_view

    app = start()
    app.open(Game.start("ABCDEFGHIJ"[:players], Rules(target=20_000)).play(*[Turn(10_550)] * players))
    for size in (*SIZES, (1920, 1080)):
        app.resize(*size)
        tiles = app.widgets(Tile)
        assert all(in_view(tile, edges(tile)) == pytest.approx(edges(tile)) for tile in tiles), size
    sizes = [words.font_size for tile in tiles for words in written(tile) if words.text == "10\u00a0550"]
    assert (len(sizes), min(sizes) >= 72) == (players, True)


@pytest.mark.parametrize("size", SIZES)
def test_with_twelve_players_the_thrower_is_in_sight(start, size):
    from app.window.play.scoreboard import Tile
    from tests.window.faults import edges, faults, in_view

    app = start(size=size)
    app.open(Game.start(list("ABCDEFGHIJKL"), Rules(opening=0)).play(*[Turn(50)] * 490))
    tile = app.widgets(Tile)[10]
    assert tile.player.throwing
    assert in_view(tile, edges(tile)) == pytest.approx(edges(tile), abs=1)
    assert [fault for fault in faults(app) if not fault.startswith("Sheet")] == []  # it scrolls sideways


@pytest.mark.parametrize("size", SIZES)
def test_nothing_jumps_between_throws(start, size):
    from app.window.play.part import Part

    app = start(players=("A", "B"), size=size)

    def places():
        buttons = [button for button in app.widgets() if getattr(button, "text", "").startswith(("Undo", "Menu"))]
        buttons += [button for button in app.widgets() if getattr(button, "text", "") == "Bust"]
        return [(*widget.pos, *widget.size) for widget in (*app.widgets(Part), *buttons)]

    before = places()
    for dice in [(1, 1, 3, 4, 5, 6), (5, 5, 5, 1, 1), (2, 2, 3, 3, 4, 6)]:
        app.runtime.apply(TypeThrow(dice))
        app.settle()
        assert places() == before


def test_a_dialog_follows_the_windows_size_and_no_kv_rule_does(start):
    app = start(players=("A", "B"))
    app.press("t")
    app.resize(360, 640)
    assert app.app.navigator.dialog.width == 348
    # Kivy crashes if the widget of such a rule is collected just as the window is resized.
    assert [path.name for path in ROOT.glob("app/**/*.kv") if "Window." in path.read_text("utf-8")] == []


def test_the_window_fits_a_laptop_at_150_percent(start):
    code = "from app.window import Config; print(Config.get('graphics', 'height'))"
    restored = int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True))
    assert (restored + 32 + 48) * 1.5 <= 1080  # with its title bar and the task bar
    window = start().app.root.parent
    window.maximize.reset_mock()
    start()
    window.maximize.assert_called_once()
