"""Tells when dice have come to rest, and which of them were thrown. Pure: readings in, rests out."""

from __future__ import annotations

import itertools
from collections import Counter, deque
from dataclasses import dataclass, replace

from vision.motion import Motion
from vision.reading import Box, Die, Doubt, Reading
from vision.spots import NUDGE, Spot, Spots

REST_S = 0.25  # how long dice must lie still
DOUBT_S = 0.7  # how long unsure dice get to become clear
BLUR_S = 0.5  # how long a rolling die can go unfound
PATIENCE_S = 2.5  # how long other movement may hold a throw back
WAVE_S = 0.6  # dice that stop further apart than this are judged apart
FLIGHT_S = 0.7  # how far back a die's trail is searched
JOLT = 2.5  # die sizes that a bump may move a die in the picture


@dataclass(frozen=True)
class TableDie:
    identity: int  # stays the same while the die lies there or is slid about
    die: Die


@dataclass(frozen=True)
class Rest:
    """The table has come to rest, and is not as it was."""

    time: float
    thrown: tuple[TableDie, ...] = ()  # none if dice were only moved or taken away
    lying: tuple[TableDie, ...] = ()  # the others in view
    jumped: tuple[TableDie, ...] = ()  # those of `lying` that changed place unseen, and show the same value
    uncovered: tuple[TableDie, ...] = ()  # and those that came into sight again with the throw, in their old place
    tumbled: bool = False  # the thrown dice were seen rolling; with none thrown, the jumped ones may have been
    doubts: tuple[Doubt, ...] = ()  # about the thrown dice; with none, that one may have been passed over

    @property
    def values(self) -> list[int]:
        return sorted(thrown.die.value for thrown in self.thrown)

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True)
class _Trail:
    """Sightings of dice on their way to where they now lie."""

    turning: float  # with another face up
    level: float  # with the same
    dice: int

    @property
    def rolled(self) -> bool:
        return self.turning >= max(2, 0.8 * self.dice) and self.turning > 0.5 * self.level

    @property
    def slid(self) -> bool:
        return self.level >= 2 and self.turning <= 0.3 * self.level


