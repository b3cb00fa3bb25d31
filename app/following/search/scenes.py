"""Every explanation that one scene can make of another: a throw, the late part of one, or nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from app.following.search import costs
from app.following.search.explanation import Anomaly, Explanation
from app.following.search.throw_candidates import ThrowCandidate
from app.following.search.throws import with_throw
from app.following.search.transitions import SearchOptions, aside
from scorer.keeps import legal_keeps
from scorer.moves import Throw
from scorer.numbers import DICE
from vision.evidence import Arrival, Scene
from vision.reading import Die, Doubt


def scene_costs(scene: Scene) -> tuple[float, float, float]:
    """Of its arrivals having been thrown, moved and handed over, each over the likeliest of the three."""
    odds = scene.thrown, 0.0, scene.handed_over
    thrown, moved, handed_over = (max(odds) - each for each in odds)
    return min(thrown, costs.SUREST_GROUP), min(moved, costs.SUREST_GROUP), handed_over


def as_nothing(explanation: Explanation, scene: Scene) -> Iterator[Explanation]:
    _, moved, handed_over = scene_costs(scene)
    still = replace(explanation, last=explanation.last and explanation.last.after(scene))
    if explanation.handed_over:  # a hand-over may come in several parts
        yield still.costing(min(moved, handed_over))
    else:
        still = still.costing(costs.STRANGER * _is_awaited(still, scene))
        yield still.costing(moved)
        yield replace(still, handed_over=True).costing(handed_over + explanation.hand_overs.cost(True))


def _is_awaited(explanation: Explanation, scene: Scene) -> bool:
    """Whether a new die shows clearly while the last throw lacks one, or has had an unsure one picked up."""
    if any(arrival.die.doubt for arrival in scene.arrivals) or not _from_elsewhere(scene):
        return False
    last = explanation.last
    picked_up = last is not None and bool(last.unsure) and set(_gone(last, scene)) == last.unsure
    return picked_up or explanation.hitch is Anomaly.TOO_FEW


def _gone(cast: ThrowCandidate, scene: Scene) -> list[int]:
    """Its dice that are neither in view nor covered. The cast is as it lies after the scene."""
    there = set(scene.lying) | {each.identity for each in scene.arrivals} | set(scene.covered)
    return [identity for identity in cast.faces if identity not in there]


def as_thrown(
    explanation: Explanation, scene: Scene, cast: ThrowCandidate, setting: SearchOptions
) -> Iterator[Explanation]:
    thrown = scene_costs(scene)[0]
    if _was_typed(explanation, cast):
        yield replace(explanation, last=cast, typed=False).costing(thrown)
        return
    if explanation.cost + thrown < setting.most_cost:
        yield from with_throw(explanation.costing(thrown), cast, setting)
    # The last die of a throw need not roll in: it may have been hidden, or fetched from the floor.
    late = min(thrown, costs.NOT_ROLLED) if _from_elsewhere(scene) else thrown
    if explanation.cost + late - explanation.last_cost < setting.most_cost:
        yield from _as_late(explanation.costing(late), scene, cast, setting)


def _from_elsewhere(scene: Scene) -> bool:
    """Whether the scene has just one die that is none of those that were in view."""
    read = [arrival for arrival in scene.arrivals if arrival.die.flaw is not Doubt.POSSIBLE_DIE]
    new = [arrival for arrival in read if not (arrival.twin or arrival.displaced)]
    return len(new) == 1 or (len(read) == 1 and read[0].twin in scene.covered)


def _was_typed(explanation: Explanation, cast: ThrowCandidate) -> bool:
    """Whether someone typed this very throw before the camera had read it."""
    moves = explanation.game.moves
    return explanation.typed and bool(moves) and len(cast.faces) <= DICE and moves[-1] == Throw(cast.dice)


def _as_late(
    explanation: Explanation, scene: Scene, cast: ThrowCandidate, setting: SearchOptions
) -> Iterator[Explanation]:
    last, start = explanation.last, _without_last(explanation)
    if last is None or start is None or len(cast.faces) >= DICE - 1:
        return
    moved = replace(scene, arrivals=tuple(each for each in scene.arrivals if each.identity not in cast.faces))
    last = last.after(moved)
    gone = _gone(last, moved)
    untouched = {arrival.displaced for arrival in scene.arrivals}  # they seemed to rest, and rolled on
    if len(cast.faces) > len(gone):  # or the late die knocked them
        untouched |= {arrival.twin for arrival in scene.arrivals}
    waited = cast.time - last.time
    late = costs.LATE_DIE * (0.25 if waited < costs.AT_ONCE_S else 1 if waited < costs.LATE_S else 2)
    scoring = {face for keep in legal_keeps(last.dice[:DICE], explanation.game.rules) for face in keep}
    early = costs.KEPT_OVER if explanation.hitch is Anomaly.TOO_FEW and _from_elsewhere(scene) else costs.KEPT_EARLY
    taken = sum(early if last.faces[identity] in scoring else costs.LEFT_LYING for identity in gone)
    options: list[tuple[float, list[int]]] = [(late + taken, [])]
    if gone and len(gone) <= len(cast.faces):
        expected = [identity for identity in gone if identity in last.unsure or identity in untouched]
        again = (late + costs.THROWN_AGAIN) * (len(gone) - len(expected)) + 0.5 * len(expected)
        options.append((again + late * (len(cast.faces) > len(gone)), gone))
    for cost, replaced in options:
        faces = {identity: face for identity, face in last.faces.items() if identity not in replaced}
        faces |= cast.faces
        if len(faces) > DICE or cost > costs.SUREST_GROUP:
            continue
        whole = replace(last, at=cast.at, time=cast.time, faces=faces, possible_die=cast.possible_die)
        whole = replace(whole, unsure=(last.unsure | cast.unsure) & set(faces), left_out=cast.left_out)
        for child in with_throw(start.costing(cost), whole, setting):
            if (step := child.steps.get(cast.at)) and step.meaning.hitch is not Anomaly.THROW_UNSEEN:
                others = tuple(replace(other, meaning=replace(other.meaning, late=True)) for other in step.others)
                yield child.with_step(cast.at, replace(step, meaning=replace(step.meaning, late=True), others=others))


def as_given(explanation: Explanation, cast: ThrowCandidate, setting: SearchOptions, late: bool) -> list[Explanation]:
    """A player has said what the whole throw shows. `late` is for a scene that had only completed a throw."""
    if late and explanation.last and (start := _without_last(explanation)):
        return with_throw(start, replace(cast, in_view=explanation.last.in_view, side=explanation.last.side), setting)
    return with_throw(explanation, cast, setting)


def _without_last(explanation: Explanation) -> Explanation | None:
    """With the last throw taken back, to be fitted anew. What the evidence since has cost stays paid."""
    last, before = explanation.last, explanation.before
    if last is None or before is None:
        return None
    steps = {at: replace(step, replaced=True) if at == last.at else step for at, step in explanation.steps.items()}
    return replace(before, cost=explanation.cost - explanation.last_cost, steps=steps)


def better_look(scene: Scene, later: Scene) -> Scene | None:
    """The scene with its unsure dice as a later one shows them, if that says anything new."""
    arrivals = tuple(
        _showing(arrival, die)
        if arrival.die.doubt and (die := later.lying.get(arrival.identity)) and not die.doubt
        else arrival
        for arrival in scene.arrivals
    )
    return replace(scene, arrivals=arrivals) if arrivals != scene.arrivals else None


def _showing(arrival: Arrival, die: Die) -> Arrival:
    twin = arrival.twin if die.value == arrival.die.value else None  # it was paired by the face that was misread
    return replace(arrival, die=die, thrown=max(arrival.thrown, 0.0), twin=twin)


def lying_as_thrown(scene: Scene, explanation: Explanation) -> Scene | None:
    """The scene as if the dice in view had just been thrown, but for those that the game has set aside."""
    dice = {**scene.lying, **{arrival.identity: arrival.die for arrival in scene.arrivals}}
    hand, kept = explanation.game.state.hand, aside(explanation.game)
    keepers: dict[int, Die] = {}
    old = explanation.last.faces if explanation.last and hand.throw else {}
    for identity, die in sorted(dice.items()):  # keepers have lain there longest
        if identity in old or (kept[die.value] and len(dice) - len(keepers) > hand.dice_left):
            kept[die.value] -= identity not in old
            keepers[identity] = die
    arrivals = tuple(Arrival(each, die, costs.SUREST_DIE) for each, die in dice.items() if each not in keepers)
    return Scene(scene.time, arrivals, keepers, thrown=2 * costs.SUREST_GROUP) if arrivals else None
