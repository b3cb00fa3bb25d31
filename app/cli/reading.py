"""`read`."""

from __future__ import annotations

import itertools
import json
from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import cv2

from app.cli.main import Mistake, printable, warn
from app.text.phrases import doubt_text
from vision.detect.backends import backend_notice, spare_opencv_threads
from vision.detect.drawing import annotate
from vision.detect.reader import THREADS, Reader
from vision.errors import BadPhoto
from vision.reading import Reading
from vision.sources.photo import Photo, open_photo

AHEAD = 6  # photos; one that gets a second look takes as long as five others


def read(options: Namespace) -> int:
    spare_opencv_threads()
    reader, status = Reader(model=getattr(options, "model", None), threads=1), 0
    if notice := backend_notice():
        warn(notice)
    for name, job in _read_side_by_side(reader, options.photos, getattr(options, "rotate", None) or 0):
        try:
            photo, reading = job.result()
        except BadPhoto as error:
            status = 2
            warn(f"{name}: {error}")
            if options.json:
                print(json.dumps({"file": name, "error": str(error)}), flush=True)
            continue
        print(json.dumps(_as_json(name, photo, reading)) if options.json else _as_text(name, reading), flush=True)
        if options.annotate:
            _save_annotated(options.annotate, Path(name).stem, photo, reading)
    return status


def _read_side_by_side(
    reader: Reader, names: Sequence[str], rotation: int
) -> Iterator[tuple[str, Future[tuple[Photo, Reading]]]]:
    """Each thread takes whole photos. They come in the order given, and only a few are in memory at a time."""

    def read_one(name: str) -> tuple[Photo, Reading]:
        photo = open_photo(name, rotation)
        return photo, reader.read(photo.image)

    with ThreadPoolExecutor(THREADS) as pool:
        jobs = ((name, pool.submit(read_one, name)) for name in names)
        ahead = deque(itertools.islice(jobs, AHEAD))
        for job in jobs:
            ahead.append(job)
            yield ahead.popleft()
        yield from ahead


def _as_json(name: str, photo: Photo, reading: Reading) -> dict[str, object]:
    dice = [
        {
            "value": die.value,
            "confidence": round(die.confidence, 3),
            "box": [round(edge) for edge in die.box.scaled(photo.scale)],
        }
        for die in reading.dice
    ]
    return {"file": name, "sure": reading.sure, "dice": dice, "doubts": [doubt.value for doubt in reading.doubts]}


def _as_text(name: str, reading: Reading) -> str:
    values = " ".join(f"{die.value}?" if die.doubt else str(die.value) for die in reading.dice) or "no dice"
    return f"{printable(name)}: {values}" + (f"  (unsure. {doubt_text(reading.doubts)})" if reading.doubts else "")


def _save_annotated(folder: Path, stem: str, photo: Photo, reading: Reading) -> None:
    # Never over a file that is there: it may be the photo itself, or another with the same name.
    names = itertools.chain([f"{stem}.jpg"], (f"{stem}-{n}.jpg" for n in itertools.count(2)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(folder / name for name in names if not (folder / name).exists())
        path.write_bytes(cv2.imencode(".jpg", annotate(photo.image, reading))[1].tobytes())
    except OSError as error:
        raise Mistake(f"cannot write to {folder}: {error.strerror}") from error