class Tracker:
    def __init__(self) -> None:
        self.calm = False  # nothing is waiting to settle
        self.wants_closer_look = False
        self._spots = Spots()
        self._identities = itertools.count(1)
        self._began: float | None = None
        self._recent: deque[Reading] = deque(maxlen=5)
        self._stirred: deque[tuple[float, Motion]] = deque(maxlen=12)
        self._scenery: list[Box] = []  # possible dice that were there before the throw
        self._reported: set[int | None] | None = None

    @property
    def glimpsed(self) -> bool:
        """Whether the last reading had a die in a place where none was before."""
        return any(spot.hits == 1 and not spot.misses and not spot.identity for spot in self._spots.present)

    def see(self, time: float, reading: Reading, motion: Motion = Motion()) -> Rest | None:
        self._began = time if self._began is None else self._began
        turn, shift = self._spots.update(time, reading.dice, motion)
        self._scenery = [box.around(turn * box.centre + shift) for box in self._scenery]
        self._recent.append(reading)
        self._stirred.append((time, motion))
        new = [spot for spot in self._spots.present if spot.identity is None]
        ripe = [spot for spot in new if spot.seen - spot.born >= REST_S and spot.hits >= 3]
        flickering = [spot for spot in new if spot not in ripe and self._has_flickered(spot)]
        unread = self._unread(ripe)
        stays = sum(map(bool, unread)) > len(unread) / 2
        landing = any(unread[-2:]) and not stays
        unsettled = len(ripe) + len(flickering) < len(new) or landing or self._disturbed(time, ripe)
        age = time - max((spot.born for spot in ripe), default=time)
        self.calm = self.wants_closer_look = False
        # Dice that have lain a while and begin to go must be reported now or never.
        last_chance = age > BLUR_S and any(spot.misses >= 2 for spot in ripe)
        if unsettled and age < PATIENCE_S and not last_chance:
            return None
        # A single die that is passed over leaves nothing ripe, only its trail.
        way_in = [] if ripe else self._way_to(time, unread[-1])
        possible = (stays or any(s.hits > 1 for s in new if s not in ripe)) if ripe else len(way_in) >= 2
        stopped = [spot.spun if spot.die.doubt else spot.born for spot in ripe + way_in]
        too_soon = any(time - when < DOUBT_S for when in stopped) and age < 2 * PATIENCE_S
        if (possible or any(spot.die.doubt for spot in ripe)) and too_soon and not last_chance:
            self.wants_closer_look = True
            return None
        fading = any(spot.misses for spot in self._spots.present)
        self.calm = not new and not fading
        if not (ripe or possible) and (fading or self._reported == {spot.identity for spot in self._spots.present}):
            return None
        return self._settle(time, ripe, possible)

    def snapshot(self, time: float, reading: Reading) -> Rest:
        """Take every die in a single picture as thrown."""
        self._spots = Spots()
        self._spots.update(time, reading.dice, Motion())
        for spot in self._spots.present:
            spot.identity = next(self._identities)
        self._reported = {spot.identity for spot in self._spots.present}
        return Rest(time, _on_table(self._spots.present), tumbled=True, doubts=reading.doubts)

    def _has_flickered(self, spot: Spot) -> bool:
        return sum(spot.apart(old.centre) < NUDGE and old.seen < spot.born - REST_S for old in self._spots.trail) >= 2

    def _disturbed(self, time: float, ripe: list[Spot]) -> bool:
        """Whether something unread moves: a hand over the new dice, or a die too blurred to find."""
        if not ripe:
            return False
        size, age = max(spot.size for spot in ripe), time - max(spot.born for spot in ripe)
        for motion in (motion for when, motion in self._stirred if time - when <= REST_S / 2):
            hands = [box for box in motion.patches + motion.intrusions if min(box.width, box.height) > 2 * size]
            if any(hand.shared_area(spot.box) > 0.3 * spot.size**2 for hand in hands for spot in ripe):
                return True
            # A shaking camera leaves patches on the dice that it sees, and a hand leaves them all round it.
            loose = [
                box for box in motion.patches if not any(box.shared_area(spot.box) for spot in self._spots.present)
            ]
            if age < BLUR_S and not hands and any(min(box.width, box.height) > 0.7 * size for box in loose):
                return True
        return False

    def _unread(self, ripe: list[Spot]) -> list[list[Box]]:
        """In each recent reading, the possible dice that have come since the last rest."""
        lying = [spot for spot in self._spots.present + self._spots.gone if spot.identity in (self._reported or ())]
        known = self._scenery + [spot.box for spot in lying + ripe]
        return [
            [box for box in reading.passed_over if all(abs(box.centre - old.centre) > 0.4 * old.size for old in known)]
            for reading in self._recent
        ]

    def _way_to(self, time: float, boxes: list[Box]) -> list[Spot]:
        """Sightings of a die that was lately on its way to one of these."""
        lately = [step for step in self._spots.trail if time - step.seen < FLIGHT_S + DOUBT_S]
        return [step for step in lately if any(NUDGE < step.apart(box.centre) < 6 for box in boxes)]

    def _settle(self, time: float, ripe: list[Spot], possible: bool) -> Rest:
        thrown: list[Spot] = []
        jumped: list[Spot] = []
        uncovered: list[Spot] = []
        tumbled = False
        for wave in _waves(ripe):
            if self._reported is None and wave[-1].born - (self._began or 0) < REST_S:
                continue  # it lay there from the start
            trail = self._trail_of(wave)
            rolled = trail.rolled
            whole, wave = wave, self._without_uncovered(wave, rolled)
            uncovered += [spot for spot in whole if wave and spot not in wave]
            origins = self._origins(wave)
            if origins is None or (rolled and not _moved_as_one(wave, origins)) or (thrown and rolled):
                thrown, tumbled = thrown + wave, tumbled or rolled
            else:
                self._inherit(wave, origins)
                # Dice that were gone at the last rest have been picked up, however level they came back.
                lifted = any(old.identity not in (self._reported or ()) for old in origins)
                if not ((trail.slid and not lifted) or _moved_as_one(wave, origins)):
                    glimpsed = trail.turning > 0 or (lifted and trail.level > 0)
                    jumped, tumbled = jumped + wave, tumbled or (glimpsed and not thrown)
        for spot in ripe:
            spot.identity = spot.identity or next(self._identities)
        doubts = self._doubts(thrown, possible) if ripe else (Doubt.POSSIBLE_DIE,) * possible
        settled = [spot for spot in self._spots.present if spot.identity]
        lying = [spot for spot in settled if spot not in thrown and spot.misses < 3]
        if ripe:
            self._spots.trail = [spot for spot in self._spots.trail if self._has_flickered(spot)]
        self._scenery = [box for reading in self._recent for box in reading.passed_over]
        self._reported = {spot.identity for spot in settled}
        if len(thrown) > 1:  # what was picked up has now been thrown; a single die may just have been knocked
            self._spots.gone = [spot for spot in self._spots.gone if spot.seen > thrown[0].born - FLIGHT_S]
        return Rest(time, _on_table(thrown), _on_table(lying), _on_table(jumped), _on_table(uncovered), tumbled, doubts)

    def _doubts(self, thrown: list[Spot], possible: bool) -> tuple[Doubt, ...]:
        if not thrown:
            return ()
        reading = Reading(tuple(spot.die for spot in thrown), (thrown[0].box,) * possible)
        return replace(reading, hints=() if reading.sure else self._recent[-1].hints).doubts

    def _missing(self) -> list[Spot]:
        """Settled dice that are not in their place, the latest first."""
        absent = [spot for spot in self._spots.present if spot.identity and spot.misses >= 2]
        return sorted(absent + self._spots.gone, key=lambda spot: -spot.seen)

    def _trail_of(self, wave: list[Spot]) -> _Trail:
        values, settled = (
            {spot.value for spot in wave},
            [s for s in self._spots.present + self._spots.gone if s.identity],
        )
        turning = level = 0.0
        for step in self._spots.trail + [spot for spot in self._spots.present if not spot.identity and spot.misses]:
            ahead = [spot for spot in wave if 0 < spot.born - step.born < FLIGHT_S and spot.apart(step.centre) < 6]
            # A die half under a finger is often misread, but it is not moving.
            if (
                not ahead
                or step in wave
                or any(s.apart(step.centre) < 0.45 and s.seen > step.born - 1 for s in settled)
            ):
                continue
            if step.value == min(ahead, key=lambda spot: spot.apart(step.centre)).value:
                level += 1
            elif step.die.flaw is not Doubt.HIDDEN:
                turning += 1 if step.value not in values else 0.5 if step.die.confidence < 0.7 else 0
        return _Trail(turning, level, len(wave))

    def _without_uncovered(self, wave: list[Spot], rolled: bool) -> list[Spot]:
        """Give back their identity to dice that were only hidden for a while."""
        twins: dict[Spot, Spot] = {}
        rolled = rolled or self._origins(wave) is None
        for spot in wave:
            arrived = rolled and any(
                0.15 < spot.apart(step.centre) < 2.5 and 0 < spot.born - step.born < 0.4 for step in self._spots.trail
            )
            for old in self._missing():
                alike = old.value == spot.value or (len(wave) == 1 and (old.die.doubt or spot.die.doubt))
                reach = NUDGE if not arrived else 0.05 if len(wave) > 1 else 0
                if rolled and len(wave) > 1 and old.value == spot.value and 0 < spot.born - old.seen < REST_S:
                    reach = JOLT  # it lay there while the others rolled, so it cannot have been thrown with them
                if alike and spot.apart(old.centre) < reach and old not in twins.values():
                    twins[spot] = old
                    break
        self._inherit(list(twins), list(twins.values()))
        return [spot for spot in wave if spot not in twins]

    def _origins(self, wave: list[Spot]) -> list[Spot] | None:
        """A missing die of the same value for each of these, if there are enough: then none need have turned."""
        missing = self._missing()
        if not Counter(spot.value for spot in wave) <= Counter(spot.value for spot in missing):
            return None
        origins: list[Spot] = []
        for spot in wave:
            # A die that is hard to read stays so, and one that was still in its place later is another die.
            alike = [old for old in missing if old.value == spot.value and old not in origins]
            origins.append(min(alike, key=lambda old: (old.die.doubt != spot.die.doubt, old.seen > spot.born)))
        return origins

    def _inherit(self, spots: list[Spot], origins: list[Spot]) -> None:
        for spot, old in zip(spots, origins, strict=True):
            spot.identity, spot.die = old.identity, replace(old.die, box=spot.die.box)
            (self._spots.gone if old in self._spots.gone else self._spots.present).remove(old)


def _waves(spots: list[Spot]) -> list[list[Spot]]:
    waves: list[list[Spot]] = []
    for spot in sorted(spots, key=lambda spot: spot.born):
        if not waves or spot.born - waves[-1][-1].born > WAVE_S:
            waves.append([])
        waves[-1].append(spot)
    return waves


def _moved_as_one(spots: list[Spot], origins: list[Spot]) -> bool:
    """Whether three or more dice kept their pattern, as when the camera or the table is bumped."""
    if len(spots) < 3:
        return False
    shift = sum(spot.centre - old.centre for spot, old in zip(spots, origins, strict=True)) / len(spots)
    return all(
        any(old.value == spot.value and spot.apart(old.centre + shift) < 0.6 for old in origins) for spot in spots
    )


def _on_table(spots: list[Spot]) -> tuple[TableDie, ...]:
    ordered = sorted(spots, key=lambda spot: spot.centre.real)
    return tuple(TableDie(spot.identity or 0, replace(spot.die, box=spot.box)) for spot in ordered)
