"""Weighs what the two networks say about each candidate, and makes the reading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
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
DISMISSED = 0.7  # the classifier's chance of no die, from which it plainly sees none
CLEAR = 3.0  # the log odds of a die that others are compared with
ODD_SIZE = 2.8  # times larger or smaller
STRANGER = 2.0  # the log odds against a 1 whose size no other die has, and again for its colour
SET, OUTSIDER = 3, 1.0  # beside so many dice that are all alike, it keeps at most these odds, and is never sure


def _log_odds(chance: Array) -> Array:
    chance = chance.clip(0.002, 0.998)
    return np.asarray(np.log(chance / (1 - chance)))


def _odds_by_itself(scores: Array, faces: Faces) -> Array:
    # Clutter that passes for a die seldom shows one clear value, so the likeliest counts most.
    seen = (1 - faces.chances[:, NO_DIE] + faces.chances[:, 1:].max(axis=1)) / 2
    return np.asarray(1.5 * _log_odds(scores) + 0.7 * _log_odds(seen) - 0.5)


def apparent_presence(candidates: Sequence[Candidate], faces: Faces) -> Array:
    """The chance that each candidate is a die, with no regard to the others."""
    return np.asarray(1 / (1 + np.exp(-_odds_by_itself(np.array([score for _, score in candidates]), faces))))


def _presence(image: Image, candidates: Sequence[Candidate], faces: Faces) -> Array:
    scores = np.array([score for _, score in candidates], np.float32)
    odds = _odds_by_itself(scores, faces)
    sizes = np.array([box.size for box, _ in candidates])
    # A shiny pip can pass for a small die, so whatever lies within a clearly read face is a pip.
    readable = (faces.chances[:, FACES].max(axis=1) > 0.8) & (sizes[:, None] < 0.25 * sizes)
    is_pip = np.zeros(len(candidates), bool)
    for small, face in np.argwhere(readable).tolist():
        is_pip[small] |= _nested(candidates[small].box, candidates[face].box)
    # The classifier alone may not dismiss what the finder is sure of: it stays a possible die.
    odds = np.where(is_pip, -10, np.where(scores > FINDER_SURE, np.maximum(odds, -1), odds))
    together = _in_company(np.asarray(odds, np.float32), scores, sizes, faces.chances)
    # Nor may the finder alone make a die of what the classifier doubts.
    doubted = faces.chances[:, NO_DIE] > np.where(scores > FINDER_SURE, DISMISSED, 0.5)
    together = np.where(doubted, np.minimum(together, -0.5), together)
    return np.asarray(1 / (1 + np.exp(-_without_strangers(image, candidates, together, faces.chances))))


def _in_company(odds: Array, scores: Array, sizes: Array, chances: Array) -> Array:
    """Dice come in sets, and so do things that only look like them."""
    if (clear := odds > CLEAR).any():
        unlike = np.abs(np.log(sizes / median(sizes[clear].tolist())))
        one_more = (unlike < np.log(SAME_SIZE)) & (chances[:, FACES].max(axis=1) > 0.85) & (odds > -5)
        odds = np.where(one_more, np.maximum(odds + 1, -1), odds - 2 * (unlike > np.log(ODD_SIZE)))
        # The corner of a game board can convince the finder, but neither the classifier nor the other dice.
        return np.where((chances[:, NO_DIE] > DISMISSED) & (unlike > np.log(SAME_SIZE)), np.minimum(odds, -2), odds)
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(SAME_SIZE)
    dismissed = (scores > 0.4) & (chances[:, NO_DIE] > DISMISSED)
    return np.where((alike & dismissed).sum(axis=1) >= 2, np.minimum(odds, -0.5), odds)


def _without_strangers(image: Image, candidates: Sequence[Candidate], odds: Array, chances: Array) -> Array:
    """Any round spot looks like a 1, so a 1 that is unlike all the other dice is doubted."""
    odds, values = odds.copy(), chances[:, FACES].argmax(axis=1) + 1
    ones, company = np.flatnonzero((values == 1) & (odds > -1)), np.flatnonzero((values > 1) & (odds > CLEAR)).tolist()
    look_of = cache(lambda index: Look.of(image, candidates[index].box))  # the first is usually alike
    for index in ones.tolist() if company else ():
        for alike in (Look.sized_like, Look.coloured_like):
            if not any(alike(look_of(index), look_of(other)) for other in company):
                # Sets of mixed dice are common, so this never dismisses it.
                odds[index] = max(odds[index] - STRANGER, -1)
                if len(company) >= SET and all(alike(look_of(company[0]), look_of(other)) for other in company):
                    odds[index] = min(odds[index], OUTSIDER)
    return odds


def _nested(box: Box, other: Box) -> bool:
    return box.shared_area(other) > NESTED * min(box.width * box.height, other.width * other.height)


def judge(image: Image, candidates: Sequence[Candidate], faces: Faces, blanks: Sequence[Box] = ()) -> Reading:
    """`blanks` are known to be no dice, but still count as company for the others."""
    presence = _presence(image, candidates, faces)
    dice: list[Die] = []
    normals, passed_over = [], []
    for index in np.argsort(-presence).tolist():
        box, row = candidates[index].box, faces.chances[index]
        if presence[index] < POSSIBLE or box in blanks or any(_nested(box, die.box) for die in dice):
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
