"""Which repeated pictures are dice at rest, and which have frozen. The demo's film has no noise to tell them by."""

import pytest

from tests.support import DEMO_THROW, film_frames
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
