"""Measures how one die got to where it lies. Every cue is a time, a count or a distance in dice, as any table has.

To add a cue, add a method marked `@cue` and run `python -m tests.table_sim.fit`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vision.reading import Doubt
from vision.track.occlusion import FAR, Cover
from vision.track.origins import FLIGHT_S, trail_of
from vision.track.tracks import NUDGE, TOUCH, TRAIL_S, Track, Tracks

Cues = dict[str, float]

# Distances are in die sizes.
NEAR = 1.5  # the distance over which a cue fades
AROUND = 2.5  # how far round a die's place movement is looked for
SHIFT = 0.1  # a die that is uncovered lies about this close to where it lay
LANDING_S = 0.45  # the last part of a roll
LATELY_S = 1.5  # long enough to pick a die up and put it down
BLOB = 0.25  # the area, in dice, of a movement that may be a die too blurred to find
STANDING = 0.03  # the share of a cup's pixels that may change while it stands
COLOUR_NOISE, ODD_COLOUR = 10, 0.25  # of 255; and the difference in hue that makes another kind of thing

_CUES: list[Callable[[Approach], float]] = []


def cue(measure: Callable[[Approach], float]) -> Callable[[Approach], float]:
    _CUES.append(measure)
    return measure


def _levelled(sizes: float) -> float:
    return math.tanh(sizes / NEAR)


def _nearness(sizes: float) -> float:
    return math.exp(-sizes / NEAR)


def hue_of(track: Track) -> NDArray[np.float64]:
    return np.asarray((track.colour + COLOUR_NOISE) / (track.colour + COLOUR_NOISE).sum())


@dataclass(frozen=True)
class Look:
    """What this table's dice are like."""

    size: float
    hue: NDArray[np.float64]


@dataclass(frozen=True)
class Way:
    """One die's way to its place."""

    stopped: float  # the time
    place: complex  # in die sizes
    start: complex  # the first place on its trail
    value: int
    twin: int | None
    displaced: int | None
    cues: Cues


