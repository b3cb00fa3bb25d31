"""Sorts new dice into waves that stopped together, and tells when no more of a wave is worth waiting for."""

from __future__ import annotations

from collections import deque
from itertools import pairwise

from vision.track.motion_features import BLOB
from vision.track.origins import FLIGHT_S, trail_of
from vision.track.tracks import HALF_HIDDEN, JUST_MISSED, NUDGE, REST_S, TOUCH, TREMBLE, Track, Tracks

DOUBT_S, PEERED_S = 0.5, 0.35  # how long unsure dice get to become clear; and once they have had a closer look
CLEARING_S = 0.45  # and something that may be one more die, or a second box round one
PATIENCE_S = 2.5  # how long a hand or other movement may hold dice back
SPIN_S = 6.0  # and a die that spins on the spot
SPUN_S = 0.7  # which counts as spinning for this long after its last change of face
LULL_S = 0.6  # dice that stop this far apart, with nothing rolling in between, are judged apart
HIDING = 1.6  # die sizes; a hand or cup this close to new dice may hide more of them, unless they rolled there
SHOWING_S = 0.25  # and those get this long to be seen once it has gone
HUDDLE = 4.0  # die sizes; dice from under one hand or cup lie this close
FLICKERS = 4  # frames in a row that something unsure may be missed in, and still be a die
MOST_ROLLS = 100  # frames; more than anything is waited for


class Waves:
    def __init__(self, tracks: Tracks) -> None:
        self._tracks = tracks
        self._rolled: deque[float] = deque(maxlen=MOST_ROLLS)  # times at which something was rolling

    def update(self, time: float) -> None:
        if any(not track.touched for track in self._on_their_way()) or self._blur_moves():
            self._rolled.append(time)

    def waiting(self) -> list[list[Track]]:
        """The dice that have rested and not been reported. There is always one wave, which may be empty."""
        new = [track for track in self._tracks.present + self._tracks.gone if track.has_rested and not track.identity]
        waves: list[list[Track]] = [[]]
        for track in sorted(filter(self._is_a_die_at_rest, new), key=lambda track: track.born):
            if waves[-1] and self._came_apart(waves[-1][-1].born, track):
                waves.append([])
            waves[-1].append(track)
        return waves

    def has_settled(self, wave: list[Track], time: float) -> bool:
        age = time - wave[-1].born
        if age > SPUN_S and any(track.misses >= JUST_MISSED and not track.die.doubt for track in wave):
            return True  # they are being taken, so it is now or never
        unsure = [track for track in wave if track.die.doubt and not track.misses]
        if any(time - track.spun < SPUN_S or time - track.born < _doubt_s(track) for track in unsure):
            return age > SPIN_S
        return age > PATIENCE_S or not (self._more_come(wave, time) or self._may_hide(wave, time) or self._blur_moves())

    def uncovered_with(self, wave: list[Track]) -> list[Track]:
        """Known dice that came into sight again among these. A new die can land just as an old one lay."""
        first, last = wave[0].born - LULL_S, wave[-1].born + LULL_S
        back = [old for old in self._tracks.lying if old.back and first < old.back[0] < last and not old.is_faint]
        return [old for old in back if any(old.apart(track.place) < HUDDLE for track in wave)]

    def rolled_in(self, track: Track) -> bool:
        """Whether it was seen on its way, free of any hand."""
        return any(not step.touched and track.apart(step.place) > NUDGE for step in trail_of(track, self._tracks))

    def is_in_a_huddle(self, track: Track) -> bool:
        """Whether it showed among other new dice, as from under a cup."""
        new = (other for other in self._tracks.present if not other.identity and other is not track)
        return sum(abs(other.born - track.born) < LULL_S and track.apart(other.place) < HUDDLE for other in new) > 1

    def _came_apart(self, start: float, track: Track) -> bool:
        times = [start, *(time for time in self._rolled if start < time < track.born), track.born]
        if max(later - time for time, later in pairwise(times)) <= LULL_S:
            return False
        # It may have lain there all the time, under the hand that dropped it.
        between = [cover for cover in self._tracks.covers if start <= cover.time < track.born - REST_S]
        return track.born - start > PATIENCE_S or any(cover.shade(track.place) > TOUCH for cover in between)

    def _is_a_die_at_rest(self, track: Track) -> bool:
        if not track.is_on_the_table and track.seen - track.born < PATIENCE_S:
            return False  # it is in an open hand
        if not track.die.doubt:
            return track.misses < JUST_MISSED or track.touched  # or else it had only paused
        lasts = track.misses < FLICKERS or (track.touched and track.seen - track.born > SPUN_S)
        return lasts and not self._is_a_second_box(track)

    def _is_a_second_box(self, track: Track) -> bool:
        """Round a clear die. If that is new too, this may be another that has landed half behind it."""
        near = (
            other for other in self._tracks.resting if not other.die.doubt and track.apart(other.place) < HALF_HIDDEN
        )
        return any(track.is_faint or other.identity or track.apart(other.place) < NUDGE for other in near)

    def _more_come(self, wave: list[Track], time: float) -> bool:
        young = [track for track in self._tracks.present if time - track.born < CLEARING_S and not track.identity]
        return bool(self._on_their_way()) or any(_is_settling(track) and track not in wave for track in young)

    def _may_hide(self, wave: list[Track], time: float) -> bool:
        lately = [cover for cover in self._tracks.covers if time - cover.time < SHOWING_S]
        nearest = min(cover.clearance(track.place) for cover in lately for track in wave)
        return nearest < TOUCH or (nearest < HIDING and not all(map(self.rolled_in, wave)))

    def _blur_moves(self) -> bool:
        return self._tracks.covers[-1].rolling_but_at([track.place for track in self._tracks.resting]) > BLOB

    def _on_their_way(self) -> list[Track]:
        moving = (track for track in self._tracks.present if not (track.has_rested or track.misses))
        return [track for track in moving if not (track.die.doubt and self._is_no_die(track))]

    def _is_no_die(self, track: Track) -> bool:
        """Whether something unsure is a knuckle, or a pattern in the cloth that comes and goes."""
        before = (old for old in self._tracks.trail if old.seen < track.born - FLIGHT_S)
        on_a_hand = self._tracks.covers[-1].clearance(track.place) < 0
        return on_a_hand or any(track.apart(old.place) < TREMBLE for old in before)


def _doubt_s(track: Track) -> float:
    return (PEERED_S if track.peered else DOUBT_S) + REST_S * track.is_clearing


def _is_settling(track: Track) -> bool:
    """It has rested, or was clearly about to when a frame missed it."""
    return (track.has_rested and track.is_on_the_table) or (
        track.hits > 1 and not track.die.doubt and not track.touched
    )
