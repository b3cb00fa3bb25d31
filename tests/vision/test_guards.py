"""Each guard by itself. The networks are told what to say here, so they cannot cover for one that is switched off."""

import numpy as np
import pytest

from tests.vision.stage import Piece, Stage
from vision import Box, Doubt, Reading
from vision.detect.classifier import Faces
from vision.detect.finder import Candidate
from vision.detect.fusion import judge
from vision.detect.likeness import Look
from vision.detect.upright import ways_up

PICTURE = np.random.default_rng(0).integers(0, 255, (360, 640, 3), np.uint8)
LEVEL = (0, -0.5, -0.87)
ROW = [Box(260 + 40 * place, 160, 30, 32) for place in range(3)]


def doubts(boxes, normals):
    """Of dice that both networks are certain of, from left to right."""
    count = len(boxes)
    faces = Faces(np.eye(8, dtype=np.float32)[[5] * count], np.array(normals, np.float32), np.zeros((count, 4)))
    return [die.doubt for die in judge(PICTURE, [Candidate(box, 0.95) for box in boxes], faces).dice]


@pytest.mark.parametrize("box", [(0, 99, 18, 32), (622, 99, 18, 32), (99, 0, 30, 20), (99, 340, 30, 20)])
def test_a_die_that_the_frame_cuts_off_is_unsure(box):
    assert doubts([Box(*box)], [LEVEL]) == [Doubt.HIDDEN]


def test_a_whole_die_at_the_edge_is_sure():
    assert doubts([Box(0, 99, 30, 32)], [LEVEL]) == [None]


def test_a_cocked_die_is_unsure():
    assert doubts(ROW, [LEVEL, (0.55, -0.4, -0.73), LEVEL]) == [None, Doubt.COCKED, None]
    assert doubts(ROW, [LEVEL] * 3) == [None] * 3


def judged(*things):
    """Each is the finder's score, the classifier's class and its chance. Gives the values, and the possible dice."""
    chances = np.array([np.eye(8)[kind] * chance + np.eye(8)[0] * (1 - chance) for _, kind, chance in things])
    faces = Faces(chances.astype(np.float32), np.array([LEVEL] * len(things), np.float32), np.zeros((len(things), 4)))
    reading = judge(PICTURE, [Candidate(box, thing[0]) for box, thing in zip(ROW, things, strict=False)], faces)
    return reading.values, len(reading.passed_over)


def test_a_doubtful_die_among_things_of_its_size_that_are_not_dice_is_only_possible():
    doubtful, clear, numeral = (0.55, 1, 0.9), (0.8, 1, 0.99), (0.55, 0, 1)
    assert judged(doubtful) == ([1], 0)
    assert judged(doubtful, numeral, numeral) == ([], 1)
    assert judged(clear, numeral, numeral) == ([1], 0)


def test_what_the_classifier_doubts_is_only_possible_unless_the_finder_is_sure():
    assert judged((0.69, 4, 0.45)) == ([], 1)
    assert judged((0.8, 4, 0.45)) == ([4], 0)
    assert judged((0.9, 4, 0.25)) == ([], 1)


@pytest.mark.parametrize(("size", "possible"), [(32, 1), (70, 0)])
def test_the_classifier_and_an_odd_size_together_overrule_the_finder(size, possible):
    chances = np.array([np.eye(8)[5], 0.8 * np.eye(8)[0] + 0.2 * np.eye(8)[4]], np.float32)
    faces = Faces(chances, np.array([LEVEL] * 2, np.float32), np.zeros((2, 4)))
    reading = judge(PICTURE, [Candidate(ROW[0], 0.9), Candidate(Box(50, 50, size, size), 0.9)], faces)
    assert (reading.values, len(reading.passed_over)) == ([5], possible)


def test_a_clear_face_that_the_finder_barely_sees_counts_beside_a_die_of_its_size():
    assert judged((0.1, 6, 0.97)) == ([], 1)
    assert judged((0.8, 1, 0.99), (0.13, 6, 0.97)) == ([1, 6], 0)


