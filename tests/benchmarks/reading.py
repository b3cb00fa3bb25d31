"""Speed of a whole read against stock YOLO11n, and a large photo: python -m tests.benchmarks.reading

The comparison needs the `train` extra. YOLO11n is built from its YAML: the work is the same as with
trained weights, except that it finds nothing and so has no boxes to sort.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2

import models.training  # noqa: F401 (keeps Ultralytics offline)
from tests.support import DEMO_THROW, dice_picture
from vision import Reader

LARGE_PHOTO = """
import sys, time
from app import main
began = time.perf_counter()
main(["read", sys.argv[1]])
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(f"  {time.perf_counter() - began:.2f} s with start-up, {int(peak) / 1024:.0f} MB at most")
"""


def side_by_side():
    import torch
    from ultralytics import YOLO

    frame, stock = cv2.resize(dice_picture(), (1280, 720)), YOLO("yolo11n.yaml")
    ours, opencv = Reader(), Reader("opencv")
    assert ours.read(frame).values == DEMO_THROW
    stock.predict(frame, verbose=False)
    runners = {"YOLO11n predict": lambda: stock.predict(frame, verbose=False), "Titusen": lambda: ours.read(frame)}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exported = YOLO(YOLO("yolo11n.yaml").export(format="onnx", imgsz=(384, 640), simplify=False), task="detect")
        exported.predict(frame, verbose=False)
    torch.set_num_threads(os.cpu_count())  # Ultralytics would leave a core idle
    runners["YOLO11n as ONNX"] = lambda: exported.predict(frame, verbose=False)
    runners["Titusen on cv2.dnn"] = lambda: opencv.read(frame)
    times = {name: [] for name in runners}
    for _ in range(8):
        for name, run in runners.items():
            time.sleep(0.3)  # lets the last one's threads stop spinning
            for _ in range(15):
                began = time.perf_counter()
                run()
                times[name].append(time.perf_counter() - began)
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    for name, median in medians.items():
        print(f"{name:20}{1000 * median:6.1f} ms {medians['YOLO11n predict'] / median:5.2f}x")


def large_photos():
    from PIL import Image

    picture = Image.fromarray(cv2.resize(dice_picture()[:, 120:840, ::-1], (8000, 6000)))
    with tempfile.TemporaryDirectory() as folder:
        for name, options in (("48mp.jpg", {"quality": 95}), ("48mp.heic", {"enc_params": {"preset": "ultrafast"}})):
            picture.save(Path(folder, name), **options)
            subprocess.run([sys.executable, "-c", LARGE_PHOTO, Path(folder, name)], check=True)


if __name__ == "__main__":
    side_by_side()
    large_photos()
