import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from app.play.launch import DEMO_FILM
from tests.support import DEMO_THROW, film_frames, wait_for
from vision import BadSource, Watcher, open_source, sources

JPEGS = [cv2.imencode(".jpg", frame)[1].tobytes() for frame in film_frames()]


class Stream(BaseHTTPRequestHandler):
    """MJPEG on loopback. The server's `mode` is "play", "freeze", "stall" or "drop"."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            for index in range(1200):
                if self.server.mode == "drop":
                    return
                if self.server.mode != "stall":
                    jpeg = JPEGS[60 if self.server.mode == "freeze" else index % len(JPEGS)]
                    self.wfile.write(
                        b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                    )
                time.sleep(0.05)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def stream(monkeypatch):
    monkeypatch.setattr(sources, "FROZEN_S", 1.5)
    monkeypatch.setattr(sources, "RETRY_S", 0.1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        server.mode, server.address = "play", f"http://127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.mode = "drop"
        server.shutdown()


def test_a_throw_is_read_from_a_stream(stream, reader):
    watcher = Watcher(reader)
    with open_source(stream.address) as source:
        frames = (frame for frame, _ in zip(source.frames(), range(1000), strict=False) if frame)
        assert next(rest for frame in frames if (rest := watcher.see(frame)) and rest.thrown).values == DEMO_THROW


@pytest.mark.parametrize(("mode", "words"), [("drop", "stopped"), ("stall", "stopped"), ("freeze", "frozen")])
def test_a_stream_in_trouble_says_so_and_comes_back(stream, mode, words):
    with open_source(stream.address) as source:
        frames = source.frames()
        wait_for(lambda: next(frames))
        stream.mode = mode
        wait_for(lambda: next(frames) is None and words in str(source.trouble))
        assert [next(frames) for _ in range(4)] == [None] * 4
        stream.mode = "play"
        wait_for(lambda: next(frames) and source.trouble is None)


def test_a_stream_that_never_starts_is_named_without_its_password(stream, monkeypatch):
    monkeypatch.setattr(sources, "TIMEOUT_MS", 500)
    stream.mode = "stall"
    with pytest.raises(BadSource, match=r"no pictures come from http://127"):
        open_source(stream.address.replace("//", "//me:secret@"))


class Webcam:
    plugged_in = gives_pictures = True

    def __init__(self, number):
        self.set = self.release = lambda *arguments: None
        self.isOpened = lambda: Webcam.plugged_in

    def grab(self):
        return Webcam.plugged_in and Webcam.gives_pictures

    def read(self):
        time.sleep(0.01)
        return self.grab(), np.random.default_rng().integers(0, 255, (20, 20, 3), np.uint8)


@pytest.mark.parametrize(("fault", "words"), [("plugged_in", "is missing"), ("gives_pictures", "another program")])
def test_a_missing_or_busy_camera(monkeypatch, fault, words):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)
    monkeypatch.setattr(Webcam, fault, False)
    with pytest.raises(BadSource, match=words):
        open_source("0")


def test_an_unplugged_camera_is_taken_up_again(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)
    with open_source("0") as source:
        monkeypatch.setattr(Webcam, "plugged_in", False)
        wait_for(lambda: source.trouble)
        monkeypatch.setattr(Webcam, "plugged_in", True)
        wait_for(lambda: source.trouble is None)


def test_a_slow_reader_gets_only_the_newest_frame():
    source = sources.LiveSource()
    for shade in range(5):
        source.publish(np.full((8, 8, 3), shade, np.uint8))
    frames = source.frames()
    assert (next(frames).image.max(), next(frames)) == (4, None)


def test_a_video_keeps_its_own_time(tmp_path):
    (tmp_path / "blåbær.mp4").write_bytes(DEMO_FILM.read_bytes())
    with open_source(str(tmp_path / "blåbær.mp4")) as source:
        times = [frame.time for frame, _ in zip(source.frames(), range(21), strict=False)]
    assert times[::10] == pytest.approx([0, 0.5, 1])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.mp4", b"", "empty"),
        ("a.txt", b"players A, B\n" * 500, "not a video"),
        ("a.mp4", DEMO_FILM.read_bytes()[:90_000], "cut short"),
    ],
    ids=["empty", "text", "cut"],
)
def test_bad_videos(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadSource, match=words):
        open_source(str(tmp_path / name))


def test_a_video_that_breaks_off_says_where(tmp_path):
    writer = cv2.VideoWriter(str(path := tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (960, 540))
    for frame in film_frames():
        writer.write(frame)
    writer.release()
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadSource, match="cut short after"):
        list(open_source(str(path)).frames())
