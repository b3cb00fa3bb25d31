"""The table as it looks with no hand over it, and what stands out from that in each frame.

Nothing here knows what a hand looks like: it is whatever is not the table.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Box, Image, Pixels
from vision.shrinking import halved

SIDE = 192  # pixels along a thumbnail's longer side
CHANGE = 16  # of 255, in any colour channel; above a cheap camera's noise
FEWEST_PIXELS = 4  # that must change for something to have moved
SETTLE_S = 0.5  # what stays this long without moving, such as a die or a mug, becomes part of the table
ARM_SETTLE_S = 4.0  # the same for what reaches in from the edge
ARM_GAP = 2  # pixels that may part an arm from the edge, or from the rest of it
UPSET = 0.75  # the share of the picture that differs when the light or the view has changed altogether
UPSET_S = 0.6
WANDER = 0.06  # of the picture's side: how far the camera may drift before the backdrop is moved after it
SWAY, JOLT = 0.012, 0.08  # and how far it moves between two frames, in a hand or when it is bumped
TREMOR = 0.002  # a fixed camera seems to move by less, since arms and shadows pull at the corners
SHAKY_S, STEADY_S = 2.0, 0.5  # a camera is followed in each frame for so long after it moved, and otherwise so often
SHIFTED = 3  # of 255: the change at most of the table's corners that shows at once that it has
SHADOW = (0.4, 0.97)  # the share of the light that is left in a shadow
TINT = 0.09  # how much that share may differ between the colours

# Bits of `Foreground.mask`
UNLIKE, SOLID, MOVING = 1, 2, 4  # unlike the table; and no mere shadow; changed since the last frame

_STILL = np.eye(3)[:2]


@dataclass(frozen=True)
class Foreground:
    """A point p of the frame, as x + yj, lies at `turn * p + shift` on the table, however the camera has moved."""

    mask: NDArray[np.uint8]  # the frame's shape, `scale` times smaller
    scale: float
    turn: complex = 1
    shift: complex = 0

    @property
    def moving(self) -> int:
        """How many of the mask's pixels changed since the last frame."""
        return int(np.count_nonzero(self.mask & MOVING))

    def stirs(self, box: Box) -> bool:
        """Whether much of this part of the frame is moving."""
        left, top, width, height = (max(round(edge), 0) for edge in box.scaled(1 / self.scale))
        part = self.mask[top : top + height, left : left + width]
        return bool(np.count_nonzero(part & MOVING) > 0.15 * part.size)


def thumbnail(image: Image) -> Image:
    scale = min(SIDE / max(image.shape[:2]), 1)
    width, height = max(8, round(image.shape[1] * scale)), max(8, round(image.shape[0] * scale))
    small = cv2.resize(halved(image, (2 * width, 2 * height)), (2 * width, 2 * height))
    return np.asarray(cv2.blur(halved(small, (width, height)), (2, 2)), np.uint8)


def differs(one: Pixels, other: Pixels) -> Pixels:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(cv2.max(blue, green), red) > CHANGE


