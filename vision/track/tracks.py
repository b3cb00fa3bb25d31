"""A track is one die seen in one place. A die at rest is a long track; a moving one leaves a trail of brief ones."""

from __future__ import annotations

from collections import defaultdict, deque
from statistics import median

import numpy as np

from vision.reading import Die, Doubt
from vision.track.frame_gate import Glance
from vision.track.occlusion import Cover

# Distances are in die sizes.
STILL = 0.13  # how far the box of a die at rest may wander
TREMBLE = 0.22  # and if it clearly keeps its face
NUDGE = 0.3  # and once it has rested
SAME_PLACE = 0.5  # two dice cannot lie closer
HALF_HIDDEN = 0.6  # how far a box moves when a finger hides part of the die
TOUCH = 0.7  # a hand this close to a die's middle may hide it or move it
HAND_SPAN, STIRRING = 3.0, 0.02  # how far round a die a hand's leaving shows, and in what share of the pixels

REST_S, REST_SIGHTINGS = 0.18, 3  # a die must lie still for both; the shortest rests in real videos are 0.25 s
GONE_S = 0.3  # a place that is in plain view and empty for this long has been left
HIDDEN_S = 0.4  # a die that is out of sight for this long could have been changed for another
BRIEF_S = 1.5  # how long a die that was covered before it had rested is looked for
LONGEST_STEP_S = 0.15  # one frame says no more than this about how long a place has been empty
MEMORY_S = 12.0  # how long a die that has left may be the one that turns up elsewhere
TRAIL_S = 4.0  # how long brief tracks and hands are remembered
JUST_MISSED = 2  # frames; the reader misses this many of a die that lies in plain view

MOST_TRACKS, MOST_STEPS = 60, 300  # a patterned cloth must not make the work grow
STEADY, MOST_STEADY = 3, 12  # dice: the fewest that can show a jump of the camera, and the most that are searched
USUAL_SIZE = 8  # of a die in the thumbnail's pixels, until one has been seen
PASSED_OVER = (0.04,) * 6  # the chances of something that may be a die

# A die's face is a weighted mean of its last sightings, and its place and size are running means.
SIGHTINGS = 10
LEAST_TRUST, CLOSER_TRUST, TOUCHED_TRUST = 0.05, 3.0, 0.2  # of any sighting; times, for a closer look and near a hand
QUICKLY, SLOWLY = 0.35, 0.12  # the share of a running mean that one sighting makes up
SPINNING = 3, 4  # it shows so many faces in so many sightings


