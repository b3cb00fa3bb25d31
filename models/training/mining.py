"""Uses a part-trained finder to make more training data: whole-die boxes, and its own false alarms."""

from __future__ import annotations

import json
import pickle
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torchvision.ops import nms
from tqdm import tqdm

from models.training import finder, loop, photos
from models.training.batches import FITTED, close_up
from models.training.examples import NOT_A_DIE, CloseUp, overlaps
from models.training.render.layouts import random_scene
from models.training.render.surfaces import Image, Surfaces


@torch.no_grad()
def _find(network: Any, image: Image, side: int, least: float) -> NDArray[np.float64]:
    """Boxes, the likeliest first, with the picture's longer side scaled to about `side`."""
    size = np.array(image.shape[1::-1])
    small = np.maximum(np.round(size * side / size.max() / 32).astype(int), 1) * 32
    found = network(loop.as_batch([cv2.resize(image, small.tolist(), interpolation=cv2.INTER_AREA)]))[0][0].T
    found = found[found[:, 4] > least]
    boxes = torch.cat([found[:, :2] - found[:, 2:4] / 2, found[:, :2] + found[:, 2:4] / 2], dim=1)
    return np.asarray(boxes[nms(boxes, found[:, 4], 0.5)].numpy() * np.tile(size / small, 2))


def _whole_box(top: NDArray[np.float64], found: NDArray[np.float64]) -> list[float] | None:
    """The likeliest box that has the labelled top face in its upper part."""
    centre, extent = (top[:2] + top[2:]) / 2, top[2:] - top[:2]
    for box in found:
        size = box[2:] - box[:2]
        x, y = (centre - box[:2]) / size
        if abs(x - 0.5) < 0.22 and 0.08 < y < 0.6 and (size > 0.85 * extent).all():
            return [round(float(edge), 1) for edge in box]
    return None


def fit_boxes(data: Path, work: Path) -> None:
    """Fit whole-die boxes to the sets that label the top face. A photo with a die unmatched is left out."""
    network, fitted = loop.load_averaged(finder.build(), work / finder.CHECKPOINT), {}
    for photo in tqdm(photos.labelled(data), "fitting boxes", mininterval=10):
        if not photo.whole:
            small = np.median(photo.boxes[:, 2] - photo.boxes[:, 0]) < 0.06 * photo.image.shape[1]
            found = _find(network, photo.image, 640 if small and photo.source != "penlington" else 352, 0.15)
            boxes = [_whole_box(top, found) for top in photo.boxes]
            if all(boxes) and len(set(map(str, boxes))) == len(boxes):
                fitted[photo.name] = boxes
    (work / FITTED).write_text(json.dumps(fitted), "utf-8")


def collect_false_alarms(data: Path, work: Path, output: Path, renders: int = 600) -> None:
    network, rng = (
        loop.load_averaged(finder.build(), work / finder.CHECKPOINT),
        np.random.default_rng([3, loop.steps_done(work / finder.CHECKPOINT)]),
    )
    empty = photos.without_dice(data)
    surfaces = Surfaces(empty)
    pictures = [(image, np.zeros((0, 4)), side) for image in empty for side in (224, 576)]
    for source, labelled in photos.with_whole_boxes(data, work / FITTED).items():
        if source not in photos.PARTLY_LABELLED:
            pictures += [(photo.image, photo.boxes, 448) for photo in labelled[::2]]
    for _ in tqdm(range(renders), "rendering", mininterval=10):
        scene, _values = random_scene(rng, surfaces, (320, 320))
        pictures.append((scene.image, scene.boxes, 320))
    alarms: list[CloseUp] = []
    for image, dice, side in tqdm(pictures, "false alarms", mininterval=10):
        found = _find(network, image, side, 0.02)
        wrong = found[
            (overlaps(found, dice).max(axis=1, initial=0) < 0.2) & (found[:, 2:] - found[:, :2] > 10).all(axis=1)
        ]
        alarms += [close_up(image, box, NOT_A_DIE) for box in wrong[:6]]
    output.write_bytes(pickle.dumps(alarms))
