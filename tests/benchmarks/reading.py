"""Speed of a whole read against stock YOLO11n, and a large photo: python -m tests.benchmarks.reading [THREADS]

The comparison needs the `train` extra. YOLO11n is built from its YAML: the work is the same as with
trained weights, except that it finds nothing and so has no boxes to sort.
"""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

import models.training  # noqa: F401 (keeps Ultralytics offline)
from app import main
from tests.support import DEMO_THROW, DICE, dice_picture
from vision import Reader
from vision.detect.backends import spare_opencv_threads

TURN_S = 0.4  # they take turns of equal length, so that all meet the same machine
FILES = 60  # for one `titusen read`, whose loading of the networks counts
LARGE_PHOTO = """
import sys, time
from app import main
began = time.perf_counter()
main(["read", sys.argv[1]])
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(f"  {time.perf_counter() - began:.2f} s with start-up, {int(peak) / 1024:.0f} MB at most")
"""


def quietly(*arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        main(list(arguments))


def compare(runners, rounds, pictures=1):
    """The median time for a picture, by the clock and of the processor. The first runner is the yardstick."""
    times = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            time.sleep(0.3)  # lets the last one's threads stop spinning
            until = time.perf_counter() + TURN_S
            while time.perf_counter() < until:
                began = np.array([time.perf_counter(), time.process_time()])
                run()
                times[name].append((np.array([time.perf_counter(), time.process_time()]) - began) / pictures)
    medians = {name: 1000 * np.median(pairs, axis=0) for name, pairs in times.items()}
    for name, (clock, processor) in medians.items():
        by_clock, by_processor = next(iter(medians.values())) / (clock, processor)
        print(f"{name:24}{clock:6.1f} ms {by_clock:5.2f}x   processor {processor:6.1f} ms {by_processor:5.2f}x")


def side_by_side(threads):
    import torch
    from ultralytics import YOLO

    spare_opencv_threads()  # as both Titusen and Ultralytics do
    frame, stock = cv2.resize(dice_picture(), (1280, 720)), YOLO("yolo11n.yaml")
    ours, thrifty, opencv = Reader(threads=threads), Reader(threads=1), Reader("opencv")
    assert ours.read(frame).values == DEMO_THROW
    stock.predict(frame, verbose=False)
    torch.set_num_threads(threads)  # Ultralytics would leave a core idle

    def on_opencv():
        cv2.setNumThreads(threads)
        opencv.read(frame)
        spare_opencv_threads()

    runners = {"YOLO11n predict": lambda: stock.predict(frame, verbose=False), "Titusen": lambda: ours.read(frame)}
    runners |= {"Titusen on one thread": lambda: thrifty.read(frame), "Titusen on cv2.dnn": on_opencv}
    compare(runners, rounds=12)
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(photo := str(Path(folder, "720p.jpg")), frame)
        runners = {
            "YOLO11n on JPEG files": lambda: [stock.predict(photo, verbose=False) for _ in range(FILES)],
            "titusen read": lambda: quietly("read", "--json", *[photo] * FILES),
        }
        compare(runners, rounds=5, pictures=FILES)
    if photos := [str(path) for path in sorted((DICE / "check").glob("*/*.jpg"))]:
        runners = {
            "YOLO11n on real photos": lambda: [len(stock.predict(photo, verbose=False)) for photo in photos],
            "titusen read": lambda: quietly("read", "--json", *photos),
        }
        compare(runners, rounds=2, pictures=len(photos))


def large_photos():
    from PIL import Image

    picture = Image.fromarray(cv2.resize(dice_picture()[:, 120:840, ::-1], (8000, 6000)))
    with tempfile.TemporaryDirectory() as folder:
        for name, options in (("48mp.jpg", {"quality": 95}), ("48mp.heic", {"enc_params": {"preset": "ultrafast"}})):
            picture.save(Path(folder, name), **options)
            subprocess.run([sys.executable, "-c", LARGE_PHOTO, Path(folder, name)], check=True)


if __name__ == "__main__":
    side_by_side(int(sys.argv[1]) if sys.argv[1:] else os.cpu_count())
    large_photos()
