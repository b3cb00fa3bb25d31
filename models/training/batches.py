"""Endless training examples: renders and real photos, freshly augmented each time."""

from __future__ import annotations

import json
import pickle
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training import photos
from models.training.augment import degrade, relight
from models.training.examples import NOT_A_DIE, OBSCURED, CloseUp, LabelledScene, overlaps
from models.training.render.layouts import CLOSE_UP, random_close_up, random_scene
from models.training.render.surfaces import Image, Surfaces
from vision.crop import OUTSIDE, crop_die

SCENE = 256  # pixels, of a render
BURST = 500  # renders
TURNS = (0.73, 0.09, 0.09, 0.09)  # how often an example is turned by 0 to 3 quarters
FITTED, ALARMS = "fitted-boxes.json", "false-alarms.pickle"
Example = TypeVar("Example")


class Pool(Generic[Example]):
    """Rendering costs as much as a training step, so each render is used about `uses` times."""

    def __init__(self, rng: Generator, render: Callable[[], Example], size: int, uses: float) -> None:
        self._rng, self._render, self._size, self._uses = rng, render, size, uses
        self._examples: list[Example] = []
        self._taken = 0

    def take(self) -> Example:
        # In bursts: a few lasting arrays made between every two steps fragment the heap until memory runs out.
        if self._taken % round(BURST * self._uses) == 0:
            self._examples = self._examples[BURST - self._size :] + [self._render() for _ in range(BURST)]
        self._taken += 1
        return self._examples[self._rng.integers(len(self._examples))]


def _window(
    image: Image, centre: NDArray[np.float64], scale: NDArray[np.float64], side: int, outside: tuple[int, ...] = OUTSIDE
) -> tuple[Image, Image]:
    """A square of `image`, scaled by (x, y), and the offset to add to scaled coordinates."""
    first = np.floor(centre - side / 2 / scale).astype(int)
    size = np.maximum(np.round(side / scale).astype(int), 1)
    low, high = np.maximum(first, 0), np.minimum(first + size, image.shape[1::-1])
    start = np.minimum(np.round((low - first) * scale).astype(int), side - 1)
    extent = np.clip(np.round((high - low) * scale).astype(int), 1, side - start)
    window = np.empty((side, side, len(outside)), np.uint8)
    window[:] = outside
    method = cv2.INTER_AREA if scale.max() < 0.8 else cv2.INTER_LINEAR
    part = cv2.resize(image[low[1] : high[1], low[0] : high[0]], extent.tolist(), interpolation=method)
    window[start[1] : start[1] + extent[1], start[0] : start[0] + extent[0]] = np.atleast_3d(part)
    return window, start - low * scale


def close_up(image: Image, box: NDArray[np.float64], label: int) -> CloseUp:
    """The neighbourhood of a box in a large picture, framed like a rendered close-up."""
    scale = np.full(2, 0.62 * CLOSE_UP / (box[2:] - box[:2]).max())
    centre = np.clip((box[:2] + box[2:]) / 2, 0, np.array(image.shape[1::-1]) - 1)
    window, offset = _window(image, centre, scale, CLOSE_UP)
    return CloseUp(window, box * scale[0] + np.tile(offset, 2), label)


def _stretch(rng: Generator) -> NDArray[np.float64]:
    return np.asarray(np.exp(np.array([1, -1]) * rng.normal(0, rng.choice([0.02, 0.02, 0.13]))))


class Material:
    """The photos to learn from. One that labels top faces is included once the finder has fitted its boxes."""

    def __init__(self, data: photos.Data, work: Path) -> None:
        fitted = json.loads((work / FITTED).read_bytes()) if (work / FITTED).exists() else {}
        labelled, self.empty = data.labelled(), data.without_dice()
        self.surfaces = Surfaces([image for images in self.empty for image in images])
        self.unfitted = [photo for members in labelled for photo in members if not photo.whole]
        self.sets: list[list[photos.LabelledPhoto]] = []
        for members in labelled:
            whole = [
                photo if photo.whole else replace(photo, boxes=np.array(fitted[str(photo.path)]))
                for photo in members
                if photo.values and (photo.whole or str(photo.path) in fitted)
            ]
            bare = [photo.image for photo in members if not photo.values]
            self.sets += [whole] if whole else []
            self.empty += [bare] if bare else []


