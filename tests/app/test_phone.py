"""The phone's page and server, on loopback."""

import http.client
import json
import os
import shutil
import signal
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect, sync_playwright

from app.web import server
from app.web.server import PhoneCamera
from tests.support import DEMO_THROW, ROOT, TITUSEN, dice_picture, film_frames, wait_for
from tests.vision.test_photo import png_header
from vision import BadSource, Watcher

JPEG = cv2.imencode(".jpg", dice_picture())[1].tobytes()
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the path")
expect.set_options(timeout=60_000)


@pytest.fixture
def phone():
    with PhoneCamera(("127.0.0.1", 0)) as camera:
        yield camera


def connect(phone):
    unchecked = ssl.create_default_context()
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    return http.client.HTTPSConnection(urlsplit(phone.addresses[0]).netloc, context=unchecked, timeout=20)


def send(phone, body=JPEG, path="/frame", name="one", query=None, method="POST", headers=None):
    connection = connect(phone)
    query = urlsplit(phone.addresses[0]).query if query is None else query
    connection.request(method, f"{path}?{query}&phone={name}", body, headers or {})
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.parametrize("query", ["", "key=", "key=wrong", "key=%C3%A5"])
def test_nothing_is_accepted_without_the_key(phone, query):
    assert send(phone, b"x", query=query) == send(phone, None, "/", query=query, method="GET") == 403
    assert send(phone, None, "/status", query=query) == 403
    assert phone.latest is None


def test_bad_frames_are_refused_and_a_good_one_still_arrives(phone):
    assert send(phone, None, headers={"Content-Length": "900000000"}) == 413  # before any of it is sent
    assert send(phone, iter([b"x" * (server.LARGEST_FRAME + 1)])) == 413
    assert [send(phone, body) for body in (b"", b"text", JPEG[:2000], png_header(9000, 9000))] == [400] * 4
    assert phone.latest is None
    assert send(phone) == 200
    assert phone.latest.image.shape == dice_picture().shape


def test_too_many_frames_are_refused(phone, monkeypatch):
    monkeypatch.setattr(server, "RATE_WINDOW_S", 600)
    assert [send(phone, b"") for _ in range(server.MOST_FRAMES + 1)][-2:] == [400, 429]


def test_a_dropped_connection_does_no_harm(phone):
    connection = connect(phone)
    connection.request(
        "POST", f"/frame?{urlsplit(phone.addresses[0]).query}&phone=one", JPEG[:500], {"Content-Length": len(JPEG)}
    )
    connection.close()
    assert send(phone) == 200


def test_a_second_phone_cannot_take_over_unnoticed(phone, monkeypatch):
    assert (send(phone), send(phone, b"", name="two"), list(phone.notices)) == (200, 409, [])
    monkeypatch.setattr(server, "SILENCE_S", 0)
    assert send(phone, name="two") == 200
    assert "taken over" in phone.notices[0]


def test_the_server_stops_with_the_source_and_keeps_its_certificate(phone, home):
    port, certificate = urlsplit(phone.addresses[0]).port, (home / "phone.pem").read_bytes()
    with pytest.raises(BadSource, match="cannot be served"):
        PhoneCamera(("127.0.0.1", port))
    phone.close()
    with pytest.raises(ConnectionError):
        send(phone)
    with PhoneCamera(("127.0.0.1", port)) as again:
        assert again.addresses != phone.addresses
    assert (home / "phone.pem").read_bytes() == certificate


@contextmanager
def browser_at(address, *flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic", *flags])
        page = browser.new_page(ignore_https_errors=True, viewport={"width": 360, "height": 740})
        page.goto(address)
        yield page
        browser.close()


@needs_chromium
def test_a_throw_goes_from_a_browsers_camera_to_the_sheet(tmp_path):
    empty, *frames = film_frames()
    # An empty table while the browser starts, the throw, and then dice at rest. The browser plays 30 frames a second.
    film = [empty] * 90 + frames + frames[-1:] * 900
    with (tmp_path / "dice.mjpeg").open("wb") as file:
        for index, frame in enumerate(film):
            file.write(cv2.imencode(".jpg", cv2.add(frame, (index % 2 * 2,) * 3))[1].tobytes())
    command = [*TITUSEN, "follow", "phone", "--listen", "127.0.0.1:0", "--players", "<i>A,B", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT) as follow:
        try:
            camera = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
            with browser_at(
                follow.stderr.readline().strip(), *camera, f"--use-file-for-fake-video-capture={file.name}"
            ) as page:
                expect(page.locator("#line")).to_have_text("1-2-4-4-4-6")
                expect(page.locator("#title")).to_have_text("<i>A")
                page.context.set_offline(True)
                expect(page.locator("#line")).to_contain_text("No contact")
                page.context.set_offline(False)
                expect(page.locator("#line")).to_have_text("1-2-4-4-4-6")
                page.wait_for_timeout(2000)
        finally:
            follow.send_signal(signal.SIGTERM)
        sheet = json.loads(follow.stdout.read())
    assert (sheet["throw"], sheet["questions"]) == (DEMO_THROW, [])


@needs_chromium
def test_a_browser_with_no_live_camera_sends_photos(phone, reader, tmp_path):
    (tmp_path / "throw.jpg").write_bytes(JPEG)
    with browser_at(phone.addresses[0]) as page:
        expect(page.locator("#button")).to_be_visible()
        page.set_input_files("#photo", tmp_path / "throw.jpg")
        frame = wait_for(lambda: phone.latest)
    assert Watcher(reader).see(frame).values == DEMO_THROW
