"""When a picture gets a second look, and what that may drop."""

import numpy as np
import pytest

from tests.support import dice_picture
from vision import Box
from vision.detect.classifier import Faces
from vision.detect.finder import Candidate, Survey
from vision.detect.multiscale import _blanks
from vision.detect.pips import Pips

PICTURE = dice_picture()


@pytest.mark.parametrize(("size", "found"), [(1.0, 6), (0.3, 5)], ids=["as large as a die", "a speck"])
def test_a_faint_trace_of_a_die_is_looked_at_again(reader, size, found):
    looks = reader._looks
    faint, *others = [die.box for die in reader.read(PICTURE).dice]
    candidates, whole = [Candidate(box, 0.8) for box in others], [Box(0, 0, *PICTURE.shape[1::-1])]
    reading = looks.conclude(PICTURE, candidates, looks.classify, whole, [faint.around(faint.centre, size)])
    assert len(reading.dice) == found


@pytest.mark.parametrize(
    ("score", "no_die", "value", "has_pip", "kept"),
    [
        (0.6, 0.6, 0.15, False, False),
        (0.6, 0.6, 0.15, True, True),
        (0.6, 0.9, 0.05, True, False),
        (0.6, 0.6, 0.35, False, True),
        (0.8, 0.9, 0.05, False, True),
    ],
    ids=["a tile", "a die under a shadow", "print", "a faint face", "the finder is sure"],
)
def test_only_a_blank_thing_is_dropped(score, no_die, value, has_pip, kept):
    places = np.array([300 + 300j] + [20 + 20j] * has_pip)
    faces = Faces(np.array([[no_die, 0, value, 0, 0, 0, 0, 0]]), np.zeros((1, 3)), np.zeros((1, 4)))
    surveys = [Survey([], Pips(places, np.full(len(places), 0.6)))]
    assert bool(_blanks([Candidate(Box(0, 0, 40, 40), score)], faces, surveys)) is not kept