class Track:
    def __init__(self, place: complex, size: float, time: float) -> None:
        self.place, self.size = place, size
        self.born = self.seen = time
        self.spun = -np.inf  # when it last changed faces on the spot
        self.hits = self.misses = 0
        self.empty = 0.0  # seconds for which its place has been seen without it
        self.covered = self.touched = False  # now; and when it was last seen, or just after
        self.peered = False  # it has had a closer look
        self._in_hand = True  # until it has been seen with table round it
        self._held = -np.inf  # when it was last seen in one
        self.back: tuple[float, complex] | None = None  # when it last came into sight again, and where it had lain
        self.claimed = False  # it is out of sight, and another track may be the same die
        self.identity = 0  # given when it is reported
        self.colour = np.zeros(3)
        self._sightings: deque[tuple[Die, float]] = deque(maxlen=SIGHTINGS)
        self.die: Die

    @property
    def has_rested(self) -> bool:
        return self.hits >= REST_SIGHTINGS and self.seen - self.born >= REST_S

    @property
    def is_on_the_table(self) -> bool:
        """Whether it has been seen again since it was last seen in a hand."""
        return self.seen - self._held >= REST_S

    @property
    def is_faint(self) -> bool:
        return self.die.flaw is Doubt.POSSIBLE_DIE

    @property
    def is_clearing(self) -> bool:
        """Whether its last sighting was clear, though the mean of them all is not yet."""
        return bool(self.die.doubt) and not self._sightings[-1][0].doubt

    def apart(self, point: complex) -> float:
        return abs(point - self.place) / self.size

    def mismatch(self, place: complex, die: Die) -> float:
        """From 0 for a sighting that is surely of this track, to 1 or more for one that is not."""
        same_face = die.value == self.die.value
        if not self.has_rested:
            return self.apart(place) / (TREMBLE if same_face and not die.doubt else STILL)
        if die.doubt:
            return self.apart(place) / (HALF_HIDDEN if self.touched else NUDGE)
        if self.is_faint or (self.die.doubt and self.identity):
            # It may have been no die, and this is one that has landed beside it.
            return abs(place - self.place) / die.box.size / TREMBLE
        return self.apart(place) / NUDGE if same_face or self.die.doubt else 1.0

    def add(self, place: complex, die: Die, colour: tuple[int, ...], cover: Cover) -> None:
        if self.identity and cover.time - self.seen > HIDDEN_S and self.misses > JUST_MISSED:
            self.back = cover.time, self.place
        self.hits, self.misses, self.seen, self.empty = self.hits + 1, 0, cover.time, 0.0
        self.covered = self.claimed = False
        self.touched = cover.clearance(place) < TOUCH
        # A hand that is held still fades into the background, but it cannot leave without moving.
        if self._in_hand and (self.hits == 1 or cover.share_moving(place, HAND_SPAN) > STIRRING):
            self._in_hand = cover.is_on_a_hand(place)
        self._held = cover.time if self._in_hand else self._held
        if not (die.doubt and (self.touched or self.identity)):
            self.place += (place - self.place) * (QUICKLY if self.has_rested else SLOWLY)
        if not self.identity or self.die.doubt:
            self._read(die, cover)
            self.size += (die.box.size - self.size) * (SLOWLY if die.doubt else QUICKLY)
            self.colour = np.array(colour) if colour else self.colour

    def miss(self, cover: Cover, seconds: float) -> None:
        shade = cover.shade(self.place)
        self.covered = shade < TOUCH  # a die in a mere shadow would have been seen
        if self.misses <= JUST_MISSED:
            self.touched |= shade < 0 or cover.clearance(self.place) < TOUCH
        self.empty += 0 if self.covered else seconds

    def _read(self, die: Die, cover: Cover) -> None:
        trust = (LEAST_TRUST + die.confidence) ** 2
        trust *= (CLOSER_TRUST if cover.glance.closer else 1) * (TOUCHED_TRUST if self.touched else 1)
        self.peered |= cover.glance.closer
        self._sightings.append((die, trust))
        if len({seen.value for seen, _ in list(self._sightings)[-SPINNING[1] :]}) >= SPINNING[0]:
            self.spun = cover.time
        chances, whole = np.zeros(6), 0.0
        flaws: dict[Doubt | None, float] = defaultdict(float)
        # The first sightings may have caught it still rocking, so later ones weigh more.
        for order, (seen, trust) in enumerate(self._sightings, 1):
            chances, whole = chances + np.multiply(seen.chances, order * trust), whole + order * trust
            flaws[seen.flaw] += order * trust
        self.die = Die(die.box, tuple((chances / whole).tolist()), max(flaws, key=flaws.__getitem__))


