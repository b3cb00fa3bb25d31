"""A right hand and its arm, as capsules, moving from pose to pose."""

from dataclasses import dataclass, field

import numpy as np

from tests.table_sim.play.space import UP, Array, at_height, ease, left_of, rotation, unit, vec

# In the hand's own frame the wrist is the origin, x runs to the fingers, y to the thumb, and z out of its back.
KNUCKLES = np.array([[0.090, 0.029, 0], [0.093, 0.009, 0.002], [0.089, -0.010, 0], [0.081, -0.028, -0.003]])
BONES = np.outer([1.0, 1.08, 1.0, 0.8], [0.042, 0.026, 0.020])
RADII = np.array([0.0165] * 4 + [0.0098, 0.0088, 0.008] * 4 + [0.018, 0.0115, 0.0098, 0.026, 0.033, 0.042, 0.048])
SLEEVE = 2  # the last capsules are cloth
Triple = tuple[float, float, float]


def _shape(pitch: float, index: Triple, others: Triple, thumb: Triple, hold: Triple) -> Array:
    """Joint angles in degrees, the thumb's tip, and the point at which the hand holds things."""
    return np.concatenate([np.radians([pitch, *index, *others]), thumb, hold])


SHAPES = {
    "loose": _shape(0, (15, 25, 12), (20, 30, 15), (0.09, 0.06, -0.03), (0.11, 0.01, -0.055)),
    "flat": _shape(-6, (8, 14, 8), (10, 16, 8), (0.08, 0.07, -0.014), (0.15, 0, -0.035)),
    "open": _shape(5, (5, 10, 5), (8, 12, 8), (0.07, 0.08, -0.02), (0.09, 0, -0.035)),
    "claw": _shape(0, (18, 35, 20), (18, 35, 20), (0.085, 0.055, -0.045), (0.09, 0, -0.052)),
    "fist": _shape(0, (52, 75, 45), (55, 78, 45), (0.085, 0.04, -0.045), (0.075, 0, -0.03)),
    "pinch": _shape(5, (35, 40, 25), (22, 40, 25), (0.094, 0.03, -0.069), (0.111, 0.029, -0.071)),
    "point": _shape(22, (22, 15, 8), (60, 85, 45), (0.085, 0.04, -0.035), (0.164, 0.029, -0.046)),
    "cupped": _shape(0, (10, 15, 8), (10, 15, 8), (0.06, 0.07, -0.005), (0.075, 0, -0.027)),
    "grasp": _shape(0, (20, 50, 35), (20, 50, 35), (0.035, 0.025, -0.085), (0.08, 0, -0.056)),
}


@dataclass(eq=False)
class Hand:
    """`pose` is where the holding point is (3), the roll (0 is palm down), a shape, and how far its owner leans."""

    side: Array  # from the middle of the table toward the owner
    edge: float  # how far the picture goes that way
    size: float  # 1 is a grown man's
    skin: Array  # red, green and blue, from 0 to 1
    sleeve: Array
    pose: Array = field(init=False)

    def __post_init__(self) -> None:
        self.home = self.side * (self.edge + 0.2) + UP * 0.07
        self.leaning = 0.0  # metres sideways, from the next movement on
        self.pose = self._start = self._goal = np.concatenate([self.home, [0], SHAPES["loose"], [0]])
        self._began, self._seconds, self._arc = 0.0, 1.0, 0.0

    @property
    def point(self) -> Array:
        return self.pose[:3]

    def shoulder(self, pose: Array) -> Array:
        return self.side * (self.edge + 0.55) + left_of(self.side) * (0.1 + pose[-1]) + UP * 0.28

    def head_for(self, shape: str, point: Array, roll: float, now: float, seconds: float, arc: float) -> None:
        self._start, self._goal = self.pose, np.concatenate([point, [np.radians(roll)], SHAPES[shape], [self.leaning]])
        self._began, self._seconds, self._arc = now, seconds, arc

    def update(self, now: float) -> None:
        if now > self._began + self._seconds + 0.1:
            return
        done = ease((now - self._began) / self._seconds)
        self.pose = self._start + (self._goal - self._start) * done
        self.pose[2] += self._arc * 4 * done * (1 - done)

    def frame(self, pose: Array) -> Array:
        ahead = pose[:3] - self.shoulder(pose)
        return rotation(np.arctan2(ahead[1], ahead[0]), pose[4], pose[3])

    def capsules(self, pose: Array) -> Array:
        """The two ends of each capsule, in the order of RADII."""
        index, others, thumb, hold = pose[5:-1].reshape(4, 3)
        ends = [
            (vec(0.012, knuckle[1] * 0.45, -0.002), knuckle - vec(0.006, knuckle[1] * 0.1, 0.003))
            for knuckle in KNUCKLES
        ]
        for finger, joint in enumerate(KNUCKLES):
            for bone, angle in zip(BONES[finger], np.cumsum(others if finger else index), strict=True):
                tip = joint + bone * vec(np.cos(angle), joint[1] * 2 * np.cos(angle), -np.sin(angle))
                ends.append((joint, tip))
                joint = tip
        root, ball = vec(0.012, 0.014, -0.006), vec(0.04, 0.036, -0.016)
        middle = (ball + thumb) / 2 + vec(-0.003, 0.009, 0)
        ends += [(root, ball), (ball, middle), (middle, thumb)]
        frame = self.frame(pose)
        wrist = pose[:3] - frame @ hold * self.size
        back = unit(unit(at_height(self.shoulder(pose) - wrist, 0)) + UP * 0.2)
        arm = [wrist + back * distance for distance in (0.005, 0.09, 0.19, 0.28)] + [self.shoulder(pose)]
        return np.concatenate([np.array(ends) @ frame.T * self.size + wrist, np.stack([arm[:-1], arm[1:]], axis=1)])
