"""A cast is one way to read a scene as a throw: which of its dice belong, and what they show."""

from __future__ import annotations

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.following.search import costs
from app.following.search.costs import Habits
from scorer.keeps import Dice
from vision.evidence import Scene
from vision.reading import Doubt

MOST_CASTS = 10
MOST_DICE = 12  # of a scene; more are too many in any case
CLEARLY_THROWN = 2.0  # the log odds above which a die is not left out of its throw without asking


@dataclass(frozen=True)
class ThrowCandidate:
    at: int  # the scene's place in the follower's log
    time: float
    faces: Mapping[int, int]  # by the dice's identities
    unsure: frozenset[int] = frozenset()  # identities
    side: float | None = None
    in_view: Mapping[int, int] = field(default_factory=dict)  # the faces of the other dice that are clearly seen
    covered: bool = False  # whether still others may be out of sight
    possible_die: bool = False  # something came with it that may be one more die
    left_out: int = 0  # dice that seemed to be thrown with it
    moved: frozenset[int] = frozenset()  # those of its dice that have since been slid or carried

    @property
    def dice(self) -> Dice:
        return tuple(sorted(self.faces.values()))

    def showing(self, values: Sequence[int]) -> ThrowCandidate:
        """With the values that a player has given. A die whose face is among them keeps it, sure ones first."""
        left, faces = list(values), {}
        for identity in sorted(self.faces, key=lambda identity: identity in self.unsure):
            if self.faces[identity] in left:
                faces[identity] = left.pop(left.index(self.faces[identity]))
        changed = [identity for identity in self.faces if identity not in faces]
        unseen = [min(0, *self.faces) - 1 - index for index in range(len(left))]
        faces |= dict(zip(changed + unseen, left, strict=False))
        return replace(self, faces=faces, unsure=frozenset(), possible_die=False, left_out=0)

    def after(self, scene: Scene) -> ThrowCandidate:
        """With its dice known by their new identities, where the scene shows them moved."""
        twins = {arrival.twin: arrival.identity for arrival in scene.arrivals if arrival.twin in self.faces}
        if not twins:
            return self
        faces = {twins.get(identity, identity): face for identity, face in self.faces.items()}
        unsure = frozenset(twins.get(identity, identity) for identity in self.unsure)
        return replace(self, faces=faces, unsure=unsure, moved=self.moved | set(twins.values()))


def casts_of(scene: Scene, at: int, habits: Habits) -> list[tuple[float, ThrowCandidate]]:
    """The likeliest casts, each with its cost. Every face is a legal face, so the rules play no part here."""
    read = [arrival for arrival in scene.arrivals if arrival.die.flaw is not Doubt.POSSIBLE_DIE][:MOST_DICE]
    partial: list[tuple[float, dict[int, int]]] = [(0.0, {})]
    for arrival in read:
        belongs, apart = (costs.of_odds(odds, costs.SUREST_DIE) for odds in (arrival.thrown, -arrival.thrown))
        options: list[tuple[float, dict[int, int]]] = [(apart - min(belongs, apart), {})]
        for face, cost in habits.faces(arrival.die).items():
            options.append((belongs - min(belongs, apart) + cost, {arrival.identity: face}))
        grown = ((cost + more, faces | face) for cost, faces in partial for more, face in options)
        partial = heapq.nsmallest(MOST_CASTS, grown, key=lambda each: each[0])
    in_view = {identity: die.value for identity, die in scene.lying.items() if not die.doubt}
    unsure = {arrival.identity for arrival in read if arrival.die.doubt}
    possible = any(arrival not in read and arrival.thrown > -2 * CLEARLY_THROWN for arrival in scene.arrivals)
    covered = bool(scene.covered) or len(in_view) < len(scene.lying)
    found = []
    for cost, faces in partial:
        others = [arrival for arrival in read if arrival.identity not in faces]
        left_out = sum(arrival.thrown > CLEARLY_THROWN and not arrival.die.doubt for arrival in others)
        cast = ThrowCandidate(at, scene.time, faces, frozenset(unsure & set(faces)), scene.side, in_view)
        if faces:
            found.append(
                (cost, replace(cast, covered=covered or bool(others), possible_die=possible, left_out=left_out))
            )
    return found
