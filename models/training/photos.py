"""The real photos: labelled sets of dice in `train/`, and pictures without dice in `nodice/`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from models.training.render.surfaces import Image
from vision.crop import OUTSIDE

HELD_OUT = ("skovy", "spezm-red")  # whole sets, since many photos repeat one arrangement
# Each set's share of the real examples. More varied sets get more.
SHARES = {
    "aws-vegas": 5,
    "byler": 2,
    "nemecek": 2.5,
    "penlington": 2,
    "roboflow-dice": 3.5,
    "rune-mono": 1,
    "rune-trays": 2,
}
PARTLY_LABELLED = ("aws-vegas", "rune-mono", "rune-trays", "nemecek")  # a "false alarm" here can be a die


@dataclass(frozen=True)
class Photo:
    source: str
    name: str
    image: Image
    boxes: NDArray[np.float64]  # left, top, right, bottom
    values: list[int]
    whole: bool  # False where a box is round the top face or its pips only


def _load(path: Path) -> Image:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR))


def _corners(boxes: list[list[float]], image: Image) -> NDArray[np.float64]:
    centre, size = np.array(boxes, float).reshape(-1, 2, 2).transpose(1, 0, 2) * image.shape[1::-1]
    return np.hstack([centre - size / 2, centre + size / 2])


def labelled(data: Path, sources: tuple[str, ...] = tuple(SHARES)) -> Iterator[Photo]:
    for source in sources:
        folder = data / "train" / source
        whole = json.loads((folder / "SOURCE.json").read_text("utf-8"))["box_means"] == "whole die"
        for entry in json.loads((folder / "labels.json").read_text("utf-8")):
            image = _load(folder / entry["file"])
            for left, top, right, bottom in _corners(entry.get("ignore", []), image).clip(0).astype(int):
                image[top:bottom, left:right] = OUTSIDE
            boxes = _corners([die["box"] for die in entry["dice"]], image)
            yield Photo(source, f"{source}/{entry['file']}", image, boxes, [d["value"] for d in entry["dice"]], whole)


def with_whole_boxes(data: Path, fitted_file: Path) -> dict[str, list[Photo]]:
    """The training photos by set. A top-face photo is included once the finder has fitted its boxes."""
    fitted = json.loads(fitted_file.read_text("utf-8")) if fitted_file.exists() else {}
    sets: dict[str, list[Photo]] = {}
    for photo in labelled(data):
        if photo.whole or photo.name in fitted:
            boxes = photo.boxes if photo.whole else np.array(fitted[photo.name])
            sets.setdefault(photo.source, []).append(
                Photo(photo.source, photo.name, photo.image, boxes, photo.values, True)
            )
    return sets


def pick(rng: np.random.Generator, sets: dict[str, list[Photo]]) -> Photo:
    shares = np.array([SHARES[source] for source in sets])
    photos = list(sets.values())[rng.choice(len(sets), p=shares / shares.sum())]
    return photos[rng.integers(len(photos))]


def without_dice(data: Path) -> list[Image]:
    return [_load(path) for path in sorted((data / "nodice").glob("*/*")) if path.suffix != ".json"]
