"""The looks that make a reading: find, classify, and look again more closely if anything is unsure."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.detect.backends import Array, Setup
from vision.detect.classifier import DECIDED, FACES, NO_DIE, Classifier, Faces
from vision.detect.doubts import only_a_speck
from vision.detect.finder import Candidate, Finder, Survey, mean_box, same_dice, score_by_pips, usual_scale
from vision.detect.fusion import DISMISSED, FINDER_SURE, apparent_presence, judge
from vision.detect.likeness import SAME_SIZE
from vision.detect.matching_pips import matching_pips
from vision.detect.pips import Pips
from vision.detect.upright import from_overhead, ways_up
from vision.reading import Box, Image, Reading

FULL_SET = 6
PLAIN = 0.9  # the confidence of each die in a full set, from which nothing more is looked for
DISPUTED, FAINT = 0.3, 0.65  # scores of the finder: high for what is no die, and low for what is one
BEST_SIZE = 90  # pixels; the finder is least fooled by shadows at about this size
CLOSE_UP = 70  # pixels; among dice this large, one can be missed at one scale and plain at the next
FROM_AFAR = 0.5  # the zoom of that other scale
APART = 0.6  # die sizes between the middles of two boxes that may be two dice
BEHIND = 0.3  # and between a die and one that lies half behind it
SURELY_A_DIE = 0.1  # the classifier's chance of no die, under which the finder alone cannot dismiss it
NO_VALUE = 0.3  # the classifier's best chance, for a thing that shows none
CLEAR_PIP = 0.85  # the chance, in two looks, of a pip that raises a doubt if no die holds it
A_FACE = 0.6  # and the classifier's chance of one value round a fainter pip, from which that does too
LIFT = (255 * np.sqrt(np.linspace(0, 1, 256))).round().astype(np.uint8)  # a tone curve that softens hard shadows

Classify = Callable[[Image, Sequence[Box], int], Faces]  # the boxes of a picture, after so many quarter turns


def as_found(box: Box, image: Image) -> float:
    """Its size for the finder, at zoom 1."""
    return box.size * usual_scale(image)


def _is_a_plain_full_set(reading: Reading) -> bool:
    return len(reading.dice) == FULL_SET and reading.sure and all(die.confidence > PLAIN for die in reading.dice)


def _disputed(candidates: list[Candidate], faces: Faces) -> bool:
    """Where the two networks disagree, or the finder only just sees a die, it may be missing others."""
    scores, no_die = np.array([score for _, score in candidates]), faces.chances[:, NO_DIE] > 0.5
    return bool(np.where(no_die, scores > DISPUTED, scores < FAINT).any())


def _has_room_for_a_die(box: Box, reading: Reading, apart: float = APART) -> bool:
    """Whether it is about as large as a die, and is none of those that were found."""
    sizes = [die.box.size for die in reading.dice]
    fits = bool(sizes) and min(sizes) / SAME_SIZE < box.size < max(sizes) * SAME_SIZE
    return fits and all(abs(box.centre - die.box.centre) > apart * die.box.size for die in reading.dice)


def _in_doubt(reading: Reading, boxes: Sequence[Box]) -> Reading:
    """With these as possible dice, where it has none already."""
    for box in boxes:
        if not any(map(box.shared_area, reading.passed_over)):
            reading = replace(reading, passed_over=(*reading.passed_over, box))
    return reading


def _vouched_for(reading: Reading, candidates: list[Candidate], faces: Faces) -> list[Box]:
    """A die behind another gets little score from the finder, but the classifier knows it."""
    dice = (box for (box, _), row in zip(candidates, faces.chances, strict=True) if row[NO_DIE] < SURELY_A_DIE)
    return [box for box in dice if _has_room_for_a_die(box, reading, BEHIND)]


def _merged(first: list[Candidate], surveys: list[Survey]) -> list[Candidate]:
    """A die need not show at every scale, so the two best looks count."""
    groups = same_dice(first + [candidate for survey in surveys for candidate in survey.candidates])
    return [Candidate(mean_box(group), sum(score for _, score in group[:2]) / 2) for group in groups]


def _blanks(candidates: list[Candidate], faces: Faces, pips: Pips) -> list[Box]:
    """A tile or a key has the shape of a die, but no value, and either no pips or nothing else of a die."""
    marked = pips.within([box for box, _ in candidates]).any(axis=1) | (not len(pips.places))
    sure = np.array([score > FINDER_SURE for _, score in candidates], bool)
    shown = (marked & (faces.chances[:, NO_DIE] < DISMISSED)) | (faces.chances[:, 1:].max(axis=1) > NO_VALUE)
    return [candidates[index].box for index in np.flatnonzero(~(sure | shown))]


def _missed_dice(image: Image, reading: Reading, looks: list[Pips]) -> list[tuple[Box, float]]:
    """Boxes round the pips that no die holds, each with the chance that its two best looks give them."""
    dice = [die.box for die in reading.dice]
    boxes = [box for box, _ in sum(looks, Pips()).missed_dice(dice) if not only_a_speck(box, image)]
    chances = np.sort([pips.outside(dice).clearest_in(boxes) for pips in looks], axis=0)[-2:].mean(axis=0)
    return [(box, chance) for box, chance in zip(boxes, chances.tolist(), strict=True) if chance]


def _well_inside(box: Box, parts: Sequence[Box], image: Image) -> bool:
    """Whether one of the parts holds all that the picture shows of the box."""
    shown = box.shared_area(Box(0, 0, image.shape[1], image.shape[0]))
    return any(box.shared_area(part) > 0.95 * shown for part in parts)


def _joined(first: Faces, second: Faces) -> Faces:
    return Faces(*map(np.concatenate, zip(first, second, strict=True)))


def _mixed(views: Sequence[Faces], weights: Array) -> Faces:
    """`weights` has a row for each view, of one weight or of one for each candidate."""
    shares = (weights / weights.sum(axis=0)).reshape(len(views), -1, 1)
    return Faces(*((shares * np.array(part)).sum(axis=0) for part in zip(*views, strict=True)))


def _any_way_up(image: Image, candidates: list[Candidate], classify: Classify) -> Faces:
    boxes = [box for box, _ in candidates]
    first = classify(image, boxes, 0)
    presence = apparent_presence(candidates, first)
    if from_overhead(first, presence):
        return first
    ways = ways_up(first.ways, presence)
    return _mixed([classify(image, boxes, turns) if turns else first for turns in ways], np.array([*ways.values()]))


class Multiscale:
    def __init__(self, setup: Setup) -> None:
        self.finder, self.classifier = Finder(setup), Classifier(setup)

    def classify(self, image: Image, boxes: Sequence[Box], turns: int, hasty: bool = False) -> Faces:
        """`hasty` leaves it all to the quick network, as will do for dice that move."""
        return self.classifier.read(image, boxes, turns=turns, decided=0 if hasty else DECIDED)

    def conclude(
        self,
        image: Image,
        candidates: list[Candidate],
        classify: Classify,
        closer: Sequence[Box],
        traces: Sequence[Box] = (),
    ) -> Reading:
        """The reading of a picture in which the finder's first look gave these candidates and traces.

        If it is unsure or may have missed a die, the parts of the picture in `closer` get a second look.
        """
        faces = _any_way_up(image, candidates, classify)
        reading = judge(image, candidates, faces)
        if not closer or _is_a_plain_full_set(reading):
            return reading
        if reading.sure and not _disputed(candidates, faces):
            unexplained = [*traces, *(box for box, _ in candidates)]
            if any(as_found(die.box, image) > CLOSE_UP for die in reading.dice):
                unexplained += [box for box, _ in self.finder.find(image, FROM_AFAR, closer)]
            if not any(_has_room_for_a_die(box, reading) for box in unexplained):
                return reading
        return self._look_again(image, candidates, faces, reading, closer)

    def _look_again(
        self, image: Image, candidates: list[Candidate], faces: Faces, reading: Reading, closer: Sequence[Box]
    ) -> Reading:
        lifted = np.asarray(cv2.LUT(image, LIFT), np.uint8)
        surveys = self._survey_again(image, lifted, reading, closer)
        apart = [index for index, (box, _) in enumerate(candidates) if not _well_inside(box, closer, image)]
        again = [each for each in _merged(candidates, surveys) if _well_inside(each.box, closer, image)]
        seen = self._classify_again(image, lifted, again)
        pips = [survey.pips for survey in surveys]
        blanks = _blanks(again, seen, marked := sum(pips, Pips()))
        candidates = [candidates[index] for index in apart] + again
        faces = _joined(Faces(*(part[apart] for part in faces)), seen)
        reading = judge(image, candidates, faces, blanks)
        pips.append(matching_pips(image, [die.box for die in reading.dice], marked))
        more = [Candidate(box, score_by_pips(chance)) for box, chance in _missed_dice(image, reading, pips)]
        if more := [each for each in more if _well_inside(each.box, closer, image)]:
            theirs = self._classify_again(image, lifted, more)
            reading = judge(image, candidates + more, _joined(faces, theirs), blanks)
            faced = [box for (box, _), row in zip(more, theirs.chances, strict=True) if row[FACES].max() > A_FACE]
            clear = [box for box, chance in _missed_dice(image, reading, pips) if chance > CLEAR_PIP]
            reading = _in_doubt(reading, [box for box in faced if _has_room_for_a_die(box, reading)] + clear)
        return _in_doubt(reading, _vouched_for(reading, again, seen))

    def _survey_again(self, image: Image, lifted: Image, reading: Reading, parts: Sequence[Box]) -> list[Survey]:
        """At two or three more scales, which suit the size of the clearest die."""
        looks = [(lifted, 1.8), (image, FROM_AFAR)]
        if clear := [die for die in reading.dice if die.confidence > 0.5]:
            zoom = min(BEST_SIZE / as_found(max(clear, key=lambda die: die.confidence).box, image), 2.2)
            looks = [(lifted, zoom), (lifted, 0.72 * zoom)] + [(image, 0.45 * zoom)] * (zoom < 1.7)
        return [self.finder.survey(*look, parts) for look in looks]

    def _classify_again(self, image: Image, lifted: Image, candidates: list[Candidate]) -> Faces:
        def view(size: float, mirrored: bool, turns: int) -> Faces:
            boxes: list[Box] = [box.around(box.centre, size) for box, _ in candidates]
            return self.classifier.read(image if size == 1 and not mirrored else lifted, boxes, mirrored, turns)

        def agreed(views: list[Faces]) -> Faces:
            """A view that takes a side for the top is out of line with the other dice, and counts less."""
            normals = views[0].up[presence > 0.8]
            usual = np.median(normals, axis=0) if len(normals) else np.zeros(3)
            return _mixed(views, np.exp(6 * np.array([faces.up @ usual for faces in views])))

        turned = [view(size, False, turns) for turns, size in enumerate((1.0, 0.96, 1.0, 1.04))]
        if not candidates:
            return turned[0]
        mean = _mixed(turned, np.ones(4, np.float32))
        presence = apparent_presence(candidates, mean)
        if from_overhead(mean, presence):
            return agreed([*turned, view(1.0, True, 0)])
        ways = ways_up(mean.ways, presence)
        views = [agreed([turned[turns], view(0.94, True, turns), view(1.06, True, turns)]) for turns in ways]
        return _mixed(views, np.array([*ways.values()]))
