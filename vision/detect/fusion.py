"""Weighs what the two networks say about each candidate, and makes the reading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.detect.backends import Array
from vision.detect.classifier import FACES, NO_DIE, OBSCURED, Faces
from vision.detect.doubts import cocked, cut_off, picture_faults
from vision.detect.finder import Candidate
from vision.detect.likeness import SAME_SIZE, Look
from vision.reading import Box, Die, Doubt, Image, Reading

POSSIBLE = 0.2  # the chance of being a die above which passing it over makes the reading unsure
TOO_SMALL = 15  # pixels; the classifier has not been trained on smaller dice, so its confidence means little
NESTED = 0.75  # the share of the smaller box that two dice cannot have in common
FINDER_SURE = 0.7
CLEAR = 3.0  # the log odds of a die that others are compared with
ODD_SIZE = 2.8  # times larger or smaller
STRANGER = 2.0  # the log odds against a 1 whose size no other die has, and again for its colour


def _log_odds(chance: Array) -> Array:
    chance = chance.clip(0.002, 0.998)
    return np.asarray(np.log(chance / (1 - chance)))


def presence_of(image: Image, candidates: Sequence[Candidate], faces: Faces) -> Array:
    """The chance that each candidate is a die."""
    # Clutter that passes for a die seldom shows one clear value, so the likeliest counts most.
    seen = (1 - faces.chances[:, NO_DIE] + faces.chances[:, 1:].max(axis=1)) / 2
    scores = np.array([score for _, score in candidates], np.float32)
    odds = 1.5 * _log_odds(scores) + 0.7 * _log_odds(seen) - 0.5
    sizes = np.array([box.size for box, _ in candidates])
    # A shiny pip can pass for a small die, so whatever lies within a clearly read face is a pip.
    readable = [box for (box, _), row in zip(candidates, faces.chances, strict=True) if row[FACES].max() > 0.8]
    is_pip = [any(box.size < 0.25 * face.size and _nested(box, face) for face in readable) for box, _ in candidates]
    # The classifier alone may not dismiss what the finder is sure of: it stays a possible die.
    odds = np.where(is_pip, -10, np.where(scores > FINDER_SURE, np.maximum(odds, -1), odds))
    together = _in_company(np.asarray(odds, np.float32), scores, sizes, faces.chances)
    return np.asarray(1 / (1 + np.exp(STRANGER * _strangeness(image, candidates, together, faces.chances) - together)))


def _in_company(odds: Array, scores: Array, sizes: Array, chances: Array) -> Array:
    """Dice come in sets, and so do things that only look like them."""
    if (clear := odds > CLEAR).any():
        unlike = np.abs(np.log(sizes / median(sizes[clear].tolist())))
        one_more = (unlike < np.log(SAME_SIZE)) & (chances[:, FACES].max(axis=1) > 0.85) & (odds > -5)
        return np.where(one_more, np.maximum(odds + 1, -1), odds - 2 * (unlike > np.log(ODD_SIZE)))
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(SAME_SIZE)
    dismissed = (scores > 0.4) & (chances[:, NO_DIE] > 0.7)
    return np.where((alike & dismissed).sum(axis=1) >= 2, np.minimum(odds, -0.5), odds)


def _strangeness(image: Image, candidates: Sequence[Candidate], odds: Array, chances: Array) -> Array:
    """Any round spot looks like a 1. For each 1, in how many ways it is unlike all the other dice."""
    ways, values = np.zeros(len(candidates), np.float32), chances[:, FACES].argmax(axis=1) + 1
    ones, company = np.flatnonzero((values == 1) & (odds > -1)), np.flatnonzero((values > 1) & (odds > CLEAR))
    if len(ones) and len(company):
        others = [Look.of(image, candidates[index].box) for index in company.tolist()]
        for index in ones.tolist():
            look = Look.of(image, candidates[index].box)
            ways[index] = 2 - any(map(look.sized_like, others)) - any(map(look.coloured_like, others))
    # Sets of mixed dice are common, so this may make a die doubtful, but never dismisses it.
    return np.asarray(np.minimum(ways, (odds + 1).clip(0) / STRANGER))


def _nested(box: Box, other: Box) -> bool:
    return box.shared_area(other) > NESTED * min(box.width * box.height, other.width * other.height)


def judge(image: Image, candidates: Sequence[Candidate], faces: Faces) -> Reading:
    presence = presence_of(image, candidates, faces)
    dice: list[Die] = []
    normals, passed_over = [], []
    for index in np.argsort(-presence).tolist():
        box, row = candidates[index].box, faces.chances[index]
        if presence[index] < POSSIBLE or any(_nested(box, die.box) for die in dice):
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
