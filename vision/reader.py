"""Reads a picture: find, classify, and look again more closely if anything is unsure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.classifier import FACES, NO_DIE, OBSCURED, Classifier, Faces
from vision.doubts import cocked, cut_off, picture_faults
from vision.finder import Candidate, Finder, mean_box, same_dice
from vision.reading import Box, Die, Doubt, Image, Reading
from vision.runtime import best_backend

POSSIBLE = 0.2  # the chance of being a die above which passing it over makes the reading unsure
TOO_SMALL = 15  # pixels; the classifier has not been trained on smaller dice, so its confidence means little
NESTED = 0.75  # the share of the smaller box that two dice cannot have in common


class Reader:
    """Loading takes a moment, so keep one. Use it from one thread at a time."""

    def __init__(self, backend: str | None = None) -> None:
        """`backend` is "onnxruntime" or "opencv"; by default the first that is installed."""
        self._finder = Finder(backend or best_backend())
        self._classifier = Classifier(backend or best_backend())

    def read(self, image: Image, closer: bool = True) -> Reading:
        """Read a BGR picture. `closer=False` saves the second look that an unsure one gets."""
        candidates = self._finder.find(image)
        faces = self._classifier.read(image, [candidate.box for candidate in candidates])
        reading = _judge(image, candidates, faces)
        # Where the two networks disagree, the finder may be missing dice nearby.
        disputed = any(
            (score > 0.4) == (row[NO_DIE] > 0.5) for (_, score), row in zip(candidates, faces.chances, strict=True)
        )
        if not closer or (reading.sure and not disputed):
            return reading
        return self._look_closer(image, candidates, reading)

    def _look_closer(self, image: Image, first: list[Candidate], reading: Reading) -> Reading:
        """Find again at other scales, and read each candidate from several crops."""
        share = np.median([die.box.size for die in reading.dice] or [0]) / np.sqrt(image.shape[0] * image.shape[1])
        zooms = (
            (1.8, 0.5) if not share else (1.5, 2.2) if share < 0.08 else (1.5, 0.75) if share < 0.16 else (0.7, 0.45)
        )
        looks = [first, *(self._finder.find(image, zoom) for zoom in zooms)]
        candidates = [
            # A die need not show at every scale, so the two best looks count.
            Candidate(mean_box(group), sum(candidate.score for candidate in group[:2]) / 2)
            for group in same_dice([candidate for look in looks for candidate in look])
        ]
        views = [
            self._classifier.read(image, [box.around(box.centre, size) for box, _ in candidates], mirrored)
            for size, mirrored in ((1.0, False), (1.0, True), (0.92, True), (1.08, False))
        ]
        faces = Faces(np.mean([view.chances for view in views], axis=0), np.mean([view.up for view in views], axis=0))
        return _judge(image, candidates, faces)


def _presence(score: float, no_die: float) -> float:
    """The chance that a candidate is a die, from both networks' log odds."""
    found, seen = np.clip([score, 1 - no_die], 0.002, 0.998)
    odds = np.log(found / (1 - found)) * 1.5 + np.log(seen / (1 - seen)) * 0.7 - 0.5
    return float(1 / (1 + np.exp(-odds)))


def _nested(box: Box, others: Sequence[Box]) -> bool:
    """Whether it is a part of a die already taken, or a box round parts of several."""
    shared = [box.shared_area(other) for other in others]
    inside = (
        area > NESTED * min(box.width * box.height, o.width * o.height) for area, o in zip(shared, others, strict=True)
    )
    return any(inside)


def _judge(image: Image, candidates: list[Candidate], faces: Faces) -> Reading:
    presence = [_presence(score, row[NO_DIE]) for (_, score), row in zip(candidates, faces.chances, strict=True)]
    dice: list[Die] = []
    normals, passed_over = [], []
    for index in sorted(range(len(candidates)), key=lambda index: -presence[index]):
        box, row = candidates[index].box, faces.chances[index]
        if presence[index] < POSSIBLE or _nested(box, [die.box for die in dice]):
            continue
        if presence[index] < 0.5:
            passed_over.append(box)
            continue
        hidden = row[OBSCURED] > 0.5 or cut_off(box, image)
        chances = row[FACES] / max(1 - row[NO_DIE], row[FACES].sum(), 1e-9) * presence[index]
        dice.append(
            Die(box, tuple(chances.tolist()), Doubt.HIDDEN if hidden else Doubt.FAR if box.size < TOO_SMALL else None)
        )
        normals.append(faces.up[index])
    up = np.array(normals).reshape(-1, 3)
    for index in cocked(dice, up, image):
        dice[index] = replace(dice[index], flaw=dice[index].flaw or Doubt.COCKED)
    reading = Reading(tuple(sorted(dice, key=lambda die: die.box.left)), tuple(passed_over))
    return reading if reading.sure else replace(reading, hints=picture_faults(image, dice, up))
