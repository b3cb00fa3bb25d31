"""Measures how dice got to where they lie. Every cue is a time, a count or a distance in dice, as any table has."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean, median

import numpy as np
from numpy.typing import NDArray

from vision.reading import Doubt
from vision.track.occlusion import FAR, Cover
from vision.track.tracks import NUDGE, TOUCH, Track, Tracks

Cues = dict[str, float]

FLIGHT_S = 0.8  # how far back a die's trail is followed
FASTEST = 45  # die sizes a second; anything quicker is a blur
KNOCK_S, KNOCK_REACH = 0.8, 5.0  # how lately, and how close by, a die lay that this may be, knocked over
OVERLAP_S = 0.1  # for how long a die may seem to be in its old place and its new one
THROW_S = 2.0  # how long before the first die stops the throwing hand is looked for


@dataclass(frozen=True)
class Way:
    """One die's way to its place."""

    stopped: float  # the time
    place: complex  # in die sizes
    start: complex  # the first place on its trail
    twin: int | None
    displaced: int | None
    in_place: bool  # it lies where its twin lay
    cues: Cues


@dataclass(frozen=True)
class Group:
    ways: list[Way]
    side: complex  # of length 1, or 0 if it is not known
    setting: Cues  # what went on before

    def beside_the_others(self, way: Way) -> Cues:
        """One die's cues, and how they differ from those of the rest."""
        others = [other for other in self.ways if other is not way] or [way]
        more = {f"more_{name}": cue - median(other.cues[name] for other in others) for name, cue in way.cues.items()}
        spread = median(abs(one.place - other.place) for one in others for other in others)
        aloof = math.log1p(min(abs(way.place - other.place) for other in others))
        early = max(-0.5, min(median(other.stopped for other in others) - way.stopped, 1.0))
        return way.cues | more | {"aloof": aloof, "more_aloof": aloof - math.log1p(spread), "early": early}

    @property
    def cues(self) -> Cues:
        ways, stopped = self.ways, [way.stopped for way in self.ways]
        cues = {name: fmean(way.cues[name] for way in ways) for name in ways[0].cues}
        spread = [abs(one.place - other.place) for one, other in combinations(ways, 2)]
        return (cues | self.setting) | {
            "dice": math.log(len(ways)),
            "alone": len(ways) == 1,
            "fresh": math.log1p(sum(way.twin is None for way in ways)),
            "all_twins": math.sqrt(len(ways)) * min(way.cues["twin_lately"] for way in ways) ** 0.3,
            "most_turning": max(way.cues["turning"] for way in ways),
            "most_free": max(way.cues["free"] for way in ways),
            "stop_spread": min(max(stopped) - min(stopped), 1.0),
            "spread": math.log1p(fmean(spread)) if spread else 0.0,
        }


