"""A stay is one die seen in one place. A die at rest is a long stay; a moving one leaves a trail of brief ones."""

from __future__ import annotations

from collections import Counter, deque
from statistics import median

import numpy as np

from vision.reading import SURE, Die, Doubt
from vision.track.frame_gate import Glance
from vision.track.occlusion import Cover

# Distances are in die sizes.
STILL = 0.13  # how far the box of a die at rest may wander
TREMBLE = 0.22  # and if it clearly keeps its face
NUDGE = 0.3  # and once it has rested
HALF_HIDDEN = 0.6  # and when a finger hides part of it
TOUCH = 0.7  # a hand this close to a die's middle may hide it or move it
REST_S = 0.18  # how long a die must lie still; the shortest rests in real videos are 0.25 s
GONE_S = 0.3  # a place that is in plain view and empty for this long has been left
MEMORY_S = 12.0  # how long a die that has left may be the one that turns up elsewhere
TRAIL_S = 4.0
MOST_STAYS = 60  # a patterned cloth must not make the work grow
PASSED_OVER = (0.04,) * 6  # the chances of something that may be a die


class Track:
    def __init__(self, place: complex, size: float, time: float) -> None:
        self.place, self.size = place, size
        self.born = self.seen = self.spun = time
        self.hits = self.misses = 0
        self.empty = 0.0  # seconds for which its place has been seen without it
        self.covered = self.touched = False  # now; and when it was last seen, or just after
        self.claimed = False  # it is out of sight, and another stay may be the same die
        self.identity: int | None = None  # given when it is reported
        self.colour = np.zeros(3)
        self._sightings: deque[tuple[Die, float]] = deque(maxlen=10)
        self.die: Die

    @property
    def has_rested(self) -> bool:
        return self.hits >= 3 and self.seen - self.born >= REST_S

    def apart(self, point: complex) -> float:
        return abs(point - self.place) / self.size

    def mismatch(self, place: complex, die: Die) -> float:
        """From 0 for a sighting that is surely of this stay, to 1 or more for one that is not."""
        if not self.has_rested:
            return self.apart(place) / (TREMBLE if die.value == self.die.value and not die.doubt else STILL)
        if die.doubt:
            return self.apart(place) / (HALF_HIDDEN if self.touched else NUDGE)
        if self.die.flaw is Doubt.POSSIBLE_DIE or (self.die.doubt and self.identity):
            # It may have been no die, and this is one that has landed beside it.
            return abs(place - self.place) / die.box.size / TREMBLE
        if die.value != self.die.value and not self.die.doubt:
            return 1.0
        return self.apart(place) / NUDGE

    def add(self, place: complex, die: Die, colour: tuple[int, ...], cover: Cover) -> None:
        settled = self.identity is not None and not self.die.doubt
        self.hits, self.misses, self.seen, self.empty = self.hits + 1, 0, cover.time, 0.0
        self.covered = self.claimed = False
        self.touched = cover.clearance(place) < TOUCH
        if not (die.doubt and (self.touched or self.identity)):
            self.place += (place - self.place) * (0.3 if self.has_rested else 0.15)
        if settled:
            return
        trust = (0.05 + die.confidence) ** 2 * (3 if cover.glance.closer else 1) * (0.2 if self.touched else 1)
        self._sightings.append((die, trust))
        if len({seen.value for seen, _ in list(self._sightings)[-4:]}) > 2:
            self.spun = cover.time
        # The first sightings may have caught it still rocking, so later ones weigh more.
        weights = [order * trust for order, (_, trust) in enumerate(self._sightings, 1)]
        chances = np.average([seen.chances for seen, _ in self._sightings], axis=0, weights=weights)
        flaws: Counter[Doubt | None] = Counter()
        for (seen, _), weight in zip(self._sightings, weights, strict=True):
            flaws[seen.flaw] += weight  # type: ignore[assignment]
        self.die = Die(die.box, tuple(chances.tolist()), flaws.most_common(1)[0][0])
        self.size = self.size + (die.box.size - self.size) * (0.5 if die.confidence > SURE else 0.1)
        self.colour = np.array(colour) if colour else self.colour


