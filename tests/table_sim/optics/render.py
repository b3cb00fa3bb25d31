"""Draws moments: MuJoCo draws the things, and they are laid over a still table with soft shadows."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import cv2
import mujoco
import numpy as np
from OpenGL import GL

from tests.table_sim.optics.camera import Camera
from tests.table_sim.options import Options
from tests.table_sim.play.hand import RADII, SLEEVE, Hand
from tests.table_sim.play.space import Array, Mask, Picture, vec
from tests.table_sim.play.stage import TICK, Moment, matrix
from tests.table_sim.play.world import CUP_HEIGHT, CUP_RADIUS, DIE, LIGHT, TRAY

GONE = vec(0, 9, 1, 1, 0, 0, 0)
CAPSULE = mujoco.mjtGeom.mjGEOM_CAPSULE
CORNERS = np.array(list(product((-1, 1), repeat=3))) * DIE * 0.48


def table_top(camera: Camera, options: Options) -> Picture:
    """A square of table 2 m across at 1 px/mm, as the camera sees it."""
    rng = np.random.default_rng(0)
    felt = np.full((32, 32, 3), (46, 104, 70), np.uint8)
    tile: Picture | None = cv2.imread(str(options.surface), cv2.IMREAD_COLOR_RGB) if options.surface else felt
    if tile is None:
        raise SystemExit(f"{options.surface} is no picture")
    tile = cv2.resize(tile[8:-8, 8:-8], (250, 250), interpolation=cv2.INTER_CUBIC)
    top = cv2.copyMakeBorder(tile, 875, 875, 875, 875, cv2.BORDER_REFLECT)
    if "tray" in options.habits:
        x, y = (TRAY[:2] * 1000).astype(int) + 2
        top[1000 - y : 1000 + y, 1000 - x : 1000 + x] = (150, 128, 100)
    square = np.array([[-0.2, -0.2, 0], [0.2, -0.2, 0], [0.2, 0.2, 0], [-0.2, 0.2, 0]])
    mapping = cv2.getPerspectiveTransform(
        (square[:, :2] * 1000 + 1000).astype("f4"), camera.pixels(square).astype("f4")
    )
    seen = cv2.warpPerspective(top, mapping, camera.size, borderMode=cv2.BORDER_REFLECT)
    y, x = np.indices(seen.shape[:2])
    lamp = 1.05 - 0.3 * ((x / camera.size[0] - 0.6) ** 2 + (y / camera.size[1] - 0.4) ** 2)
    grain = cv2.GaussianBlur(rng.normal(1, 0.05, x.shape), (0, 0), 0.8)
    return np.clip(seen * (lamp * grain)[..., None], 0, 255).astype(np.uint8)


def exposures(moments: list[Moment], rate: int) -> Iterator[list[Moment]]:
    """For each frame, the moments at which the shutter opens and closes."""
    for frame in range(int((len(moments) - 1) * TICK * rate)):
        tick = round(frame / rate / TICK)
        yield moments[max(tick - 1, 0) : tick + 1]


def _over(layer: Picture, ground: Picture, light: Picture) -> Picture:
    showing = cv2.multiply(light, 255 - cv2.extractChannel(layer, 3), scale=1 / 255)
    lit = cv2.multiply(ground, cv2.cvtColor(showing, cv2.COLOR_GRAY2RGB), scale=1 / 255)
    return cv2.add(lit, cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))


class Painter:
    def __init__(self, model: mujoco.MjModel, camera: Camera, hands: list[Hand], options: Options) -> None:
        self.model, self.camera, self.hands = model, camera, hands
        self.data, self._rate = mujoco.MjData(model), options.rate
        self.gl = mujoco.GLContext(16, 16)
        self.gl.make_current()
        self.contexts = {}  # by width; clearing a buffer that is larger than the picture would take half the time
        for times in (1, 2):
            model.vis.global_.offwidth, model.vis.global_.offheight = (times * side for side in camera.size)
            self.contexts[times * camera.size[0]] = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self.scene, self.eye = mujoco.MjvScene(model, 300), mujoco.MjvCamera()
        self.eye.type, self.eye.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, 0
        self.table = self._ground = table_top(camera, options)
        self._lying = np.zeros((6, 7))
        self.dice = [model.geom(f"die{die}").id for die in range(6)]

    def frames(self, moments: list[Moment]) -> Iterator[Picture]:
        """One picture a frame; while nothing moves, the same one."""
        shown, picture = None, self.table
        for exposed in exposures(moments, self._rate):
            if shown is None or self._travel(shown, exposed[-1]) > 0.15:
                count = int(np.clip(np.ceil(self._travel(exposed[0], exposed[-1]) / 7), 1, len(exposed)))
                picks = np.linspace(len(exposed) - 1, 0, count).round().astype(int)
                lying = (np.abs(exposed[0].dice - exposed[-1].dice).max(axis=1) < 1e-3) & (
                    exposed[0].dice[:, 2] < DIE * 0.55
                )
                shown, picture = exposed[0], self._paint([exposed[index] for index in picks], lying)
            yield picture

    def still(self, dice: Array) -> Picture:
        """Dice that lie, with nothing else on the table."""
        return self._paint([Moment(dice, np.zeros((0, 7)), np.array([GONE, GONE]))], np.ones(len(dice), bool))

    def _travel(self, a: Moment, b: Moment) -> float:
        """Roughly the most pixels that anything moves. A hand's blur matters less, and counts half."""
        dice = np.abs(a.dice - b.dice) * vec(1, 1, 1, DIE, DIE, DIE, DIE)
        seen = np.minimum(np.abs(a.dice[:, :2]).max(axis=1), np.abs(b.dice[:, :2]).max(axis=1)) < 1
        hands = np.abs(a.hands - b.hands)
        metres = max(dice[seen].max(initial=0), hands[:, :3].max(initial=0) / 2, hands[:, 3:].max(initial=0) / 50)
        return float(metres * self.camera.scale(np.zeros(3)))

    def _paint(self, moments: list[Moment], lying: Mask) -> Picture:
        """Lying dice are drawn finely, once; whatever moves is drawn for each of the moments, and averaged."""
        poses = np.where(lying[:, None], moments[0].dice, GONE)
        if np.abs(poses - self._lying).max() > 2e-4:
            self._lying, self._ground = poses, self._lay(poses)
        light = self._shadows(moments[len(moments) // 2], lying)
        layer = self._moving(moments[0], lying, light)
        for count, moment in enumerate(moments[1:], 2):
            layer = cv2.addWeighted(layer, 1 - 1 / count, self._moving(moment, lying, light), 1 / count, 0)
        layer = cv2.GaussianBlur(layer, (3, 3), 0.55)
        return _over(layer, self._ground, cv2.resize(light, self.camera.size))

    def _lay(self, dice: Array) -> Picture:
        width, height = self.camera.size
        light = np.full((height, width), 255, np.uint8)
        self._shade(light, dice, 1)
        self._arrange(dice, np.array([GONE, GONE]), tray=True)
        layer = cv2.resize(self._draw(2 * width, 2 * height), self.camera.size, interpolation=cv2.INTER_AREA)
        return _over(layer, self.table, cv2.GaussianBlur(light, (0, 0), 2.5))

    def _moving(self, moment: Moment, lying: Mask, light: Picture) -> Picture:
        self._arrange(np.where(lying[:, None], GONE, moment.dice), moment.props, tray=False)
        for geom in self.scene.geoms[: self.scene.ngeom]:
            if geom.objid in self.dice:
                x, y = np.clip(self.camera.pixels(geom.pos) / 4, 0, vec(*light.shape[::-1]) - 1).astype(int)
                geom.rgba[:3] = max(int(light[y, x]), 200) / 255
        for hand, pose in self._hands_out(moment):
            for index, (start, end) in enumerate(hand.capsules(pose)):
                geom = self.scene.geoms[self.scene.ngeom]
                colour = np.array([*(hand.sleeve if index >= len(RADII) - SLEEVE else hand.skin), 1], np.float32)
                mujoco.mjv_initGeom(geom, CAPSULE, np.zeros(3), np.zeros(3), np.zeros(9), colour)
                mujoco.mjv_connector(geom, CAPSULE, RADII[index] * hand.size, start, end)
                geom.specular = 0.08
                self.scene.ngeom += 1
        return self._draw(*self.camera.size)

    def _hands_out(self, moment: Moment) -> list[tuple[Hand, Array]]:
        pairs = zip(self.hands, moment.hands, strict=True)
        return [(hand, pose) for hand, pose in pairs if np.abs(pose[:3] - hand.home).max() > 1e-6]

    def _arrange(self, dice: Array, props: Array, tray: bool) -> None:
        self.data.qpos[:] = dice.ravel()
        self.data.mocap_pos[:2], self.data.mocap_quat[:2] = props[:, :3], props[:, 3:]
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)
        shown = mujoco.MjvOption()
        shown.geomgroup[1] = tray
        mujoco.mjv_updateScene(self.model, self.data, shown, None, self.eye, mujoco.mjtCatBit.mjCAT_ALL, self.scene)

    def _draw(self, width: int, height: int) -> Picture:
        """The scene, with its coverage as a fourth channel."""
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self.contexts[width])
        mujoco.mjr_render(mujoco.MjrRect(0, 0, width, height), self.scene, self.contexts[width])
        layer: Any = np.empty((height, width, 4), np.uint8)
        GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, layer)
        return cv2.flip(layer, 0)

    def _shadows(self, moment: Moment, lying: Mask) -> Picture:
        """How much light gets past the arms, the props and the moving dice, at quarter size."""
        width, height = self.camera.size
        light = np.full((height // 4, width // 4), 255, np.uint8)
        self._shade(light, moment.dice[~lying], 4)
        casters = [(hand.capsules(pose), RADII * hand.size) for hand, pose in self._hands_out(moment)]
        for prop in moment.props[moment.props[:, 1] < 2]:
            axis = matrix(prop)[:, 2] * CUP_HEIGHT / 3
            casters.append((np.array([[prop[:3] - axis, prop[:3] + axis]]), vec(CUP_RADIUS)))
        for capsules, radii in casters:
            fallen = self._fall(capsules)
            widths = radii * self.camera.scale(fallen).min(axis=1) / 2
            for (start, end), thickness in zip((self.camera.pixels(fallen) * 4).astype(int), widths, strict=True):
                cv2.line(light, start.tolist(), end.tolist(), 165, max(round(thickness), 1), cv2.LINE_AA, 4)
        return cv2.GaussianBlur(light, (0, 0), 3)

    def _shade(self, light: Picture, dice: Array, shrink: int) -> None:
        for pose in dice[np.abs(dice[:, :2]).max(axis=1) < 1]:
            outline = self.camera.pixels(self._fall(CORNERS @ matrix(pose).T + pose[:3])) * 16 / shrink
            cv2.fillConvexPoly(light, cv2.convexHull(outline.astype(np.int32)), 150, cv2.LINE_AA, 4)

    @staticmethod
    def _fall(points: Array) -> Array:
        return points - points[..., 2:] * LIGHT / LIGHT[2]
