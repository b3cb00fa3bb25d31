"""What any installed Titusen must be able to do, whichever command starts it."""

import json
import os
import ssl
import subprocess
import time
import urllib.request

import cv2

from tests.support import DEMO_THROW, dice_picture, film_frames, json_lines


def environment(**settings):
    """Without the checkout on its path."""
    return {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | settings


def attempt(*command, cwd, **settings):
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=cwd, env=environment(**settings), input="", capture_output=True, text=True, check=False
    )


def run(*command, cwd, **settings):
    done = attempt(*command, cwd=cwd, **settings)
    assert done.returncode == 0, done.stderr
    return done


def reads_a_photo(titusen, folder, **settings):
    """Gives what was said on standard error."""
    (folder / "blåbær.png").write_bytes(cv2.imencode(".png", dice_picture())[1].tobytes())
    done = run(*titusen, "read", "blåbær.png", "--json", cwd=folder, **settings)
    assert sorted(die["value"] for die in json.loads(done.stdout)["dice"]) == DEMO_THROW
    return done.stderr


def watches_a_film(titusen, folder):
    frames = film_frames()
    writer = cv2.VideoWriter(str(folder / "throw.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    throws = json_lines(run(*titusen, "watch", "throw.avi", "--json", cwd=folder).stdout)
    assert [throw["values"] for throw in throws] == [DEMO_THROW]


def plays_in_the_window_from_a_phone(titusen, folder):
    command = [*map(str, titusen), "--camera", "phone", "--players", "A,B", "--listen", "127.0.0.1:0"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    own_certificate = ssl.create_default_context()
    own_certificate.check_hostname, own_certificate.verify_mode = False, ssl.CERT_NONE
    app = subprocess.Popen(command, cwd=folder, env=environment(), text=True, **pipes)
    try:
        said = ""
        while not (line := app.stderr.readline()).startswith("https://"):
            assert line, said
            said += line

        def ask(route, body=None):
            request = urllib.request.Request(
                line.strip().replace("/?", f"{route}?"),
                body and json.dumps(body).encode(),
                {"Content-Type": "application/json"},
            )
            with urllib.request.urlopen(request, context=own_certificate, timeout=60) as answer:
                return answer.read().decode()

        assert "<script" in ask("/")
        move = {"id": "1", "revision": json.loads(ask("/game"))["revision"], "move": "turn 1050"}
        assert json.loads(ask("/move", move))["totals"] == [1050, 0]
        time.sleep(5)  # for the window to draw it, and fail if a part of it was left out
        assert app.poll() is None, app.stderr.read()
    finally:
        app.kill()
        app.wait()
