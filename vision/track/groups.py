"""Measures how dice that came to rest together lie, and where they came from."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median

import numpy as np

from vision.track.motion_features import Approach, Cues, Look, Way, hue_of
from vision.track.origins import FLIGHT_S, coincidence, knocked_in, twins_of
from vision.track.tracks import QUICKLY, REST_S, Track, Tracks

THROW_S = 1.6  # how long before the first die stops the throwing hand is looked for
LEAST_ARM, LEAST_TRAIL = 3.0, 2.0  # of movement, in dice, that shows a side
SET = 3  # dice; so many show what the table's dice look like
SURE_NATS = 6.0  # no coincidence counts for more
# Cues that are left out here made things worse on habits that the fit had not seen.
NOT_OF_A_GROUP = ("turning_free", "odd_colour", "seen_here", "from_a_place", "clear_at_stop", "presence", "uncovered")
COMPARED = ("turning", "free", "rolling", "knocked", "outlying")  # one die's cues that are set against the others'


@dataclass(frozen=True)
class Group:
    ways: list[Way]
    side: complex  # of length 1, or 0 if it is not known
    missing: list[int]  # the faces of the dice that had left
    lying: int  # other dice in view

    def beside_the_others(self, way: Way) -> Cues:
        """One die's cues, and how they differ from those of the rest."""
        others = [other for other in self.ways if other is not way and not other.cues["uncovered"]] or [way]
        more = {f"more_{name}": way.cues[name] - median(other.cues[name] for other in others) for name in COMPARED}
        aloof = math.log1p(min(abs(way.place - other.place) for other in others))
        early = math.tanh(median(other.stopped for other in others) - way.stopped)
        return way.cues | more | {"more_aloof": aloof - _spread(others), "early": early}

    @property
    def cues(self) -> Cues:
        ways = self.ways
        names = (name for name in ways[0].cues if name not in NOT_OF_A_GROUP)
        return {name: fmean(way.cues[name] for way in ways) for name in names} | {
            "most_free": max(way.cues["free"] for way in ways),
            "others_lying": math.log1p(self.lying),
            "has_a_side": bool(self.side),
            "dice": math.log(len(ways)),
            "alone": len(ways) == 1,
            "coincidence": min(coincidence([way.value for way in ways], self.missing), SURE_NATS),
            "spread": _spread(ways),
            "gaps": _gaps(ways),
            "in_a_row": _in_a_row(ways),
        }


def _spread(ways: list[Way]) -> float:
    apart = [abs(one.place - other.place) for one, other in combinations(ways, 2)]
    return math.log1p(fmean(apart)) if apart else 0.0


def _gaps(ways: list[Way]) -> float:
    """How far each lies from its nearest neighbour. Dice that are put down touch."""
    if len(ways) == 1:
        return 0.0
    return fmean(math.log1p(min(abs(one.place - way.place) for one in ways if one is not way)) for way in ways)


def _in_a_row(ways: list[Way]) -> float:
    """From 0 for a heap to 1 for a line."""
    if len(ways) < SET:
        return 0.0
    middle = sum(way.place for way in ways) / len(ways)
    offsets = [way.place - middle for way in ways]
    return abs(sum(offset**2 for offset in offsets)) / (sum(abs(offset) ** 2 for offset in offsets) or 1)


class GroupMeter:
    def __init__(self, tracks: Tracks) -> None:
        self._tracks = tracks
        self._look: Look | None = None

    def measure(self, wave: list[Track], uncovered: list[Track]) -> Group:
        """`uncovered` are known dice that came into sight again with the wave, and may be new ones in their places."""
        tracks, first = self._tracks, min(track.born for track in wave)
        missing = [old for old in tracks.gone + tracks.present if old.identity and old.misses and not old.claimed]
        twins = twins_of(wave, missing) | {track: track for track in uncovered}
        knocked = knocked_in(wave, missing, tracks.lying)
        ways = [
            Approach(track, tracks, missing, twins.get(track), knocked.get(track), self._look).way()
            for track in wave + uncovered
        ]
        side, faces = self._side_of(ways, first), [old.die.value for old in missing + uncovered]
        group = Group(ways, side, faces, len(tracks.lying) - len(uncovered))
        for track in wave:
            if track in twins:
                twins[track].claimed = True
        if len(clear := [track for track in wave if not track.die.doubt]) >= SET and len(twins) < len(ways):
            self._learn(clear, first)
        return group

    def _learn(self, dice: list[Track], first: float) -> None:
        """From several dice with new faces. Those that had left are now among them, or out of play."""
        for old in self._tracks.gone:
            old.claimed |= old.seen < first - FLIGHT_S
        size, hue = median(track.size for track in dice), np.median([hue_of(track) for track in dice], axis=0)
        known = self._look or Look(size, hue)
        self._look = Look(known.size + QUICKLY * (size - known.size), known.hue + QUICKLY * (hue - known.hue))

    def _side_of(self, ways: list[Way], first: float) -> complex:
        covers = [cover for cover in self._tracks.covers if -THROW_S < cover.time - first < REST_S]
        arms = sum(cover.side * (1 + (cover.time - first) / THROW_S) for cover in covers)
        trails = sum(way.start - way.place for way in ways)
        toward = arms if abs(arms) > LEAST_ARM else trails if abs(trails) > LEAST_TRAIL else 0j
        return cmath.rect(1, cmath.phase(toward)) if toward else 0j
