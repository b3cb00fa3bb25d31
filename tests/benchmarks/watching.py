"""The cost of watching a table, on Linux: python -m tests.benchmarks.watching still|window|hour"""

import itertools
import os
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from app.following.follower import Follower
from app.play.launch import DEMO_FILM
from scorer import Game, Rules
from tests.support import dice_picture
from vision import Frame, Watcher, open_source
from vision.sources import LiveSource


def megabytes(field="VmRSS"):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def still(seconds=20):
    """Noisy 720p frames of six dice, 30 a second in real time. Decoding a camera's stream is not counted."""
    rng, picture = np.random.default_rng(0), cv2.resize(dice_picture(), (1280, 720))
    frames = itertools.cycle([cv2.add(picture, rng.integers(0, 12, picture.shape, np.uint8)) for _ in range(7)])
    source, watcher = LiveSource(), Watcher()
    for length in (2, seconds):
        began, used = time.monotonic(), time.process_time()
        for index in range(30 * length):
            time.sleep(max(0, began + index / 30 - time.monotonic()))
            source.publish(next(frames))
            watcher.see(source.latest)
    print(f"{(time.process_time() - used) / seconds:.1%} of one core")


def window():
    """The time between the window's frames while the demo is read."""
    os.environ["TITUSEN_HOME"] = tempfile.mkdtemp()
    from app.ui.application import Clock, Launch, TitusenApp

    app, gaps = TitusenApp(Launch(demo=True)), []
    Clock.schedule_interval(lambda gap: app.stop() if app.eyes.ended else gaps.append(1000 * gap), 0)
    app.run()
    median, worst_twentieth, worst = np.percentile(gaps[30:], (50, 95, 100))
    print(f"frames: median {median:.0f} ms, 95% under {worst_twentieth:.0f} ms, longest {worst:.0f} ms")
    print(f"memory: {megabytes('VmHWM'):.0f} MB at most; totals {app.session.game.totals}")


def hour():
    """The demo film over and over, at 10 frames a second, through the reader and the follower."""
    watcher, follower, now = Watcher(), Follower(Game.start("AB", Rules(target=100_000)), attended=False), 0.0
    for minute in range(10, 61, 10):
        while now < 60 * minute:
            with open_source(str(DEMO_FILM)) as film:
                for frame in itertools.islice(film.frames(), 0, None, 2):
                    now += 0.1
                    if rest := watcher.see(Frame(frame.image, now)):
                        follower.see(rest)
        print(f"{minute} minutes: {megabytes():.0f} MB, {len(follower.game.moves)} moves", flush=True)


if __name__ == "__main__":
    {"still": still, "window": window, "hour": hour}[sys.argv[1]]()
