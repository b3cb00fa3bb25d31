"""Tells when dice have come to rest together, and measures how they got there. Pure: glances in, sights out."""

from __future__ import annotations

import cmath
import itertools
import math
from collections import deque
from dataclasses import dataclass, replace

from vision.evidence import Arrival, Gap, Scene
from vision.reading import Box, Die, Doubt
from vision.track.background import FEWEST_PIXELS
from vision.track.frame_gate import Glance
from vision.track.motion_features import CueMeter, Group
from vision.track.throw_classifier import ThrowClassifier
from vision.track.tracks import HALF_HIDDEN, NUDGE, REST_S, STILL, Track, Tracks

DOUBT_S = 0.7  # how long unsure dice get to become clear
CLEARING_S = 0.45  # and something that may be one more die, or a second box round one
PATIENCE_S = 2.5  # how long a hand or other movement may hold dice back
SPIN_S = 6.0  # and a die that spins on the spot
LULL_S = 0.6  # dice that stop this far apart, with nothing rolling in between, are judged apart
ROLLING = 0.25  # the area, in dice, of a movement that may be a die too blurred to find
HIDING = 1.6  # die sizes; a hand or cup this close to new dice may hide more of them
SHOWING_S = 0.25  # and those get this long to be seen once it has gone
HUDDLE = 3.0  # die sizes; dice from under one cup lie this close
GAP_S = 0.9  # in a shorter gap nobody can throw, look and gather the dice


@dataclass(frozen=True)
class Sight:
    """A scene whose cues have not yet been weighed."""

    scene: Scene
    group: Group | None = None

    def weighed(self, odds: ThrowClassifier) -> Scene:
        if self.group is None:
            return self.scene
        belongs = odds.of_dice(self.group)
        thrown, handed_over = odds.of_group(self.group, belongs)
        arrivals = (
            replace(each, thrown=round(of_it, 2)) for each, of_it in zip(self.scene.arrivals, belongs, strict=True)
        )
        return replace(self.scene, arrivals=tuple(arrivals), thrown=round(thrown, 2), handed_over=round(handed_over, 2))


