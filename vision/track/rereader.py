"""Reads the frames of one video. Most of a frame is as it was, so only what has changed is read again."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.detect.classifier import DECIDED, Faces
from vision.detect.clusters import told_apart
from vision.detect.finder import LEAST_SCORE, Candidate, same_dice, usual_scale
from vision.detect.multiscale import Multiscale
from vision.reading import Box, Die, Image, Pixels, Reading
from vision.track.background import MOVING, Foreground
from vision.track.known_dice import KnownDice, leaning_to

FOUND_AT = 34  # pixels, of a die as the finder is shown it; the cost goes with its square
ZOOMS = (0.8, 1.5)  # the least and the most. It is the most until the dice are known
WHOLE_S = 1.0  # the whole frame is read this often, in case a change was too faint to notice
SETTLING_S = 0.3  # a die is compared with its last picture for this long after something moved by it
MARGIN = 1.25  # die sizes round a change; with less round it, the finder doubts a die
NEIGHBOURS = 1.2  # die sizes round an unsure thing that get the second look with it
PATCH = 12  # pixels across that picture; each pip still shows
UNCHANGED = 14  # of 255: the most that any of them changes by noise alone
SHADE = 0.5  # the least share of the light that a shadow leaves, as far as that comparison goes
READINGS = 3  # that a doubtful die gets at rest, so that the tracker can average the noise out


@dataclass(eq=False)
class _Thing:
    """A candidate, for as long as its part of the picture stays the same."""

    box: Box
    score: float
    patch: Pixels
    frames: int = 0  # since it was found; it is at rest from 1
    faces: dict[int, Faces] = field(default_factory=dict)  # by quarter turns
    corrected: int | None = None  # the value that a player gave to a face like it

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.box, self.score)


def _patch(image: Image, box: Box) -> Pixels:
    across, down = 2 * PATCH / box.width, 2 * PATCH / box.height
    warp = np.array([(across, 0, -across * box.left), (0, down, -down * box.top)])
    return cv2.resize(cv2.warpAffine(image, warp, (2 * PATCH, 2 * PATCH)), (PATCH, PATCH))


def _differ(old: Pixels, new: Pixels) -> bool:
    """Other than by a shadow that falls on all of it."""
    gain = (int(new.sum()) + PATCH**2) / (int(old.sum()) + PATCH**2)
    return not SHADE < gain < 1 / SHADE or np.abs(np.minimum(old * gain, 255) - new).max() > UNCHANGED * min(gain, 1)


def _under(box: Box, foreground: Foreground) -> tuple[slice, slice]:
    left, top, width, height = (max(int(edge / foreground.scale), 0) for edge in box)
    return slice(top, top + height + 2), slice(left, left + width + 2)


class Rereader:
    def __init__(self, looks: Multiscale) -> None:
        self.known = KnownDice()
        self._looks = looks
        self._lately: deque[tuple[float, Foreground]] = deque()
        self._whole = -1e9
        self._things: list[_Thing] = []
        self._reading = Reading()

    def read(self, image: Image, foreground: Foreground, time: float) -> Reading:
        before = self._lately[-1][1] if self._lately else foreground
        if (before.mask.shape, before.scale) != (foreground.mask.shape, foreground.scale):
            self.known, self._lately, self._whole, self._things = KnownDice(), deque(), -1e9, []
        self._lately = deque([*(old for old in self._lately if time - old[0] < SETTLING_S), (time, foreground)])
        swayed = (before.turn, before.shift) != (foreground.turn, foreground.shift)
        for thing in self._things if swayed else ():
            thing.box = thing.box.around(
                (before.turn * thing.box.centre + before.shift - foreground.shift) / foreground.turn
            )
        whole = time - self._whole > WHOLE_S
        self._whole = time if whole else self._whole
        count = len(self._things)
        self._find(image, foreground, self._forget_what_changed(image, foreground, whole), whole)
        unchanged = len(self._things) == count and all(thing.frames > READINGS for thing in self._things)
        if unchanged and not (whole or swayed):
            return self._reading
        self._look_into_huddles(image)
        settled = {thing.box: thing for thing in self._things if thing.frames == 1}
        for box, thing in settled.items():
            thing.corrected = self.known.corrected_value(image, box)
        reading = self._reading = self._conclude(image, closer=[])
        for box, die in [*((die.box, die) for die in reading.dice), *((box, None) for box in reading.passed_over)]:
            if box in settled:
                self.known.note(image, box, die, time)
        return reading

    def read_closer(self, image: Image, unsure: list[Box]) -> Reading:
        """The frame that was just read, with the slow second look round these things."""
        left, top = np.min([box[:2] for box in unsure], axis=0).tolist()
        right, bottom = np.max([np.add(box[:2], box[2:]) for box in unsure], axis=0).tolist()
        reach = NEIGHBOURS * (self.known.size or max(box.size for box in unsure))
        return self._conclude(
            image, [Box(left - reach, top - reach, right - left + 2 * reach, bottom - top + 2 * reach)]
        )

    def _forget_what_changed(self, image: Image, foreground: Foreground, whole: bool) -> Pixels:
        """Gives the mask of where to look again."""
        stale, kept = (foreground.mask & MOVING > 0).view(np.uint8), []
        settling = np.bitwise_or.reduce([old.mask for _, old in self._lately]) & MOVING
        for thing in self._things:
            under = _under(thing.box, foreground)
            suspect = whole or settling[under].any()
            if suspect and _differ(thing.patch, _patch(image, thing.box)):
                stale[under] = 1
            else:
                thing.frames += 1
                kept.append(thing)
        self._things = kept
        return stale

    def _find(self, image: Image, foreground: Foreground, stale: Pixels, whole: bool) -> None:
        size = self.known.size or FOUND_AT / usual_scale(image) / ZOOMS[1]
        zoom = min(max(FOUND_AT / usual_scale(image) / size, ZOOMS[0]), ZOOMS[1])
        if whole:  # never below zoom 1, or dice that have become smaller would not be found
            found = self._looks.finder.find(image, max(zoom, 1))
        elif stale.any():
            windows = [part.scaled(foreground.scale) for part in _round(stale, round(MARGIN * size / foreground.scale))]
            found = self._looks.finder.find(image, zoom, windows)
            found = [each for each in found if stale[_under(each.box, foreground)].any()]
        else:
            return
        self._add(image, found)

    def _add(self, image: Image, found: list[Candidate], frames: int = 0) -> None:
        """Those that are not there already."""
        kept = [thing.candidate for thing in self._things]
        for group in same_dice(kept + found) if found else ():
            box, score = group[0]
            if not any(each in kept for each in group) and (score := self.known.score(image, box, score)) > LEAST_SCORE:
                self._things.append(_Thing(box, score, _patch(image, box), frames))

    def _look_into_huddles(self, image: Image) -> None:
        """Once for each die, as it comes to rest."""
        if fresh := [thing.candidate for thing in self._things if thing.frames == 1]:
            others = [thing for thing in self._things if thing.frames != 1]
            found = told_apart(self._looks.finder, image, fresh, [thing.candidate for thing in others])
            self._things = others + [
                thing for thing in self._things if thing.candidate in fresh and thing.candidate in found
            ]
            self._add(image, [each for each in found if each not in fresh], frames=1)

    def _conclude(self, image: Image, closer: list[Box]) -> Reading:
        self._things.sort(key=lambda thing: -thing.score)
        reading = self._looks.conclude(image, [thing.candidate for thing in self._things], self._classify, closer)
        return replace(reading, dice=tuple(map(self._as_corrected, reading.dice)))

    def _as_corrected(self, die: Die) -> Die:
        for thing in self._things:
            if thing.corrected and abs(thing.box.centre - die.box.centre) < thing.box.size / 4:
                return leaning_to(die, thing.corrected)
        return die

    def _classify(self, image: Image, boxes: Sequence[Box], turns: int) -> Faces:
        """`boxes` are those of the things, in their order."""

        def is_due(thing: _Thing) -> bool:
            faces = thing.faces.get(turns)
            return faces is None or (thing.frames <= READINGS and faces.chances.max() < DECIDED)

        for moving in (True, False):
            due = [thing for thing in self._things if (thing.frames == 0) == moving and is_due(thing)]
            faces = self._looks.classify(image, [thing.box for thing in due], turns, moving) if due else ()
            for index, thing in enumerate(due):
                thing.faces[turns] = Faces(*(part[index : index + 1] for part in faces))
        if not boxes:
            return self._looks.classify(image, boxes, turns)
        return Faces(*map(np.concatenate, zip(*(thing.faces[turns] for thing in self._things), strict=True)))


def _round(mask: Pixels, margin: int) -> list[Box]:
    """Boxes that cover the mask with this margin: one for each part, or one for all where that is smaller."""
    grown = cv2.dilate(mask, np.ones((2 * margin + 1, 2 * margin + 1), np.uint8))
    outlines = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    parts = [Box(*cv2.boundingRect(outline)) for outline in outlines]
    one = Box(*cv2.boundingRect(grown))
    return parts if 1.3 * sum(part.width * part.height for part in parts) <= one.width * one.height else [one]
