"""Where a die that has come to rest may have come from: the trail behind it, and the dice that have left."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable

from vision.track.tracks import MEMORY_S, SAME_PLACE, TOUCH, Track, Tracks

FLIGHT_S = 0.8  # how far back a trail is followed
STEP_S, STEP = 0.35, 5.0  # the most seconds and die sizes from one sighting of a rolling die to the next
FASTEST = 45.0  # die sizes a second; anything quicker is a blur
KNOCK_S, KNOCK_REACH = 0.8, 6.0  # how lately, and within how many die sizes, a die lay that this may be, knocked
LAIN_S = 1.0  # a keeper has lain for this long; a die that leaves sooner may have been in a hand
OVERLAP_S = 0.1  # for how long a die may seem to be in its old place and its new one
CARRYING = 5.0  # die sizes a second, to weigh distance against time
SURELY_A_DIE, MAY_SHOW = 0.7, 0.1  # the chances from which an unsure thing is a die, and may show a face
NEW_FACE = 2.0  # die sizes that a knocked die could as well have slid as turned over


def trail_of(track: Track, tracks: Tracks) -> list[Track]:
    """Brief tracks that lead to this one, the latest first."""
    steps = tracks.trail + [step for step in tracks.present if not step.has_rested]
    steps = [step for step in steps if 0 < track.born - step.seen < FLIGHT_S]
    # A die that is half under a finger is often misread, but it is not on its way anywhere.
    for old in tracks.present + tracks.gone:
        if old.has_rested and old is not track:
            steps = [step for step in steps if old.apart(step.place) > SAME_PLACE or not _during(old, step.born)]
    trail, head = [], track
    for seen in sorted({step.seen for step in steps}, reverse=True):
        step = min((step for step in steps if step.seen == seen), key=lambda step: head.apart(step.place))
        if 0 < head.born - seen < STEP_S and head.apart(step.place) < min(FASTEST * (head.born - seen), STEP):
            trail.append(head := step)
    return trail


def _during(track: Track, time: float) -> bool:
    return track.born < time <= track.seen


def twins_of(group: list[Track], missing: list[Track]) -> dict[Track, Track]:
    """For as many as have one, a missing die that shows the same face. Those nearest in time and place pair first."""
    return _cheapest(
        (new.born - old.seen + min(new.apart(old.place) / CARRYING, 1) + old.covered + _misread(old, new), new, old)
        for new in group
        for old in missing
        if _may_be(old, new) and old.seen < new.born + OVERLAP_S
    )


def _may_be(old: Track, new: Track) -> bool:
    if old.die.doubt and not new.die.doubt:  # what was never clearly read, and was not taken by a hand, was no die
        return old.touched and sum(old.die.chances) > SURELY_A_DIE and old.die.chances[new.die.value - 1] > MAY_SHOW
    return old.die.value == new.die.value


def _misread(old: Track, new: Track) -> float:
    """An unsure die is paired last."""
    return MEMORY_S if old.die.doubt and not new.die.doubt else 0.0


def knocked_in(group: list[Track], missing: list[Track], lying: list[Track]) -> dict[Track, Track]:
    """A die that left its place as the group rolled in must be one of the group.

    If a hand was near, it must lie close by as it lay, and the hand must not have been gathering dice.
    """
    first = min(new.born for new in group)
    gathering = sum(old.touched and old.seen > first - 2 * KNOCK_S for old in missing) > 1
    left = [old for old in missing if not (old.die.doubt or (old.touched and gathering)) and old.seen > first - KNOCK_S]
    left = [old for old in left if old.seen - old.born > LAIN_S]
    left = [old for old in left if all(old.apart(other.place) > TOUCH for other in lying)]
    return _cheapest(
        (new.apart(old.place) + NEW_FACE * (new.die.value != old.die.value), new, old)
        for new in group
        for old in left
        if old.seen < new.born + OVERLAP_S * (new.die.value == old.die.value) and new.apart(old.place) < KNOCK_REACH
        if not old.touched or (new.die.value == old.die.value and new.apart(old.place) < NEW_FACE)
    )


def coincidence(faces: list[int], missing: list[int]) -> float:
    """How surprising it would be, in nats, if thrown dice showed just faces that are missing; 0 if they do not."""
    left, nats = Counter(missing), 0.0
    for face in faces:
        if not left[face]:
            return 0.0
        nats += math.log(6 / len(+left))
        left[face] -= 1
    return nats


def _cheapest(pairs: Iterable[tuple[float, Track, Track]]) -> dict[Track, Track]:
    found: dict[Track, Track] = {}
    for _, new, old in sorted(pairs, key=lambda pair: pair[0]):
        if new not in found and old not in found.values():
            found[new] = old
    return found