class Tracker:
    def __init__(self) -> None:
        self._stays = Tracks()
        self._meter = CueMeter(self._stays)
        self._identities = itertools.count(1)
        self._began: float | None = None
        self._rolled: deque[float] = deque(maxlen=100)  # times at which something was rolling
        self._told: set[tuple[int | None, int, bool]] = set()  # the dice in the last scene, and how they were read

    def see(self, glance: Glance) -> list[Sight | Gap]:
        stays, time = self._stays, glance.time
        self._began = time if self._began is None else self._began
        lay = [stay for stay in stays.present if stay.has_rested and not stay.misses]
        busy = bool(stays.covers) and stays.covers[-1].hand_area > 0
        stays.update(glance)
        found: list[Sight | Gap] = [*self._gap(glance, lay, busy)]
        for stay in stays.present:
            if stay.has_rested and not stay.identity and stay.born - self._began < REST_S:
                stay.identity = next(self._identities)  # it lay there from the start
        self._revive()
        self._rejoin()
        if self._something_rolls():
            self._rolled.append(time)
        *earlier, latest = self._waves()
        found += [self._sight(wave) for wave in earlier]
        if latest and self._has_settled(latest, time):
            found.append(self._sight(latest))
        elif not latest and self._on_table() != self._told:
            found.append(self._sight([]))
        return found

    def wait(self, time: float) -> list[Sight | Gap]:
        """A frame was not read. If that is because nothing moves, dice that are waited on go on lying as they lay."""
        last = self._stays.covers[-1].glance if self._stays.covers else None
        if last is None or last.foreground.moving >= FEWEST_PIXELS or time - last.time < REST_S:
            return []
        return self.see(replace(last, time=time, closer=False, blind=0, unchanged=0)) if self._waves()[-1] else []

    def end(self) -> list[Sight]:
        """The pictures have ended, so nothing more is worth waiting for."""
        return [self._sight(wave) for wave in self._waves() if wave]

    def _gap(self, glance: Glance, lay: list[Track], busy: bool) -> list[Gap]:
        stays = self._stays
        vanished = [stay for stay in lay if stay.misses and not stay.covered]
        appeared = [stay for stay in stays.present if stay.born == glance.time and not stay.die.doubt]
        if glance.blind >= GAP_S and (vanished or appeared or busy or stays.covers[-1].hand_area or not lay):
            return [Gap(round(glance.time, 2), round(glance.blind, 2))]
        # A picture that froze on a still table gives itself away only by the jump at its end.
        if glance.unchanged >= GAP_S and len(vanished) >= 2 and len(vanished) + len(appeared) >= 3:
            return [Gap(round(glance.time, 2), round(glance.unchanged, 2))]
        return []

    def _something_rolls(self) -> bool:
        return any(not stay.touched for stay in self._on_their_way()) or self._blur_moves()

    def _blur_moves(self) -> bool:
        resting = [stay.place for stay in self._stays.present if stay.has_rested and not stay.misses]
        return self._stays.covers[-1].rolling_but_at(resting) > ROLLING

    def _revive(self) -> None:
        """A die that shows again just as it lay, and not among new dice, was only out of sight."""
        stays = self._stays
        new = [stay for stay in stays.present if not stay.identity]
        back: dict[Track, Track] = {}
        for stay in new:
            for old in stays.gone:
                same_face = old.die.value == stay.die.value and stay.die.flaw is not Doubt.POSSIBLE_DIE
                alike = same_face or (old.die.doubt and stay.die.doubt)
                if old.identity and alike and not old.claimed and stay.apart(old.place) < NUDGE:
                    back[stay] = old
        for stay, old in back.items():
            company = [other for other in new if other not in back and abs(other.born - stay.born) < LULL_S]
            among = sum(stay.apart(other.place) < HUDDLE for other in company) >= 2
            along = sum(abs(other.born - stay.born) < REST_S for other in company) >= 2
            way_in = [step for step in stays.trail if 0 < stay.born - step.seen < REST_S and not step.touched]
            rolled = any(NUDGE < stay.apart(step.place) < 2 for step in way_in)
            by_chance = rolled or among or (along and stay.apart(old.place) > STILL)
            if stay.has_rested and not by_chance and old in stays.gone:
                stay.identity = old.identity
                stays.gone.remove(old)

    def _rejoin(self) -> None:
        """A die that is lost from sight and found again, before it has been reported, is still one die."""
        stays = self._stays
        for stay in (stay for stay in stays.present if stay.has_rested and not stay.identity and not stay.misses):
            for old in [old for old in stays.gone if not old.identity and stay.apart(old.place) < NUDGE]:
                if 0 < stay.born - old.seen < PATIENCE_S:
                    stay.born = old.born if old.die.value == stay.die.value and not old.die.doubt else stay.born
                    stays.gone.remove(old)

    def _on_their_way(self) -> list[Track]:
        return [stay for stay in self._stays.present if not (stay.has_rested or stay.misses or self._flickers(stay))]

    def _flickers(self, stay: Track) -> bool:
        """Whether this is a pattern in the cloth that comes and goes."""
        again = (old for old in self._stays.trail if old.seen < stay.born - REST_S and stay.apart(old.place) < 0.2)
        return stay.die.doubt is not None and any(again)

    def _waves(self) -> list[list[Track]]:
        """The dice that have rested and not been reported, in groups that stopped together. There is always one."""
        new = [stay for stay in self._stays.present + self._stays.gone if stay.has_rested and not stay.identity]
        new = [stay for stay in new if self._is_a_die_at_rest(stay)]
        waves: list[list[Track]] = [[]]
        for stay in sorted(new, key=lambda stay: stay.born):
            if waves[-1]:
                start = waves[-1][-1].born
                times = [start, *(time for time in self._rolled if start < time < stay.born), stay.born]
                if max(later - time for time, later in itertools.pairwise(times)) > LULL_S:
                    waves.append([])
            waves[-1].append(stay)
        return waves

    def _is_a_die_at_rest(self, stay: Track) -> bool:
        if not stay.die.doubt:
            return stay.misses < 2 or stay.touched  # or else it had only paused
        clear = (other for other in self._stays.present if other.has_rested and not other.die.doubt)
        near = [other for other in clear if not other.misses and stay.apart(other.place) < HALF_HIDDEN]
        faint = stay.die.flaw is Doubt.POSSIBLE_DIE  # otherwise it may have landed half behind another new die
        doubled = any(faint or other.identity or stay.apart(other.place) < NUDGE for other in near)
        return not doubled and (stay.misses < 4 or (stay.touched and stay.seen - stay.born > DOUBT_S))

    def _has_settled(self, wave: list[Track], time: float) -> bool:
        age = time - wave[-1].born
        if age > DOUBT_S and any(stay.misses >= 2 and not stay.die.doubt for stay in wave):
            return True  # they are being taken, so it is now or never
        if any(stay.die.doubt and time - stay.spun < DOUBT_S and not stay.misses for stay in wave):
            return age > SPIN_S
        young = (stay for stay in self._stays.present if time - stay.born < CLEARING_S and not stay.identity)
        coming = bool(self._on_their_way()) or any(_is_settling(stay) and stay not in wave for stay in young)
        lately = [cover for cover in self._stays.covers if time - cover.time < SHOWING_S]
        hiding = any(cover.clearance(stay.place) < HIDING for cover in lately for stay in wave)
        return age > PATIENCE_S or not (coming or hiding or self._blur_moves())

    def _on_table(self) -> set[tuple[int | None, int, bool]]:
        return {(stay.identity, stay.die.value, not stay.die.doubt) for stay in self._stays.present if stay.identity}

    def _sight(self, wave: list[Track]) -> Sight:
        group = self._meter.measure(wave) if wave else None
        others = [stay for stay in self._stays.present if stay.identity]
        for stay in wave:
            stay.identity = next(self._identities)
        arrivals = tuple(
            Arrival(stay.identity or 0, self._as_seen(stay), 0.0, way.twin, way.displaced)
            for stay, way in zip(wave, group.ways if group else (), strict=True)
        )
        self._told = self._on_table()
        scene = Scene(
            round(self._stays.covers[-1].time, 2),
            arrivals,
            {stay.identity or 0: self._as_seen(stay) for stay in others if not stay.misses},
            tuple(stay.identity or 0 for stay in others if stay.misses),
            side=round(math.degrees(cmath.phase(group.side))) if group and group.side else None,
        )
        return Sight(scene, group)

    def _as_seen(self, stay: Track) -> Die:
        """In the latest frame, and rounded as a recording holds it."""
        box = stay.die.box.around(self._stays.covers[-1].in_frame(stay.place))
        return Die(Box(*map(round, box)), tuple(round(chance, 3) for chance in stay.die.chances), stay.die.flaw)


def _is_settling(stay: Track) -> bool:
    """It has rested, or was clearly about to when a frame missed it."""
    return stay.has_rested or (stay.hits >= 2 and not stay.die.doubt and not stay.touched)
