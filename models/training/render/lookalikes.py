"""Game pieces that pass for dice with pips: dominoes, and dice with numerals or letters."""

from __future__ import annotations

import string
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.raycast import BOX, DECAL, FACETED, THING
from models.training.render.things import PIPS, Floats, Thing, brightness, hsv, paint_body, random_die, turn

_RING = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
_HALVES: dict[int, list[tuple[float, float]]] = {
    0: [],
    **{value: [(float(y), float(x)) for x, y in pips] for value, pips in PIPS.items()},
    7: [*product((-1, 0, 1), (-1, 1)), (0, 0)],
    8: [*_RING],
    9: [*_RING, (0, 0)],
    12: [*product((-1.1, -0.37, 0.37, 1.1), (-1, 0, 1))],
}
_GOLDEN = (1 + 5**0.5) / 2


def _cycled(*normals: tuple[float, float, float]) -> list[Floats]:
    return [np.roll(normal, shift) for normal in normals for shift in range(3)]


_DIAGONALS = [np.array((x, y, 1.0)) for x, y in product((-1, 1), repeat=2)]
# Dice of 8, 10, 12 and 20 sides: one of each two opposite normals, and how far out the corners are.
_SOLIDS = [
    (_DIAGONALS, 1.6),
    ([np.array((np.cos(angle), np.sin(angle), 0.85)) for angle in np.arange(5) * 0.4 * np.pi], 1.45),
    (_cycled((0, 1, _GOLDEN), (0, -1, _GOLDEN)), 1.25),
    (_DIAGONALS + _cycled((0, _GOLDEN, 1 / _GOLDEN), (0, _GOLDEN, -1 / _GOLDEN)), 1.25),
]


def random_domino(make: Generator, rng: Generator) -> Thing:
    """`make` decides what the tiles of a set share, and `rng` which tile this is."""
    u, tile = make.uniform, np.zeros((), THING)
    paint_body(make, tile)
    if make.random() < 0.6:
        tile["colour"] = tile["vein"] = hsv(u(0.09, 0.2), u(0, 0.35), u(0.7, 1))
    tile["shape"], tile["half"], tile["clear"] = BOX, (u(1.9, 2.1), 1, u(0.2, 0.45)), 0
    tile["edge"], tile["ball"] = tile["half"][2] * u(0.2, 1), np.linalg.norm(tile["half"]) * u(0.95, 1)
    pale = brightness(tile["colour"]) > 0.5
    tile["pip_colour"] = u(0.02, 0.2) if pale else u(0.8, 1)
    tile["bar"], tile["dimple"], tile["pip_gloss"] = (u(0.6, 0.95), u(0.025, 0.1)), u(0.2, 1), u(0, 1.6)
    coloured, spread, radius = pale and make.random() < 0.4, u(0.45, 0.6), u(0.13, 0.22)
    values = rng.choice(list(_HALVES)[: None if coloured else 7], 2)
    pips = [
        np.array(pip) * (spread, spread * flip) + (side * tile["half"][0] / 2, 0)
        for side, flip, value in zip((1, -1), rng.choice([1, -1], 2), values, strict=True)
        for pip in _HALVES[value]
    ]
    pips += [np.zeros(2)] * (make.random() < 0.3)  # the rivet
    tile["pip_count"][4], tile["pips"][4, : len(pips)] = len(pips), np.reshape(pips, (-1, 2))
    tile["pip_radius"] = min(radius, spread / 3) if values.max() > 9 else radius
    if coloured:
        tile["pip_colour"][4:] = [hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.35, 0.9)) for _ in values]
    return tile


def _sign(rng: Generator, signs: list[str]) -> Floats:
    mask, sign = np.zeros((2 * DECAL, 2 * DECAL), np.uint8), str(rng.choice(signs))
    font, thickness = int(rng.choice([0, 2, 3, 4])), int(rng.integers(2, 8))
    cv2.putText(mask, sign, (4, 70), font, 1.9 if len(sign) > 1 else 2.4, (255,), 2, cv2.LINE_AA)
    x, y, width, height = cv2.boundingRect(mask)
    if sign in "69" and rng.random() < 0.6:  # the mark that tells them apart
        cv2.line(mask, (x + width * int(rng.integers(2)), y + height + 6), (x + width, y + height + 6), (255,), 3)
    mask = np.roll(mask, (DECAL - y - height // 2, DECAL - x - width // 2), (0, 1))
    mask = np.asarray(cv2.dilate(mask, np.ones((thickness - 1, thickness - 1), np.uint8)))
    return np.rot90(cv2.resize(mask, (DECAL, DECAL), interpolation=cv2.INTER_AREA), int(rng.integers(4)))


def random_sign_die(rng: Generator) -> Thing:
    """A die of 6 to 20 sides with numerals, or now and then letters."""
    die, signs = random_die(rng), list("123456")
    die["pip_count"], die["pip_radius"], normals = 0, rng.uniform(0.75, 1.2), np.eye(3)
    die["pip_colour"] = die["pip_colour"][0]
    if rng.random() < 0.35:
        faces, die["ball"] = _SOLIDS[rng.integers(len(_SOLIDS))]
        normals = np.array(faces) / np.linalg.norm(faces, axis=1, keepdims=True)
        axis = np.cross(normals[0], (0, 0, 1))
        normals = normals @ turn(axis / np.linalg.norm(axis) * np.arccos(normals[0, 2])).T
        die["shape"], die["half"][:2], die["clear"] = FACETED, die["ball"] * 0.9, 0
        die["pip_radius"] *= (3 / len(faces)) ** 0.6
        signs = [str(number + 1) for number in range(2 * len(faces))]
    elif rng.random() < 0.15:
        signs = list(string.ascii_uppercase.replace("O", ""))
    die["facet_count"], die["facets"][: len(normals)] = len(normals), normals
    die["decal"] = np.dstack([_sign(rng, signs) for _ in range(3)])
    return die
