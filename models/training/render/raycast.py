"""The compiled core: signed distance shapes on a plane, with soft shadows and reflections.

The table is z = 0 and a usual die is 2 units wide. Colours are BGR. Light is added up in linear
space, which is approximated by the square of a display value.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

BOX, CYLINDER, FACETED = 0, 1, 2
PLAIN, WOOD, MARBLE, SPECKLE, PRINTED = 0, 1, 2, 3, 4
DECAL = 48  # pixels
TOP_FACE, TOP_PIP = 1, 2

THING = np.dtype(
    [
        ("shape", "i4"),
        ("position", "f8", 3),
        ("rotation", "f8", (3, 3)),  # local to world
        ("half", "f8", 3),  # half of each side
        ("edge", "f8"),  # radius of the edges
        ("ball", "f8"),  # radius of the sphere that cuts the corners off, and bounds the thing
        ("colour", "f8", 3),
        ("vein", "f8", 3),  # the pattern's second colour
        ("pattern", "i4"),
        ("grain", "f8"),  # the pattern's frequency
        ("seed", "f8"),
        ("decal", "u1", (DECAL, DECAL, 3)),  # the top of a PRINTED thing
        ("gloss", "f8"),
        ("shine", "f8"),
        ("clear", "f8"),  # 0 is opaque, 1 is glass
        ("pip_count", "i4", 6),  # by face: +x, -x, +y, -y, +z, -z
        ("pips", "f8", (6, 25, 2)),  # centres, with the face from -1 to 1 across its width
        ("bar", "f8", 2),  # half the length and width of the groove across a domino
        ("facet_count", "i4"),  # pairs of opposite faces that bear a sign from `decal`, one channel each
        ("facets", "f8", (10, 3)),  # their normals
        ("pip_radius", "f8", 6),
        ("pip_colour", "f8", (6, 3)),
        ("pip_gloss", "f8"),
        ("dimple", "f8"),  # how deep the pips are
        ("ring", "f8"),  # the unpainted share of a pip's radius
        ("teeth", "f8", 2),  # of a CYLINDER that is a gear or a nut: how many, and their depth as a share of its radius
        ("glints", "f8", (3, 6)),  # spots of glare: x and y from the middle, half the length and width, angle, strength
    ]
)
LIGHT = np.dtype([("direction", "f8", 3), ("colour", "f8", 3), ("softness", "f8")])

Vec = tuple[float, float, float]
Records = NDArray[Any]
compiled = njit(cache=True, fastmath=True, error_model="numpy")


@compiled
def _vec(a: NDArray[np.float64]) -> Vec:
    return a[0], a[1], a[2]


@compiled
def _dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _along(a: Vec, b: Vec, t: float) -> Vec:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@compiled
def _scale(a: Vec, t: float) -> Vec:
    return a[0] * t, a[1] * t, a[2] * t


@compiled
def _times(a: Vec, b: Vec) -> Vec:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def _mix(a: Vec, b: Vec, t: float) -> Vec:
    return _along(_scale(a, 1 - t), b, t)


@compiled
def _unit(a: Vec) -> Vec:
    return _scale(a, 1 / math.sqrt(_dot(a, a) + 1e-18))


@compiled
def _step(x: float) -> float:
    x = min(max(x, 0.0), 1.0)
    return x * x * (3 - 2 * x)


@compiled
def _to_local(thing: Any, a: Vec) -> Vec:
    r = thing.rotation
    return (
        r[0, 0] * a[0] + r[1, 0] * a[1] + r[2, 0] * a[2],
        r[0, 1] * a[0] + r[1, 1] * a[1] + r[2, 1] * a[2],
        r[0, 2] * a[0] + r[1, 2] * a[1] + r[2, 2] * a[2],
    )


@compiled
def _to_world(thing: Any, a: Vec) -> Vec:
    r = thing.rotation
    return (
        r[0, 0] * a[0] + r[0, 1] * a[1] + r[0, 2] * a[2],
        r[1, 0] * a[0] + r[1, 1] * a[1] + r[1, 2] * a[2],
        r[2, 0] * a[0] + r[2, 1] * a[1] + r[2, 2] * a[2],
    )


@compiled
def _nearest_facet(thing: Any, p: Vec) -> tuple[int, float]:
    facet, height = 0, 0.0
    for k in range(thing.facet_count):
        along = abs(_dot(p, _vec(thing.facets[k])))
        if along > height:
            facet, height = k, along
    return facet, height


@compiled
def _distance(thing: Any, p: Vec) -> float:
    """Signed distance from the local point `p` to the thing."""
    edge = thing.edge
    if thing.shape == FACETED:
        return float(max(_nearest_facet(thing, p)[1] - thing.half[2], math.sqrt(_dot(p, p)) - thing.ball))
    if thing.shape == CYLINDER:
        x, y = math.sqrt(p[0] * p[0] + p[1] * p[1]) - thing.half[0] + edge, -1e3
        if thing.teeth[0]:
            x += thing.half[0] * thing.teeth[1] * _step(0.5 + math.cos(thing.teeth[0] * math.atan2(p[1], p[0])))
    else:
        x, y = abs(p[0]) - thing.half[0] + edge, abs(p[1]) - thing.half[1] + edge
    z = abs(p[2]) - thing.half[2] + edge
    outside = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    body = math.sqrt(_dot(outside, outside)) + min(max(x, y, z), 0.0) - edge
    return float(max(body, math.sqrt(_dot(p, p)) - thing.ball))


@compiled
def _first_hit(things: Records, near: NDArray[np.int64], origin: Vec, ray: Vec) -> tuple[int, float]:
    """The index of the first thing on the ray (or -1), and how far along it lies."""
    first, nearest = -1, 1e9
    for index in near:
        thing = things[index]
        offset = _along(origin, _vec(thing.position), -1.0)
        middle = -_dot(offset, ray)
        chord = thing.ball**2 - _dot(offset, offset) + middle * middle
        if chord <= 0:
            continue
        t, end = max(middle - math.sqrt(chord), 0.0), min(middle + math.sqrt(chord), nearest)
        start, heading = _to_local(thing, offset), _to_local(thing, ray)
        for _ in range(24):
            if t > end:
                break
            gap = _distance(thing, _along(start, heading, t))
            if gap < 0.006:
                first, nearest = index, t
                break
            t += gap
    return first, nearest


@compiled
def _lit(things: Records, near: NDArray[np.int64], skip: int, p: Vec, light: Any) -> float:
    """How much of a light reaches `p`, from 0 to 1."""
    ray, share = _vec(light.direction), 1.0
    for index in near:
        thing = things[index]
        offset = _along(p, _vec(thing.position), -1.0)
        middle = -_dot(offset, ray)
        reach = thing.ball + light.softness * (middle + thing.ball)
        if index == skip or middle < -0.5 * thing.ball or _dot(offset, offset) - middle * middle > reach * reach:
            continue
        start, heading, least = _to_local(thing, offset), _to_local(thing, ray), 1.0
        t0 = max(middle - 0.8 * thing.ball, 0.05)
        for k in range(6):
            t = t0 + (middle + 0.8 * thing.ball - t0) * k / 5
            least = min(least, _distance(thing, _along(start, heading, t)) / (light.softness * t + 0.04))
        share *= 1 - (1 - _step(0.5 + 0.5 * least)) * (1 - 0.5 * thing.clear)
    return share


@compiled
def _open_sky(things: Records, near: NDArray[np.int64], skip: int, p: Vec) -> float:
    """How much ambient light reaches `p`: less close to other things."""
    share = 1.0
    for index in near:
        thing = things[index]
        offset = _along(p, _vec(thing.position), -1.0)
        reach = 1.3 * min(thing.half[2], 1.5)
        if index != skip and _dot(offset, offset) < (thing.ball + reach) ** 2:
            gap = max(_distance(thing, _to_local(thing, offset)), 0.0)
            share *= 1 - (0.6 if skip < 0 else 0.25) * max(1 - gap / reach, 0.0) ** 2
    return share


@compiled
def _swirl(p: Vec, seed: float) -> float:
    x, y, z = p[0] + seed, p[1] + 1.7 * seed, p[2] - seed
    x += 1.3 * math.sin(1.3 * y + 0.9 * z)
    y += 1.1 * math.sin(1.7 * z + 1.1 * x)
    return 0.5 * (math.sin(x + 0.7 * z) + math.sin(1.4 * y - 0.6 * x))


@compiled
def _body_colour(thing: Any, p: Vec) -> Vec:
    if thing.pattern == PRINTED and p[2] > 0.8 * thing.half[2]:
        row = min(max(int((0.5 - 0.5 * p[1] / thing.half[1]) * DECAL), 0), DECAL - 1)
        column = min(max(int((0.5 + 0.5 * p[0] / thing.half[0]) * DECAL), 0), DECAL - 1)
        ink = thing.decal[row, column]
        return ink[0] / 255, ink[1] / 255, ink[2] / 255
    q, share = _scale(p, thing.grain), 0.0
    if thing.pattern == WOOD:
        share = 0.5 + 0.5 * math.sin(4 * q[0] + 1.5 * q[2] + 1.5 * _swirl(_scale(q, 0.3), thing.seed))
    elif thing.pattern == MARBLE:
        share = _step(0.4 + 0.8 * _swirl(q, thing.seed))
    elif thing.pattern == SPECKLE:
        share = _step(3 * _swirl(_scale(q, 7.0), thing.seed) - 0.7)
    return _mix(_vec(thing.colour), _vec(thing.vein), share)


@compiled
def _sign_ink(thing: Any, p: Vec) -> float:
    """How much of a numeral or a letter covers `p`."""
    facet = _nearest_facet(thing, p)[0]
    n = _vec(thing.facets[facet])
    across = _unit((n[2] + 1e-3, 0.0, -n[0]))
    down = (n[1] * across[2], n[2] * across[0] - n[0] * across[2], -n[1] * across[0])
    size = thing.half[2] * thing.pip_radius[0]
    row = min(max(int((0.5 - 0.5 * _dot(p, down) / size) * DECAL), 0), DECAL - 1)
    column = min(max(int((0.5 + 0.5 * _dot(p, across) / size) * DECAL), 0), DECAL - 1)
    return float(thing.decal[row, column, facet % 3] / 255)


@compiled
def _nearest_pip(thing: Any, p: Vec) -> tuple[int, float, Vec]:
    """The face under `p`, the distance to its nearest pip in pip radii, and the way to that pip."""
    x, y, z = p[0] / thing.half[0], p[1] / thing.half[1], p[2] / thing.half[2]
    if abs(x) >= abs(y) and abs(x) >= abs(z):
        face, u, v = (0 if x > 0 else 1), y, z
    elif abs(y) >= abs(z):
        face, u, v = (2 if y > 0 else 3), x, z
    else:
        face, u, v = (4 if z > 0 else 5), p[0] / thing.half[1], y
    least, du, dv = 1e3, 0.0, 0.0
    if face == 4 and thing.bar[1] > 0:
        du, dv = -u / thing.bar[1], (min(max(v, -thing.bar[0]), thing.bar[0]) - v) / thing.bar[1]
        least = du * du + dv * dv
    for k in range(thing.pip_count[face]):
        a, b = (
            (thing.pips[face, k, 0] - u) / thing.pip_radius[face],
            (thing.pips[face, k, 1] - v) / thing.pip_radius[face],
        )
        if a * a + b * b < least:
            least, du, dv = a * a + b * b, a, b
    inward = (0.0, du, dv) if face < 2 else (du, 0.0, dv) if face < 4 else (du, dv, 0.0)
    return face, math.sqrt(least), inward


@compiled
def _seen_through(thing: Any, p: Vec, ray: Vec, normal: Vec) -> Vec:
    """The colour inside a clear die: its far faces and their pips, bent by refraction."""
    cosine = -_dot(ray, normal)
    bent = _along(_scale(ray, 0.67), normal, 0.67 * cosine - math.sqrt(1 - 0.45 * (1 - cosine * cosine)))
    depth = 1e3
    for axis in range(3):
        if abs(bent[axis]) > 1e-6:
            depth = min(depth, (math.copysign(thing.half[axis], bent[axis]) - p[axis]) / bent[axis])
    face, pip, _ = _nearest_pip(thing, _along(p, bent, depth))
    glow = _scale(_vec(thing.colour), 0.85 + 0.4 * math.sin(thing.seed + 2.1 * face + 1.5 * depth))
    ghost = _times(_mix(_vec(thing.colour), (1.0, 1.0, 1.0), 0.3), _vec(thing.pip_colour[face]))
    return _mix(glow, _scale(ghost, 1.25), _step((1.1 - pip) * 4))


@compiled
def _glare(thing: Any, offset: Vec) -> float:
    """The light of lamps and windows that a shiny top mirrors, at this offset from the thing's middle."""
    light = 0.0
    for x, y, length, width, angle, strength in thing.glints:
        if strength > 0 and offset[2] > 0.5 * thing.half[2]:
            dx, dy, cosine, sine = offset[0] - x, offset[1] - y, math.cos(angle), math.sin(angle)
            away = math.hypot((dx * cosine + dy * sine) / length, (dy * cosine - dx * sine) / width)
            light += strength * _step(1.3 - away + 0.3 * _swirl(_scale(offset, 6.0), angle)) ** 2
    return light