@dataclass
class Approach:
    track: Track
    tracks: Tracks
    missing: list[Track]  # dice that have left their places, or are covered
    twin: Track | None  # the track itself, if it was only uncovered
    displaced: Track | None
    look: Look | None

    def way(self) -> Way:
        track, size = self.track, self.tracks.size or self.track.size
        start = self._trail[-1].place if self._trail else track.place
        origins = (old.identity if old else None for old in (self.twin, self.displaced))
        cues = {measure.__name__: float(measure(self)) for measure in _CUES}
        return Way(self._stopped, track.place / size, start / size, track.die.value, next(origins), next(origins), cues)

    # How it moved

    @cue
    def turning(self) -> float:
        """Sightings on the way with another face up."""
        return self._turns(self._trail)

    @cue
    def turning_free(self) -> float:
        return self._turns(self._free)

    @cue
    def free(self) -> float:
        return math.log1p(len(self._free))

    @cue
    def travel(self) -> float:
        return math.log1p(self.track.apart(self._trail[-1].place)) if self._trail else 0.0

    @cue
    def rolling(self) -> float:
        """Small things moved near its place, free of any hand."""
        areas = (cover.rolling_near(self.track.place, AROUND) for cover in self._landing)
        return math.log1p(max(areas, default=0) / BLOB)

    @cue
    def spinning(self) -> float:
        """For how long they did so. A thrown die passes by, and a spun one stays."""
        pairs = pairwise(self._lately)
        return sum(
            later.time - cover.time for cover, later in pairs if cover.rolling_near(self.track.place, NEAR) > BLOB
        )

    # Where the hand was

    @cue
    def hand_gone(self) -> float:
        """For how long no hand had been in the picture when it stopped."""
        return self._stopped - max(
            (cover.time for cover in self._lately if cover.hand_area), default=self._stopped - LATELY_S
        )

    @cue
    def clear_at_stop(self) -> float:
        return _levelled(self._since[0].clearance(self.track.place))

    @cue
    def clear_before(self) -> float:
        return _levelled(min((cover.clearance(self.track.place) for cover in self._landing), default=FAR))

    @cue
    def shade_before(self) -> float:
        return _levelled(min((cover.shade(self.track.place) for cover in self._landing), default=FAR))

    @cue
    def clear_now(self) -> float:
        return _levelled(self._since[-1].clearance(self.track.place))

    @cue
    def shade_now(self) -> float:
        return _levelled(self._since[-1].shade(self.track.place))

    @cue
    def deepest(self) -> float:
        """A cup or a palm covers a place more deeply than fingers do."""
        return _levelled(max([0, *(-cover.clearance(self.track.place) for cover in self._lately)]))

    @cue
    def stood_over(self) -> float:
        """For how long something stood still over its place, as a slammed cup does."""
        place = self.track.place
        return sum(
            later.time - cover.time
            for cover, later in pairwise(self._lately)
            if cover.clearance(place) < 0 and cover.share_moving(place, AROUND) < STANDING
        )

    @cue
    def held(self) -> float:
        """It is still in the fingers."""
        return not self._free and self._since[-1].clearance(self.track.place) < TOUCH

    @cue
    def was_held(self) -> float:
        """A die was held still just here, a moment ago."""
        held = (old for old in self.tracks.gone if not old.is_on_the_table and self._stopped - old.seen < LATELY_S)
        return max((math.exp(-self.track.apart(old.place) / TOUCH) for old in held), default=0.0)

    @cue
    def from_nowhere(self) -> float:
        """It showed up where nothing had moved, so it had been overlooked."""
        blind = any(cover.glance.blind > LANDING_S for cover in [*self._landing, self._since[0]])
        unseen = not self._trail and not blind and self.rolling() < BLOB
        return unseen and self.shade_before() > _levelled(TOUCH)

    # Which die it may be

    @cue
    def twinned(self) -> float:
        return self.twin is not None

    @cue
    def twin_lately(self) -> float:
        return math.exp(-max(self._stopped - self.twin.seen, 0) / LATELY_S) if self.twin else 0.0

    @cue
    def twin_nearby(self) -> float:
        return _nearness(self._from_twin)

    @cue
    def in_place(self) -> float:
        return math.exp(-self._from_twin / SHIFT)

    @cue
    def uncovered(self) -> float:
        return self.twin is self.track

    @cue
    def knocked(self) -> float:
        return self.displaced is not None

    @cue
    def left_nearby(self) -> float:
        """Some die left a place near this one as it came."""
        left = (old for old in self.missing if 0 < self._stopped - old.seen < LATELY_S)
        return max((_nearness(self.track.apart(old.place)) for old in left), default=0.0)

    @cue
    def from_a_place(self) -> float:
        """Its trail begins where a die lay until lately, and not in a hand."""
        start = self._trail[-1] if self._trail else self.track
        left = (old for old in self.missing if -LANDING_S < start.born - old.seen < TRAIL_S and not old.covered)
        return max((_nearness(start.apart(old.place) + max(start.born - old.seen, 0)) for old in left), default=0.0)

    @cue
    def beside_lying(self) -> float:
        """Keepers are put beside each other."""
        others = (old for old in self.tracks.lying if old is not self.track)
        return max((_nearness(self.track.apart(old.place)) for old in others), default=0.0)

    @cue
    def outlying(self) -> float:
        """And out of the way."""
        return abs(self._since[-1].from_middle(self.track.place))

    # Whether it is a die at all

    @cue
    def seen_here(self) -> float:
        """A mark in the cloth comes and goes."""
        track, known = self.track, self.tracks.trail + self.tracks.gone + self.tracks.present
        here = (old for old in known if old.born < track.born - FLIGHT_S and track.apart(old.place) < NUDGE)
        return any(old.die.value == track.die.value or old.is_faint for old in here)

    @cue
    def presence(self) -> float:
        return sum(self.track.die.chances)

    @cue
    def doubt(self) -> float:
        return self.track.die.doubt is not None

    @cue
    def hidden(self) -> float:
        return self.track.die.flaw is Doubt.HIDDEN

    @cue
    def lasting(self) -> float:
        return not self.track.misses

    @cue
    def odd_size(self) -> float:
        return math.tanh(abs(math.log(self.track.size / self.look.size))) if self.look else 0.0

    @cue
    def odd_colour(self) -> float:
        return math.tanh(np.abs(hue_of(self.track) - self.look.hue).sum() / ODD_COLOUR) if self.look else 0.0

    @cue
    def stands_out(self) -> float:
        return max(cover.share_unlike(self.track.place) for cover in self._since)

    @cached_property
    def _stopped(self) -> float:
        return self.track.back[0] if self.twin is self.track and self.track.back else self.track.born

    @cached_property
    def _trail(self) -> list[Track]:
        return [] if self.twin is self.track else trail_of(self.track, self.tracks)

    @cached_property
    def _free(self) -> list[Track]:
        """The steps of its trail that no hand was near."""
        at = {cover.time: cover for cover in self.tracks.covers}
        return [step for step in self._trail if step.seen in at and at[step.seen].clearance(step.place) > TOUCH]

    @cached_property
    def _lately(self) -> list[Cover]:
        return [cover for cover in self.tracks.covers if 0 < self._stopped - cover.time < LATELY_S]

    @cached_property
    def _landing(self) -> list[Cover]:
        return [cover for cover in self._lately if self._stopped - cover.time < LANDING_S] or self._lately[-1:]

    @cached_property
    def _since(self) -> list[Cover]:
        return [cover for cover in self.tracks.covers if cover.time >= self._stopped] or [self.tracks.covers[-1]]

    @cached_property
    def _from_twin(self) -> float:
        """On the table or in the picture, whichever is less: a large arm can make a fixed camera seem to shift."""
        track, twin = self.track, self.twin
        if twin is track and track.back:
            return track.apart(track.back[1])
        if twin is None:
            return math.inf
        return min(track.apart(twin.place), abs(track.die.box.centre - twin.die.box.centre) / track.size)

    def _turns(self, steps: list[Track]) -> float:
        others = (step.die for step in steps if step.die.value != self.track.die.value)
        return math.log1p(sum(die.confidence for die in others if die.flaw is None))
