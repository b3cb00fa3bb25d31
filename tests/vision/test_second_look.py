"""When a picture gets a second look, and what that may drop."""

import cv2
import numpy as np
import pytest

from tests.support import dice_picture
from vision import Box
from vision.detect.classifier import Faces
from vision.detect.finder import Candidate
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
    pips = Pips(places, np.full(len(places), 0.6))
    assert bool(_blanks([Candidate(Box(0, 0, 40, 40), score)], faces, pips)) is not kept


@pytest.mark.parametrize("missed", [False, True])
def test_a_close_up_gets_a_second_look_only_if_a_die_more_shows_from_afar(reader, monkeypatch, missed):
    box = reader.read(PICTURE).dice[-1].box
    left, top, width, height = map(round, box.around(box.centre, 1.4))
    die = cv2.resize(PICTURE[top : top + height, left : left + width], None, fx=2, fy=2)
    close_up, looks, again = np.hstack([die, die[:, ::-1]]), reader._looks, []
    close_up = cv2.copyMakeBorder(close_up, 90, 90, 160, 160, cv2.BORDER_REPLICATE)
    first, second = (Candidate(die.box, 0.8) for die in reader.read(close_up).dice)
    monkeypatch.setattr(looks, "_look_again", lambda *given: again.append(given))
    whole = [Box(0, 0, *close_up.shape[1::-1])]
    looks.conclude(close_up, [first] if missed else [first, second], looks.classify, whole)
    assert bool(again) is missed
