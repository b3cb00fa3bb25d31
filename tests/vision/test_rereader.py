"""Reading only what has changed must give what reading the whole frame gives."""

import cv2
import numpy as np
import pytest

from tests.support import DEMO_THROW, dice_picture, film_frames
from vision import Box, Frame, Reader
from vision.detect.backends import Network
from vision.track.background import MOVING, Foreground
from vision.track.frame_gate import FrameGate
from vision.track.rereader import SETTLING_S, WHOLE_S, Rereader

PICTURE, SCALE = dice_picture(), 5


def foreground(*moving, shift=0j, picture=PICTURE):
    mask = np.zeros((picture.shape[0] // SCALE, picture.shape[1] // SCALE), np.uint8)
    for box in moving:
        cv2.rectangle(mask, [round(edge) for edge in box.scaled(1 / SCALE)], MOVING, -1)
    return Foreground(mask, SCALE, shift=shift)


def without(box):
    mask = cv2.rectangle(np.zeros(PICTURE.shape[:2], np.uint8), list(map(round, box.around(box.centre, 1.2))), 1, -1)
    return cv2.inpaint(PICTURE, mask, 3, cv2.INPAINT_TELEA)


@pytest.fixture
def rereader(reader):
    rereader = Rereader(reader._looks)
    assert rereader.read(PICTURE, foreground(), 0.0).values == DEMO_THROW
    return rereader


@pytest.mark.parametrize("backend", [None, "opencv"])
def test_a_filmed_throw_comes_to_the_same_dice(backend):
    reader, frames = Reader(backend), film_frames(count=61)
    glancer = FrameGate(reader)
    for index, image in enumerate(frames):
        glancer.see(Frame(image, index / 20))
    assert (glancer.reading.values, glancer.reading.sure) == (DEMO_THROW, True)
    for ours, whole in zip(glancer.reading.dice, reader.read(frames[-1]).dice, strict=True):
        assert ours.box == pytest.approx(whole.box, abs=0.1 * whole.box.size)


def test_what_has_not_moved_costs_no_network(rereader, reader, monkeypatch):
    rereader.read(PICTURE, foreground(), 0.05)
    monkeypatch.setattr(Network, "__call__", None)
    assert rereader.read(PICTURE, foreground(), 0.1).values == DEMO_THROW


@pytest.mark.parametrize("time", [0.1, WHOLE_S + 0.1], ids=["something moves by it", "the whole frame is due"])
def test_a_die_that_has_not_moved_is_not_classified_again(rereader, reader, monkeypatch, time):
    boxes, asked, classify = [die.box for die in reader.read(PICTURE).dice], [], reader._looks.classify
    rereader.read(PICTURE, foreground(), 0.05)
    monkeypatch.setattr(reader._looks, "classify", lambda *look: asked.extend(look[1]) or classify(*look))
    assert rereader.read(PICTURE, foreground(*boxes), time).values == DEMO_THROW
    assert not [box for box in asked if any(abs(box.centre - die.centre) < die.size / 4 for die in boxes)]


def test_a_die_that_is_taken_goes_at_once_and_comes_back(rereader, reader):
    first, *others = reader.read(PICTURE).dice
    gone = rereader.read(without(first.box), foreground(first.box), 0.1)
    assert gone.values == sorted(die.value for die in others)
    assert rereader.read(PICTURE, foreground(first.box), 0.2).values == DEMO_THROW


def test_a_die_is_read_afresh_while_it_settles(rereader, reader):
    box = reader.read(PICTURE).dice[0].box
    rereader.read(PICTURE, foreground(box), 0.1)
    assert len(rereader.read(without(box), foreground(), 0.1 + SETTLING_S / 2).dice) == 5


def test_a_change_too_faint_to_notice_is_found_soon(rereader, reader):
    changed = without(reader.read(PICTURE).dice[0].box)
    assert len(rereader.read(changed, foreground(), WHOLE_S / 2).dice) == 6
    assert len(rereader.read(changed, foreground(), WHOLE_S + 0.1).dice) == 5


def test_the_dice_go_along_with_a_camera_that_sways(rereader, reader):
    swayed = np.roll(PICTURE, (9, 20), (0, 1))
    reading = rereader.read(swayed, foreground(shift=-20 - 9j), 0.1)
    for ours, whole in zip(reading.dice, reader.read(swayed).dice, strict=True):
        assert ours.box == pytest.approx(whole.box, abs=0.1 * whole.box.size)


def test_another_size_of_picture_is_read_whole(rereader):
    small = cv2.resize(PICTURE, None, fx=0.8, fy=0.8)
    reading = rereader.read(small, foreground(picture=small), 0.1)
    assert reading.values == DEMO_THROW
    assert all(die.box.left + die.box.width < small.shape[1] for die in reading.dice)


def test_a_window_at_the_edge_stays_inside_the_picture(reader):
    box = reader.read(PICTURE).dice[0].box
    corner = np.ascontiguousarray(PICTURE[: round(box.top + 1.2 * box.height), : round(box.left + 1.2 * box.width)])
    found = reader._looks.finder.find(corner, within=[Box(box.left, box.top, 500, 500)])
    assert found[0].box == pytest.approx(box, abs=0.15 * box.size)