class Scenes:
    """Examples for the finder."""

    def __init__(self, rng: Generator, material: Material) -> None:
        self.rng, self.sets, self.empty, self.surfaces = rng, material.sets, material.empty, material.surfaces
        self._renders = Pool(rng, lambda: random_scene(rng, self.surfaces, (SCENE, SCENE))[0], 4000, uses=7)

    def take(self, side: int) -> LabelledScene:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.65 or not (self.sets if kind < 0.92 else self.empty):
            scene, zoom = self._renders.take(), rng.uniform(0.8, 1.2) if rng.random() < 0.93 else rng.uniform(1.3, 2)
            zoom = max(zoom, 0.95 * side / SCENE)
        elif kind < 0.92:
            photo = photos.pick(rng, self.sets)
            scene = LabelledScene(photo.image, photo.boxes)
            die = float(np.median(photo.boxes[:, 2:] - photo.boxes[:, :2]))
            zoom = np.clip(np.exp(rng.uniform(2.4, np.log(0.6 * side))) / die, 0.8 * side / max(photo.image.shape), 2.5)
        else:
            scene = LabelledScene(photos.pick(rng, self.empty), np.zeros((0, 4)))
            zoom = np.exp(rng.uniform(0, 1.2)) * SCENE / min(scene.image.shape[:2])
        scale, size = zoom * _stretch(rng), np.array(scene.image.shape[1::-1])
        centre = rng.random(2) * size
        if len(scene.boxes) and rng.random() < 0.85:
            die_middle = scene.boxes[rng.integers(len(scene.boxes))].reshape(2, 2).mean(axis=0)
            centre = die_middle + rng.uniform(-0.3, 0.3, 2) * side / scale
        margin = np.minimum(0.47 * side / scale, size / 2)
        centre = np.clip(centre, margin, size - margin)
        image, offset = _window(scene.image, centre, scale, side)
        if scene.pips is not None:  # as a fourth channel, to be turned with the picture
            image = np.dstack([image, _window(scene.pips[..., None], centre, scale, side, outside=(0,))[0]])
        whole = scene.boxes * np.tile(scale, 2) + np.tile(offset, 2)
        boxes = whole.clip(np.tile(offset.clip(0), 2), np.tile((size * scale + offset).clip(0, side), 2))
        boxes = boxes[(boxes[:, 2:] - boxes[:, :2]).prod(axis=1) > 0.3 * (whole[:, 2:] - whole[:, :2]).prod(axis=1)]
        if rng.random() < 0.5:
            image, boxes = image[:, ::-1], boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (side, 0, side, 0)
        for _ in range(rng.choice(4, p=(0.58, 0.14, 0.14, 0.14))):
            image, boxes = np.rot90(image), boxes[:, [1, 2, 3, 0]] * (1, -1, 1, -1) + (0, side, 0, side)
        blur = max(1.0, float((boxes[:, 2] - boxes[:, 0]).min()) / 35) if len(boxes) else 1.0
        spoiled = degrade(rng, relight(rng, np.ascontiguousarray(image[..., :3])), blur)
        return LabelledScene(spoiled, boxes, None if scene.pips is None else image[..., 3])