@pytest.mark.parametrize(
    ("colour", "size", "doubted"), [(230, 30, False), (20, 30, True), (230, 18, True)], ids=["alike", "dark", "small"]
)
def test_a_one_that_is_unlike_the_other_dice_needs_more_to_be_sure(colour, size, doubted):
    picture, boxes = np.full_like(PICTURE, 230), [Box(100, 100, size, size), *ROW[:2]]
    picture[100:130, 100:130] = colour
    chances = np.eye(8, dtype=np.float32)[[1, 4, 5]] * 0.97 + np.eye(8, dtype=np.float32)[0] * 0.03
    faces = Faces(chances, np.array([LEVEL] * 3, np.float32), np.zeros((3, 4)))
    reading = judge(picture, list(map(Candidate, boxes, (0.55, 0.95, 0.95))), faces)
    assert reading.sure is not doubted


@pytest.mark.parametrize(("colours", "sure"), [((230, 230, 230), False), ((230, (0, 0, 250), (0, 250, 250)), True)])
def test_a_one_that_is_unlike_a_whole_set_is_never_sure_but_among_mixed_dice_it_may_be(colours, sure):
    picture, boxes = np.zeros_like(PICTURE), [Box(100, 100, 30, 32), *ROW]
    for (left, top, width, height), colour in zip(ROW, colours, strict=True):
        picture[top : top + height, left : left + width] = colour
    faces = Faces(np.eye(8, dtype=np.float32)[[1, 4, 5, 6]], np.array([LEVEL] * 4, np.float32), np.zeros((4, 4)))
    reading = judge(picture, [Candidate(box, 0.95) for box in boxes], faces)
    assert (reading.values, reading.sure) == ([1, 4, 5, 6], sure)


def test_gloss_does_not_make_a_yellow_die_another_colour():
    matt, glossy, white = (
        Look.of(np.full_like(PICTURE, colour), ROW[0]) for colour in ((5, 150, 200), (22, 155, 205), (190, 195, 200))
    )
    assert (matt.coloured_like(glossy), matt.coloured_like(white)) == (True, False)


def test_a_lamp_that_flickers_is_no_movement():
    stage, reads = Stage(lying=[1, 2, 3]), []
    stage.wait(1)
    networks = stage.observer._reader._looks
    conclude, networks.conclude = networks.conclude, lambda *look: reads.append(stage.time) or conclude(*look)
    for frame, _ in enumerate(stage.during(3)):
        stage.light = (0.7, 1.0, 0.85)[frame % 3]
    assert len(reads) <= 1


def test_a_pattern_that_flickers_in_and_out_of_being_a_die_does_not_hold_a_throw_back():
    class Patterned(Stage):
        def dice_in_view(self):
            self.pieces.append(Piece(1, 60 + 60j + 40 * (round(self.time / self.step) % 6), 0.55))
            dice = super().dice_in_view()
            self.pieces.pop()
            return dice

    stage = Patterned()
    stage.observer._glancer._rereader.read = lambda *_: Reading(tuple(stage.dice_in_view()))  # all of each frame
    stage.throw(1, 2, 3, 4, 6, 6, wait=0)
    stopped = stage.time
    stage.wait(6)
    assert stage.throws == [[1, 2, 3, 4, 6, 6]]
    assert next(scene.time for scene in stage.scenes if scene.throw) - stopped < 0.4


def test_a_picture_is_upright_until_the_dice_say_otherwise():
    faint, clear, sure = np.array([(0, 0, 1.0, 0)]), np.array([(0, 0, 4.0, 0)]), np.ones(6)
    assert ways_up(faint, sure[:1])[0] > 0.7
    assert list(ways_up(clear, sure[:1])) == [0, 2]  # so both are read, and the die is sure only if they agree
    assert ways_up(clear.repeat(6, axis=0), sure) == {2: 1}
    assert ways_up(clear.repeat(6, axis=0), 0 * sure)[0] > 0.8  # what is no die has no say
