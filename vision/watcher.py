"""Frames in, throws out, for programs that know no rules and want each answer at once."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from vision.detect.reader import Reader
from vision.evidence import Scene, TableDie
from vision.pipeline import Pipeline
from vision.reading import Doubt, Reading
from vision.sources.frames import Frame

CLEAR_ODDS = 1.0  # the log odds from which dice were clearly thrown


@dataclass(frozen=True)
class Rest:
    """The table has come to rest, and is not as it was."""

    time: float
    thrown: tuple[TableDie, ...] = ()  # none if dice were only moved or taken away
    lying: tuple[TableDie, ...] = ()  # the others in view
    jumped: tuple[TableDie, ...] = ()  # those of `lying` that changed place, and show the same value
    uncovered: tuple[TableDie, ...] = ()  # and those that came into sight again with the throw, in their old place
    tumbled: bool = False  # the thrown dice were clearly thrown
    doubts: tuple[Doubt, ...] = ()  # about the thrown dice; with none, that one may have been passed over

    @property
    def values(self) -> list[int]:
        return sorted(thrown.die.value for thrown in self.thrown)

    @property
    def sure(self) -> bool:
        return not self.doubts


class Rests:
    """Takes each scene's likeliest meaning for good. A die that is moved keeps its identity."""

    def __init__(self) -> None:
        self._first: dict[int, int] = {}  # the identity that a moved die had before
        self._covered: tuple[int, ...] = ()

    def of(self, scene: Scene, hints: tuple[Doubt, ...] = ()) -> Rest:
        read = [arrival for arrival in scene.arrivals if arrival.die.flaw is not Doubt.POSSIBLE_DIE]
        thrown = [arrival for arrival in scene.throw if arrival in read]
        moved = [arrival for arrival in read if arrival not in thrown]
        for arrival in moved:
            if arrival.twin:
                self._first[arrival.identity] = self._first.get(arrival.twin, arrival.twin)
                if len(self._first) > 100:
                    del self._first[next(iter(self._first))]
        lying = [die for die in scene.lying if die.die.flaw is not Doubt.POSSIBLE_DIE]
        doubts = {arrival.die.doubt for arrival in scene.throw}
        doubts |= set(hints) if any(doubts) else set()
        uncovered = [die for die in lying if thrown and die.identity in self._covered]
        self._covered = scene.covered
        return Rest(
            scene.time,
            self._on_table([TableDie(arrival.identity, arrival.die) for arrival in thrown]),
            self._on_table(lying + [TableDie(arrival.identity, arrival.die) for arrival in moved]),
            self._on_table([TableDie(arrival.identity, arrival.die) for arrival in moved if arrival.twin]),
            self._on_table(uncovered),
            bool(thrown) and scene.thrown - max(scene.handed_over, 0) > CLEAR_ODDS,
            tuple(doubt for doubt in Doubt if doubt in doubts),
        )

    def _on_table(self, dice: list[TableDie]) -> tuple[TableDie, ...]:
        ordered = sorted(dice, key=lambda each: each.die.box.left)
        return tuple(TableDie(self._first.get(each.identity, each.identity), each.die) for each in ordered)


class Watcher:
    def __init__(self, reader: Reader | None = None) -> None:
        self.reading = Reading()  # the latest, for drawing
        self._observer, self._rests = Pipeline(reader), Rests()
        self._waiting: deque[Rest] = deque()

    def see(self, frame: Frame) -> Rest | None:
        """Take the next frame. The result depends on the frames' own times, never on the clock."""
        scenes = [evidence for evidence in self._observer.see(frame) if isinstance(evidence, Scene)]
        self.reading = self._observer.reading
        self._waiting.extend(self._rests.of(scene, self.reading.hints) for scene in scenes)
        return self._waiting.popleft() if self._waiting else None
