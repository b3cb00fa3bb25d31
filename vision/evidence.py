"""What happened to the dice, with no rules applied. It is all that the follower sees, and what a recording holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vision.reading import Box, Die


@dataclass(frozen=True)
class Arrival:
    """A die that has come to rest in a new place."""

    identity: int  # stays the same while the die lies there
    die: Die
    thrown: float  # the log odds that it belongs to the throw, if its group is one
    twin: int | None = None  # a die with the same face that had left its place, and may be this one
    displaced: int | None = None  # a die that lay close by, and left with no hand near: this may be it, knocked over

    @property
    def is_uncovered(self) -> bool:
        """It lies as a known die lay, and came into sight with the others. It may be that die, or a new one."""
        return self.twin == self.identity


class Misread(NamedTuple):
    """A player says that the die in `box`, in the frame at `time`, showed `value`."""

    box: Box
    time: float
    value: int


@dataclass(frozen=True)
class Scene:
    """The table after a change: dice have come to rest together, been taken away, or been seen better."""

    time: float
    arrivals: tuple[Arrival, ...] = ()
    lying: Mapping[int, Die] = field(default_factory=dict)  # the other dice in view, by identity
    covered: tuple[int, ...] = ()  # dice whose place is out of sight, so that they may lie there still
    thrown: float = 0.0  # the log odds that the arrivals were thrown, against moved or uncovered
    handed_over: float = 0.0  # and that they were raked over or set down for someone, against the same
    side: float | None = None  # where the hand or the dice came from, in degrees clockwise from the picture's right
    waited: float = 0.0  # seconds since the last of the arrivals stopped

    @property
    def boxes(self) -> tuple[Box, ...]:
        return tuple(arrival.die.box for arrival in self.arrivals)

    @property
    def throw(self) -> tuple[Arrival, ...]:
        """The dice that were thrown, as well as can be told without the rules."""
        if self.thrown <= max(0.0, self.handed_over):
            return ()
        return tuple(arrival for arrival in self.arrivals if arrival.thrown > 0)

    def misread(self, values: Sequence[int]) -> Misread | None:
        """If the throw showed these values, and that changes just one die."""
        dice = [arrival.die for arrival in self.throw]
        read, said = Counter(die.value for die in dice), Counter(values)
        if (read - said).total() != 1 or (said - read).total() != 1:
            return None
        die = min((die for die in dice if die.value in read - said), key=lambda die: die.confidence)
        return Misread(die.box, self.time, next(iter(said - read)))


@dataclass(frozen=True)
class Gap:
    """The pictures stopped or froze for `seconds`, until `time`, and things were moving."""

    time: float
    seconds: float
    boxes = ()


@dataclass(frozen=True)
class Tick:
    """Time has passed. Ticks come for a while after each change, and when the camera's pace changes."""

    time: float
    too_slow: bool = False
    boxes = ()


Evidence = Scene | Gap | Tick