class CloseUps:
    """Examples for the classifier, cut by the same code as in play."""

    def __init__(self, rng: Generator, material: Material, work: Path) -> None:
        self.rng, self.sets, self.surfaces = rng, material.sets, material.surfaces
        self._renders = Pool(rng, lambda: random_close_up(rng, self.surfaces), 12_000, uses=6)
        self._alarms = pickle.loads((work / ALARMS).read_bytes())

    def take(self, count: int) -> list[CloseUp]:
        return [self._one() for _ in range(count)]

    def _one(self) -> CloseUp:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.7 or not self.sets:
            return self._spoil(self._renders.take())
        if kind < 0.88:
            photo = photos.pick(rng, self.sets)
            index = rng.integers(len(photo.values))
            example = close_up(photo.image, photo.boxes[index], photo.values[index])
            return self._spoil(replace(example, upright=photo.upright))
        if kind < 0.97 and self._alarms:
            return self._spoil(self._alarms[rng.integers(len(self._alarms))])
        return self._spoil(self._beside_a_die() if rng.random() < 0.4 else self._background())

    def _background(self) -> CloseUp:
        image = self.surfaces.pick(self.rng)
        corner, side = self.rng.uniform(0.1, 0.8, 2) * image.shape[1::-1], np.exp(self.rng.uniform(2.6, 4.8))
        return close_up(image, np.concatenate([corner, corner + side]), NOT_A_DIE)

    def _beside_a_die(self) -> CloseUp:
        """A shadow, a gap between dice, or a box round several of them."""
        photo = photos.pick(self.rng, self.sets)
        die = photo.boxes[self.rng.integers(len(photo.boxes))]
        size = die[2:] - die[:2]
        centre = die[:2] + size * (0.5 + self.rng.uniform(-1, 1, 2))
        half = size * self.rng.uniform(0.35, 0.9)
        box = np.concatenate([centre - half, centre + half])
        if overlaps(box[None], photo.boxes).max() > 0.2:
            return self._background()
        return close_up(photo.image, box, NOT_A_DIE)

    def _spoil(self, example: CloseUp) -> CloseUp:
        """Turn, stretch and shrink the picture, and cut it by a box that is a little off."""
        rng, u = self.rng, self.rng.uniform
        flip = np.array([rng.choice([1, -1]), 1])
        angle = np.radians(rng.normal(0, 5))
        linear = np.array([(np.cos(angle), -np.sin(angle)), (np.sin(angle), np.cos(angle))]) * flip * _stretch(rng)
        warp = np.column_stack([linear, (np.eye(2) - linear) @ np.full(2, CLOSE_UP / 2)])
        size = (CLOSE_UP, CLOSE_UP)
        image = relight(rng, cv2.warpAffine(example.image, warp, size, borderMode=cv2.BORDER_REPLICATE))
        extent = (example.box[2:] - example.box[:2]) * np.abs(np.diag(linear))
        centre = warp @ (*(example.box[:2] + example.box[2:]) / 2, 1)
        low, high, label = centre - extent / 2, centre + extent / 2, example.label
        if rng.random() < 0.06:  # at the frame's edge
            axis, lost = rng.integers(2), rng.choice([u(-0.12, 0.05), u(0.35, 0.65)])
            rows = image if axis else image.transpose(1, 0, 2)
            if axis and rng.random() < 0.5 and lost < 0.1:
                high[axis] -= lost * extent[axis]
                rows[int(high[axis]) :] = OUTSIDE
            else:
                low[axis] += lost * extent[axis]
                rows[: max(int(low[axis]), 0)] = OUTSIDE
            label = OBSCURED if lost > 0.1 and label != NOT_A_DIE else label
        extent = (high - low) * np.exp(rng.normal(0.02, 0.06) + rng.normal(0, 0.03, 2))
        box = np.concatenate([(low + high - extent) / 2 + rng.normal(0, 0.035, 2) * extent, extent])
        shrink = 1.0 if rng.random() < 0.6 else u(0.35 if example.parts is not None else 0.6, 1)
        side = round(CLOSE_UP * shrink)
        blur = shrink * (2.2 if shrink == 1 and rng.random() < 0.15 else 1.25)
        image = degrade(rng, cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA), blur)
        turns = int(rng.choice(4, p=TURNS))
        crop = np.rot90(crop_die(image, (box * side / CLOSE_UP).tolist()), turns)
        if example.parts is None or example.up is None or label == OBSCURED:
            return CloseUp(crop, box, label, upright=example.upright and label != OBSCURED, turns=turns)
        masks = np.dstack([example.parts > 0, example.parts > 1, example.parts > 1]).astype(np.uint8) * 255
        parts = crop_die(np.asarray(cv2.warpAffine(masks, warp, size), np.uint8), box.tolist())
        right, down = linear @ example.up[:2]
        for _ in range(turns):
            right, down = down, -right
        up = np.array([right, down, example.up[2]])
        return CloseUp(crop, box, label, np.rot90(parts[..., :2], turns), up, example.upright, turns)
