"""Things on a table that are not dice, above all those that look a little like one."""

from __future__ import annotations

import string
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.raycast import BOX, CYLINDER, DECAL, MARBLE, PRINTED, THING
from models.training.render.surfaces import Image, Surfaces, random_ink
from models.training.render.things import PIPS, Thing, any_colour, hsv, paint_body

_SIGNS = list(string.ascii_uppercase + string.ascii_lowercase + string.digits + "<>+#&@^*?%")


def _blank(thing: Thing) -> Image:
    return np.full((DECAL, DECAL, 3), thing["colour"].clip(0, 1) * 255, np.uint8)


def _socket(rng: Generator, thing: Thing) -> Image:
    """Bare metal with square holes, as on a USB plug."""
    thing["colour"] = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.35, 1))
    thing["gloss"] = rng.uniform(0.5, 1)
    decal, x = _blank(thing), rng.integers(8, 22)
    (width, height), dents = rng.integers(5, 11, 2), rng.random() < 0.6
    for y in (15, 33):
        decal[y - height // 2 : y + height // 2, x : x + width] = rng.uniform(0, 90)
        if dents:
            decal[y - 1 : y + 2, x + 22 : x + 26] = rng.uniform(30, 140)
    decal[23:24] = decal[23:24] * rng.uniform(0.5, 1)
    return decal


def _decal(rng: Generator, thing: Thing, surfaces: Surfaces) -> Image:
    """A piece of a picture, a sign or some lines of print."""
    if rng.random() < 0.35:
        picture = surfaces.pick(rng)
        side = int(min(picture.shape[:2]) * rng.uniform(0.15, 0.7))
        y, x = rng.integers(0, np.array(picture.shape[:2]) - side)
        piece = cv2.resize(picture[y : y + side, x : x + side], (DECAL, DECAL), interpolation=cv2.INTER_AREA)
        share = rng.uniform(0.4, 1)
        return cv2.addWeighted(piece, share, _blank(thing), 1 - share, 0)
    decal, ink, lines = _blank(thing), random_ink(rng), int(rng.choice([1, 1, 2, 3, 4]))
    for line in range(lines):
        word = "".join(rng.choice(_SIGNS, lines + rng.integers(0, lines + 1)))
        corner = (int(rng.uniform(4, 16) / lines), int(DECAL * (line + 0.75) / lines))
        cv2.putText(decal, word, corner, 0, rng.uniform(0.7, 1.3) / lines, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    if rng.random() < 0.4:
        cv2.rectangle(decal, (1, 1), (DECAL - 2, DECAL - 2), random_ink(rng), int(rng.integers(1, 4)))
    return decal


def _bore(rng: Generator, thing: Thing, toothed: bool) -> None:
    """One hole or spot in the middle of a round thing, which then looks like a die showing 1."""
    u = rng.uniform
    thing["pip_count"][4], thing["pip_radius"], thing["dimple"] = 1, u(0.12, 0.55), u(0, 1)
    thing["pip_colour"] = rng.choice([any_colour(rng), np.full(3, u(0, 0.25)), np.full(3, u(0.8, 1))])
    thing["ring"] = u(0.3, 0.7) * (rng.random() < 0.25)
    if toothed:
        count = rng.integers(6, 25)
        thing["teeth"] = count, u(0.6, 2.4) / count


def random_clutter(rng: Generator, surfaces: Surfaces) -> Thing:
    """Something that is not a die: a coin, cap, button, gear, cup, block, plug, sweet, finger, key or the like."""
    u = rng.uniform
    thing = np.zeros((), THING)
    paint_body(rng, thing)
    size = u(0.7, 1.8)
    sizes: dict[str, Any] = {
        "coin": (size, size, 0.09),
        "cap": (size, size, size * u(0.3, 0.8)),
        "button": (size, size, 0.2),
        "gear": (size, size, u(0.1, 0.6)),
        "washer": (size, size, u(0.02, 0.2)),
        "cup": (size + 1.5, size + 1.5, u(1, 3)),
        "block": u(0.6, 1.5, 3),
        "plug": (u(1.2, 4), u(0.5, 1.2), u(0.2, 0.6)),
        "tile": (size, size * u(0.8, 1.3), rng.choice([0.03, 0.03, 0.25])),
        "key": (1, 1, u(0.25, 0.9)),
        "socket": (u(0.8, 1.2), 0.9, 0.3),
        "sweet": (u(0.7, 1.5), 0.7, u(0.4, 0.7)),
        "finger": (u(3, 5), 1.0, 0.95),
        "pawn": (size / 2, size / 2, u(0.9, 1.6)),
    }
    kind = rng.choice([*sizes, "button", "socket", "gear", "washer"])
    half = sizes[kind]
    thing["shape"] = CYLINDER if kind in ("coin", "cap", "button", "gear", "washer", "cup", "pawn") else BOX
    thing["half"], thing["ball"] = half, np.linalg.norm(half)
    thing["edge"] = min(half) * (0.98 if kind in ("sweet", "finger", "pawn") else u(0.05, 0.5))
    if kind == "coin":
        metal = hsv(u(0.05, 0.15), u(0, 0.7), u(0.4, 0.9))
        thing["colour"], thing["vein"], thing["pattern"] = metal, metal * u(0.5, 0.8), MARBLE
        thing["grain"], thing["clear"] = u(3, 9), 0
    elif kind == "finger":
        skin = hsv(u(0.02, 0.08), u(0.25, 0.55), u(0.35, 0.95))
        thing["colour"], thing["vein"], thing["gloss"], thing["clear"] = skin, skin * 0.9, 0.1, 0
    if kind in ("button", "plug") or (kind in ("coin", "cap", "cup") and rng.random() < 0.3):
        # Holes and hollows, so that dark dots alone do not make a die.
        holes = rng.choice([2, 4]) if kind == "button" else 1
        thing["pip_count"][4], thing["dimple"] = holes, u(0, 1)
        thing["pips"][4, :holes] = np.array(PIPS[holes]) * u(0.15, 0.26)
        thing["pip_radius"] = u(0.08, 0.15) if kind == "button" else u(0.65, 0.9)
        thing["pip_colour"] = any_colour(rng) * u(0.2, 1)
    if kind in ("gear", "washer"):
        _bore(rng, thing, toothed=kind == "gear")
    elif kind in ("tile", "key", "socket") or (kind not in ("finger", "button", "pawn") and rng.random() < 0.5):
        thing["pattern"], thing["clear"], thing["pip_count"] = PRINTED, 0, 0
        thing["decal"] = _socket(rng, thing) if kind == "socket" else _decal(rng, thing, surfaces)
    return thing
