"""Decides which frames to read, and reads them. The networks run only while something is happening."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from vision.detect.reader import Reader
from vision.evidence import Misread
from vision.reading import Box, Image, Reading
from vision.sources.frames import Frame
from vision.track.background import FEWEST_PIXELS, MOVING, UNLIKE, Background, Foreground, differs, thumbnail
from vision.track.rereader import Rereader

BUSY_GAP_S = 0.045  # the least time between readings
LIVELY_S = 0.25  # that pace is kept for this long after something happened to a die. Arms need only `SLOWEST_RATE`
IDLE_GAP_S = 0.12  # the least time between looks at a still table
LINGER_S = 0.8  # reading goes on for this long after the last movement
REFRESH_S = 4.0  # a still table is read this often, in case a change was too faint to notice
CLOSER_GAP_S = 0.4  # a closer look costs five ordinary ones
SLOWEST_RATE = 6.5  # frames a second; a little under the 7 that is promised
REPEAT = 2  # of 255: the most that a picture changes when an encoder is given it again
SAME_SPOT = 0.15  # die sizes
ARM = 0.015  # the least share of the picture that a moving arm takes up


@dataclass(frozen=True)
class Glance:
    """One frame that was read."""

    time: float
    reading: Reading
    colours: tuple[tuple[int, ...], ...]  # of each die in the reading, as BGR
    foreground: Foreground
    closer: bool = False  # it was read with the slow second look
    blind: float = 0.0  # seconds since the last picture
    unchanged: float = 0.0  # seconds for which the pictures before it were all alike, as if frozen


def _colour(image: Image, box: Box) -> tuple[int, ...]:
    left, top, width, height = (max(round(edge), 1) for edge in box.around(box.centre, 0.6))
    return tuple(map(round, cv2.mean(image[top : top + height, left : left + width])[:3]))


def _unsure(reading: Reading) -> list[Box]:
    return [die.box for die in reading.dice if die.doubt] + list(reading.passed_over)


def _among(box: Box, others: list[Box], sizes: float) -> bool:
    return any(abs(box.centre - other.centre) < sizes * box.size for other in others)


class FrameGate:
    def __init__(self, reader: Reader) -> None:
        self.reading = Reading()  # the latest
        self._rereader = Rereader(reader._looks)
        self._backdrop: Background | None = None
        self._foreground: Foreground | None = None
        self._small = self._read_small = np.zeros((0, 0, 3), np.uint8)  # thumbnails: the last, and the last read
        self._intervals: deque[float] = deque(maxlen=15)
        self._frame: float | None = None
        self._blind = 0.0
        self._looked = self._read = self._stirred = self._changed = self._peered = self._lively = -1e9
        self._peered_at: deque[Box] = deque(maxlen=24)
        self._lay: list[Box] = []

    @property
    def too_slow(self) -> bool:
        return len(self._intervals) >= 8 and median(self._intervals) > 1 / SLOWEST_RATE

    def see(self, frame: Frame) -> Glance | None:
        """The result depends on the frames' own times, never on the clock."""
        time, idle = frame.time, frame.time - self._stirred > LINGER_S
        interval, self._frame = 0.0 if self._frame is None else time - self._frame, time
        self._intervals.append(interval)
        if time - self._looked < self._gap(time, interval, idle):
            return None
        small, self._looked = thumbnail(frame.image), time
        if self._backdrop is None or self._backdrop.shape != small.shape:
            self._backdrop = Background(small, frame.image.shape[1] / small.shape[1], time)
            self._small = self._read_small = small
            self._foreground, self._stirred, self._changed, idle = None, time, time, False
        change, unchanged = cv2.norm(small, self._small, cv2.NORM_INF), time - self._changed
        self._small = small
        if change <= REPEAT and self._has_frozen(exact=frame.live and not change):
            self._blind = unchanged
            return None
        blind, self._blind = self._blind + interval, 0.0
        self._changed = time if change > REPEAT else self._changed
        due = time - self._read > REFRESH_S or blind > LINGER_S
        if idle and not due and np.count_nonzero(differs(small, self._read_small)) < FEWEST_PIXELS:
            return None
        self._foreground, self._read_small = self._backdrop.see(small, time), small
        if self._foreground.moving >= FEWEST_PIXELS:
            self._stirred = time
        elif idle and not due:
            return None
        closer = self._read_dice(frame)
        colours = tuple(_colour(frame.image, die.box) for die in self.reading.dice)
        return Glance(time, self.reading, colours, self._foreground, closer, blind, unchanged)

    def learn(self, misread: Misread) -> None:
        self._rereader.known.correct(*misread)

    def _gap(self, time: float, interval: float, idle: bool) -> float:
        """The least time since the last look."""
        if idle:
            return IDLE_GAP_S
        return BUSY_GAP_S if time < self._lively else max(BUSY_GAP_S, 1 / SLOWEST_RATE - interval)

    def _has_frozen(self, exact: bool) -> bool:
        """Whether a repeated picture has caught something in mid-move. It would look just like dice at rest."""
        if self._foreground is None:
            return False
        mask = self._foreground.mask
        in_motion = mask & (MOVING | UNLIKE) == MOVING | UNLIKE
        # At a low rate, dice come to rest between two frames. Unlike dice that tumble, they are read with no doubt.
        for die in self.reading.dice if self.reading.sure else ():
            with_shadow = die.box.around(die.box.centre, 2).scaled(1 / self._foreground.scale)
            left, top, width, height = (max(round(edge), 0) for edge in with_shadow)
            in_motion[top : top + height, left : left + width] = False
        return bool(np.count_nonzero(in_motion) >= (5 * FEWEST_PIXELS if exact else ARM * mask.size))

    def _note_news(self, time: float) -> None:
        """Dice are compared with where they lay at the last news, so that one which creeps is noticed too."""
        dice = self.reading.dice
        if not all(_among(die.box, self._lay, SAME_SPOT) for die in dice):
            self._lay = [die.box for die in dice]
            self._lively = max(self._lively, time + LIVELY_S * (1 + any(die.doubt for die in dice)))

    def _read_dice(self, frame: Frame) -> bool:
        """Read the frame, and say whether it got a closer look. Each unsure thing at rest gets two."""
        assert self._foreground
        before, self._read = _unsure(self.reading), frame.time
        self.reading = self._rereader.read(frame.image, self._foreground, frame.time)
        self._note_news(frame.time)
        resting = [
            box
            for box in _unsure(self.reading)
            if _among(box, before, SAME_SPOT)
            and sum(_among(box, [old], 0.4) for old in self._peered_at) < 2
            and not self._foreground.stirs(box.around(box.centre, 1.5))
        ]
        if not resting or frame.time - self._peered < CLOSER_GAP_S:
            return False
        self._peered_at.extend(resting)
        self.reading, self._peered = self._rereader.read_closer(frame.image, resting), frame.time
        return True
