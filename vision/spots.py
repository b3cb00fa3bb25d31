"""Places where a die is seen. A die at rest is one lasting spot; a moving one leaves a trail of brief ones."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from statistics import median

from vision.motion import Motion
from vision.reading import Box, Die

# Distances are in die sizes.
STILL = 0.13  # how far a new spot's box may wander
NUDGE = 0.3  # and a settled one's
GONE_S = 0.4  # unseen for longer, a settled die may have been picked up
BRIEF_S = 0.2  # the same for a new spot
TRAIL_S = 6.0


class Spot:
    def __init__(self, die: Die, time: float) -> None:
        self.centre = die.box.centre
        self.size = die.box.size
        self.born = self.seen = self.spun = time
        self.sightings: deque[Die] = deque([die], maxlen=8)
        self.hits = 1
        self.misses = 0  # readings in a row without it
        self.identity: int | None = None  # given when it settles
        self.die = die  # the evidence so far; fixed when it settles

    @property
    def value(self) -> int:
        return self.die.value

    @property
    def box(self) -> Box:
        return self.die.box.around(self.centre)

    def apart(self, point: complex) -> float:
        return abs(point - self.centre) / self.size

    def add(self, die: Die, time: float) -> None:
        self.sightings.append(die)
        self.hits, self.misses, self.seen = self.hits + 1, 0, time
        if self.identity is not None:
            return
        if len({seen.value for seen in list(self.sightings)[-4:]}) > 2:
            self.spun = time
        # The first sightings may have caught it still rocking, so later ones weigh more, and so do clear ones.
        weights = [(order + 1) * (0.05 + seen.confidence) ** 2 for order, seen in enumerate(self.sightings)]
        faces = zip(*(seen.chances for seen in self.sightings), strict=True)
        chances = tuple(sum(map(float.__mul__, weights, face)) / sum(weights) for face in faces)
        flaw = Counter(seen.flaw for seen in reversed(self.sightings)).most_common(1)[0][0]
        self.die = Die(die.box, chances, flaw)


def _pair(spots: Sequence[Spot], dice: Sequence[Die], turn: complex, shift: complex) -> dict[int, Spot]:
    """Which spot each die belongs to, if the camera moved like this."""
    near = [
        (distance, index, order)
        for index, die in enumerate(dice)
        for order, spot in enumerate(spots)
        if (distance := abs(turn * spot.centre + shift - die.box.centre) / spot.size)
        < (STILL if spot.identity is None else NUDGE)
    ]
    pairs: dict[int, Spot] = {}
    for _, index, order in sorted(near):
        if index not in pairs and spots[order] not in pairs.values():
            pairs[index] = spots[order]
    return pairs


class Spots:
    def __init__(self) -> None:
        self.present: list[Spot] = []
        self.gone: list[Spot] = []  # settled dice that are out of sight
        self.trail: list[Spot] = []  # spots that never settled

    def update(self, time: float, dice: Sequence[Die], motion: Motion) -> tuple[complex, complex]:
        """Take the dice of one reading, and give the camera's turn and shift since the last."""
        turn, shift = self._camera_move(dice, motion)
        pairs = _pair(self.present, dice, turn, shift)
        # What is left of the drift, where the dice at rest agree on it.
        drifts = [dice[index].box.centre - turn * spot.centre - shift for index, spot in pairs.items() if spot.hits > 1]
        if len(drifts) >= 3:
            shift += complex(median(drift.real for drift in drifts), median(drift.imag for drift in drifts))
        for spot in (*self.present, *self.gone, *self.trail):
            spot.centre = turn * spot.centre + shift
            spot.misses += 1
        for index, die in enumerate(dice):
            if spot_of_die := pairs.get(index):
                spot_of_die.add(die, time)
                spot_of_die.centre += (die.box.centre - spot_of_die.centre) * (
                    0.15 if spot_of_die.identity is None else 0.3
                )
            else:
                self.present.append(Spot(die, time))
        seen = [spot for spot in self.present if not spot.misses]
        for spot in list(self.present):
            # Two spots in one place would share a die's sightings, and count it twice.
            displaced = spot.misses and not spot.identity and any(spot.apart(other.centre) < 0.5 for other in seen)
            if displaced or (spot.misses >= 3 and time - spot.seen > (GONE_S if spot.identity else BRIEF_S)):
                self.present.remove(spot)
                (self.trail if spot.identity is None else self.gone).append(spot)
        self.trail = [spot for spot in self.trail[-400:] if time - spot.seen < TRAIL_S]
        del self.gone[:-24]
        return turn, shift

    def _camera_move(self, dice: Sequence[Die], motion: Motion) -> tuple[complex, complex]:
        """No move, the move seen in the pixels, or a jump of all the dice: whichever leaves most in place."""
        steady = [spot for spot in self.present if spot.hits > 1 and spot.misses < 3]

        def agreeing(move: tuple[complex, complex]) -> int:
            return sum(spot.value == dice[index].value for index, spot in _pair(steady, dice, *move).items())

        best = max([(motion.turn, motion.shift), (1, 0)], key=agreeing)
        if len(steady) >= 3 and agreeing(best) <= 1 and len(dice) <= 12:
            jumps = [
                (1 + 0j, die.box.centre - spot.centre) for spot in steady[:3] for die in dice if die.value == spot.value
            ]
            jump = max(jumps, key=agreeing, default=best)
            if agreeing(jump) >= max(3, len(steady) - 1):
                return jump
        return best
