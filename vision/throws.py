"""The throws in the evidence, as well as they can be told with no rules and no look at what comes next."""

from __future__ import annotations

from dataclasses import dataclass

from vision.evidence import Evidence, Scene
from vision.reading import Doubt


@dataclass(frozen=True)
class SeenThrow:
    time: float
    values: list[int]
    doubts: tuple[Doubt, ...] = ()  # about its dice, or that one may have been passed over

    @property
    def sure(self) -> bool:
        return not self.doubts


def throw_in(evidence: Evidence, hints: tuple[Doubt, ...] = ()) -> SeenThrow | None:
    """`hints` are the faults of the whole picture, which are named only if a die is unsure."""
    dice = [arrival.die for arrival in evidence.throw] if isinstance(evidence, Scene) else []
    values = sorted(die.value for die in dice if die.flaw is not Doubt.POSSIBLE_DIE)
    doubts = {die.doubt for die in dice if die.doubt}
    doubts |= set(hints) if doubts else set()
    return SeenThrow(evidence.time, values, tuple(doubt for doubt in Doubt if doubt in doubts)) if values else None
