"""Random dice, as records for the ray caster."""

from __future__ import annotations

import colorsys
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render.raycast import BOX, MARBLE, PLAIN, SPECKLE, THING, WOOD

Thing = NDArray[Any]  # one THING record
Floats = NDArray[np.float64]

FACE_VALUES = (2, 5, 3, 4, 1, 6)  # +x, -x, +y, -y, +z, -z
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_QUARTER = np.pi / 2
_FACE_UP = {2: (0, -_QUARTER, 0), 5: (0, _QUARTER, 0), 3: (_QUARTER, 0, 0), 4: (-_QUARTER, 0, 0), 6: (np.pi, 0, 0)}


def hsv(hue: float, saturation: float, value: float) -> Floats:
    """A BGR colour from 0 to 1."""
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1])


def any_colour(rng: Generator) -> Floats:
    return hsv(rng.random(), rng.random() ** rng.choice([0.4, 1, 4]), rng.uniform(0.08, 1))


def turn(axis_angle: Any) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array(axis_angle, float))[0], float)


def brightness(colour: Floats) -> float:
    return float(colour @ (0.114, 0.587, 0.299))


def paint_body(rng: Generator, thing: Thing) -> None:
    u = rng.uniform
    kind = rng.choice(["white", "ivory", "wood", "black", "colour", "clear"], p=[0.32, 0.09, 0.08, 0.09, 0.27, 0.15])
    hue = rng.choice([0, 0, 0.62, 0.36, 0.14, rng.random(), rng.random()]) + rng.normal(0, 0.02)
    colour = {
        "white": hsv(rng.random(), u(0, 0.08), u(0.75, 1.15)),  # above 1 it burns out, and its edges with it
        "ivory": hsv(u(0.09, 0.16), u(0.1, 0.35), u(0.75, 1)),
        "wood": hsv(u(0.05, 0.11), u(0.3, 0.7), u(0.4, 0.92)),
        "black": hsv(rng.random(), u(0, 0.3), u(0.05, 0.25)),
        "colour": hsv(hue, u(0.35, 1), u(0.3, 1)),
        "clear": hsv(hue, u(0.2, 1) ** 0.5, u(0.3, 0.9)),
    }[kind]
    thing["colour"], thing["vein"] = colour, colour * u(0.65, 0.92)
    thing["grain"], thing["seed"] = u(1, 4), u(0, 100)
    thing["gloss"], thing["shine"] = u(0, 1), np.exp(u(2, 5.5))
    thing["clear"] = u(0.3, 0.95) if kind == "clear" else 0
    thing["pattern"] = PLAIN
    if kind == "wood":
        thing["pattern"], thing["gloss"] = WOOD, u(0, 0.4)
    elif kind in ("colour", "black") and rng.random() < 0.3:
        thing["pattern"] = rng.choice([MARBLE, MARBLE, SPECKLE])
        thing["vein"] = colour + (any_colour(rng) - colour) * u(0.25, 0.75)


def _paint_pips(rng: Generator, die: Thing) -> None:
    u = rng.uniform
    body = brightness(die["colour"])
    black, white = np.full(3, u(0.03, 0.25)), np.full(3, u(0.8, 1))
    colour = black if body + rng.normal(0, 0.08) > 0.56 else white
    odd = rng.choice([hsv(u(0.1, 0.15), u(0.4, 0.8), u(0.7, 1)), any_colour(rng), black])
    if rng.random() < 0.3 and abs(brightness(odd) - body) > 0.22:
        colour = odd
    radius = u(0.12, 0.25)
    spread = u(max(0.38, radius * 2.08), 0.58)
    die["pip_radius"], die["pip_colour"] = radius, colour
    eastern = rng.random() < 0.22
    red = hsv(rng.normal(0, 0.015), u(0.7, 1), u(0.55, 0.9))
    if eastern and body > 0.6 and rng.random() < 0.5:
        die["pip_colour"] = hsv(u(0.58, 0.68), u(0.6, 1), u(0.25, 0.65))
    for face, value in enumerate(FACE_VALUES):
        pips = np.array(PIPS[value], float) * spread
        if value == 2 and rng.random() < (0.7 if eastern else 0.1):
            pips = np.array([(-1, 0), (1, 0)]) * spread * u(0.7, 1)
        if value == 6:
            pips[:, 0] *= u(0.72, 1) if rng.random() < 0.5 else 1
        if value in (2, 4) and rng.random() < 0.3:
            pips *= u(0.8, 1)
        if value == 1 and (eastern or rng.random() < 0.15):
            die["pip_radius"][face] = u(radius * 1.1, 0.48)
        if eastern and body > 0.55 and (value == 1 or (value == 4 and rng.random() < 0.7)):
            die["pip_colour"][face] = red
        pips = pips[:, :: rng.choice([1, -1])] * (rng.choice([1, -1]), 1)
        die["pip_count"][face], die["pips"][face, :value] = value, pips + rng.normal(0, 0.008, pips.shape)
    die["ball"] = max(die["ball"], np.hypot(1, spread * 1.41 + radius * 0.4))  # room for the corner pips
    die["dimple"] = u(0, 1) * (rng.random() < 0.85)
    die["pip_gloss"] = u(0, 1)
    die["ring"] = u(0.3, 0.6) if rng.random() < 0.03 else 0
    if body > 0.45 and rng.random() < (0.4 if die["pattern"] == WOOD else 0.1):
        _wear(rng, die)


def _wear(rng: Generator, die: Thing) -> None:
    """Fade all the pips, or leave the 1 as a bare hollow."""
    one, u = FACE_VALUES.index(1), rng.uniform
    die["dimple"] = u(0.6, 1.2)
    if rng.random() < 0.4:
        die["pip_colour"] = die["colour"] * u(0.4, 0.65)
    if rng.random() < 0.8:
        die["pip_colour"][one], die["pip_radius"][one] = die["colour"] * u(0.6, 0.95), u(0.22, 0.5)


def random_die(rng: Generator) -> Thing:
    """A die of a random make, 2 units wide, not yet placed."""
    die = np.zeros((), THING)
    die["shape"], die["half"] = BOX, 1
    die["edge"] = rng.choice([rng.uniform(0.02, 0.15), rng.uniform(0.1, 0.4)])
    die["ball"] = rng.choice([1.74, rng.uniform(1.38, 1.55), rng.uniform(1.28, 1.65)])
    paint_body(rng, die)
    _paint_pips(rng, die)
    return die


def with_glare(rng: Generator, die: Thing) -> Thing:
    """A copy that may mirror a lamp. A clear die also throws light back from within."""
    die, u = die.copy(), rng.uniform
    if rng.random() < (0.6 if die["clear"] else 0.2 * die["gloss"]):
        for glint in die["glints"][: rng.integers(1, 4)]:
            width = np.exp(u(-2.8, -1.3))
            glint[:] = *u(-0.95, 0.95, 2), width * np.exp(u(0, 1.4)), width, u(0, 6.3), u(0.25, 1.5)
    return die


def resized(thing: Thing, factor: float) -> Thing:
    thing = thing.copy()
    for field in ("half", "edge", "ball"):
        thing[field] *= factor
    return thing


def placed(thing: Thing, x: float, y: float, spin: float, value: int = 1) -> Thing:
    """A copy that lies on the table at (x, y), turned by `spin`; a die shows `value`."""
    thing = thing.copy()
    thing["rotation"] = turn((0, 0, spin)) @ turn(_FACE_UP.get(value, (0, 0, 0)))
    thing["position"] = x, y, thing["half"][2]
    return thing
