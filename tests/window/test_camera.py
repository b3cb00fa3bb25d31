import threading
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from app.text.phrases import aim_text
from app.views.view import CameraView
from tests.support import dice_picture
from tests.web.client import Client
from vision import Reading
from vision.errors import BadSource


@pytest.fixture
def webcam(monkeypatch):
    """One that the system refuses, once it is let go. It lists the sources that were asked for."""

    class Webcam(list):
        answered = threading.Event()

    def open_named(name):
        opened.append(name)
        opened.answered.wait(30)
        raise BadSource("allow Titusen to use the camera, in the phone's settings")

    opened = Webcam()
    monkeypatch.setattr("app.window.application.open_named", open_named)
    monkeypatch.setattr("app.window.screens.camera.list_cameras", lambda: {"camera:Desk": "Desk"})
    yield opened
    opened.answered.set()


def test_the_first_start_asks_once_and_a_game_by_hand_has_no_camera(start, webcam):
    app = start(camera=None, players=("A",))
    assert "How shall I see the dice?" in app.text
    app.tap("By hand")
    app.type_total(1000)
    assert ("camera" in app.text.lower(), webcam) == (False, [])
    assert "Now throwing" in start(camera=None).text


def test_a_camera_that_is_slow_to_open_freezes_nothing_and_a_refusal_is_explained(start, webcam):
    app = start(camera=None, players=("A",))
    app.tap("A webcam")
    app.until(lambda: webcam)
    assert "Waiting for the camera" in app.text
    app.tap("Done")
    app.type_total(1000)
    assert (app.game.totals, webcam) == ([1000], ["camera:Desk"])
    webcam.answered.set()
    app.until(lambda: "Allow Titusen to use the camera" in app.text)
    app.tap("No picture")
    app.taps_on("No camera", "Done")
    assert "camera" not in app.text.lower()


def test_with_no_webcam_the_first_start_says_so_and_can_look_again_or_go_back(start, webcam, monkeypatch):
    plugged_in = {}
    monkeypatch.setattr("app.window.screens.camera.list_cameras", plugged_in.copy)
    app = start(camera=None)
    app.tap("A webcam")
    app.until(lambda: "I find no webcam" in app.text)
    app.press("\x1b")
    assert "How shall I see the dice?" in app.text
    app.tap("A webcam")
    app.until(lambda: "I find no webcam" in app.text)
    plugged_in["camera:Desk"] = "Desk"
    app.tap("Look again")
    app.until(lambda: webcam == ["camera:Desk"])


def test_a_camera_that_is_too_slow_is_said_on_the_play_screen(start):
    app = start(players=("A",))
    app.pretend(CameraView("0", "working", "The camera is too slow."))
    assert "The camera is too slow." in app.text


@pytest.mark.parametrize(
    ("shown", "text"), [(0, "I see no dice."), (5, "I see only five dice."), (7, "I see more than six dice.")]
)
def test_aiming_says_what_to_change(reader, shown, text):
    dice = reader.read(dice_picture()).dice
    said, good = aim_text(Reading((dice * 2)[:shown]))
    assert (said.startswith(text), len(said) > len(text), good) == (True, True, False)


def code_on_screen(app):
    return cv2.QRCodeDetectorAruco().detectAndDecode(np.asarray(app.screenshot().convert("L")))[0]


def test_a_phone_is_scanned_aimed_turned_and_shut_out(start):
    app = start(camera=None, players=("A",), listen=("127.0.0.1", 0))
    app.tap("A phone")
    address = code_on_screen(app)
    assert (urlsplit(address).scheme, "iPhone" in app.text, "Android" in app.text) == ("https", True, True)
    phone, picture = Client(address), dice_picture()

    def filming(text):
        noisy = cv2.add(picture, np.random.default_rng().integers(0, 3, picture.shape, np.uint8))
        assert phone.post("/frame", cv2.imencode(".jpg", noisy)[1].tobytes())[0] == 200
        return text in app.text

    app.until(lambda: filming("I read all six dice"))
    app.taps_on("Turn the picture", "Done", "Phones", "New code", "Make a new code")
    assert (app.game.moves, phone.get("/game")[0]) == ((), 403)
    phone = Client(code_on_screen(app))
    assert phone.get("/game")[0] == 200
    assert start().runtime.view().camera.rotation == 90
    phone.connection.close()
    with pytest.raises(ConnectionError):
        phone.get("/game")


def test_an_android_frame_is_turned_upright():
    from app.window.device.android import upright

    grey = np.zeros((4, 8), np.uint8)
    grey[0, 0] = 255
    buffer = grey.tobytes() + b"\x80" * 16
    assert upright(buffer, (8, 4), sensor=90, display=90)[0, 0].min() == 255
    portrait = upright(buffer, (8, 4), sensor=90, display=0)
    assert (portrait.shape, portrait[0, -1].min()) == ((8, 4, 3), 255)