class Tracks:
    def __init__(self) -> None:
        self.present: list[Track] = []  # in view, or covered
        self.gone: list[Track] = []  # that had rested
        self.trail: list[Track] = []  # that never did
        self.covers: deque[Cover] = deque()  # of the recent glances
        self.size: float | None = None  # of a die, as it has been lately
        self._drift = 0j  # of the camera, as far as the backdrop missed it

    def update(self, glance: Glance) -> None:
        reading, time = glance.reading, glance.time
        dice = [*reading.dice, *(Die(box, PASSED_OVER, Doubt.POSSIBLE_DIE) for box in reading.passed_over)]
        if clear := [die.box.size for die in dice if not die.doubt]:
            self.size = median(clear) if self.size is None else self.size + 0.1 * (median(clear) - self.size)
        seen_at = [glance.foreground.turn * die.box.centre + glance.foreground.shift for die in dice]
        self._drift += self._missed_drift([place + self._drift for place in seen_at], dice)
        places = [place + self._drift for place in seen_at]
        cover = Cover(glance, self.size or 8 * glance.foreground.scale, self._drift)
        step = min(time - self.covers[-1].time, 0.15) if self.covers else 0.0
        self.covers.append(cover)
        pairs = _pair(self.present, places, dice)
        for stay in self.present:
            stay.misses += 1
        for index, (place, die) in enumerate(zip(places, dice, strict=True)):
            if index not in pairs and len(self.present) < MOST_STAYS:
                pairs[index] = Track(place, die.box.size, time)
                self.present.append(pairs[index])
            if index in pairs:
                pairs[index].add(place, die, glance.colours[index] if index < len(glance.colours) else (), cover)
        for stay in [stay for stay in self.present if stay.misses]:
            stay.covered = cover.shade(stay.place) < TOUCH  # a die in a mere shadow would have been seen
            if stay.misses <= 2:
                stay.touched |= cover.clearance(stay.place) < TOUCH or cover.shade(stay.place) < 0
            stay.empty += 0 if stay.covered else step
            if self._has_ended(stay, time):
                self.present.remove(stay)
                (self.gone if stay.has_rested else self.trail).append(stay)
        self.gone = [stay for stay in self.gone[-MOST_STAYS:] if time - stay.seen < MEMORY_S]
        self.trail = [stay for stay in self.trail[-5 * MOST_STAYS :] if time - stay.seen < TRAIL_S]
        while time - self.covers[0].time > TRAIL_S:
            self.covers.popleft()

    def _has_ended(self, stay: Track, time: float) -> bool:
        others = (other for other in self.present if not other.misses and stay.apart(other.place) < 0.5)
        if not stay.has_rested:
            return stay.empty > REST_S or time - stay.seen > (1.5 if stay.hits > 1 else REST_S) or any(others)
        return stay.empty > GONE_S or any(other.has_rested for other in others)

    def _missed_drift(self, places: list[complex], dice: list[Die]) -> complex:
        """On a plain table only the dice show that the camera sways or is bumped."""
        steady = [stay for stay in self.present if stay.has_rested and not stay.misses]
        if len(steady) < 3:
            return 0j

        def left_over(jump: complex) -> list[complex]:
            pairs = _pair(steady, [place + jump for place in places], dice)
            return [stay.place - places[index] for index, stay in pairs.items() if not dice[index].doubt]

        best = left_over(0j)
        if len(best) <= 1 and len(dice) <= 12:
            twins = [(stay, at) for stay in steady[:3] for at in range(len(dice)) if dice[at].value == stay.die.value]
            best = max((left_over(stay.place - places[at]) for stay, at in twins), key=len, default=[])
            best = best if len(best) >= len(steady) - 1 else []
        if len(best) < 3:
            return 0j
        return complex(median(drift.real for drift in best), median(drift.imag for drift in best))


def _pair(stays: list[Track], places: list[complex], dice: list[Die]) -> dict[int, Track]:
    """The stay that each sighting belongs to, by the sighting's index."""
    near = [
        (mismatch, index, order)
        for index, (place, die) in enumerate(zip(places, dice, strict=True))
        for order, stay in enumerate(stays)
        if abs(place - stay.place) < stay.size and (mismatch := stay.mismatch(place, die)) < 1
    ]
    pairs: dict[int, Track] = {}
    for _, index, order in sorted(near, key=lambda pair: (not stays[pair[2]].has_rested, pair)):
        if index not in pairs and stays[order] not in pairs.values():
            pairs[index] = stays[order]
    return pairs
