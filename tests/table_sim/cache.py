"""Reads each film once. What was seen is kept for as long as the weights and the code that saw it stay the same."""

import gzip
import hashlib
import pickle
import random
from functools import cache
from pathlib import Path

import cv2

import models
import vision
from tests.table_sim.optics.spoiling import SPOILERS
from vision.pipeline import Ticker, weighed
from vision.track.frame_gate import FrameGate, Glance
from vision.track.throw_classifier import ThrowClassifier
from vision.track.tracker import Tracker

# Any module that is not named here may change what is read.
TRACKING = {"occlusion", "tracks", "origins", "motion_features", "groups", "waves", "tracker", "evidence"}
WEIGHING = {"throw_classifier", "pipeline", "throws"}


def _stamp(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:8]


def _modules(but: set[str]) -> list[Path]:
    return [path for path in sorted(Path(vision.__file__).parent.rglob("*.py")) if path.stem not in but]


def _load(path: Path):
    return pickle.loads(gzip.decompress(path.read_bytes()))


def _save(path: Path, value) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(gzip.compress(pickle.dumps(value), 1))
    path.with_suffix(".part").replace(path)


@cache
def _reader() -> vision.Reader:
    cv2.setNumThreads(1)  # films are read side by side
    return vision.Reader(threads=1)


def glances(film: Path, folder: Path, spoiled: str = "") -> list[tuple[float, Glance | None, bool]]:
    """For each frame: its time, its glance if it was read, and whether the camera seemed too slow.

    `spoiled` names spoilers, joined by "+".
    """
    if film.suffix == ".gz":  # a sketch
        return _load(film)
    names = spoiled.split("+") if spoiled else []
    code = _stamp(*_modules(but=TRACKING | WEIGHING))
    stem = f"{film.stem}-{_stamp(film, models.FOLDER / 'manifest.json')}"
    kept = folder / "glances" / f"{stem}-{spoiled}-{code}.gz"
    if kept.exists():
        return _load(kept)
    glancer, seen = FrameGate(_reader()), []
    with vision.open_source(str(film)) as source:
        frames = source.frames()
        for name in names:
            frames = SPOILERS[name](frames, random.Random(film.stem + name))
        for frame in frames:
            seen.append((frame.time, glancer.see(frame), glancer.too_slow))
    _save(kept, seen)
    return seen


def sights(film: Path, folder: Path, spoiled: str = "") -> list[tuple[float, list, bool]]:
    """For each frame: its time, what the tracker found, and whether the camera seemed too slow."""
    code = _stamp(film, models.FOLDER / "manifest.json", *_modules(but=WEIGHING))
    kept = folder / "sights" / f"{film.stem}-{spoiled}-{code}.gz"
    if kept.exists():
        return _load(kept)
    tracker, frames = Tracker(), glances(film, folder, spoiled)
    found = [(time, tracker.see(glance) if glance else tracker.wait(time), slow) for time, glance, slow in frames]
    found.append((frames[-1][0], tracker.end(), frames[-1][2]))
    _save(kept, found)
    return found


def evidence(film: Path, folder: Path, odds: ThrowClassifier, spoiled: str = "") -> list:
    """What the pipeline gives for this film."""
    ticker, given = Ticker(), []
    for time, found, too_slow in sights(film, folder, spoiled):
        given += ticker.with_ticks(weighed(found, odds), time, too_slow)
    return given
