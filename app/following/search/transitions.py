"""What the players can have done between the game as it stands and a throw of so many dice, and how likely that is."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.following.learning.daring import Decision
from app.following.learning.habits import Habits
from app.following.learning.table import Keepers
from app.following.search import costs
from app.following.search.counting import all_dice, aside, fresh_dice, keeps_of
from app.following.search.explanation import Explanation, Lead
from app.following.search.throw_candidates import ThrowCandidate
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.keeps import Dice, holds
from scorer.moves import Bank, Bust, Keep, Piggyback, Skip

MOST_PASSED_OVER = 2


@dataclass(frozen=True)
class SearchOptions:
    """What all explanations share when a scene comes."""

    habits: Habits
    following: bool = True  # off, only a throw that the game waits for is taken
    picked: Dice = ()  # the keep that is picked on a screen
    most_cost: float = math.inf  # of an explanation that is worth making


@dataclass(frozen=True)
class Ready:
    """The game as it stood when the dice were thrown."""

    game: Game
    cost: float
    lead: Lead = Lead.NOTHING
    keep: Dice = ()
    points: int = 0  # set aside in the turn that went before
    refusal: IllegalMove | None = None  # why they could not be banked
    decision: Decision | None = None  # to bank or throw on, where that was a free choice
    keepers: Keepers | None = None  # where the keep lies, if that can be seen
    strangers: frozenset[int] = frozenset()  # dice in view that it does not account for
    at_odds: bool = False  # the dice in view say that something else was kept

    def costing(self, more: float) -> Ready:
        return replace(self, cost=self.cost + more) if more else self


def leads(explanation: Explanation, cast: ThrowCandidate, count: int, setting: SearchOptions) -> list[Ready]:
    """Each way to a game that waits for `count` dice, or that is over."""
    game, hand = explanation.game, explanation.game.state.hand
    found = [Ready(game, 0.0)] if not hand.throw and count == hand.dice_left else []
    fresh = count == fresh_dice(game)
    if setting.following:
        found += _throwing_on(explanation, cast, count, setting)
    if setting.following and (fresh or game.rules.piggyback):
        ended = ending(explanation, setting) if hand.begun else Ready(game, 0.0)
        out_of_turn = costs.IN_A_GAP if explanation.blind else costs.OUT_OF_TURN
        found += [ended] if fresh and hand.begun else []
        if ended.game.offer and ended.game.offer.dice_left == count:
            found.append(
                replace(ended, game=ended.game.play(Piggyback()), lead=Lead.TOOK_OVER).costing(costs.TAKEN_OVER)
            )
        if (
            fresh
            and (cast.side is not None or explanation.blind)
            and explanation.cost + out_of_turn < setting.most_cost
        ):
            found += _passing_over(ended, out_of_turn)
    return [ready.costing(thrower_cost(explanation, ready.game, cast, setting)) for ready in found]


def thrower_cost(explanation: Explanation, game: Game, cast: ThrowCandidate, setting: SearchOptions) -> float:
    """Of a throw from this side, and in this manner, by whoever is due in this game."""
    if game.state.over:
        return 0.0
    table, player = explanation.table, game.state.queue[0]
    manner = 0.0 if cast.manner is None else table.manners.cost(player, cast.manner, setting.habits)
    return table.sides.cost(player, cast.side) + manner


def ending(explanation: Explanation, setting: SearchOptions) -> Ready:
    """A turn that has begun ends with the highest keep that may be banked, or the one that was picked on a screen."""
    game = explanation.game
    keeps = keeps_of(game, game.state.hand.throw)
    keep = game.keep_to_bank() or next(iter(keeps), ())
    if setting.picked in keeps and not game.refusal(Keep(setting.picked), Bank()):
        keep = setting.picked
    kept = game.play(Keep(keep)) if keep else game
    hand = kept.state.hand
    if refusal := kept.refusal(Bank()):
        cost = costs.GAVE_UP + costs.GAVE_UP_HOT * hand.hot
        return Ready(kept.play(Bust()), cost, Lead.GAVE_UP, keep, hand.points, refusal)
    cost, decision = _deciding(explanation, kept, banks=True)
    return Ready(kept.play(Bank()), cost, Lead.BANKED, keep, hand.points, decision=decision)


def _deciding(explanation: Explanation, kept: Game, banks: bool) -> tuple[float, Decision | None]:
    """The cost of banking or throwing on, with the keep made."""
    state, hand = kept.state, kept.state.hand
    near_the_end = state.last_round or state.player.total + hand.points >= kept.rules.target
    if near_the_end or (not banks and kept.refusal(Bank())):
        return costs.HOT_AT_THE_END * (banks and hand.hot), None  # the totals or the rules decide, and not the dice
    decision = Decision(state.queue[0], hand.points, None if hand.hot else hand.dice_left, banks)
    cost = explanation.table.daring.cost(decision)
    if not banks:
        return min(cost, costs.GAMBLE), decision
    if hand.hot:
        cost = min(cost, costs.HOT_BANKED - explanation.table.relief("hot banked"))
    if state.player.opened or not kept.rules.opening:
        return cost, decision
    return min(cost, costs.JUST_OPENS + costs.GAMBLE * hand.hot), None


def _throwing_on(explanation: Explanation, cast: ThrowCandidate, count: int, setting: SearchOptions) -> Iterator[Ready]:
    game, throw = explanation.game, explanation.game.state.hand.throw
    keeps, hot = keeps_of(game, throw), count == all_dice(game)
    fitting = [keep for keep in keeps if len(keep) == len(throw) - (0 if hot else count)]
    singled = explanation.last.picked if explanation.last else ()
    picked = next((keep for keep in (setting.picked, singled) if keep in fitting), None)
    for keep in fitting:
        kept = game.play(Keep(keep))
        cost, decision = _deciding(explanation, kept, banks=False)
        if picked:
            cost += costs.NOT_AS_PICKED * (keep != picked) + costs.AS_TAPPED * (picked == setting.picked)
        else:
            cost += costs.LOWER_KEEP * (keep != fitting[0]) + costs.NOT_AS_PICKED * (not holds(keep, singled))
            cost += costs.OVERLOOKED * (max(keeps.values()) - keeps[keep] >= costs.MUCH)
        cost += costs.AFTER_HAND_OVER * explanation.stirred
        ready = Ready(kept, cost, Lead.HOT if hot else Lead.KEPT, keep, kept.state.hand.points, decision=decision)
        yield _beside_the_throw(explanation, cast, ready)


def _beside_the_throw(explanation: Explanation, cast: ThrowCandidate, ready: Ready) -> Ready:
    """With the cost of the dice that lie beside a throw, where they do not fit the keep."""
    last, table, hand = explanation.last, explanation.table, ready.game.state.hand
    recorded = last.faces if last else {}
    new, missing = Counter(ready.keep), aside(ready.game)
    left, stayed, joined, others = 0.0, False, 0, set()
    for identity in sorted(cast.in_view, key=lambda identity: cast.origins.get(identity, identity) not in recorded):
        known = cast.origins.get(identity, identity)
        face = recorded.get(known, cast.in_view[identity])
        untouched = last is not None and identity in recorded and identity not in last.moved
        if missing[face] and (new[face] or not untouched):
            missing[face] -= 1
            new[face] -= untouched
            stayed |= untouched
            joined += known != identity and known in recorded
        elif known in recorded and known == identity:
            left += costs.LEFT_LYING if untouched else costs.LEFT_OUT
        else:
            others.add(identity)
    from_nowhere = cast.knocked.intersection(cast.in_view) - set(cast.origins) - others
    ready = replace(ready, cost=ready.cost + left + costs.FROM_NOWHERE * len(from_nowhere), at_odds=left > 0)
    if hand.hot or hand.taken_over:
        return ready  # any others are another set's, or another player's
    lay_aside = len(last.moved & set(recorded)) + len(last.in_view) if last else 0
    vanished = max(lay_aside - len(set(cast.in_view) - cast.knocked), cast.displaced)
    knocked = min(len(others & cast.knocked), vanished)
    excused = min(len(others & explanation.turned) + knocked, missing.total())
    strangers = min(len(others) - excused, costs.MOST_STRANGERS)
    cost = strangers * (costs.STRANGER - table.relief("stranger") * (len(others) <= missing.total()))
    cost += costs.KNOCKED_OVER * min(knocked, excused) + costs.KEEPER_JOINS * joined
    hidden = missing.total() - len(others)
    keepers = Keepers.LEFT_LYING if stayed else Keepers.OUT_OF_VIEW if hidden >= len(ready.keep) else Keepers.MOVED
    covered = any(missing[recorded[each]] if each in recorded else True for each in cast.covered)
    if keepers is Keepers.OUT_OF_VIEW and covered:
        return replace(ready, cost=ready.cost + cost, strangers=frozenset(others))
    cost += table.keepers.cost(keepers.value) + costs.KEEPER_ASTRAY * (0 < hidden < len(ready.keep) and not covered)
    return replace(ready, cost=ready.cost + cost, keepers=keepers, strangers=frozenset(others))


def _passing_over(ended: Ready, cost: float) -> Iterator[Ready]:
    game = ended.game
    for passed in range(min(len(game.state.active) - 1, MOST_PASSED_OVER)):
        if not game.state.over:
            game = game.play(Skip())
            yield replace(ended, game=game, lead=Lead.PASSED_OVER).costing(cost + costs.ONE_MORE * passed)
