"""Frames in, evidence out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from vision.detect.reader import Reader
from vision.evidence import Arrival, Evidence, Gap, Misread, Scene, Tick
from vision.reading import Die, Doubt, Reading
from vision.sources.frames import Frame
from vision.track.frame_gate import FrameGate
from vision.track.throw_classifier import ThrowClassifier, shipped_odds
from vision.track.tracker import Sight, Tracker
from vision.track.tracks import PASSED_OVER

TICK_S = 1.0
TICKING_S = 16.0  # after the last change; longer than the follower waits for anything
PHOTO_ODDS = 12.0, 3.0  # that a photo shows a throw, and that a die in it belongs to that


class Ticker:
    """Lets the follower know of passing time, in a way that a recording can repeat."""

    def __init__(self) -> None:
        self._changed = self._ticked = -1e9
        self._too_slow = False

    def with_ticks(self, evidence: list[Evidence], time: float, too_slow: bool) -> list[Evidence]:
        if evidence:
            self._changed = time
        if too_slow == self._too_slow and (time - self._changed > TICKING_S or time - self._ticked < TICK_S):
            return evidence
        self._ticked, self._too_slow = time, too_slow
        return [*evidence, Tick(round(time, 2), too_slow)]


class Pipeline:
    def __init__(self, reader: Reader | None = None) -> None:
        self.reading = Reading()  # the latest, for drawing
        self._reader, self._odds = reader or Reader(threads=1), shipped_odds()
        self._glancer, self._tracker, self._ticker = FrameGate(self._reader), Tracker(), Ticker()
        self._photographed = 0  # dice; they have identities below zero

    @property
    def too_slow(self) -> bool:
        """Whether frames come too seldom to tell a throw from dice that are put down."""
        return self._glancer.too_slow

    def see(self, frame: Frame) -> list[Evidence]:
        """Take the next frame. The result depends on the frames' own times, never on the clock."""
        if frame.snapshot:
            return [self._photo(frame)]
        glance = self._glancer.see(frame)
        self.reading = self._glancer.reading
        evidence = weighed(self._tracker.see(glance) if glance else self._tracker.wait(frame.time), self._odds)
        return self._ticker.with_ticks(evidence, frame.time, self.too_slow)

    def learn(self, misread: Misread) -> None:
        """Doubt later dice that look like one which a player has corrected."""
        self._glancer.learn(misread)

    def end(self) -> list[Evidence]:
        """The source has ended: report the dice that were being waited on."""
        return weighed(self._tracker.end(), self._odds)

    def _photo(self, frame: Frame) -> Scene:
        """A photo is of a finished throw, and says nothing of what came before."""
        self.reading = self._reader.read(frame.image)
        self._glancer, self._tracker = FrameGate(self._reader), Tracker()
        dice = [*self.reading.dice, *(Die(box, PASSED_OVER, Doubt.POSSIBLE_DIE) for box in self.reading.passed_over)]
        self._photographed += len(dice)
        arrivals = [Arrival(index - self._photographed, die, PHOTO_ODDS[1]) for index, die in enumerate(dice)]
        arrivals = [replace(each, thrown=-1.0) if each.die.flaw is Doubt.POSSIBLE_DIE else each for each in arrivals]
        return Scene(round(frame.time, 2), tuple(arrivals), thrown=PHOTO_ODDS[0])


def weighed(found: Sequence[Sight | Gap], odds: ThrowClassifier) -> list[Evidence]:
    return [each.weighed(odds) if isinstance(each, Sight) else each for each in found]
