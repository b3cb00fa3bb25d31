"""Reports dice that have come to rest together, and how they got there. Pure: glances in, sights out."""

from __future__ import annotations

import cmath
import itertools
import math
from dataclasses import dataclass, replace

from vision.evidence import Arrival, Gap, Scene
from vision.reading import Box, Die
from vision.track.background import FEWEST_PIXELS
from vision.track.frame_gate import Glance
from vision.track.groups import Group, GroupMeter
from vision.track.throw_classifier import ThrowClassifier
from vision.track.tracks import NUDGE, REST_S, STILL, Track, Tracks
from vision.track.waves import PATIENCE_S, Waves

GAP_S = 0.9  # in a shorter gap nobody can throw, look and gather the dice
JUMP = 2, 3  # dice that vanish, and that vanish or appear, in one frame: more than a hand can move
NEGLIGIBLE = -4.0  # log odds; an uncovered die that is less likely to be a new one is reported as lying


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
        arrivals, lying = [], dict(self.scene.lying)
        for arrival, of_it in zip(self.scene.arrivals, belongs, strict=True):
            if arrival.is_uncovered and of_it + min(thrown, 0) < NEGLIGIBLE:
                lying[arrival.identity] = arrival.die
            else:
                arrivals.append(replace(arrival, thrown=round(of_it, 2)))
        rounded = round(thrown, 2), round(handed_over, 2)
        return replace(self.scene, arrivals=tuple(arrivals), lying=lying, thrown=rounded[0], handed_over=rounded[1])


class Tracker:
    def __init__(self) -> None:
        self._tracks = Tracks()
        self._waves, self._meter = Waves(self._tracks), GroupMeter(self._tracks)
        self._identities = itertools.count(1)
        self._began = math.inf
        self._told: set[tuple[int, int, bool]] = set()  # the dice in the last scene, and how they were read

    def see(self, glance: Glance) -> list[Sight | Gap]:
        tracks, time = self._tracks, glance.time
        self._began = min(self._began, time)
        lay, busy = tracks.resting, bool(tracks.covers) and tracks.covers[-1].hand_area > 0
        tracks.update(glance)
        found: list[Sight | Gap] = [*self._gap(glance, lay, busy)]
        for track in tracks.resting:
            if not track.identity and track.born - self._began < REST_S:
                track.identity = next(self._identities)  # it lay there from the start
            elif not track.identity:
                self._know_again(track)
        self._waves.update(time)
        *earlier, latest = self._waves.waiting()
        found += [self._sight(wave) for wave in earlier]
        if self._waves.has_settled(latest, time) if latest else self._on_table() != self._told:
            found.append(self._sight(latest))
        return found

    def wait(self, time: float) -> list[Sight | Gap]:
        """A frame was not read. If that is because nothing moves, dice that are waited on go on lying as they lay."""
        last = self._tracks.covers[-1].glance if self._tracks.covers else None
        if last is None or last.foreground.moving >= FEWEST_PIXELS or time - last.time < REST_S:
            return []
        awaited = any(not track.identity for track in self._tracks.resting) and time - last.time < PATIENCE_S
        if not (self._waves.waiting()[-1] or (awaited and self._tracks.covers[-1].hand_area)):
            return []
        return self.see(replace(last, time=time, closer=False, blind=0, unchanged=0))

    def end(self) -> list[Sight]:
        """The pictures have ended, so nothing more is worth waiting for."""
        return [self._sight(wave) for wave in self._waves.waiting() if wave]

    def _gap(self, glance: Glance, lay: list[Track], busy: bool) -> list[Gap]:
        vanished = sum(track.misses > 0 and not track.covered for track in lay)
        changed = vanished + sum(track.born == glance.time and not track.die.doubt for track in self._tracks.present)
        if glance.blind >= GAP_S and (changed or busy or self._tracks.covers[-1].hand_area or not lay):
            return [Gap(round(glance.time, 2), round(glance.blind, 2))]
        # A picture that froze on a still table gives itself away only by the jump at its end.
        if glance.unchanged >= GAP_S and vanished >= JUMP[0] and changed >= JUMP[1]:
            return [Gap(round(glance.time, 2), round(glance.unchanged, 2))]
        return []

    def _know_again(self, track: Track) -> None:
        """A die that shows again just as it lay was only out of sight, unless it plainly came with a throw."""
        for old in [old for old in self._tracks.gone if track.apart(old.place) < (STILL if old.claimed else NUDGE)]:
            same_face = old.die.value == track.die.value
            if not old.identity and 0 < track.born - old.seen < PATIENCE_S:  # it had not yet been reported
                track.born = old.born if same_face and not old.die.doubt else track.born
            elif old.identity and _are_alike(old, track) and not self._is_another(old, track):
                track.identity, track.back = old.identity, (track.born, old.place)
            else:
                continue
            self._tracks.gone.remove(old)
            return

    def _is_another(self, old: Track, new: Track) -> bool:
        return self._waves.rolled_in(new) or (old.touched and self._waves.is_in_a_huddle(new))

    def _on_table(self) -> set[tuple[int, int, bool]]:
        return {
            (track.identity, track.die.value, not track.die.doubt) for track in self._tracks.present if track.identity
        }

    def _sight(self, wave: list[Track]) -> Sight:
        uncovered = self._waves.uncovered_with(wave) if wave else []
        group = self._meter.measure(wave, uncovered) if wave else None
        others = [track for track in self._tracks.present if track.identity and track not in uncovered]
        for track in wave + uncovered:
            track.identity, track.back = track.identity or next(self._identities), None
        self._told = self._on_table()
        ways = zip(wave + uncovered, group.ways if group else (), strict=True)
        scene = Scene(
            round(self._tracks.covers[-1].time, 2),
            tuple(Arrival(track.identity, self._as_seen(track), 0.0, way.twin, way.displaced) for track, way in ways),
            {track.identity: self._as_seen(track) for track in others if not track.misses},
            tuple(track.identity for track in others if track.misses),
            side=round(math.degrees(cmath.phase(group.side))) if group and group.side else None,
            waited=round(self._tracks.covers[-1].time - wave[-1].born, 2) if wave else 0.0,
        )
        return Sight(scene, group)

    def _as_seen(self, track: Track) -> Die:
        """In the latest frame, and rounded as a recording holds it."""
        box = track.die.box.around(self._tracks.covers[-1].in_frame(track.place))
        return Die(Box(*map(round, box)), tuple(round(chance, 3) for chance in track.die.chances), track.die.flaw)


def _are_alike(old: Track, new: Track) -> bool:
    return (old.die.value == new.die.value and not new.is_faint) or bool(old.die.doubt and new.die.doubt)