def _lit_like(picture: Pixels, model: Pixels) -> Pixels:
    """Automatic exposure and a flickering lamp scale all pixels together."""
    ratios = (model[::6, ::6].reshape(-1, 3) + np.float32(4)) / (picture[::6, ::6].reshape(-1, 3) + np.float32(4))
    # The densest half of the ratios is the table's, even with an arm over much of it.
    ordered, half = np.sort(ratios, axis=0), len(ratios) // 2
    first = (ordered[half:][: len(ratios) - half] - ordered[: len(ratios) - half]).argmin(axis=0)
    return cv2.transform(picture, np.diag(ordered[first + half // 2, range(3)]))


def reaching_in(mask: Pixels) -> Pixels:
    """The parts of a mask that touch the picture's edge, as an arm must."""
    framed = cv2.copyMakeBorder(mask.view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(1,))
    cv2.floodFill(framed, None, (0, 0), (2,), flags=8)
    return np.asarray(framed[1:-1, 1:-1] == 2)


def _is_shadow(picture: Pixels, model: Pixels) -> Pixels:
    blue, green, red = cv2.split((picture + np.float32(6)) / (model + np.float32(6)))
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    return (least > SHADOW[0]) & (most < SHADOW[1]) & (most - least < TINT)


class Background:
    """It is kept in the pixels of one earlier thumbnail, so that a shaking camera does not smear it."""

    def __init__(self, small: Image, scale: float, time: float) -> None:
        self.shape, self._scale = small.shape, scale
        self._pose = _STILL  # from the backdrop's pixels to the latest thumbnail's
        self._origin = 1 + 0j, 0j  # from the backdrop's pixels to the table's
        self._begin(small, time)

    def _begin(self, picture: Pixels, time: float) -> None:
        self._table, self._last = picture.copy(), picture
        self._beneath = picture.copy()  # what lay under things that have settled, so that they leave no ghost
        self._stirred = np.full(picture.shape[:2], time, np.float64)
        self._agreed = self._time = time
        self._corners: Pixels | None = None
        self._cornered = self._sought = self._shaken = -1e9

    def see(self, small: Image, time: float) -> Foreground:
        picture = self._aligned(small, self._pose)
        moving = differs(picture, self._last)
        due = np.count_nonzero(moving) >= FEWEST_PIXELS and self._may_have_moved(picture, time)
        if due and (pose := self._find_pose(small, time)) is not None and (most_left := self._most_left(pose, time)):
            shifted = self._aligned(small, pose)
            # On a plain table the corners may all be on dice that move, so the pose must also explain the pixels.
            left = cv2.norm(shifted, self._table, cv2.NORM_L1)
            if left < most_left * cv2.norm(picture, self._table, cv2.NORM_L1):
                self._pose, picture, moving = pose, shifted, differs(shifted, self._last)
                self._shaken = time
        off_table = differs(picture, self._table)
        unlike = off_table & differs(picture, self._beneath)
        solid = unlike & ~_is_shadow(picture, self._table) if unlike.any() else unlike
        mask = unlike * np.uint8(UNLIKE) | solid * np.uint8(SOLID) | moving * np.uint8(MOVING)
        if self._pose is not _STILL:
            # An arm goes on beyond the backdrop's edge, so the strip outside it repeats what is just inside.
            size, outward = self.shape[1::-1], cv2.BORDER_REPLICATE
            mask = cv2.warpAffine(mask, self._pose, size, flags=cv2.INTER_NEAREST, borderMode=outward)
            mask = cv2.copyMakeBorder(mask[2:-2, 2:-2], 2, 2, 2, 2, outward)
        turn, shift = self._to_table()
        self._learn(picture, off_table, unlike, moving, time)
        if unlike.mean() < UPSET:
            self._agreed = time
        elif time - self._agreed > UPSET_S:
            self._origin, self._pose = (turn, shift), _STILL
            self._begin(small, time)
        if np.abs(self._pose[:, 2]).max() > WANDER * max(self.shape):
            self._catch_up(small)
        return Foreground(mask, self._scale, turn, shift * self._scale)

    def _may_have_moved(self, picture: Pixels, time: float) -> bool:
        if self._corners is None or time - self._shaken < SHAKY_S or time - self._sought > STEADY_S:
            return True
        columns, rows = self._corners.reshape(-1, 2).astype(int).T
        changes = np.abs(picture[rows, columns, 1].astype(int) - self._table[rows, columns, 1])
        return bool(np.count_nonzero(changes > SHIFTED) > len(changes) / 2)

    def _most_left(self, pose: Pixels, time: float) -> float:
        """The share of the difference that a new pose may leave. A checked cloth fits itself at many, far apart."""
        rows, columns = self.shape[:2]
        step = np.abs((pose - self._pose) @ [(0, columns), (0, rows), (1, 1)]).max() / max(rows, columns)
        if step < TREMOR and time - self._shaken > SHAKY_S:
            return 0.0
        return 0.97 if step < SWAY else 0.8 if step < JOLT else 0.0

    def _to_table(self) -> tuple[complex, complex]:
        turn = self._origin[0] / complex(*self._pose[:, 0])
        return turn, self._origin[1] - turn * complex(*self._pose[:, 2])

    def _aligned(self, small: Image, pose: Pixels) -> Pixels:
        if pose is _STILL:
            return _lit_like(small, self._table)
        size, backward = self.shape[1::-1], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        lit = _lit_like(cv2.warpAffine(small, pose, size, flags=backward, borderMode=cv2.BORDER_REPLICATE), self._table)
        inside = cv2.warpAffine(np.full(self.shape[:2], 255, np.uint8), pose, size, flags=backward)
        return cv2.copyTo(lit, cv2.compare(inside, np.full_like(inside, 255), cv2.CMP_EQ), self._table.copy())

    def _find_pose(self, small: Image, time: float) -> Pixels | None:
        table, self._sought = cv2.cvtColor(self._table, cv2.COLOR_BGR2GRAY), time
        if time - self._cornered > 1:
            self._corners, self._cornered = cv2.goodFeaturesToTrack(table, 50, 0.005, 10), time
        if self._corners is None or len(self._corners) < 6:
            return None
        grey = cv2.cvtColor(_lit_like(small, self._table), cv2.COLOR_BGR2GRAY)
        guess = cv2.transform(self._corners, self._pose)
        moved, followed, _ = cv2.calcOpticalFlowPyrLK(
            table, grey, self._corners, guess, winSize=(13, 13), maxLevel=2, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        kept = followed.ravel() == 1
        if kept.sum() < 6:
            return None
        pose, agreeing = cv2.estimateAffinePartial2D(self._corners[kept], moved[kept], ransacReprojThreshold=0.5)
        plausible = pose is not None and agreeing.sum() >= 6 and abs(complex(*pose[:, 0]) - 1) < 0.15
        return pose if plausible else None

    def _learn(self, picture: Pixels, off_table: Pixels, unlike: Pixels, moving: Pixels, time: float) -> None:
        # The inside of an arm looks the same as it moves, so whatever touches a movement counts as moving.
        self._stirred[cv2.dilate(moving.view(np.uint8), np.ones((9, 9), np.uint8)) > 0] = time
        still = time - self._stirred
        # Parts of an arm can have the table's colour, and a picture that has drifted ends short of the edge.
        reach = 2 * (ARM_GAP + round(np.abs(self._pose[:, 2]).max())) + 1
        arms = reaching_in(cv2.dilate(unlike.view(np.uint8), np.ones((reach, reach), np.uint8)))
        taken = (off_table & (still > np.where(arms, ARM_SETTLE_S, SETTLE_S))).view(np.uint8)
        cv2.copyTo(self._table, taken, self._beneath)
        cv2.copyTo(picture, taken, self._table)
        share = min(1.0, (time - self._time) / 1.5)  # the light's slow changes, over a second or two
        calm = (~off_table & (still > 0.3)).view(np.uint8)
        cv2.copyTo(cv2.addWeighted(self._table, 1 - share, picture, share, 0), calm, self._table)
        self._last, self._time = picture, time

    def _catch_up(self, small: Image) -> None:
        """Move the backdrop to where the camera now looks. The strip that is new comes from this frame."""
        self._table, self._beneath, self._last = (
            cv2.warpAffine(layer, self._pose, self.shape[1::-1], dst=small.copy(), borderMode=cv2.BORDER_TRANSPARENT)
            for layer in (self._table, self._beneath, self._last)
        )
        self._origin, self._pose, self._cornered = self._to_table(), _STILL, -1e9
