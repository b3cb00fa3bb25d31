"""Every way in which a scene can be a throw, or the late part of one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from app.following.search import costs
from app.following.search.counting import all_dice, aside, scoring_faces
from app.following.search.explanation import Anomaly, Explanation
from app.following.search.throw_candidates import ThrowCandidate, read_dice, scene_costs
from app.following.search.throws import with_throw
from app.following.search.transitions import SearchOptions
from scorer.moves import Throw
from vision.evidence import Arrival, Scene
from vision.reading import Die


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
    late = min(thrown, costs.NOT_ROLLED) if _from_elsewhere(scene) and not _is_whole(explanation, scene) else thrown
    if explanation.cost + late - explanation.last_cost < setting.most_cost:
        yield from _as_late(explanation.costing(late), scene, cast, setting)


def _from_elsewhere(scene: Scene) -> bool:
    """Whether the scene has just one die that is none of those that were in view."""
    read = [arrival for arrival in read_dice(scene) if not arrival.is_uncovered]
    new = [arrival for arrival in read if not (arrival.twin or arrival.displaced)]
    return len(new) == 1 or (len(read) == 1 and read[0].twin in scene.covered)


def _is_whole(explanation: Explanation, scene: Scene) -> bool:
    """Whether a new die can be one that was just picked up from the last throw, which had no fault."""
    last = explanation.last
    return last is not None and not (explanation.hitch or last.unsure) and bool(last.gone(scene))


def _was_typed(explanation: Explanation, cast: ThrowCandidate) -> bool:
    """Whether someone typed this very throw before the camera had read it."""
    last = explanation.game.moves[-1:]
    return explanation.typed and len(cast.faces) <= all_dice(explanation.game) and last == (Throw(cast.dice),)


def _as_late(
    explanation: Explanation, scene: Scene, cast: ThrowCandidate, setting: SearchOptions
) -> Iterator[Explanation]:
    last, start = explanation.last, _without_last(explanation)
    if last is None or start is None or len(cast.faces) >= all_dice(explanation.game):
        return
    others = replace(scene, arrivals=tuple(each for each in scene.arrivals if each.identity not in cast.faces))
    last = last.after(others)
    for cost, replaced, oddity in _late_ways(explanation, last, last.gone(others), scene, cast):
        faces = {identity: face for identity, face in last.faces.items() if identity not in replaced} | {**cast.faces}
        if len(faces) > all_dice(explanation.game) or cost > costs.SUREST_GROUP:
            continue
        whole = replace(last, at=cast.at, time=cast.time, faces=faces, possible_die=cast.possible_die, picked=())
        whole = replace(whole, unsure=(last.unsure | cast.unsure) & set(faces))
        begun = replace(start, table=start.table.with_oddity(oddity)) if oddity else start
        for child in with_throw(begun.costing(cost), whole, setting):
            if (step := child.steps.get(cast.at)) and step.meaning.hitch is not Anomaly.THROW_UNSEEN:
                child = child.costing(start.table.sides.cost(step.meaning.thrower, cast.side))
                yield child.with_step(cast.at, replace(step, meaning=replace(step.meaning, late=True)))


def _late_ways(
    explanation: Explanation, last: ThrowCandidate, gone: list[int], scene: Scene, cast: ThrowCandidate
) -> Iterator[tuple[float, list[int], str]]:
    """The cost of each way for these dice to join the last throw, the dice that they replace, and what is odd in it."""
    table, waited = explanation.table, cast.time - last.time
    late = costs.AT_ONCE if waited < costs.SOON * table.pace else costs.LATE_DIE
    late += costs.LONG_AFTER * (waited > costs.LATE_S)
    after = costs.AFTER_HAND_OVER * explanation.stirred
    early = costs.KEPT_OVER if explanation.hitch is Anomaly.TOO_FEW and _from_elsewhere(scene) else costs.KEPT_EARLY
    after += early * bool(last.moved)
    scoring = scoring_faces(explanation.game, last.dice)
    yield late + after + sum(early if last.faces[each] in scoring else costs.LEFT_LYING for each in gone), [], ""
    if not 0 < len(gone) <= len(cast.faces):
        return
    rolled_on = {arrival.displaced for arrival in scene.arrivals}  # they had only seemed to rest
    if len(cast.faces) > len(gone):  # or the late die knocked them
        rolled_on |= {arrival.twin for arrival in scene.arrivals}
    odd = sum(identity not in last.unsure and identity not in rolled_on for identity in gone)
    cost = (costs.LATE_DIE + costs.THROWN_AGAIN) * odd - table.relief("again") * bool(odd)
    cost += costs.WAS_COCKED * (len(gone) - odd) + costs.LONG_AFTER * (waited > costs.LATE_S)
    yield cost + after + late * (len(cast.faces) > len(gone)), gone, "again" if odd else ""


def as_given(explanation: Explanation, cast: ThrowCandidate, setting: SearchOptions, late: bool) -> list[Explanation]:
    """A player has said what the whole throw shows. `late` is for a scene that had only completed a throw."""
    if late and explanation.last and (start := _without_last(explanation)):
        return with_throw(start, replace(explanation.last.showing(cast.dice), at=cast.at, time=cast.time), setting)
    return with_throw(explanation, cast, setting)


def _without_last(explanation: Explanation) -> Explanation | None:
    """With the last throw taken back, to be fitted anew. What the evidence since has cost stays paid."""
    last, before = explanation.last, explanation.before
    if last is None or before is None:
        return None
    steps = {at: replace(step, replaced=True) if at == last.at else step for at, step in explanation.steps.items()}
    strain = before.strain + explanation.strain
    return replace(before, cost=explanation.cost - explanation.last_cost, strain=strain, steps=steps)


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
