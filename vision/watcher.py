"""Frames in, rests out. The networks run only while something is happening."""

from __future__ import annotations

import numpy as np

from vision import motion
from vision.reader import Reader
from vision.reading import Image, Reading
from vision.sources import Frame
from vision.tracker import Rest, Tracker

BUSY_GAP_S = 0.045  # the least time between readings
IDLE_GAP_S = 0.09  # and between glances at a still table
REFRESH_S = 2.0  # a still table is read this often, in case a change was too faint to notice


class Watcher:
    def __init__(self, reader: Reader | None = None) -> None:
        self.reading = Reading()  # the latest, for drawing
        self._reader = reader or Reader()
        self._tracker = Tracker()
        self._thumbnail: Image | None = None  # of the frame last read
        self._looked = self._read = -1e9
        self._moving = True

    def see(self, frame: Frame) -> Rest | None:
        """Take the next frame. The result depends on the frames' own times, never on the clock."""
        if frame.snapshot:
            self.reading, self._thumbnail = self._reader.read(frame.image), None
            return self._tracker.snapshot(frame.time, self.reading)
        idle = self._tracker.calm and not self._moving
        if frame.time - self._looked < (IDLE_GAP_S if idle else BUSY_GAP_S):
            return None
        self._looked, small, moved = frame.time, motion.thumbnail(frame.image), motion.Motion()
        if self._thumbnail is not None and self._thumbnail.shape == small.shape:
            if frame.live and self._tracker.glimpsed and np.array_equal(self._thumbnail, small):
                return None  # a picture that froze in mid-roll looks just like dice at rest
            moved = motion.compare(self._thumbnail, small, frame.image.shape[1] / small.shape[1])
            drifted = abs(moved.shift) > 0.01 * frame.image.shape[1]
            if idle and not moved.stirring and not drifted and frame.time - self._read < REFRESH_S:
                return None
        self._read, self._thumbnail, self._moving = frame.time, small, moved.stirring
        self.reading = self._reader.read(frame.image, closer=self._tracker.wants_closer_look)
        return self._tracker.see(frame.time, self.reading, moved)
