"""The stand-alone page in Chromium, on Linux: python -m tests.benchmarks.site SITE WHAT

SITE is a folder that `titusen site` has built, and WHAT one of:

    size                    the download
    start                   a second start, with the host stopped
    frames CHECKOUT [FILM]  a followed frame, against that checkout's code run natively
    film FILM               a film of table-sim as the camera, in real time
    photos                  every check photo, against the native reader
    webkit PREFIX [COUNT]   photos and a game in the WebKitGTK that is installed there, under Xvfb
    kills [COUNT]           kills of the browser while moves are played
    hour [MINUTES]          memory while a film is the camera
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from tests.site import trials
from tests.site.handset import Handset, megabytes
from tests.site.host import StaticHost
from tests.site.webkit import play_in_webkit
from tests.support import DICE
from tests.web.fake_camera import fake_camera
from vision import Reader

BUSY_FILM = DICE.parent / "table-sim" / "films" / "09-fast.mp4"
BATCH = 30  # frames that each side reads before the other has its turn, so that both meet the same machine
# On one thread, as in the browser, and without the decoding. The first names are those of the release 01dc65a.
NATIVE = """
import os, sys, time
os.cpu_count = lambda: 1
import cv2
from app.following.follower import Follower
from scorer import Game
from vision import open_source
try:
    from vision.observer import Observer as Pipeline
except ImportError:
    from vision.pipeline import Pipeline
cv2.setNumThreads(1)
pipeline, follower, frames = Pipeline(), Follower(Game.start("ABC")), open_source(sys.argv[1]).frames()
for count in sys.stdin:
    used = 0.0
    for _ in range(int(count)):
        frame, began = next(frames), time.process_time()
        for evidence in pipeline.see(frame):
            follower.see(evidence)
        used += time.process_time() - began
    print(used, flush=True)
"""


@contextmanager
def installed(site, *flags, players="A,B"):
    host = StaticHost(site)
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        phone = Handset(playwright, profile, *flags)
        try:
            phone.open(f"{host.address}index.html?players={players}")
            yield phone, host
        finally:
            phone.close()
            host.stop()


@contextmanager
def as_camera(film, *filters):
    """Chromium plays it over and over. It is unpacked, to 2 GB or so, since a camera's frames need no decoding."""
    with tempfile.TemporaryDirectory() as folder:
        chain = ",".join([*filters, "noise=alls=2:allf=t", "format=yuv420p"])  # any camera has noise
        subprocess.run(["ffmpeg", "-v", "error", "-i", film, "-vf", chain, f"{folder}/film.y4m"], check=True)
        yield fake_camera(f"{folder}/film.y4m")


def size(site):
    files = json.loads((site / "version.json").read_bytes())["files"]
    packed = {name: len(gzip.compress((site / name).read_bytes(), 6)) / 1e6 for name in files}
    first = sum(size for name, size in packed.items() if not files[name]["later"])
    print(f"{sum(packed.values()):.1f} MB gzipped, of which {first:.1f} MB before play by hand")


def start(site):
    with installed(site) as (phone, host):
        phone.move("turn 1000")
        host.stop()
        for _ in range(5):
            phone.close()
            phone.start()
            phone.page.wait_for_timeout(10_000)  # the browser's own start is not counted
            used, began = phone.processor_seconds(), time.monotonic()
            phone.open(host.address)
            used, took = phone.processor_seconds() - used, time.monotonic() - began
            print(f"{used:.2f} s in all the browser's processes, {took:.1f} s by the clock")


