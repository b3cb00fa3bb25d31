"""A candidate is one way to read a scene as a throw: which of its dice belong, and what they show."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.following.learning.habits import Habits
from app.following.search import costs
from scorer.keeps import Dice
from vision.evidence import Arrival, Scene
from vision.reading import Die, Doubt

MOST_CANDIDATES = 10
MOST_DICE = 12  # of a scene; more are too many in any case
SURELY_A_DIE = 0.7  # a chance
FAINTEST = -4.0  # the log odds below which something faint is not taken for one more die of the throw


@dataclass(frozen=True)
class ThrowCandidate:
    at: int  # the scene's place in the follower's log
    time: float
    faces: Mapping[int, int]  # by the dice's identities
    unsure: frozenset[int] = frozenset()  # identities
    side: float | None = None
    manner: float | None = None  # as `Habits.manner` gives it
    in_view: Mapping[int, int] = field(default_factory=dict)  # the faces of the other dice that are clearly seen
    origins: Mapping[int, int] = field(default_factory=dict)  # what those that came with it were known as before
    knocked: frozenset[int] = frozenset()  # those that came with it, and may be keepers that it has moved
    displaced: int = 0  # dice that were seen to leave their places as it rolled in
    covered: frozenset[int] = frozenset()  # still others, that are out of sight or not clearly seen
    possible_die: bool = False  # something came with it that may be one more die
    moved: frozenset[int] = frozenset()  # those of its dice that have since been slid or carried
    picked: Dice = ()  # the legal keep that has since been singled out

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
        unseen = [min(0, *self.faces) - 1 - index for index in range(len(left))] if self.faces else range(-len(left), 0)
        faces |= dict(zip([*changed, *unseen], left, strict=False))
        return replace(self, faces=faces, unsure=frozenset(), possible_die=False, picked=())

    def after(self, scene: Scene) -> ThrowCandidate:
        """With its dice known by their new identities, where the scene shows them moved."""
        twins = {
            each.twin: each.identity for each in scene.arrivals if each.twin in self.faces and not each.is_uncovered
        }
        if not twins:
            return self
        faces = {twins.get(identity, identity): face for identity, face in self.faces.items()}
        unsure = frozenset(twins.get(identity, identity) for identity in self.unsure)
        return replace(self, faces=faces, unsure=unsure, moved=self.moved | set(twins.values()))

    def gone(self, scene: Scene) -> list[int]:
        """Its dice that are neither in view nor covered."""
        there = {*scene.lying, *scene.covered, *(arrival.identity for arrival in scene.arrivals)}
        return [identity for identity in self.faces if identity not in there]


def read_dice(scene: Scene) -> list[Arrival]:
    return [arrival for arrival in scene.arrivals if arrival.die.flaw is not Doubt.POSSIBLE_DIE][:MOST_DICE]


def scene_costs(scene: Scene) -> tuple[float, float, float]:
    """Of its arrivals having been thrown, moved and handed over, each over the likeliest of the three."""
    odds = scene.thrown, 0.0, scene.handed_over
    thrown, moved, handed_over = (max(odds) - each for each in odds)
    return min(thrown, costs.SUREST_GROUP), min(moved, costs.SUREST_GROUP), handed_over


def odds_of_a_throw(scene: Scene) -> float:
    """Against anything else."""
    return scene.thrown - max(scene.handed_over, 0) - math.log1p(math.exp(-abs(scene.handed_over)))


def candidates_of(scene: Scene, at: int, habits: Habits) -> list[tuple[float, ThrowCandidate]]:
    """The likeliest, each with its cost. Every face is a legal face, so the rules play no part here."""
    partial: list[tuple[float, dict[int, int]]] = [(0.0, {})]
    for arrival in read_dice(scene):
        belongs, apart = (
            costs.of_odds(costs.TEMPERED * odds, costs.SUREST_DIE) for odds in (arrival.thrown, -arrival.thrown)
        )
        faces = [(belongs + cost, {arrival.identity: face}) for face, cost in habits.faces(arrival.die).items()]
        grown = ((cost + more, known | face) for cost, known in partial for more, face in [(apart, {}), *faces])
        partial = heapq.nsmallest(MOST_CANDIDATES, grown, key=lambda each: each[0])
    found: dict[frozenset[tuple[int, int]], tuple[float, dict[int, int]]] = {}
    for cost, dice in sorted([*partial, *_mixed_up(scene, partial[0][1])], key=lambda each: each[0]):
        found.setdefault(frozenset(dice.items()), (cost, dice))
    return [(cost, _candidate(scene, at, dice, habits)) for cost, dice in found.values() if dice]


def _mixed_up(scene: Scene, likeliest: dict[int, int]) -> Iterator[tuple[float, dict[int, int]]]:
    """When thrown dice hit a keeper, it is hard to see which is which afterwards. What is picked up next tells."""
    for keeper in read_dice(scene) if scene.thrown > 0 else ():
        if keeper.identity in likeliest or keeper.is_uncovered or keeper.die.doubt:
            continue
        if keeper.displaced or keeper.twin:
            cost = costs.MIXED_UP_ALIKE if keeper.displaced in (None, keeper.twin) else costs.MIXED_UP
            for identity in likeliest:
                others = {each: face for each, face in likeliest.items() if each != identity}
                yield cost, others | {keeper.identity: keeper.die.value}


def _is_unclear(die: Die) -> bool:
    return die.doubt is not None and sum(die.chances) > SURELY_A_DIE


def _candidate(scene: Scene, at: int, faces: dict[int, int], habits: Habits) -> ThrowCandidate:
    read = read_dice(scene)
    beside = [arrival for arrival in read if arrival.identity not in faces]
    others = {**scene.lying, **{arrival.identity: arrival.die for arrival in beside}}
    in_view = {identity: die.value for identity, die in others.items() if not die.doubt}
    return ThrowCandidate(
        at,
        scene.time,
        faces,
        frozenset(arrival.identity for arrival in read if arrival.die.doubt and arrival.identity in faces),
        scene.side,
        habits.manner(odds_of_a_throw(scene), len(faces)) if scene.thrown < 2 * costs.SUREST_GROUP else None,
        in_view,
        {arrival.identity: old for arrival in beside if (old := arrival.twin)},
        frozenset(arrival.identity for arrival in beside if not arrival.is_uncovered),
        sum(arrival.displaced is not None for arrival in read),
        covered=frozenset(scene.covered).union(each for each, die in others.items() if _is_unclear(die)),
        possible_die=any(arrival not in read and arrival.thrown > FAINTEST for arrival in scene.arrivals),
    )
