"""The cost of watching a table, on Linux: python -m tests.benchmarks.watching still|busy|window|hour"""

import itertools
import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from app.following.follower import Follower
from scorer import Game, Rules
from tests.support import DICE, dice_picture
from vision import Reader, open_source
from vision.detect.backends import spare_opencv_threads
from vision.pipeline import Pipeline, Ticker, weighed
from vision.sources.frames import LiveSource
from vision.track.frame_gate import FrameGate
from vision.track.throw_classifier import shipped_odds
from vision.track.tracker import Tracker

BUSY_FILM = DICE.parent / "table-sim" / "films" / "09-fast.mp4"


def megabytes(field="VmRSS"):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def still(seconds=20):
    """Noisy 720p frames of six dice, 30 a second in real time. Decoding a camera's stream is not counted."""
    rng, picture = np.random.default_rng(0), cv2.resize(dice_picture(), (1280, 720))
    frames = itertools.cycle([cv2.add(picture, rng.integers(0, 12, picture.shape, np.uint8)) for _ in range(7)])
    source, observer = LiveSource(), Pipeline()
    for length in (2, seconds):
        began, used = time.monotonic(), time.process_time()
        for index in range(30 * length):
            time.sleep(max(0, began + index / 30 - time.monotonic()))
            source.publish(next(frames))
            observer.see(source.latest)
    print(f"{(time.process_time() - used) / seconds:.1%} of one core")


def window():
    """The time between the window's frames while the demo is read."""
    os.environ["TITUSEN_HOME"] = tempfile.mkdtemp()
    from app.cli.window import serve_phones
    from app.window.application import Clock, Launch, TitusenApp

    app, gaps = TitusenApp(Launch(demo=True), serve_phones), []
    Clock.schedule_interval(
        lambda gap: app.stop() if app.runtime.view().camera.state == "ended" else gaps.append(1000 * gap), 0
    )
    app.run()
    median, worst_twentieth, worst = np.percentile(gaps[30:], (50, 95, 100))
    print(f"frames: median {median:.0f} ms, 95% under {worst_twentieth:.0f} ms, longest {worst:.0f} ms")
    print(f"memory: {megabytes('VmHWM'):.0f} MB at most; totals {app.runtime.game.totals}")


def busy():
    """A film of fast play at 15 frames a second: decoding, reading and following."""
    observer, follower, used = Pipeline(), Follower(Game.start("ABC", Rules(opening=0))), time.process_time()
    with open_source(str(BUSY_FILM)) as film:
        for frame in film.frames():
            for evidence in observer.see(frame):
                follower.see(evidence)
    print(f"{(time.process_time() - used) / frame.time:.0%} of one core")


def hour():
    """That film over and over for an hour, through the tracker and the follower. Its frames are read once."""
    glancer, tracker, ticker, start, told = FrameGate(Reader(threads=1)), Tracker(), Ticker(), 0.0, 0
    follower = Follower(Game.start("ABC", Rules(opening=0, target=100_000)))
    with open_source(str(BUSY_FILM)) as film:
        glances = [glance for frame in film.frames() if (glance := glancer.see(frame))]
    while start < 3600:
        for glance in glances:
            found = weighed(tracker.see(replace(glance, time=start + glance.time)), shipped_odds())
            for evidence in ticker.with_ticks(found, start + glance.time, too_slow=False):
                follower.see(evidence)
        start += glances[-1].time + 1 / 15
        if start // 600 > told:
            told += 1
            print(f"{start / 60:.0f} minutes: {megabytes():.0f} MB, {len(follower.game.moves)} moves", flush=True)


if __name__ == "__main__":
    spare_opencv_threads()  # as the app does
    {"still": still, "busy": busy, "window": window, "hour": hour}[sys.argv[1]]()
