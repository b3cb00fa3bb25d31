"""Every way in which a scene can be no throw. Each way must account for the dice, so that none of them is free."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from app.following.search import costs
from app.following.search.counting import all_dice, keeps_of, scoring_faces
from app.following.search.explanation import Anomaly, Explanation
from app.following.search.throw_candidates import ThrowCandidate, odds_of_a_throw, read_dice, scene_costs
from scorer.game import Game
from scorer.keeps import Dice
from vision.evidence import Arrival, Scene

PLAINLY_THROWN = 2.0  # log odds, from which dice are not passed over without a word
LIKELY_THROWN = 1.0  # the same, if several have new faces and are taken to have been only moved
HANDFUL = 3  # dice; fewer that turn over between turns are a toy, and no hand-over


def as_nothing(explanation: Explanation, scene: Scene, at: int) -> Iterator[Explanation]:
    still = _after_handling(explanation, scene)
    dice = [arrival for arrival in read_dice(scene) if not arrival.is_uncovered]
    if not dice:
        yield still
        return
    new = [arrival for arrival in dice if not (arrival.twin or arrival.displaced or arrival.die.doubt)]
    if len(new) == 1 and _awaits_a_die(still, scene):
        still = still.costing(costs.STRANGER)
    odds, overruled = odds_of_a_throw(scene), still.with_anomaly(at, scene.time, Anomaly.OVERRULED)
    turned_over = len(new) - _in_the_palm(still, scene) > 1 and odds > LIKELY_THROWN
    plainly = bool(new) and odds > PLAINLY_THROWN
    yield _as_moved(overruled if plainly or turned_over else still, scene, at, dice, new)
    yield from _as_stirred(overruled if plainly else still, scene, at, dice)


def _after_handling(explanation: Explanation, scene: Scene) -> Explanation:
    """What people do with dice says what they take them for. Nobody picks keepers out of a hand-over."""
    game, last, ignored = explanation.game, explanation.last, explanation.ignored
    if ignored:
        after = _with_pick(game, ignored.after(scene), scene)
        paid = costs.PICKED_FROM * bool(after.picked and not ignored.picked)
        return replace(explanation, ignored=after, last=last and last.after(scene)).costing(paid)
    return replace(explanation, last=_with_pick(game, last.after(scene), scene)) if last else explanation


def _with_pick(game: Game, cast: ThrowCandidate, scene: Scene) -> ThrowCandidate:
    """The dice that were moved or taken while others lie there, or else those others, if they are a legal keep."""
    handled = cast.moved.union(cast.gone(scene))
    parts = (_faces(cast, {each for each in cast.faces if (each in handled) == taken}) for taken in (True, False))
    keeps = keeps_of(game, cast.dice)
    picked = next((part for part in parts if part in keeps and len(part) < len(cast.faces)), cast.picked)
    return cast if picked == cast.picked else replace(cast, picked=picked)


def _faces(cast: ThrowCandidate, identities: set[int]) -> Dice:
    return tuple(sorted(cast.faces[identity] for identity in identities if identity in cast.faces))


def _awaits_a_die(explanation: Explanation, scene: Scene) -> bool:
    """Whether the last throw lacks one, or has had an unsure one picked up."""
    last = explanation.last
    picked_up = last is not None and bool(last.unsure) and set(last.gone(scene)) == last.unsure
    return picked_up or explanation.hitch is Anomaly.TOO_FEW


def _as_moved(explanation: Explanation, scene: Scene, at: int, dice: list[Arrival], new: list[Arrival]) -> Explanation:
    _, moved, stirred = scene_costs(scene)
    unaccounted = max(len(new) - _in_the_palm(explanation, scene), 0)
    if new and not unaccounted and len(dice) < all_dice(explanation.game):  # all of them are a hand-over
        moved = min(moved, stirred + costs.LAID_DOWN)
    moved += costs.PUT_BACK * _are_the_rest(explanation, dice)
    turned = {each.identity for each in dice if not each.twin or each.twin in explanation.turned}
    in_view = {*scene.lying, *scene.covered}
    ignored = _as_a_throw(scene, at, dice) if unaccounted and len(dice) > 1 else explanation.ignored
    explanation = replace(explanation, turned=explanation.turned & in_view | turned, ignored=ignored)
    return explanation.costing(moved + costs.TURNED_OVER * unaccounted)


def _are_the_rest(explanation: Explanation, dice: list[Arrival]) -> bool:
    """Whether these are the dice that the player would throw on with."""
    last, game = explanation.last, explanation.game
    if last is None or not game.state.hand.throw or explanation.stirred:
        return False
    scoring = scoring_faces(game, last.dice)
    return {each.identity for each in dice} == {each for each, face in last.faces.items() if face not in scoring}


def _as_a_throw(scene: Scene, at: int, dice: list[Arrival], beside: dict[int, int] | None = None) -> ThrowCandidate:
    return ThrowCandidate(at, scene.time, (beside or {}) | {each.identity: each.die.value for each in dice})


def _in_the_palm(explanation: Explanation, scene: Scene) -> int:
    """How many keepers may have been out of view until now."""
    last, game = explanation.last, explanation.game
    if last is None:
        return 0
    scoring = scoring_faces(game, last.dice)
    here = {*scene.lying, *(each.identity for each in scene.arrivals if each.twin)}
    taken = sum(last.faces[identity] in scoring for identity in last.faces if identity not in here)
    earlier = all_dice(game) - len(last.faces) - sum(identity not in last.faces for identity in here)
    return taken + max(earlier, 0)


def _as_stirred(explanation: Explanation, scene: Scene, at: int, dice: list[Arrival]) -> Iterator[Explanation]:
    """The turn is over, and the dice were handed on, played with, or thrown for practice."""
    thrown, _, stirred = scene_costs(scene)
    before, table = explanation.ignored if explanation.stirred else None, explanation.table
    there = {each: face for each, face in (before.faces if before else {}).items() if each in scene.lying}
    again = before is not None and min(len(dice), len(before.faces) - len(there)) >= HANDFUL
    after = replace(explanation, stirred=True, ignored=_as_a_throw(scene, at, dice, there))
    after = after.with_anomaly(at, scene.time, Anomaly.STANDSTILL) if again else after
    yield after.costing(stirred + (costs.HANDED_AGAIN * again if before else _first_hand_over(explanation, scene)))
    if thrown < stirred:
        if len(dice) >= all_dice(explanation.game) - 1:
            after = after.with_anomaly(at, scene.time, Anomaly.PRACTICE)
        after = after.costing(costs.FEW * (len(dice) < all_dice(explanation.game)) + _keepers_left(explanation, scene))
        after = replace(after, table=table.with_oddity("practice"))
        yield after.costing(thrown + costs.PRACTICE - table.relief("practice") + costs.HANDED_AGAIN * again)


def _first_hand_over(explanation: Explanation, scene: Scene) -> float:
    game, table, last = explanation.game, explanation.table, explanation.last
    cost = -math.log(2 * table.hand_overs.chance(True))  # the fitted odds take it for an even chance
    if not game.moves:
        return cost + costs.BEFORE_THE_GAME
    cost += _keepers_left(explanation, scene)
    step = explanation.steps.get(last.at) if last else None
    return cost + (min(table.sides.cost(step.meaning.thrower, scene.side), costs.FROM_ANOTHER) if step else 0)


def _keepers_left(explanation: Explanation, scene: Scene) -> float:
    game, last = explanation.game, explanation.last
    lie_there = last and game.state.hand.throw and _faces(last, set(scene.lying)) in keeps_of(game, last.dice)
    return costs.KEEPERS_LEFT if lie_there else 0.0
