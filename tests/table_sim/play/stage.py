"""Time, physics, and the record of where everything was."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import mujoco
import numpy as np

from tests.table_sim.play.hand import Hand
from tests.table_sim.play.space import Array, ease, length, rotation, unit, vec
from tests.table_sim.play.world import DIE, NORMALS, STEP

TICK = 1 / 60
NOWHERE = vec(0, 9, 1)
Launch = dict[int, tuple[Array, Array]]  # die: its position and attitude (7), its velocity and spin (6)


class NoThrowFits(Exception):
    """The table is too small or too crowded."""


@dataclass(frozen=True)
class Moment:
    dice: Array  # 6 x 7
    hands: Array  # a pose for each
    props: Array  # the cup and the mug, 2 x 7


@dataclass(frozen=True)
class Grip:
    """A die on its way from `start` into a place in the hand, turning to `attitude` over `seconds`."""

    hand: Hand
    place: Array
    start: Array
    attitude: Array
    since: float
    seconds: float


def matrix(pose: Array) -> Array:
    numbers = np.empty(9)
    mujoco.mju_quat2Mat(numbers, pose[3:])
    return numbers.reshape(3, 3)


def turned(pose: Array, turn: Array) -> Array:
    """By a rotation vector."""
    change, attitude = np.empty(4), np.empty(4)
    mujoco.mju_axisAngle2Quat(change, unit(turn), length(turn))
    mujoco.mju_mulQuat(attitude, change, pose[3:])
    return np.concatenate([pose[:3], attitude])


def upward(pose: Array) -> Array:
    """How much each face of a die looks up, from -1 to 1."""
    return NORMALS @ matrix(pose)[2]


def lies_flat(pose: Array) -> bool:
    return bool(upward(pose).max() > 0.995 and pose[2] < DIE * 0.6)


def _is_still(data: mujoco.MjData) -> bool:
    speeds = np.abs(data.qvel.reshape(6, 6))
    return bool(speeds[:, :3].max() < 0.004 and speeds[:, 3:].max() < 0.4)


class Stage:
    """Free dice obey physics. A dragged die is steered along the table and pushes others; a held one follows a hand."""

    def __init__(self, model: mujoco.MjModel, hands: list[Hand], damping: float) -> None:
        self.model, self.data, self.hands = model, mujoco.MjData(model), hands
        self._damping = damping  # of a bounce: 1 is a dead one
        self._due: list[tuple[float, Callable[[], None]]] = []
        self.moments: list[Moment] = []
        self.held: dict[int, Grip] = {}
        self.dragged: dict[int, tuple[Hand, Array]] = {}
        self.carried: dict[int, Hand] = {}  # by prop: 0 is the cup, 1 the mug
        self.propped: dict[int, Array] = {}  # the poses of cocked, spinning and stacked dice
        self.last_motion = 0.0
        self._solids = [model.geom(f"solid{die}").id for die in range(6)]

    @property
    def time(self) -> float:
        return len(self.moments) * TICK

    def pose(self, die: int) -> Array:
        if grip := self.held.get(die):
            age = self.time - grip.since
            goal = grip.hand.point + grip.hand.frame(grip.hand.pose) @ grip.place
            position = grip.start[:3] + (goal - grip.start[:3]) * ease(age / 0.14)
            position[2] = max(position[2], DIE / 2)
            attitude = grip.start[3:] + (grip.attitude - grip.start[3:]) * ease(age / grip.seconds)
            return np.concatenate([position, unit(attitude)])
        if die in self.propped:
            return self.propped[die]
        return self.data.qpos[7 * die : 7 * die + 7].copy()

    def where(self, die: int) -> Array:
        return self.pose(die)[:3]

    def value(self, die: int) -> int:
        return int(upward(self.pose(die)).argmax()) + 1

    def hold(self, die: int, hand: Hand, place: Array, turn: Array, seconds: float) -> None:
        """Take a die into the hand, turning it by the rotation vector `turn`."""
        start = self.pose(die)
        self.hide([die])
        self.held[die] = Grip(hand, place, start, turned(start, turn)[3:], self.time, seconds)

    def prop(self, die: int, axis: Array, degrees: float = 38) -> None:
        """Stop a die where it is, standing on an edge as if it leant on something."""
        attitude, place = np.empty(4), self.where(die)
        mujoco.mju_axisAngle2Quat(attitude, axis, np.radians(degrees))
        self.hide([die])
        self.propped[die] = np.concatenate([place[:2], [DIE * 0.68], attitude])

    def hide(self, dice: Iterable[int]) -> None:
        self.launch({die: (vec(5 + die, 5, DIE / 2, 1, 0, 0, 0), np.zeros(6)) for die in dice})

    def let_go(self, die: int) -> None:
        self.launch({die: (self.pose(die), np.zeros(6))})

    def launch(self, dice: Launch) -> None:
        self._place(self.data, dice)
        for die in dice:
            self.held.pop(die, None)
            self.dragged.pop(die, None)
            self.propped.pop(die, None)
        self.last_motion = self.time

    def rehearse(self, draw: Callable[[int], Launch], accept: Callable[[Array, int], bool]) -> Launch:
        """Draw launches until one comes to rest in places that `accept` likes. Values play no part."""
        for attempt in range(80):
            launch, data = draw(attempt), copy.copy(self.data)
            self._place(data, launch)
            still = 0
            for _ in range(round(2.5 / TICK)):
                self._step(data, round(TICK / STEP))
                still = still + 1 if _is_still(data) else 0
                if still > 6:
                    break
            if still > 6 and accept(data.qpos.reshape(6, 7), attempt):
                return launch
        raise NoThrowFits

    def fence(self, centre: Array) -> None:
        """Put the wall of an upturned cup here."""
        self.data.mocap_pos[2] = centre
        self.last_motion = self.time

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            self._tick()

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        """Let a second hand do something while the script goes on."""
        self._due.append((self.time + seconds, action))

    def finish(self) -> None:
        while self._due:
            self._tick()

    def settle(self) -> float:
        """Wait until the dice lie still, and tell since when they have."""
        deadline = self.time + 5
        while self.time - self.last_motion < 0.1 and self.time < deadline:
            self._tick()
        return self.last_motion

    @staticmethod
    def _place(data: mujoco.MjData, dice: Launch) -> None:
        for die, (pose, speed) in dice.items():
            data.qpos[7 * die : 7 * die + 7] = pose
            data.qvel[6 * die : 6 * die + 6] = speed

    def _step(self, data: mujoco.MjData, steps: int) -> None:
        """Quick dice bounce; slow ones do not, or they would tremble for ever."""
        speeds = np.abs(data.qvel.reshape(6, 2, 3)).max(axis=2) @ vec(1, DIE / 2)
        self.model.geom_solref[self._solids, 1] = np.where(speeds > 0.1, self._damping, 1)
        mujoco.mj_step(self.model, data, steps)

    def _tick(self) -> None:
        for due in [due for due in self._due if due[0] <= self.time]:
            self._due.remove(due)
            due[1]()
        for hand in self.hands:
            hand.update(self.time)
        for prop, hand in self.carried.items():
            self.data.mocap_pos[prop] = hand.point
            mujoco.mju_mat2Quat(
                self.data.mocap_quat[prop], (hand.frame(hand.pose) @ rotation(0, 0, -np.pi / 2)).ravel()
            )
        if self.dragged or self.time - self.last_motion < 0.3:
            steps = 2 if self.dragged else round(TICK / STEP)
            for _ in range(round(TICK / STEP) // steps):
                for die, (hand, offset) in self.dragged.items():
                    speed = self.data.qvel[6 * die : 6 * die + 6]
                    speed[:2] = np.clip((hand.point + offset - self.where(die))[:2] * 40, -0.9, 0.9)
                    speed[2] = min(speed[2], 0)
                    speed[3:] *= 0.3
                self._step(self.data, steps)
            if not _is_still(self.data):
                self.last_motion = self.time
        props = np.hstack([self.data.mocap_pos[:2], self.data.mocap_quat[:2]])
        dice = np.array([self.pose(die) for die in range(6)])
        self.moments.append(Moment(dice, np.array([hand.pose for hand in self.hands]), props))
