"""A camera, lights and things on a table, drawn together with the truth about each die."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render.raycast import LIGHT, THING, cast
from models.training.render.things import Floats, Thing, turn

_GRID = np.linspace(-1, 1, 9)
_CUBE = np.array([point for point in itertools.product(_GRID, repeat=3) if np.abs(point).max() == 1])
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), float)
_TOP = np.array([(x, y, 1) for x in _GRID[2:-2] for y in _GRID[2:-2]]) * (1.2, 1.2, 1)


@dataclass(frozen=True)
class Viewpoint:
    size: tuple[int, int]  # width and height in pixels
    eye: Floats
    axes: Floats  # rows: right, down, forward
    lens: Floats  # from camera space to pixels

    @classmethod
    def aimed(
        cls, size: tuple[int, int], elevation: float, distance: float, die_pixels: float, roll: float = 0, at: float = 0
    ) -> Viewpoint:
        """Look at the point `at` above the origin, where a usual die is `die_pixels` wide. Angles in degrees."""
        sine, cosine = np.sin(np.radians(elevation)), np.cos(np.radians(elevation))
        axes = turn((0, 0, np.radians(roll))) @ np.array([(1, 0, 0), (0, -sine, -cosine), (0, cosine, -sine)])
        focal = die_pixels * distance / 2
        lens = np.array([(focal, 0, size[0] / 2), (0, focal, size[1] / 2), (0, 0, 1)])
        return cls(size, np.array([0, 0, at]) - distance * axes[2], axes, lens)

    @property
    def rays(self) -> Floats:
        return np.asarray(self.axes.T @ np.linalg.inv(self.lens))

    def project(self, points: Floats) -> Floats:
        seen = (points - self.eye) @ (self.lens @ self.axes).T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.1))

    def on_table(self, x: float, y: float) -> Floats:
        """The point of the table that a pixel shows."""
        ray = self.rays @ (x, y, 1)
        return np.asarray(self.eye[:2] - ray[:2] * self.eye[2] / min(ray[2], -0.05))


@dataclass(frozen=True)
class Lighting:
    lights: NDArray[Any]
    ambient: Floats
    polish: float  # how much the table mirrors

    @classmethod
    def random(cls, rng: Generator) -> Lighting:
        lights = np.zeros(rng.choice([1, 1, 2]), LIGHT)
        for light in lights:
            height, bearing = np.radians(rng.uniform(22, 88)), rng.uniform(0, 2 * np.pi)
            light["direction"] = np.cos(height) * np.cos(bearing), np.cos(height) * np.sin(bearing), np.sin(height)
            light["colour"] = rng.uniform(0.2, 1) * (1 + rng.normal(0, 0.1) * np.array([1, 0, -1]))
            light["softness"] = np.exp(rng.uniform(-3.8, -0.7))
        ambient = np.exp(rng.uniform(-2.6, 0.3)) * (1 + rng.normal(0, 0.08) * np.array([1, 0, -1]))
        # The bare table gets exactly one unit of light, so only pixels near things need tracing.
        total = ambient + lights["direction"][:, 2] @ lights["colour"]
        lights["colour"] /= total
        return cls(lights, ambient / total, rng.uniform(0.1, 0.5) if rng.random() < 0.12 else 0.0)


@dataclass(frozen=True)
class Picture:
    image: NDArray[np.uint8]  # height x width x BGR
    owners: NDArray[np.int16]  # each pixel's thing, or -1
    parts: NDArray[np.uint8]  # TOP_FACE, TOP_PIP or 0


def lay_table(camera: Viewpoint, surface: NDArray[Any], texels: float, spin: float, shift: Floats) -> NDArray[np.uint8]:
    """The bare table in perspective, tiled with `surface` at `texels` to a unit."""
    eye = camera.eye
    to_table = np.array([(-eye[2], 0, eye[0]), (0, -eye[2], eye[1]), (0, 0, -1)]) @ camera.rays
    to_surface = turn((0, 0, spin)) * (texels, texels, 1)
    to_surface[:2, 2] = shift
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    table = cv2.warpPerspective(surface, to_surface @ to_table, camera.size, flags=flags, borderMode=cv2.BORDER_WRAP)
    return np.asarray(table, np.uint8)


def draw(camera: Viewpoint, lighting: Lighting, table: NDArray[np.uint8], things: Sequence[Thing]) -> Picture:
    records = np.array(things, THING).reshape(-1)
    corners = records["position"][:, None] + _CORNERS * (records["ball"][:, None, None] * (1.3, 1.3, 1) + (0.7, 0.7, 0))
    corners[..., 2] = np.maximum(corners[..., 2], 0)
    touched = [corners, corners * (1, 1, -1)] if lighting.polish else [corners]
    touched += [corners - corners[..., 2:] * way / way[2] for way in lighting.lights["direction"]]
    pixels = camera.project(np.concatenate(touched, axis=1))
    reach = np.hstack([pixels.min(axis=1), pixels.max(axis=1)])
    picture = Picture(table.copy(), np.full(table.shape[:2], -1, np.int16), np.zeros(table.shape[:2], np.uint8))
    cast(
        records,
        reach,
        lighting.lights,
        lighting.ambient,
        camera.eye,
        camera.rays,
        lighting.polish,
        picture.image,
        picture.owners,
        picture.parts,
    )
    return picture


def outline(camera: Viewpoint, thing: Thing) -> Floats:
    """Left, top, right and bottom of the whole thing, hidden parts included."""
    points = _CUBE * thing["half"]
    core = np.clip(points, thing["edge"] - thing["half"], thing["half"] - thing["edge"])
    points = core + (points - core) * thing["edge"] / np.linalg.norm(points - core, axis=1, keepdims=True)
    points *= np.minimum(1, thing["ball"] / np.linalg.norm(points, axis=1, keepdims=True))
    pixels = camera.project(points @ thing["rotation"].T + thing["position"])
    return np.concatenate([pixels.min(axis=0), pixels.max(axis=0)])


def top_in_view(camera: Viewpoint, picture: Picture, die: Thing, index: int) -> float:
    """The share of a level die's top face that nothing covers."""
    heading = die["rotation"][:2, np.abs(die["rotation"][2]).argmin()]
    points = (_TOP * die["half"]) @ turn((0, 0, np.arctan2(heading[1], heading[0]))).T + die["position"]
    x, y = np.clip(camera.project(points), 0, np.array(camera.size) - 1).astype(int).T
    return float(np.isin(picture.owners[y, x], (index, -1)).mean())