def frames(site, checkout, film=BUSY_FILM):
    capture, costs = cv2.VideoCapture(str(film)), []
    count, rate = int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), capture.get(cv2.CAP_PROP_FPS)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-E", "-B", "-c", NATIVE, Path(film).resolve()]
    with installed(site, players="A,B,C") as (phone, host), subprocess.Popen(command, cwd=checkout, **pipes) as native:
        trials.show_frames(phone, host, [capture.read()[1]], [-60.0])  # loads the camera's parts
        capture.set(cv2.CAP_PROP_POS_FRAMES, 0)
        for first in range(0, count - BATCH, BATCH):
            batch, used = [capture.read()[1] for _ in range(BATCH)], phone.worker_seconds()
            trials.show_frames(phone, host, batch, [(first + place) / rate for place in range(BATCH)])
            print(BATCH, file=native.stdin, flush=True)
            costs.append((phone.worker_seconds() - used, float(native.stdout.readline())))
    browser, natively = (1000 * statistics.mean(each) / BATCH for each in zip(*costs, strict=True))
    print(f"{browser:.1f} ms a frame in the browser, {natively:.1f} ms natively: {browser / natively:.2f} times")


def film(site, path):
    truth = json.loads(Path(path).with_suffix(".json").read_bytes())
    padded = "tpad=stop_duration=25:stop_mode=clone"  # for the questions that wait
    players, seconds = ",".join(truth["players"]), truth["seconds"] + 20
    with as_camera(path, padded) as camera, installed(site, *camera, players=players) as (phone, host):
        phone.move(*(f"new rules {key} = {value}" for key, value in truth["rules"].items()))
        phone.open(f"{host.address}?camera=1")
        phone.page.evaluate(trials.TIME_FRAMES)
        phone.until("sent.length")
        used = phone.processor_seconds()
        phone.page.wait_for_timeout(1000 * seconds)
        game, share = phone.game(), (phone.processor_seconds() - used) / seconds
        gaps = np.diff(phone.page.evaluate("sent"))
    asked = [question["text"] for question in game["view"]["game"]["questions"]]
    print(f"{'right' if game['turns'] == truth['turns'] else 'WRONG'}: {game['turns']} for {truth['turns']}")
    print(f"open questions: {asked}; the whole browser took {share:.0%} of one core")
    print(f"{1 / gaps.mean():.1f} frames a second were read, with at most {gaps.max():.2f} s between two")


def photos(site):
    reader, paths = Reader(), trials.check_photos()
    with installed(site) as (phone, host):
        differing = trials.differing_photos(phone, host, reader, paths)
    print(*differing, f"{len(paths) - len(differing)} of {len(paths)} read alike, doubts included", sep="\n")


def webkit(site, prefix, count="233"):
    paths, reader = trials.check_photos()[:: 233 // int(count)], Reader()
    first, second = play_in_webkit(site, Path(prefix), paths)
    differing = [
        path.name
        for path, read in zip(paths, first["photos"], strict=True)
        if not trials.is_as_native(reader, path, *read)
    ]
    print(f"{len(paths) - len(differing)} of {len(paths)} photos read alike, doubts included", *differing)
    print(f"a game: {first['totals']}; after a kill, from the store: {second['totals']}, won by {second['winners']}")
    print("failures:", second["failures"] or "none")


def kills(site, count="20"):
    with installed(site) as (phone, host):
        host.stop()
        found = [trials.play_until_killed(phone, host.address, seed) for seed in range(int(count))]
    lost = sum(max(0, shown - kept) for shown, kept in found)
    print(f"{count} kills: {sum(shown for shown, _kept in found)} totals were shown, and {lost} of them lost")


def hour(site, minutes="60"):
    with as_camera(BUSY_FILM, "scale=1280:720") as camera, installed(site, *camera, players="A,B,C") as (phone, host):
        phone.move("target 100000")
        with phone.undriven(f"{host.address}?camera=1") as processes:
            for minute in range(5, int(minutes) + 1, 5):
                sizes = [time.sleep(10) or megabytes(processes()) for _ in range(30)]
                page, browser = map(max, zip(*sizes, strict=True))
                print(f"{minute} minutes: at most {page:.0f} MB in the page, {browser:.0f} MB in all", flush=True)
        phone.open(host.address)
        print(f"{sum(map(len, phone.game()['turns']))} turns were written")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (size, start, frames, film, photos, webkit, kills, hour)}
    measures[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
