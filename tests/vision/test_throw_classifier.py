"""The rules that stand beside the fitted odds. Here the fit gives every group, and every die, odds of 1."""

import pytest

from vision.track.groups import Group
from vision.track.motion_features import Way
from vision.track.throw_classifier import ThrowClassifier

ODDS = ThrowClassifier(group=lambda cues: [1.0, 1.0], die=lambda cues: [1.0])
# A die that rolled out of a hand.
ROLLED = {"free": 1, "turning": 1, "rolling": 1, "travel": 1} | dict.fromkeys(
    ("turning_free", "held", "was_held", "from_nowhere", "hand_gone", "spinning", "uncovered"), 0
)
ROLLED |= dict.fromkeys(("doubt", "knocked", "outlying", "left_nearby"), 0)


def way(value=1, displaced=None, **cues):
    return Way(0.0, complex(2 * value, 0), 0j, value, None, displaced, ROLLED | cues)


def of_group(values, lying=0, missing=(), **cues):
    return ODDS.of_group(Group([way(value, **cues) for value in values], 0j, list(missing), lying), [1] * len(values))


@pytest.mark.parametrize(
    ("values", "cues", "thrown"),
    [
        ([1, 2], {}, True),
        ([1, 2], {"held": 1}, False),
        ([1, 2], {"from_nowhere": 1}, False),
        ([1], {"free": 0, "was_held": 1}, False),
        ([1], {"free": 0, "turning": 0}, False),
        ([1], {"was_held": 1}, True),
        ([1, 2, 3, 4], {"free": 0, "missing": [1, 2, 3, 4]}, False),
        ([1, 2, 3, 4], {"free": 0, "missing": [5, 5, 6, 6]}, True),
        ([1, 2, 3, 4], {"missing": [1, 2, 3, 4]}, True),
    ],
    ids=[
        "rolled",
        "still in the fingers",
        "showed up where nothing moved",
        "one, held just there",
        "one, slid there",
        "one, let go and rolling",
        "the same faces, put back",
        "other faces",
        "the same faces, rolled",
    ],
)
def test_what_is_a_throw(values, cues, thrown):
    assert (of_group(values, **cues)[0] > 0) is thrown


def test_a_lone_die_that_turns_over_by_itself_was_not_just_moved():
    assert min(of_group([1], turning_free=1)) > max(of_group([1]))


def test_it_takes_a_hand_or_a_spin_to_hand_dice_over():
    assert of_group([1, 2], hand_gone=2)[1] < 0 < of_group([1, 2], hand_gone=2, spinning=1)[1]


def test_dice_that_all_turn_over_with_no_hand_near_were_shaken():
    shaken = {"hand_gone": 2, "turning_free": 1, "spinning": 1}
    thrown, handed_over = of_group([1, 2], **shaken)
    assert thrown > 1 > handed_over
    assert of_group([1, 2], lying=1, **shaken) == (1, 1)


def test_a_die_that_lies_by_the_place_that_it_left_was_knocked_and_is_not_of_the_throw():
    ways = [way(1), way(2, doubt=1), way(3, displaced=7, left_nearby=0.1), way(4, displaced=8, left_nearby=0.9)]
    clear, unclear, far_off, knocked = ODDS.of_dice(Group(ways, 0j, [], 0))
    assert clear > unclear == far_off > 0 > knocked