class CueMeter:
    """It remembers what this table's throws are like. A group counts as one here if it has a new face."""

    def __init__(self, stays: Tracks) -> None:
        self._stays = stays
        self._size = 0.0
        self._colour = np.zeros(3)
        self._side = 0j
        self._rolls: float | None = None  # how freely dice have lately rolled here; under a slammed cup they do not
        self._last_group = self._last_throw = -1e9
        self._thrown: list[Track] = []

    def measure(self, group: list[Track]) -> Group:
        stays, first = self._stays, min(stay.born for stay in group)
        missing = [stay for stay in stays.gone + stays.present if stay.identity and stay.misses and not stay.claimed]
        missing = [stay for stay in missing if stay not in group]
        in_view = [stay for stay in stays.present if stay.identity and not stay.misses]
        twins, knocked = _twins(group, missing), _knocked(group, missing, in_view)
        ways = [self._way(stay, twins.get(stay), knocked.get(stay), missing) for stay in group]
        side = self._side_of(ways, first)
        left = [stay.seen for stay in sorted(missing, key=lambda s: (s.covered, -s.seen)) if stay.seen < first]
        taken = median(left[: len(group)]) if left else first - 30
        since = [cover for cover in stays.covers if taken < cover.time < first]
        handled = [step for step in stays.trail if first - 2.5 < step.born < first - 0.7 and step.die.confidence > 0.5]
        setting = {
            "since_taken": _log_time(first - taken),
            "since_group": _log_time(first - self._last_group),
            "since_throw": _log_time((first - self._last_throw) / 2),
            "no_hand": min(sum(b.time - a.time for a, b in pairwise(since) if not a.hand_area), 1.0),
            "least_hand": math.log1p(min((cover.hand_area for cover in since), default=20) / 10),
            "handled": math.log1p(len(handled)),
            "left_over": max(-3, min(len(left) - len(group), 3)),
            "still_lying": min(sum(not stay.misses for stay in self._thrown), 4),
            "same_side": (side * self._side.conjugate()).real,
            "beyond": fmean((-self._from_middle(stay) * side.conjugate()).real for stay in group),
            "table_rolls": 0.6 if self._rolls is None else self._rolls,
        }
        measured, self._last_group = Group(ways, side, setting), first
        for twin in twins.values():
            twin.claimed = True
        cues = measured.cues
        if (cues["fresh"] or cues["twin_lately"] < 0.2) and cues["presence"] > 0.8 and not cues["hidden"] > 0.5:
            self._learn(group, side, cues)
        return measured

    def _learn(self, group: list[Track], side: complex, cues: Cues) -> None:
        self._side, self._last_throw, self._thrown = side, self._last_group, group
        for stay in self._stays.gone:
            stay.claimed |= stay.seen < self._last_throw - FLIGHT_S and len(group) > 1  # it has now been thrown
        if len(group) >= 3:
            share = 0.4 if self._size else 1.0
            self._size += share * (median(stay.size for stay in group) - self._size)
            self._colour += share * (np.median([_hue(stay) for stay in group], axis=0) - self._colour)
            self._rolls = max(min(cues["free"], 1.0), 0.85 * (self._rolls or 0))

    def _from_middle(self, stay: Track) -> complex:
        """Its place in the picture, from -1 to 1 each way."""
        cover = self._stays.covers[-1]
        rows, columns = cover.glance.foreground.mask.shape
        at = cover.in_frame(stay.place) / cover.glance.foreground.scale
        return complex(2 * at.real / columns - 1, 2 * at.imag / rows - 1)

    def _side_of(self, ways: list[Way], first: float) -> complex:
        covers = [cover for cover in self._stays.covers if -THROW_S < cover.time - first < 0.15]
        arms = sum(cover.side * (1 + (cover.time - first) / THROW_S) for cover in covers)
        trails = sum(way.start - way.place for way in ways)
        toward = arms if abs(arms) > 3 else trails if abs(trails) > 2 else 0j
        return cmath.rect(1, cmath.phase(toward)) if toward else 0j

    def _way(self, stay: Track, twin: Track | None, displaced: Track | None, missing: list[Track]) -> Way:
        covers, place = self._stays.covers, stay.place
        trail = _trail_of(stay, self._stays)
        at = {cover.time: cover for cover in covers}
        free = [step for step in trail if step.seen in at and at[step.seen].clearance(step.place) > TOUCH]
        turning = [step for step in trail if step.die.value != stay.die.value and step.die.flaw is None]
        before = [cover for cover in covers if cover.time < stay.born]
        lately = [cover for cover in before if stay.born - cover.time < 0.45] or before[-1:]
        earlier = [cover for cover in before if stay.born - cover.time < 1.5]
        close = [old for old in missing if 0 < stay.born - old.seen < 1.5]
        nearest = min((cover.clearance(place) for cover in lately), default=FAR)
        blind = sum(cover.glance.blind for cover in covers if 0 <= stay.born - cover.time < 0.3 < cover.glance.blind)
        known = self._stays.trail + self._stays.gone + self._stays.present
        here = [old for old in known if old.born < stay.born - FLIGHT_S and stay.apart(old.place) < NUDGE]
        lying = [old for old in self._stays.present if old.identity and not old.misses]
        moved = _moved(stay, twin) if twin else math.inf
        cues = {
            "turning": math.log1p(sum(step.die.confidence for step in turning)),
            "turning_free": math.log1p(sum(step.die.confidence for step in turning if step in free)),
            "level": math.log1p(sum(step.die.value == stay.die.value for step in trail)),
            "free": math.log1p(len(free)),
            "travel": math.log1p(stay.apart(trail[-1].place)) if trail else 0.0,
            "rolling": math.log1p(4 * max((cover.rolling_near(place, 2.5) for cover in lately), default=0)),
            "clear_at_stop": min(at[stay.born].clearance(place) if stay.born in at else 0.0, 3.0),
            "clear_before": max(-2.0, min(nearest, 3.0)),
            "covered_before": nearest < 0.2,
            "shade_before": max(-2.0, min(min((cover.shade(place) for cover in lately), default=FAR), 3.0)),
            "shade_now": max(-1.0, min(covers[-1].shade(place), 2.5)),
            "clear_now": min(covers[-1].clearance(place), 2.5),
            "deepest": min(max((-cover.clearance(place) for cover in earlier), default=0), 3) if nearest < 0.2 else 0,
            "held_still": min(_held_still(before, place), 1.0),
            "twin": twin is not None,
            "twin_lately": math.exp(-max(stay.born - twin.seen, 0) / 1.5) if twin else 0.0,
            "twin_covered": twin is not None and twin.covered,
            "twin_nearby": math.exp(-moved / 1.5),
            "left_nearby": max((math.exp(-stay.apart(old.place) / 2) for old in close), default=0.0),
            "seen_here": any(old.die.value == stay.die.value for old in here),
            "beside_lying": max((math.exp(-stay.apart(old.place) / 1.5) for old in lying), default=0.0),
            "presence": sum(stay.die.chances),
            "hidden": stay.die.flaw is Doubt.HIDDEN,
            "lasting": not stay.misses,
            "doubt": stay.die.doubt is not None,
            "odd_size": min(abs(math.log(stay.size / self._size)), 1) if self._size else 0.1,
            "odd_colour": min(float(np.abs(_hue(stay) - self._colour).sum()), 0.5) if self._size else 0.03,
            "stands_out": max(
                cover.share_unlike(place) for cover in covers if cover.time >= min(stay.born, covers[-1].time)
            ),
            "inset": min(covers[-1].inset(place), 2.0),
            "blind": min(blind, 1.0),
        }
        cues["held"] = not free and cues["clear_now"] < TOUCH
        cues["from_nowhere"] = not (trail or blind) and cues["rolling"] < 0.3 and cues["shade_before"] > TOUCH
        size = self._stays.size or stay.size
        start = trail[-1].place if trail else place
        origins = (twin.identity if twin else None), (displaced.identity if displaced else None)
        return Way(stay.born, place / size, start / size, *origins, moved < NUDGE, cues)


