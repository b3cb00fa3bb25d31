"""Random throws: whole scenes for the finder, and close-ups for the classifier."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

import cv2
import numpy as np
from numpy.random import Generator

from models.training.examples import NOT_A_DIE, OBSCURED, CloseUp, LabelledScene
from models.training.render.clutter import random_clutter
from models.training.render.lookalikes import random_domino, random_sign_die
from models.training.render.raycast import BOX, TOP_PIP
from models.training.render.scene import Lighting, Picture, Viewpoint, draw, lay_table, outline, top_in_view
from models.training.render.surfaces import Surfaces
from models.training.render.table_marks import draw_homes, mark_table
from models.training.render.things import FACE_VALUES, Floats, Thing, placed, random_die, resized, turn, with_glare

CLOSE_UP = 88  # pixels
ANY_ROLL = 58  # degrees of elevation
Manner = Literal["squared", "anyhow", "in line"]  # side to side as keepers lie; as they fell; one behind another
MANNERS: tuple[Manner, ...] = get_args(Manner)


def _view(rng: Generator) -> tuple[float, float]:
    """The camera's elevation and roll. From high above, side faces show on any side."""
    elevation = rng.choice([rng.uniform(23, 50), rng.uniform(35, 70), rng.uniform(56, 90), rng.uniform(70, 90)])
    return elevation, rng.uniform(-180, 180) if elevation > ANY_ROLL else rng.normal(0, rng.choice([6, 6, 18]))


def _footprint(thing: Thing) -> Floats:
    """The two horizontal half-axes, as rows."""
    axes = (thing["rotation"] * thing["half"]).T
    return np.asarray(axes[np.argsort(np.abs(axes[:, 2]))[:2], :2])


def _apart(a: Thing, b: Thing) -> bool:
    offset = (a["position"] - b["position"])[:2]
    if np.hypot(*offset) > a["ball"] + b["ball"]:
        return True
    sides = np.vstack([_footprint(a), _footprint(b)])
    return bool((np.abs(sides @ offset) > 0.97 * np.abs(sides @ sides.T).sum(axis=1)).any())


def _beside(rng: Generator, thing: Thing, other: Thing, value: int, manner: Manner | None = None) -> Thing:
    """`thing`, touching `other` or nearly."""
    manner = manner or _manner(rng)
    side = _footprint(other)[rng.integers(2)] * rng.choice([1, -1])
    bearing = spin = np.arctan2(side[1], side[0])
    if manner == "squared":
        untidy = rng.choice([0, 0.03, 0.1])
        bearing, spin = bearing + rng.normal(0, 2.5 * untidy), spin + rng.normal(0, untidy)
        spin += rng.integers(4) * np.pi / 2
    else:
        bearing, spin = rng.uniform(0, 2 * np.pi, 2)
    if manner == "in line":  # with the camera, which looks along y
        bearing = rng.choice([1, -1]) * np.pi / 2 + rng.normal(0, 0.35)
    way = np.array([np.cos(bearing), np.sin(bearing), 0])
    x, y = other["position"][:2] + way[:2] * (np.hypot(*side) + thing["half"][:2].min())
    thing = placed(thing, x, y, spin, value)
    while not _apart(thing, other):
        thing["position"] += 0.08 * way
    thing["position"] += rng.choice([0, 0, 0.1, 0.3 if manner == "squared" else 0.8]) * rng.random() * way
    return thing


def _manner(rng: Generator) -> Manner:
    return MANNERS[rng.choice(3, p=(0.45, 0.35, 0.2))]


def _shoot(rng: Generator, camera: Viewpoint, things: list[Thing], surfaces: Surfaces, die_pixels: float) -> Picture:
    texels = min(np.exp(rng.uniform(1.3, 3.4)), die_pixels * 0.7)
    table = lay_table(camera, surfaces.pick(rng), texels, rng.uniform(0, 6.3), rng.uniform(0, 400, 2))
    mark_table(rng, camera, table, things[0]["position"])
    if rng.random() < 0.1:  # the table has the colour of the dice
        tint = 255 * things[0]["colour"].clip(0, 1) / (np.percentile(table[::4, ::4], 70, axis=(0, 1)) + 10)
        table = np.asarray(cv2.transform(table, np.diag(tint)), np.uint8)
    things = [with_glare(rng, thing) if thing["pip_count"].all() else thing for thing in things]
    return draw(camera, Lighting.random(rng), table, things)


def _lookalikes(rng: Generator) -> Callable[[], Thing]:
    """Gives the pieces of one set: dominoes, or dice with numerals."""
    seed, size = int(rng.integers(2**32)), rng.uniform(0.8, 1.3)
    if rng.random() < 0.6:
        return lambda: resized(random_domino(np.random.default_rng(seed), rng), size)
    return lambda: resized(random_sign_die(rng), size)


