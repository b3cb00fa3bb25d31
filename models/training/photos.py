"""The real photos: sets with labelled dice, and sets without dice."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from models.training import yolo_folder
from models.training.yolo_folder import BadData, Label
from vision.crop import OUTSIDE
from vision.errors import BadPhoto
from vision.sources.photo import open_photo

LONGEST = 1600  # pixels
VARIED = 100  # a set of more photos than this mostly repeats itself, and gets no larger share
Member = TypeVar("Member")


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    image: NDArray[Any]
    boxes: NDArray[np.float64]  # left, top, right, bottom
    values: list[int]
    whole: bool  # False where a box is round the top face or its pips only
    upright: bool  # known to be taken from the side, the right way up


def _load(path: Path) -> NDArray[Any]:
    try:
        image = open_photo(path).image
    except BadPhoto as error:
        raise BadData(f"{path}: {error}") from error
    scale = LONGEST / max(image.shape)
    return image if scale >= 1 else cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _corners(boxes: Sequence[list[float]], image: NDArray[Any]) -> NDArray[np.float64]:
    centre, size = np.array(boxes, float).reshape(-1, 2, 2).transpose(1, 0, 2) * image.shape[1::-1]
    return np.hstack([centre - size / 2, centre + size / 2])


def _photo(
    path: Path, dice: list[Label], source: Mapping[str, str], ignore: Sequence[list[float]] = ()
) -> LabelledPhoto:
    image = _load(path)
    for left, top, right, bottom in _corners(ignore, image).clip(0).astype(int):
        image[top:bottom, left:right] = OUTSIDE
    boxes, values = _corners([box for _, box in dice], image), [value for value, _ in dice]
    whole, upright = source.get("box_means", "whole die") == "whole die", source.get("view") in ("oblique", "mixed")
    return LabelledPhoto(path, image, boxes, values, whole, upright)


def labelled_set(folder: Path) -> Iterator[LabelledPhoto]:
    """A set with a `labels.json`, or one in YOLO's format."""
    if not (folder / "labels.json").exists():
        yield from (_photo(path, dice, {}) for path, dice in yolo_folder.labels(folder).items())
        return
    try:
        source = json.loads((folder / "SOURCE.json").read_bytes())
        for entry in json.loads((folder / "labels.json").read_bytes()):
            dice = [(die["value"], die["box"]) for die in entry["dice"]]
            yield _photo(folder / entry["file"], dice, source, entry.get("ignore", []))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadData(f"{folder}: SOURCE.json or labels.json is not as the model card says ({error!r})") from error


@dataclass(frozen=True)
class Data:
    """Where the photos are. A folder holds `train/SET/` and `nodice/SET/`, or is itself one set."""

    folders: tuple[Path, ...]
    held_out: tuple[str, ...] = ()

    def sets(self) -> list[Path]:
        found: list[Path] = []
        for folder in self.folders:
            if not folder.is_dir():
                raise BadData(f"{folder} is not a folder")
            found += sorted(path.parent for path in folder.glob("train/*/labels.json")) or [folder]
        if unknown := set(self.held_out) - {folder.name for folder in found}:
            raise BadData(f"there is no set named {', '.join(sorted(unknown))} to hold out")
        return [folder for folder in found if folder.name not in self.held_out]

    def labelled(self) -> list[list[LabelledPhoto]]:
        return [list(labelled_set(folder)) for folder in self.sets()]

    def without_dice(self) -> list[list[NDArray[Any]]]:
        sets = (yolo_folder.pictures_in(each) for folder in self.folders for each in sorted(folder.glob("nodice/*/")))
        return [[_load(path) for path in paths] for paths in sets if paths]


def pick(rng: np.random.Generator, sets: Sequence[Sequence[Member]]) -> Member:
    shares = np.sqrt([min(len(members), VARIED) for members in sets])
    members = sets[rng.choice(len(sets), p=shares / shares.sum())]
    return members[int(rng.integers(len(members)))]
