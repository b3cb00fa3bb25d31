"""Flat things beside the dice, drawn in the camera's view. Each has something of a die, or of a pip."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.scene import Viewpoint
from models.training.render.surfaces import Image, random_ink
from models.training.render.things import PIPS, Floats

ROUND = 40  # corners


def _ring(corners: int, spin: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + spin
    return np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])


def _fill(camera: Viewpoint, table: Image, edge: Floats, ink: tuple[float, ...]) -> None:
    cv2.fillPoly(table, [(8 * camera.project(edge)).astype(np.int32)], ink, cv2.LINE_AA, 3)


def _dish(rng: Generator, camera: Viewpoint, table: Image, near: Floats) -> None:
    """A bowl, lid or tray under some of the dice. From above, a dark one looks like a huge die showing 1."""
    ring = _ring(rng.choice([ROUND, ROUND, 4, 6]), rng.random()) * rng.uniform(3, 8)
    centre = near + rng.normal(0, 1, 3) * (1, 1, 0)
    for share in (1, rng.uniform(0.85, 0.95), rng.uniform(0.65, 0.85)):
        _fill(camera, table, centre + share * ring, random_ink(rng))


def draw_homes(
    rng: Generator, camera: Viewpoint, table: Image, first: Floats, radius: float, corners: int = ROUND
) -> None:
    """A game board's homes, with a place for each of four pawns. They look like large dice showing 4."""
    u = rng.uniform
    spin = u(0, 6.3)
    spread, spot, line, ground = u(0.3, 0.42), u(0.16, 0.28), u(0.01, 0.07) * rng.integers(2), random_ink(rng)
    along, across = _ring(4, spin + np.pi / 4)[:2]
    if rng.random() < 0.5:
        _fill(camera, table, first + _ring(4, spin) * radius * u(2, 5), ground)
    pale = ground if rng.random() < 0.5 else random_ink(rng)
    for centre in (first, first + along * radius * u(2.3, 4))[: rng.integers(1, 3)]:
        parts = [(centre, _ring(corners, spin) * (1.3 if corners == 4 else 1), random_ink(rng))]
        for x, y in PIPS[4]:
            parts.append((centre + (x * along + y * across) * spread * radius, _ring(ROUND, 0) * spot, pale))
        for middle, edge, ink in parts:
            outer = edge * (1 + line / np.linalg.norm(edge[0]))
            _fill(camera, table, middle + outer * radius, (30.0,) * 3 if line else ink)
            _fill(camera, table, middle + edge * radius, ink)


def _homes(rng: Generator, camera: Viewpoint, table: Image, near: Floats) -> None:
    radius = np.exp(rng.uniform(0.5, 2))
    first = near + _ring(1, rng.uniform(0, 6.3))[0] * (radius * rng.uniform(0.5, 1.6) + 1)
    draw_homes(rng, camera, table, first, radius, rng.choice([ROUND, ROUND, ROUND, 4]))


def _crumbs(rng: Generator, camera: Viewpoint, table: Image, near: Floats) -> None:
    """Dust and crumbs, about as large as a pip."""
    ink = (rng.uniform(150, 255) if table[::16, ::16].mean() < 130 else rng.uniform(0, 110),) * 3
    for _ in range(rng.integers(1, 14)):
        edge = _ring(7, rng.random()) * rng.uniform(0.5, 1.2, (7, 1)) * rng.uniform(0.05, 0.22)
        _fill(camera, table, near + rng.normal(0, 5, 3) * (1, 1, 0) + edge, ink)


def mark_table(rng: Generator, camera: Viewpoint, table: Image, near: Floats) -> None:
    for mark, share in ((_dish, 0.15), (_homes, 0.1), (_crumbs, 0.15)):
        if rng.random() < share:
            mark(rng, camera, table, near * (1, 1, 0))