def random_scene(rng: Generator, surfaces: Surfaces, size: tuple[int, int]) -> tuple[LabelledScene, list[int]]:
    """A throw among clutter, and the value of each die that has a box."""
    u = rng.uniform
    die_pixels = min(size) / 256 * np.exp(rng.choice([u(2.2, 3), u(2.6, 3.7), u(2.6, 3.7), u(3.2, 4.2), u(3.4, 5.1)]))
    elevation, roll = _view(rng)
    span = max(size) * 2 / die_pixels
    camera = Viewpoint.aimed(size, elevation, max(span * u(1.4, 4), 7), die_pixels, roll)
    make, mixed, huddle = random_die(rng), rng.random() < 0.35, rng.choice([0.1, 0.6, 0.8, 0.9, 1])
    manner = _manner(rng) if rng.random() < 0.75 else None
    most = min(14, max(2, span**2 / 9))
    count = int(rng.integers(max(1, most // 3), most + 1))
    others = rng.choice([0, 2, 4, 7]) * (span > 8)
    other: Callable[[], Thing] = partial(random_clutter, rng, surfaces)
    if of_a_set := rng.random() < 0.2:
        others, other, count = count + 1, _lookalikes(rng), min(count, int(rng.choice([0, 2, 5]) * (span > 8)))
    things: list[Thing] = []
    values: list[int] = []
    for attempt in range(count + others):
        is_die, value = attempt < count, int(rng.integers(1, 7))
        thing = (resized(random_die(rng), u(0.75, 1.25)) if mixed else make) if is_die else other()
        if things and (is_die or of_a_set) and rng.random() < huddle:
            for _ in range(4):  # in a block, most sides are taken
                lying = things[rng.integers(max(len(things) - 4, 0), len(things))]
                thing = _beside(rng, thing, lying, value if is_die else 1, manner)
                if all(_apart(thing, lying) for lying in things):
                    break
        else:
            x, y = camera.on_table(*(u(0.06, 0.94, 2) * size))
            thing = placed(thing, x, y, u(0, 6.3), value if is_die else 1)
        if all(_apart(thing, lying) for lying in things):
            if is_die and rng.random() < 0.02:
                thing["rotation"] = turn((*rng.normal(0, 0.5, 2), 0)) @ thing["rotation"]
                thing["position"][2] *= 1.25
            things.append(thing)
            values += [value] * is_die
    picture = _shoot(rng, camera, things, surfaces, die_pixels)
    boxes = np.array([outline(camera, die) for die in things[: len(values)]]).reshape(-1, 4)
    shown = np.bincount(picture.owners.ravel() + 1, minlength=len(things) + 1)[1 : len(values) + 1]
    seen = shown > 0.2 * (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    pips = (picture.parts == TOP_PIP) & (picture.owners < len(values))
    return LabelledScene(picture.image, boxes[seen], pips * np.uint8(255)), np.array(values)[seen].tolist()


def _single_pip(rng: Generator, surfaces: Surfaces) -> CloseUp:
    """One pip of a large die. With a highlight in it, it looks like a small die showing 1."""
    value = int(rng.integers(2, 7))
    die, face = placed(random_die(rng), 0, 0, rng.uniform(0, 6.3), value), FACE_VALUES.index(value)
    die["pip_gloss"], die["dimple"] = rng.uniform(0.5, 2), rng.uniform(0.5, 1)
    pip = np.insert(die["pips"][face, rng.integers(value)], face // 2, 0)
    die["position"] -= die["rotation"] @ pip
    die_pixels = 0.58 * CLOSE_UP / die["pip_radius"][face]
    camera = Viewpoint.aimed((CLOSE_UP, CLOSE_UP), rng.uniform(55, 90), 20, die_pixels, at=2)
    box = np.array([0.19, 0.19, 0.81, 0.81]) * CLOSE_UP
    return CloseUp(_shoot(rng, camera, [die], surfaces, die_pixels).image, box, NOT_A_DIE)


def _home(rng: Generator, surfaces: Surfaces) -> CloseUp:
    """A round one, on a game board. A finder that knows them gives no false alarms to learn this from."""
    elevation, roll = _view(rng)
    camera = Viewpoint.aimed((CLOSE_UP, CLOSE_UP), elevation, 30, 0.62 * CLOSE_UP, roll)
    table = lay_table(camera, surfaces.pick(rng), 20, rng.uniform(0, 6.3), rng.uniform(0, 400, 2))
    draw_homes(rng, camera, table, np.zeros(3), rng.uniform(0.9, 1.3))
    half = 0.31 * CLOSE_UP * np.array([1, np.sin(np.radians(elevation))])
    return CloseUp(table, CLOSE_UP / 2 + np.concatenate([-half, half]), NOT_A_DIE)


def _lookalike(rng: Generator, surfaces: Surfaces) -> CloseUp:
    """A die with numerals, or a domino, boxed by the half that a finder would take for a die."""
    another = _lookalikes(rng)
    things = [placed(another(), 0, 0, rng.uniform(0, 6.3))]
    boxed = things[0].copy()
    if boxed["bar"][1]:
        boxed["half"][0] *= rng.choice([0.5, rng.uniform(0.5, 1)])
        things[0]["position"] += things[0]["rotation"][:, 0] * (things[0]["half"][0] - boxed["half"][0])
    for _ in range(rng.choice([0, 0, 1, 3])):
        neighbour = _beside(rng, another(), things[0], 1)
        if all(_apart(neighbour, thing) for thing in things):
            things.append(neighbour)
    camera, picture, _ = _frame(rng, boxed, things, surfaces)
    return CloseUp(picture.image, outline(camera, boxed), NOT_A_DIE)


def _astride(rng: Generator, surfaces: Surfaces) -> CloseUp:
    """A box round half of one die and half of the next, or round both. It would show a value that neither has."""
    make = random_die(rng)
    things = [placed(make, 0, 0, rng.uniform(0, 6.3), int(rng.integers(1, 7)))]
    for _ in range(rng.choice([1, 1, 3])):
        neighbour = _beside(rng, make, things[rng.integers(len(things))], int(rng.integers(1, 7)), "squared")
        things += [neighbour] * all(_apart(neighbour, thing) for thing in things)
    boxed, (x, y, _) = things[0].copy(), things[1]["position"]
    for thing in things:
        thing["position"] -= np.array([x, y, 0]) / 2
    if rng.random() < 0.35:
        boxed["half"][0], boxed["ball"] = 2, boxed["ball"] + 1
        boxed = placed(boxed, 0, 0, np.arctan2(y, x))
    camera, picture, _ = _frame(rng, boxed, things, surfaces, view=(rng.uniform(58, 90), rng.uniform(-180, 180)))
    return CloseUp(picture.image, outline(camera, boxed), NOT_A_DIE)


def _frame(
    rng: Generator, subject: Thing, things: list[Thing], surfaces: Surfaces, view: tuple[float, float] | None = None
) -> tuple[Viewpoint, Picture, float]:
    """A close-up of `subject`, and the elevation that it is seen from."""
    elevation, roll = view or _view(rng)
    distance, height = np.exp(rng.uniform(2.3, 4.3)), float(subject["half"][2])
    box = outline(Viewpoint.aimed((CLOSE_UP, CLOSE_UP), elevation, distance, 40, roll, height), subject)
    die_pixels = 40 * 0.62 * CLOSE_UP / (box[2:] - box[:2]).max()
    camera = Viewpoint.aimed((CLOSE_UP, CLOSE_UP), elevation, distance, die_pixels, roll, height)
    return camera, _shoot(rng, camera, things, surfaces, die_pixels), elevation


def random_close_up(rng: Generator, surfaces: Surfaces) -> CloseUp:
    """One die, or now and then one piece of clutter, among its neighbours."""
    u = rng.uniform
    if rng.random() < 0.03:
        return _single_pip(rng, surfaces)
    if rng.random() < 0.03:
        return _astride(rng, surfaces)
    if rng.random() < 0.02:
        return _home(rng, surfaces)
    if rng.random() < 0.11:
        return _lookalike(rng, surfaces)
    is_die, value = rng.random() < 0.9, int(rng.integers(1, 7))
    make = random_die(rng)
    spin = rng.normal(0, 0.1) + rng.integers(4) * np.pi / 2 if rng.random() < 0.2 else u(0, 6.3)
    things = [placed(make, 0, 0, spin, value) if is_die else placed(random_clutter(rng, surfaces), 0, 0, spin)]
    if not is_die and rng.random() < 0.25:  # as the end of something longer, like a plug or a pen
        handle = random_clutter(rng, surfaces)
        handle["shape"], handle["half"], handle["edge"] = BOX, things[0]["half"] * (2.5, 1.3, 1.4), 0.03
        handle["ball"], reach = np.linalg.norm(handle["half"]), things[0]["half"][0] * 3.5 * rng.choice([1, -1])
        things.append(placed(handle, reach * np.cos(spin), reach * np.sin(spin), spin))
    manner = _manner(rng)
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 5])):
        if rng.random() < (0.12 if is_die else 0.7):
            neighbour = _beside(rng, random_clutter(rng, surfaces), things[0], 1)
        else:
            other = make if rng.random() < 0.7 else resized(random_die(rng), u(0.75, 1.25))
            neighbour = _beside(rng, other, things[0], int(rng.integers(1, 7)), manner)
        if all(_apart(neighbour, thing) for thing in things):
            things.append(neighbour)
    if is_die and rng.random() < 0.04:  # a finger or another die on top
        cover = placed(
            rng.choice([random_clutter(rng, surfaces), random_die(rng)]), rng.normal(), rng.normal(), u(0, 6.3)
        )
        cover["position"][2] += 2
        things.append(cover)
    camera, picture, elevation = _frame(rng, things[0], things, surfaces)
    box = outline(camera, things[0])
    if not is_die:
        return CloseUp(picture.image, box, NOT_A_DIE)
    if top_in_view(camera, picture, things[0], 0) < 0.75:
        return CloseUp(picture.image, box, OBSCURED)
    parts = picture.parts * (picture.owners == 0)
    return CloseUp(picture.image, box, value, parts, camera.axes[:, 2], upright=elevation <= ANY_ROLL)
