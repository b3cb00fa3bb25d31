"""Uses the finder, as it is so far, to make more training data: whole-die boxes, and its own false alarms."""

from __future__ import annotations

import json
import pickle
from itertools import chain
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torchvision.ops import nms
from tqdm import tqdm

from models.training import loop
from models.training.batches import ALARMS, FITTED, Material, close_up
from models.training.examples import NOT_A_DIE, LabelledScene, overlaps
from models.training.render.layouts import random_scene
from models.training.render.surfaces import Image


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


def fit_boxes(network: Any, material: Material, work: Path) -> None:
    """Fit whole-die boxes to the sets that label the top face. A photo with a die unmatched is left out."""
    fitted = {}
    for photo in tqdm(material.unfitted, "fitting boxes", mininterval=10):
        for side in (352, 640):
            found = _find(network, photo.image, side, 0.3)
            boxes = [_whole_box(top, found) for top in photo.boxes]
            if all(boxes) and len(set(map(str, boxes))) == len(boxes):
                fitted[str(photo.path)] = boxes
                break
    (work / FITTED).write_text(json.dumps(fitted), "utf-8")


def collect_false_alarms(network: Any, material: Material, work: Path, renders: int) -> None:
    """Labelled photos are not searched: many sets leave some dice unlabelled."""
    rng, alarms = loop.fresh_rng(work, 3), []
    empty = (
        (LabelledScene(image, np.zeros((0, 4))), side)
        for each in material.empty
        for image in each
        for side in (224, 576)
    )
    drawn = ((random_scene(rng, material.surfaces, (288, 288))[0], 288) for _ in range(renders))
    for scene, side in tqdm(chain(empty, drawn), "false alarms", mininterval=10):
        found = _find(network, scene.image, side, 0.04)
        large = (found[:, 2:] - found[:, :2] > 12).all(axis=1)
        wrong = found[large & (overlaps(found, scene.boxes).max(axis=1, initial=0) < 0.2)]
        alarms += [close_up(scene.image, box, NOT_A_DIE) for box in wrong[:5]]
    (work / ALARMS).write_bytes(pickle.dumps(alarms))