@compiled
def _shade(
    things: Records, near: NDArray[np.int64], index: int, p: Vec, ray: Vec, lights: Records, ambient: Vec, table: Vec
) -> tuple[Vec, int]:
    """The linear colour of the point `p` on a thing, and whether it is its top face or a pip there."""
    thing = things[index]
    q = _to_local(thing, _along(p, _vec(thing.position), -1.0))
    here = _distance(thing, q)
    normal = _unit(
        (
            _distance(thing, (q[0] + 0.02, q[1], q[2])) - here,
            _distance(thing, (q[0], q[1] + 0.02, q[2])) - here,
            _distance(thing, (q[0], q[1], q[2] + 0.02)) - here,
        )
    )
    albedo, gloss = _body_colour(thing, q), thing.gloss
    if thing.clear > 0:
        albedo = _mix(albedo, _seen_through(thing, q, _to_local(thing, ray), normal), thing.clear)
    if thing.facet_count:
        albedo = _mix(albedo, _vec(thing.pip_colour[0]), _sign_ink(thing, q))
    face, pip, inward = _nearest_pip(thing, q)
    part = 0
    if thing.rotation[2, face // 2] * (1 - 2 * (face % 2)) > 0.9:
        part = TOP_PIP if pip < 1 else TOP_FACE
    if pip < 1.08:
        paint = _step((1.04 - pip) * 10) * _step((pip - thing.ring) * 10 + 1)
        # A domino's halves may differ in colour, and its groove from both. It borrows those of its bare sides.
        ink = face if thing.bar[1] == 0 else 0 if abs(q[0]) < 1.1 * thing.bar[1] * thing.half[1] else 4 + (q[0] < 0)
        albedo = _mix(albedo, _vec(thing.pip_colour[ink]), paint)
        normal, gloss = _unit(_along(normal, inward, thing.dimple)), thing.pip_gloss
    normal = _to_world(thing, normal)
    facing = max(-_dot(ray, normal), 0.0)
    mirrored = _along(ray, normal, 2 * facing)
    bounce = _scale(table, 0.35 * (1 - normal[2]))
    light_in = _along(bounce, ambient, (0.65 + 0.35 * normal[2]) * _open_sky(things, near, index, p))
    light_in = _scale(light_in, 0.6 + 0.4 * _step(p[2] + 0.2) if thing.half[2] > 0.4 else 1.0)
    room = _scale(ambient, 1 + _swirl(_scale(mirrored, 2.5), lights[0].softness * 90)) if mirrored[2] > 0 else table
    light_out = _scale(room, gloss * (0.03 + 0.6 * (1 - facing) ** 4))
    for light in lights:
        slant = _dot(normal, _vec(light.direction))
        if slant > 0:
            share = _lit(things, near, index, p, light)
            light_in = _along(light_in, _vec(light.colour), share * slant)
            glare = max(_dot(mirrored, _vec(light.direction)), 0.0) ** thing.shine
            light_out = _along(light_out, _vec(light.colour), share * gloss * glare * min(thing.shine / 40, 1.2))
    light_out = _along(light_out, (1.0, 1.0, 1.0), _glare(thing, _along(p, _vec(thing.position), -1.0)))
    light_in = _mix(light_in, (0.8, 0.8, 0.8), 0.5 * thing.clear)
    return _along(light_out, _times(_times(albedo, albedo), light_in), 1.0), part


@compiled
def _trace(
    things: Records,
    near: NDArray[np.int64],
    eye: Vec,
    ray: Vec,
    lights: Records,
    ambient: Vec,
    table: Vec,
    polish: float,
) -> tuple[Vec, int, int]:
    index, t = _first_hit(things, near, eye, ray)
    if index >= 0:
        colour, part = _shade(things, near, index, _along(eye, ray, t), ray, lights, ambient, table)
        return colour, index, part
    if ray[2] > -0.01:
        return table, -1, 0
    p = _along(eye, ray, -eye[2] / ray[2])
    light_in = _scale(ambient, _open_sky(things, near, -1, p))
    for light in lights:
        light_in = _along(light_in, _vec(light.colour), light.direction[2] * _lit(things, near, -1, p, light))
    colour = _times(table, light_in)
    if polish > 0:
        ray = (ray[0], ray[1], -ray[2])
        index, t = _first_hit(things, near, p, ray)
        if index >= 0:
            image, _ = _shade(things, near, index, _along(p, ray, t), ray, lights, ambient, table)
            colour = _mix(colour, image, polish / (1 + 0.5 * t))
    return colour, -1, 0


@compiled
def cast(
    things: Records,
    reach: NDArray[np.float64],
    lights: Records,
    ambient: NDArray[np.float64],
    eye: NDArray[np.float64],
    rays: NDArray[np.float64],
    polish: float,
    image: NDArray[np.uint8],
    owners: NDArray[np.int16],
    parts: NDArray[np.uint8],
) -> None:
    """Draw the things over `image`, which holds the bare table, and fill `owners` and `parts`.

    `rays` takes a pixel (x, y, 1) to its direction. `reach` has, for each thing, the left, top,
    right and bottom of the pixels that it or its shadow can touch.
    """
    candidates = np.empty(len(things), np.int64)
    right, down, corner = _vec(rays[:, 0]), _vec(rays[:, 1]), _vec(rays[:, 2])
    origin, sky = _vec(eye), _vec(ambient)
    for y in range(image.shape[0]):
        for x in range(image.shape[1]):
            count = 0
            for index in range(len(things)):
                if reach[index, 0] <= x <= reach[index, 2] and reach[index, 1] <= y <= reach[index, 3]:
                    candidates[count] = index
                    count += 1
            if count == 0:
                continue
            near = candidates[:count]
            table = (image[y, x, 0] / 255, image[y, x, 1] / 255, image[y, x, 2] / 255)
            table = _times(table, table)
            ray = _unit(_along(_along(corner, right, x + 0.25), down, y + 0.25))
            colour, owner, part = _trace(things, near, origin, ray, lights, sky, table, polish)
            if owner >= 0 or (x > 0 and owners[y, x - 1] >= 0) or (y > 0 and owners[y - 1, x] >= 0):
                ray = _unit(_along(_along(corner, right, x + 0.75), down, y + 0.75))
                colour = _mix(colour, _trace(things, near, origin, ray, lights, sky, table, polish)[0], 0.5)
            owners[y, x], parts[y, x] = owner, part
            for channel in range(3):
                image[y, x, channel] = int(255 * math.sqrt(min(max(colour[channel], 0.0), 1.0)) + 0.5)
