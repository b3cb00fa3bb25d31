import csv
import random
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from PIL import Image

from app.storage.store import Store
from scorer import Game, Rules, Throw, Turn, read_game
from tests.support import play_casually

AWKWARD = ("=1+1", "[b]", "<i>", "A, B", "#1")


def tap_turn(app, seat, in_round):
    from app.ui.sheet import Sheet

    turns = app.widgets(Sheet)[0].turns
    app.touch(turns, turns.cell(seat, in_round))


def test_editing_a_turn_says_what_else_changes_and_can_be_undone(start):
    app = start(players=("A", "B"))
    app.app.session.play(Turn(1000), Turn(1200), Turn(300))
    app.settle()
    tap_turn(app, 2, 1)
    app.type_number(1250)
    assert app.game.totals == [1300, 1250]
    tap_turn(app, 1, 1)
    app.type_number(0)
    assert "round 2 is now short of the opening" in app.text
    app.tap("Change it")
    assert app.game.totals == [0, 1250]
    app.tap("Undo")
    assert app.game.totals == [1300, 1250]


def test_players_change_mid_game(start):
    app = start(players=("A", "B"))
    app.type_total(1000)
    for label in ("Menu", "Players and advice", "Add a player"):
        app.tap(label)
    app.write("a")
    app.tap("OK")
    assert "Two players" in app.text
    app.write("C")
    app.tap("OK")
    app.tap("Rename")
    app.write("Å")
    for label, nth in (("OK", 0), ("Up", 1), ("Retire", 2), ("Retire", 0)):
        app.tap(label, nth)
    assert (app.game.players, app.game.totals, app.game.seat) == (["Å", "C", "B"], [1000, 0, 0], 2)
    assert app.game.state.players[2].retired


def test_house_rules_are_remembered_by_name(start):
    app = start()
    for label in ("Standard", "Short game", "5000", "15\u00a0000", "Remember these rules"):
        app.tap(label)
    app.write("Hytta")
    app.tap("OK")
    app = start()
    for label in ("Standard", "Hytta", "Back"):
        app.tap(label)
    app.write("A")
    app.tap("Start the game")
    assert app.game.rules == Rules(opening=500, target=15_000)


def test_names_stay_text_in_every_export(start, home):
    app = start(players=AWKWARD)
    app.type_total(1000)
    assert all(name in app.text for name in AWKWARD)
    assert not any(getattr(widget, "markup", False) for widget in app.widgets())
    app.tap("Menu")
    for kind in ("Picture", "Spreadsheet", "Written game"):
        for label in ("Export", kind, "OK"):
            app.tap(label)
    files = {path.suffix: path for path in (home / "exports").iterdir()}
    assert read_game(files[".txt"].read_text("utf-8")) == app.game
    assert files[".csv"].read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(files[".csv"].read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert rows == [
        ["Round", "'=1+1", *AWKWARD[1:]],
        ["1", "1000", "", "", "", ""],
        ["Total", "1000", "0", "0", "0", "0"],
    ]
    with Image.open(files[".png"]) as picture:
        assert picture.convert("L").getextrema()[0] < 60


def test_the_language_switches_at_once_and_is_remembered(start):
    app = start(players=("A",))
    app.tap("Menu")
    app.tap("Norsk bokmål")
    app.tap("Slik spiller du")
    assert "Kast alle seks terningene" in app.text
    assert "Angre" in start().text


def test_past_games_remembered_players_and_the_review(start, home):
    *_, finished = play_casually(Game.start(["Red", "Blue"]), random.Random(2))
    Store(home).save(finished, None)
    app = start(players=("C",))
    app.tap("Menu")
    app.tap("Past games")
    assert "1/1" in app.text
    app.tap("20")
    assert app.game == finished
    app.tap("Look back")
    app.until(lambda: "Costliest decisions" in app.text)
    assert app.text.count("Better: keep") == 3
    for label in ("Back", "New game", "+ Blue", "Start the game"):
        app.tap(label)
    assert app.game.players == ["Blue"]


def test_a_damaged_store_is_announced(start, home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"rubbish" * 300)
    app = start()
    app.until(lambda: "set aside as" in app.text)
    assert len(list(home.glob("damaged-*"))) == 1


def test_a_game_that_the_store_refuses_is_rescued_on_closing(start, home):
    (home / "games.sqlite3").mkdir(parents=True)
    app = start(players=("A",))
    app.tap("OK")
    app.type_total(1000)
    assert "cannot be saved" in app.text
    start()
    assert [read_game(path.read_text("utf-8")).totals for path in (home / "exports").iterdir()] == [[1000]]


def test_the_code_on_screen_holds_the_phones_address_and_the_server_stops_with_it(start):
    from app.ui.screens.camera import QrCode
    from tests.app.test_phone import send

    app = start(players=("A",), camera="phone", listen=("127.0.0.1", 0))
    texture, phone = app.widgets(QrCode)[0].export_as_image().texture, app.app.phone
    pixels = np.frombuffer(texture.pixels, np.uint8).reshape(texture.height, texture.width, 4)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(pixels[..., 0].copy())[0] == phone.addresses[0]
    assert urlsplit(phone.addresses[0]).scheme == "https"
    assert send(phone) == 200
    app.until(lambda: "Read these" in app.text)
    app.tap("Menu")
    app.tap("Camera")
    app.until(lambda: "Dice read: 6" in app.text)
    app.tap("No camera")
    with pytest.raises(ConnectionError):
        send(phone)


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (1280, 800)])
@pytest.mark.parametrize("players", [1, 12])
def test_everything_tappable_is_48_dp_on_every_screen(start, size, players):
    from kivy.metrics import dp
    from kivy.uix.behaviors import ButtonBehavior

    app = start()
    app.resize(*size)
    game = Game.start([f"A very long name, number {seat}" for seat in range(players)], Rules(opening=0))
    app.app.play(game.play(*[Turn(50)] * 40 * players, Throw((1, 1, 3, 4, 5, 6))))
    app.settle()
    assert app.app.root.width == size[0]
    for path in (
        [],
        *(["Menu", label] for label in ("Score sheet", "Players", "New game", "Past games", "Camera", "How to play")),
    ):
        for label in path:
            app.tap(label)
        assert min(min(widget.size) for widget in app.widgets(ButtonBehavior)) >= dp(48) - 0.5, path
        app.press("\x1b\x1b")


def test_an_android_frame_is_turned_upright():
    from app.ui.android import upright

    grey = np.zeros((4, 8), np.uint8)
    grey[0, 0] = 255
    buffer = grey.tobytes() + b"\x80" * 16
    assert upright(buffer, (8, 4), sensor=90, display=90)[0, 0].min() == 255
    portrait = upright(buffer, (8, 4), sensor=90, display=0)
    assert (portrait.shape, portrait[0, -1].min()) == ((8, 4, 3), 255)
