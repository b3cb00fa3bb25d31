"""The MuJoCo model: six dice, a table, a cup, a mug and perhaps a box lid."""

import cv2
import mujoco
import numpy as np

from tests.table_sim.options import Options
from tests.table_sim.play.space import Array, Picture, heading, unit, vec

DIE = 0.016
EDGE = 0.0017  # radius of a die's rounded edges
STEP = 1 / 960
CUP_RADIUS, CUP_HEIGHT = 0.041, 0.095
TRAY = vec(0.135, 0.105, 0.024)  # half its length, half its width, its height
LIGHT = unit(vec(0.35, 0.3, 1))  # toward the lamp
NORMALS = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, -1]], dtype=float)  # of 1 to 6
COLOURS = {  # body and pips
    "white": ((238, 235, 225), (22, 22, 24)),
    "red": ((190, 28, 32), (245, 242, 236)),
    "black": ((34, 33, 36), (240, 240, 235)),
    "wood": ((214, 172, 116), (42, 26, 16)),
}


def _pips(value: int) -> list[tuple[int, int]]:
    pairs = [(1, 1), (1, -1), (1, 0)][: value // 2]
    return [(0, 0)] * (value % 2) + pairs + [(-x, -y) for x, y in pairs]


def _faces(colour: str) -> Picture:
    """The six faces side by side."""
    body, pip = COLOURS[colour]
    grain = 1 + (0.05 if colour == "wood" else 0) * np.sin(np.arange(128) / 2.3 + np.sin(np.arange(768) / 40)[:, None])
    strip = np.ascontiguousarray((grain.T[..., None] * body).astype(np.uint8))
    for value in range(1, 7):
        for x, y in _pips(value):
            cv2.circle(strip, (128 * value - 64 + 32 * x, 64 + 32 * y), 12, pip, -1, cv2.LINE_AA)
    return strip


def _quads(rows: int, columns: int, first: int = 1) -> list[str]:
    corners = (first + row * columns + column for row in range(rows - 1) for column in range(columns - 1))
    quads = ((i, i + 1, i + columns + 1, i + columns) for i in corners)
    return ["f " + " ".join(f"{i}/{i}/{i}" for i in quad) for quad in quads]


def _vertex(point: Array, normal: Array, u: float = 0, v: float = 0) -> str:
    return "v {} {} {}\nvn {} {} {}\nvt {} {}".format(*point, *normal, u, v)


def _die_mesh() -> bytes:
    flat = DIE / 2 - EDGE
    steps = [-DIE / 2, -flat, flat, DIE / 2]
    vertices, faces = [], []
    for index, normal in enumerate(NORMALS):
        across = np.roll(normal, 1)
        for b in steps:
            for a in steps:
                point = normal * DIE / 2 + a * across + b * np.cross(normal, across)
                core = np.clip(point, -flat, flat)
                out = unit(point - core)
                vertices.append(_vertex(core + EDGE * out, out, (index + 0.5 + a / DIE) / 6, 0.5 + b / DIE))
        faces += _quads(4, 4, 16 * index + 1)
    return "\n".join(vertices + faces).encode()


def _cup_mesh() -> bytes:
    """A beaker, open toward +z, about its middle."""
    r, h = CUP_RADIUS, CUP_HEIGHT / 2
    profile = [(0.001, -h, 0, -1), (r - 0.008, -h, 0, -1), (r - 0.005, 0.003 - h, 1, 0), (r + 0.002, h - 0.002, 1, 0)]
    profile += [(r, h, 0, 1), (r - 0.002, h - 0.002, -1, 0), (r - 0.009, 0.006 - h, -1, 0), (0.001, 0.006 - h, 0, 1)]
    vertices = [
        _vertex(heading(angle) * radius + vec(0, 0, z), heading(angle) * out + vec(0, 0, up))
        for radius, z, out, up in profile
        for angle in np.linspace(0, 2 * np.pi, 25)
    ]
    return "\n".join(vertices + _quads(len(profile), 25)).encode()


def _tray() -> str:
    x, y, z = TRAY
    walls = [(x + 0.002, 0, 0.002, y + 0.004), (0, y + 0.002, x + 0.004, 0.002)]
    return "".join(
        f'<geom type="box" pos="{side * a} {side * b} {z / 2}" size="{c} {d} {z / 2}" rgba=".62 .5 .36 1" group="1"/>'
        for a, b, c, d in walls
        for side in (-1, 1)
    )


def build(options: Options, camera_xml: str) -> mujoco.MjModel:
    """Dice collide as a small box with a margin round it, which rounds their edges."""
    core = DIE / 2 - EDGE
    dice = "".join(
        f"""<body pos="{5 + die} 5 {DIE / 2}"><freejoint/>
        <inertial pos="0 0 0" mass=".0047" diaginertia="1.9e-7 1.9e-7 1.9e-7"/>
        <geom name="solid{die}" type="box" size="{core} {core} {core}" margin="{EDGE}" priority="1" group="3"/>
        <geom name="die{die}" class="look" type="mesh" mesh="die" material="die"/></body>"""
        for die in range(6)
    )
    ring = "".join(
        '<geom type="box" size=".005 .016 .05" pos="{} {} {}" euler="0 0 {}" group="3"/>'.format(
            *heading(np.radians(angle)) * (CUP_RADIUS + 0.002), angle
        )
        for angle in range(0, 360, 36)
    )
    xml = f"""<mujoco>
    <option timestep="{STEP}"/>
    <visual><map znear=".02" zfar="5"/>
      <quality shadowsize="0" offsamples="0" numslices="12" numstacks="6"/>
      <headlight ambient=".45 .44 .42" diffuse=".15 .15 .15" specular="0 0 0"/></visual>
    <statistic extent="1"/>
    <default><geom friction="{np.random.default_rng(options.seed).uniform(0.3, 0.6)}" solref=".008 1"/>
      <default class="look"><geom contype="0" conaffinity="0"/></default></default>
    <asset><mesh name="die" file="die.obj"/><mesh name="cup" file="cup.obj"/>
      <texture name="faces" type="2d" file="faces.png"/>
      <material name="die" texture="faces" specular=".3" shininess=".6"/></asset>
    <worldbody>{camera_xml}
      <light type="directional" dir="{" ".join(map(str, -LIGHT))}" diffuse=".45 .44 .42" castshadow="false"/>
      <geom type="plane" size="0 0 1" group="3"/>{_tray() if "tray" in options.habits else ""}{dice}
      <body name="cup" mocap="true" pos="0 9 1"><geom class="look" type="mesh" mesh="cup" rgba=".3 .17 .1 1"/></body>
      <body name="mug" mocap="true" pos="0 9 1"><geom class="look" type="mesh" mesh="cup" rgba=".85 .87 .9 1"/>
        <geom class="look" type="cylinder" size=".037 .002" pos="0 0 .02" rgba=".16 .09 .05 1"/>
        <geom class="look" type="ellipsoid" size=".022 .006 .028" pos="-.052 0 0" rgba=".85 .87 .9 1"/></body>
      <body name="ring" mocap="true" pos="0 9 1">{ring}</body>
    </worldbody></mujoco>"""
    faces = cv2.imencode(".png", _faces(options.colour)[..., ::-1])[1].tobytes()
    return mujoco.MjModel.from_xml_string(xml, {"die.obj": _die_mesh(), "cup.obj": _cup_mesh(), "faces.png": faces})
