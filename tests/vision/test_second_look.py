"""When a picture gets a second look, and what that may drop."""

import cv2
import numpy as np
import pytest

from tests.support import dice_picture
from vision import Box, Die, Reading
from vision.detect import multiscale
from vision.detect.classifier import Faces
from vision.detect.finder import Candidate
from vision.detect.multiscale import _blanks, _missed_dice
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


@pytest.mark.parametrize(("no_die", "doubts"), [(0.02, 1), (0.5, 0)], ids=["a die", "it is not sure"])
def test_what_the_classifier_knows_for_a_die_half_behind_another_raises_a_doubt(reader, monkeypatch, no_die, doubts):
    looks, front = reader._looks, reader.read(PICTURE).dice[0].box
    behind, survey, read = front.around(front.centre - 0.55j * front.size), looks.finder.survey, looks.classifier.read

    def barely_seen(*look):
        return (seen := survey(*look))._replace(candidates=[*seen.candidates, Candidate(behind, 0.1)])

    def with_no_value(image, boxes, *view, **options):
        faces = read(image, boxes, *view, **options)
        faces.chances[[abs(box.centre - behind.centre) < 5 for box in boxes]] = [no_die, *[(1 - no_die) / 7] * 7]
        return faces

    monkeypatch.setattr(looks.finder, "survey", barely_seen)
    monkeypatch.setattr(looks.classifier, "read", with_no_value)
    reading = reader.read(PICTURE[:, :680])  # short of a full set
    assert len([box for box in reading.passed_over if abs(box.centre - behind.centre) < 5]) == doubts


@pytest.mark.parametrize(("confidence", "again"), [(0.97, False), (0.87, True)])
def test_a_full_set_that_is_only_just_sure_is_no_reason_to_stop_looking(reader, monkeypatch, confidence, again):
    dice, looks, looked = reader.read(PICTURE).dice, reader._looks, []
    just = Reading((*dice[1:], Die(dice[0].box, (confidence,))))
    monkeypatch.setattr(multiscale, "judge", lambda *given: just)
    monkeypatch.setattr(looks, "_look_again", lambda *given: looked.append(given))
    seventh = dice[0].box.around(100 + 100j)
    looks.conclude(PICTURE, [Candidate(die.box, 0.8) for die in dice], looks.classify, [seventh], [seventh])
    assert bool(looked) is again


@pytest.mark.parametrize(("radius", "speck"), [(2, True), (6, False)], ids=["a crumb", "a small pip, white on white"])
def test_a_speck_is_no_pip(radius, speck):
    table = cv2.circle(np.full((200, 200, 3), 235, np.uint8), (100, 100), radius, (40, 40, 40), -1)
    stray = [Pips(np.array([100 + 100j]), np.array([0.95]))] * 2
    assert len(_missed_dice(table, Reading((Die(Box(300, 0, 100, 100), (1.0,)),)), stray)) == (0 if speck else 1)
