"""Which of a group of dice may be a keeper that they knocked."""

import pytest

from vision import Box, Die
from vision.track.origins import knocked_in
from vision.track.tracks import Track

SIZE = 20


def track(value, sizes_along, born, seen, touched=False):
    made = Track(complex(sizes_along * SIZE), SIZE, born)
    made.die = Die(Box(0, 0, SIZE, SIZE), tuple(float(face == value) for face in range(1, 7)))
    made.seen, made.touched = seen, touched
    return made


@pytest.mark.parametrize(
    ("touched", "value", "distance", "left", "knocked"),
    [
        (False, 3, 4, 9.6, True),
        (True, 5, 1, 9.6, True),
        (True, 3, 1, 9.6, False),
        (True, 5, 4, 9.6, False),
        (True, 5, 1, 8.0, False),
    ],
    ids=["in plain view", "under the passing hand", "with another face", "far from there", "taken before the throw"],
)
def test_a_keeper_that_a_hand_was_near_is_knocked_only_if_it_lies_close_by_as_it_lay(
    touched, value, distance, left, knocked
):
    keeper, new = track(5, 0, 2.0, left, touched), track(value, distance, 10.0, 10.3)
    assert knocked_in([new], [keeper], []) == ({new: keeper} if knocked else {})


def test_dice_that_are_gathered_and_dropped_at_once_are_not_knocked():
    gathered = [track(5, 0, 2.0, 9.6, touched=True), track(2, 9, 2.0, 9.0, touched=True)]
    assert knocked_in([track(5, 1, 10.0, 10.3)], gathered, []) == {}