def _log_time(seconds: float) -> float:
    """People's pauses vary without limit, so all long ones count alike."""
    return math.log(min(max(seconds, 0.2), 5.0))


def _moved(stay: Track, twin: Track) -> float:
    """On the table or in the picture, whichever is less: a large arm can make a fixed camera seem to shift."""
    return min(stay.apart(twin.place), abs(stay.die.box.centre - twin.die.box.centre) / stay.size)


def _hue(stay: Track) -> NDArray[np.float64]:
    return np.asarray((stay.colour + 10) / (stay.colour + 10).sum())


def _twins(group: list[Track], missing: list[Track]) -> dict[Track, Track]:
    """For as many as have one, a missing die that shows the same face. Those nearest in time and place pair first."""
    pairs = [
        (stay.born - old.seen + 0.2 * min(stay.apart(old.place), 5) + old.covered, index, order)
        for index, stay in enumerate(group)
        for order, old in enumerate(missing)
        if old.die.value == stay.die.value and old.seen < stay.born + OVERLAP_S
        if stay.die.doubt or not old.die.doubt  # what was never clearly read may have been no die
    ]
    return _cheapest(pairs, group, missing)


def _knocked(group: list[Track], missing: list[Track], in_view: list[Track]) -> dict[Track, Track]:
    """A die that left its place as the group rolled in, with nothing near to hide it, must be one of the group."""
    first = min(stay.born for stay in group)
    pairs = [
        (stay.apart(old.place) + 2 * (stay.die.value != old.die.value), index, order)
        for index, stay in enumerate(group)
        for order, old in enumerate(missing)
        if not old.touched and not old.die.doubt
        if first - KNOCK_S < old.seen < stay.born + OVERLAP_S * (stay.die.value == old.die.value)
        if stay.apart(old.place) < KNOCK_REACH and all(old.apart(other.place) > TOUCH for other in in_view)
    ]
    return _cheapest(pairs, group, missing)


def _cheapest(pairs: list[tuple[float, int, int]], group: list[Track], missing: list[Track]) -> dict[Track, Track]:
    found: dict[Track, Track] = {}
    for _, index, order in sorted(pairs):
        if group[index] not in found and missing[order] not in found.values():
            found[group[index]] = missing[order]
    return found


def _trail_of(stay: Track, stays: Tracks) -> list[Track]:
    """Brief stays that lead to this one, the latest first."""
    steps = stays.trail + [step for step in stays.present if not step.has_rested]
    steps = [step for step in steps if 0 < stay.born - step.seen < FLIGHT_S]
    resting = [old for old in stays.present + stays.gone if old.has_rested and old is not stay]
    # A die that is half under a finger is often misread, but it is not on its way anywhere.
    for old in resting:
        steps = [step for step in steps if old.apart(step.place) > 0.5 or not old.born < step.born <= old.seen]
    trail, head = [], stay
    for seen in sorted({step.seen for step in steps}, reverse=True):
        step = min((step for step in steps if step.seen == seen), key=lambda step: head.apart(step.place))
        if 0 < head.born - seen < 0.35 and head.apart(step.place) < min(FASTEST * (head.born - seen), 5):
            trail.append(head := step)
    return trail


def _held_still(covers: list[Cover], place: complex) -> float:
    """For how long, lately, something stood still over this place, as a slammed cup does."""
    return sum(
        later.time - cover.time
        for cover, later in pairwise(covers)
        if covers[-1].time - cover.time < 2 and cover.clearance(place) < 0 and cover.share_moving(place, 2.5) < 0.03
    )
