"""Which frames are read, and which repeated ones have frozen. The demo's film has no noise to tell those by."""

from unittest import mock

import pytest

from tests.support import DEMO_THROW, film_frames
from tests.vision.stage import Stage
from vision import Frame
from vision.pipeline import Pipeline
from vision.throws import throw_in

RATE = 20  # the film's
TUMBLING = 30  # one of its frames


def throws_in(reader, frames, rate):
    pipeline = Pipeline(reader)
    evidence = [each for at, image in enumerate(frames) for each in pipeline.see(Frame(image, at / rate, live=True))]
    return [list(throw.values) for throw in map(throw_in, evidence) if throw]


@pytest.mark.parametrize("step", [2, 3])
def test_dice_that_come_to_rest_between_two_frames_of_a_slow_camera_are_a_throw(reader, step):
    assert throws_in(reader, film_frames(count=64)[::step], RATE / step) == [DEMO_THROW]


def test_dice_that_freeze_as_they_tumble_are_no_throw(reader):
    frames = film_frames(count=TUMBLING + 1)[::2]
    assert throws_in(reader, frames + frames[-1:] * 20, RATE / 2) == []


def share_read(stage, act):
    """Of the frames that pass meanwhile."""
    began, gate, glances = stage.time, stage.observer._glancer, []
    see = gate.see
    with mock.patch.object(gate, "see", lambda frame: glances.append(see(frame)) or glances[-1]):
        act()
    return sum(map(bool, glances)) * stage.step / (stage.time - began)


@pytest.mark.parametrize(("rate", "share"), [(8, 1), (12, 1), (15, 1 / 2), (30, 1 / 4)])
def test_an_arm_alone_is_followed_at_no_less_than_seven_frames_a_second(rate, share):
    stage = Stage(rate=rate)
    stage.reach(400 + 100j)
    assert share_read(stage, lambda: stage.reach(100 + 200j, 2)) == pytest.approx(share, abs=0.08)


def test_every_frame_is_read_while_a_die_moves_however_slowly():
    stage = Stage(lying=[4])
    [die] = stage.pieces
    stage.reach(die.at)
    die.in_fingers = True
    stage.reach(die.at + 10, 0.3, [die])
    assert share_read(stage, lambda: stage.reach(die.at + 60, 1.5, [die])) > 0.9
