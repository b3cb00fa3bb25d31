import base64
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from app.play.launch import DEMO_FILM
from tests.support import DEMO_THROW, ROOT, film_frames, wait_for
from vision import BadSource, open_source
from vision.pipeline import Pipeline
from vision.sources.frames import LiveSource
from vision.throws import throw_in

JPEGS = [cv2.imencode(".jpg", frame)[1].tobytes() for frame in film_frames()]


class Stream(BaseHTTPRequestHandler):
    """MJPEG on loopback. The server's `mode` is "play", "freeze", "stall" or "drop"."""

    def do_GET(self):
        if (
            self.server.login
            and self.headers["Authorization"] != f"Basic {base64.b64encode(self.server.login).decode()}"
        ):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(200)
        if self.path != "/video":
            self.send_header("Content-Type", "image/jpeg")
            self.send_header("Content-Length", str(len(JPEGS[0])))
            self.end_headers()
            self.wfile.write(JPEGS[0])
            return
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
    monkeypatch.setattr("vision.sources.frames.FROZEN_S", 1.5)
    monkeypatch.setattr("vision.sources.cameras.RETRY_S", 0.1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        server.mode, server.address = "play", f"http://127.0.0.1:{server.server_port}/video"
        server.login = b""
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.mode = "drop"
        server.shutdown()


def test_a_throw_is_read_from_a_stream(stream, reader):
    pipeline = Pipeline(reader)
    with open_source(stream.address) as source:
        frames = (frame for frame, _ in zip(source.frames(), range(1000), strict=False) if frame)
        throws = (throw_in(evidence) for frame in frames for evidence in pipeline.see(frame))
        assert next(filter(None, throws)).values == DEMO_THROW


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
    monkeypatch.setattr("vision.sources.cameras.TIMEOUT_MS", 500)
    stream.mode, stream.login = "stall", b"me:secret"
    with pytest.raises(BadSource, match=r"no pictures come from http://127"):
        open_source(stream.address.replace("//", "//me:secret@"))


def test_a_wrong_or_missing_password_is_named_as_the_cause(stream):
    stream.login = b"me:secret"
    open_source(stream.address.replace("//", "//me:secret@")).close()
    with pytest.raises(BadSource, match="asks for a user name and a password"):
        open_source(stream.address)
    for wrong in (stream.address.replace("//", "//me:hemmelig@"), f"{stream.address}?user=me&pwd=hemmelig"):
        with pytest.raises(BadSource, match="refuses this user name and password") as refusal:
            open_source(wrong)
        assert "hemmelig" not in str(refusal.value)


class LockedRtspCamera(socketserver.StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            if line.startswith(b"CSeq"):
                self.wfile.write(b'RTSP/1.0 401 Unauthorized\r\n%sWWW-Authenticate: Basic realm="c"\r\n\r\n' % line)


def test_a_wrong_password_is_named_over_rtsp_too():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), LockedRtspCamera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with pytest.raises(BadSource, match=r"^rtsp://127.0.0.1:\d+/live refuses this user name and password"):
                open_source(f"rtsp://me:hemmelig@127.0.0.1:{server.server_address[1]}/live")
        finally:
            server.shutdown()


@pytest.mark.parametrize("path", ["/shot.jpg", "/snapshot", "/?action=snapshot"])
def test_an_address_that_serves_one_picture_is_told_from_a_stream(stream, path):
    with pytest.raises(BadSource, match="a single picture, not a stream"):
        open_source(stream.address.replace("/video", path))


def test_an_opencv_without_ffmpeg_is_named_as_the_cause(stream, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)
    with pytest.raises(BadSource, match="no FFmpeg"):
        open_source(stream.address)


LEAVE_A_STREAM = """
import sys, time
from vision import open_source
from vision.sources import cameras

class SlowShutdown:
    def __del__(self, sleep=time.sleep):
        sleep(1.5)  # long enough for a thread that still waits in OpenCV to come back

shutdown = SlowShutdown()
cameras.TIMEOUT_MS = 2000
source = open_source(sys.argv[1])
print(flush=True)
input()
if sys.argv[2] == "stall":
    time.sleep(0.4)
    source.close()
"""


@pytest.mark.parametrize("mode", ["play", "stall"])
def test_a_program_that_ends_while_it_reads_a_stream_is_not_aborted(stream, mode):
    command = [sys.executable, "-c", LEAVE_A_STREAM, stream.address, mode]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        stream.mode = mode
        program.communicate(b"\n", timeout=60)
    assert program.returncode == 0


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_film_is_turned_clockwise_and_can_be_turned_back_while_it_plays(degrees):
    first, second = film_frames(count=2)
    with open_source(str(DEMO_FILM), rotation=degrees) as source:
        frames = source.frames()
        turned = next(frames)
        source.rotation = 0
        plain = next(frames)
    assert (turned.rotation, plain.rotation) == (degrees, 0)
    assert np.array_equal(turned.image, np.rot90(first, -degrees // 90))
    assert np.array_equal(plain.image, second)


def test_a_stream_is_turned_from_its_first_frame(stream):
    with open_source(stream.address, rotation=90) as source:
        assert wait_for(lambda: source.latest).image.shape == (960, 540, 3)
        with pytest.raises(ValueError, match="not 45"):
            source.rotation = 45


def test_a_slow_reader_gets_only_the_newest_frame():
    source = LiveSource()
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


def test_a_film_trimmed_without_re_encoding_is_whole_until_it_is_damaged(tmp_path):
    """The sample is from `ffmpeg -ss 12 -i X -t 20 -c copy`, with key frames 15 s apart."""
    data = (ROOT / "tests" / "vision" / "samples" / "trimmed.mp4").read_bytes()
    (path := tmp_path / "a.mp4").write_bytes(data)
    assert list(open_source(str(path)).frames())[-1].time == pytest.approx(20, abs=0.5)
    lost = len(data) // 4
    for damaged in (data[:-lost], data[:-lost] + bytes(lost)):
        path.write_bytes(damaged)
        with pytest.raises(BadSource, match="cut short after"):
            list(open_source(str(path)).frames())


def test_a_video_that_breaks_off_says_where(tmp_path):
    writer = cv2.VideoWriter(str(path := tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (960, 540))
    for frame in film_frames():
        writer.write(frame)
    writer.release()
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadSource, match="cut short after"):
        list(open_source(str(path)).frames())