class Tracks:
    def __init__(self) -> None:
        self.present: list[Track] = []  # in view, or covered
        self.gone: list[Track] = []  # that had rested
        self.trail: list[Track] = []  # that never did
        self.covers: deque[Cover] = deque()  # of the recent glances
        self.size: float | None = None  # of a die, as it has been lately
        self._drift = 0j  # of the camera, as far as the background missed it

    @property
    def lying(self) -> list[Track]:
        """The dice in view that have been reported."""
        return [track for track in self.present if track.identity and not track.misses]

    @property
    def resting(self) -> list[Track]:
        """The same, reported or not."""
        return [track for track in self.present if track.has_rested and not track.misses]

    def update(self, glance: Glance) -> None:
        reading, time = glance.reading, glance.time
        dice = [*reading.dice, *(Die(box, PASSED_OVER, Doubt.POSSIBLE_DIE) for box in reading.passed_over)]
        if clear := [die.box.size for die in dice if not die.doubt]:
            self.size = median(clear) if self.size is None else self.size + SLOWLY * (median(clear) - self.size)
        seen_at = [glance.foreground.turn * die.box.centre + glance.foreground.shift for die in dice]
        self._drift += self._missed_drift([place + self._drift for place in seen_at], dice)
        cover = Cover(glance, self.size or USUAL_SIZE * glance.foreground.scale, self._drift)
        seconds = min(time - self.covers[-1].time, LONGEST_STEP_S) if self.covers else 0.0
        self.covers.append(cover)
        self._take([place + self._drift for place in seen_at], dice, cover)
        for track in [track for track in self.present if track.misses]:
            track.miss(cover, seconds)
            if self._has_ended(track, time):
                self.present.remove(track)
                (self.gone if track.has_rested else self.trail).append(track)
        self._forget(time)

    def _take(self, places: list[complex], dice: list[Die], cover: Cover) -> None:
        pairs, colours = _pair(self.present, places, dice), cover.glance.colours
        for track in self.present:
            track.misses += 1
        for index, (place, die) in enumerate(zip(places, dice, strict=True)):
            if index not in pairs and len(self.present) < MOST_TRACKS:
                pairs[index] = Track(place, die.box.size, cover.time)
                self.present.append(pairs[index])
            if index in pairs:
                pairs[index].add(place, die, colours[index] if index < len(colours) else (), cover)

    def _forget(self, time: float) -> None:
        self.gone = [track for track in self.gone[-MOST_TRACKS:] if time - track.seen < MEMORY_S]
        self.trail = [track for track in self.trail[-MOST_STEPS:] if time - track.seen < TRAIL_S]
        while time - self.covers[0].time > TRAIL_S:
            self.covers.popleft()

    def _has_ended(self, track: Track, time: float) -> bool:
        others = (other for other in self.present if not other.misses and track.apart(other.place) < SAME_PLACE)
        if not track.has_rested:
            return track.empty > REST_S or time - track.seen > (BRIEF_S if track.hits > 1 else REST_S) or any(others)
        return track.empty > GONE_S or any(other.has_rested for other in others)

    def _missed_drift(self, places: list[complex], dice: list[Die]) -> complex:
        """On a plain table only the dice show that the camera sways or is bumped."""
        steady = self.resting
        if len(steady) < STEADY:
            return 0j

        def left_over(jump: complex) -> list[complex]:
            pairs = _pair(steady, [place + jump for place in places], dice)
            return [track.place - places[index] for index, track in pairs.items() if not dice[index].doubt]

        best = left_over(0j)
        if len(best) <= 1 and len(dice) <= MOST_STEADY:
            alike = ((track, at) for track in steady[:STEADY] for at in range(len(dice)))
            jumps = [track.place - places[at] for track, at in alike if dice[at].value == track.die.value]
            best = max(map(left_over, jumps), key=len, default=[])
            best = best if len(best) >= len(steady) - 1 else []
        if len(best) < STEADY:
            return 0j
        return complex(median(drift.real for drift in best), median(drift.imag for drift in best))


def _pair(tracks: list[Track], places: list[complex], dice: list[Die]) -> dict[int, Track]:
    """The track that each sighting belongs to, by the sighting's index."""
    near = [
        (mismatch, index, order)
        for index, (place, die) in enumerate(zip(places, dice, strict=True))
        for order, track in enumerate(tracks)
        if abs(place - track.place) < track.size and (mismatch := track.mismatch(place, die)) < 1
    ]
    pairs: dict[int, Track] = {}
    for _, index, order in sorted(near, key=lambda pair: (not tracks[pair[2]].has_rested, pair)):
        if index not in pairs and tracks[order] not in pairs.values():
            pairs[index] = tracks[order]
    return pairs
