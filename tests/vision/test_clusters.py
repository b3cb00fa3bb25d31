"""Dice that lie close together get an enlarged look."""

import numpy as np
import pytest

from tests.support import DEMO_THROW, dice_picture
from tests.vision.test_rereader import foreground
from vision import Box
from vision.detect.clusters import told_apart
from vision.detect.finder import Candidate
from vision.track.rereader import WHOLE_S, Rereader


def at(left, top, score=0.9):
    return Candidate(Box(left, top, 40, 40), score)


HUDDLE, HIDDEN, APART = [at(100, 100), at(135, 100)], at(100, 80), at(400, 300)


class Enlarging:
    def __init__(self, *found):
        self.found, self.looks = list(found), 0

    def find_enlarged(self, image, part, scale):
        self.looks += 1
        return self.found


def test_a_die_behind_another_is_added_and_the_rest_stay():
    first = [*HUDDLE, APART]
    found = told_apart(Enlarging(HUDDLE[0], HIDDEN), None, first, [])
    assert sorted(found) == sorted([*first, HIDDEN])


@pytest.mark.parametrize(
    ("fresh", "others"), [([HUDDLE[0], APART], []), ([APART], HUDDLE)], ids=["apart", "as they were"]
)
def test_other_dice_cost_no_further_look(fresh, others):
    finder = Enlarging(HIDDEN)
    assert (told_apart(finder, None, fresh, others), finder.looks) == (fresh, 0)


def test_an_enlarged_part_gives_boxes_in_the_whole_picture(reader):
    picture = dice_picture()
    box = reader.read(picture).dice[0].box
    found = reader._looks.finder.find_enlarged(picture, box.around(box.centre, 3), 1.5)
    nearest = min(found, key=lambda each: abs(each.box.centre - box.centre))
    assert nearest.box == pytest.approx(box, abs=0.1 * box.size)


def test_a_video_finds_the_die_that_its_usual_look_misses(reader, monkeypatch):
    picture, finder = dice_picture().copy(), reader._looks.finder
    dice = reader.read(picture).dice
    left, top, wide, high = (round(edge) for edge in dice[0].box)
    for across in (wide, 2 * wide):  # two more like the first, in a row with it
        picture[top : top + high, left - across : left - across + wide] = picture[top : top + high, left : left + wide]
    usual, missed = finder.find, dice[0].box.centre - 2 * wide

    def missing_one(image, zoom, within=None):
        found = usual(image, zoom, within)
        if within:
            return found
        index = np.argmin([abs(box.centre - missed) for box, _ in found])
        return found[:index] + found[index + 1 :]

    monkeypatch.setattr(finder, "find", missing_one)
    rereader = Rereader(reader._looks)
    rolling, at_rest, later = (len(rereader.read(picture, foreground(), time).dice) for time in (0, 0.1, WHOLE_S + 0.1))
    assert (rolling, at_rest, later) == (len(DEMO_THROW) + 1, len(DEMO_THROW) + 2, len(DEMO_THROW) + 2)
