"""What the players can have done between the game as it stands and a throw of so many dice, and how likely that is."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.following.search import costs
from app.following.search.costs import Habits
from app.following.search.explanation import Explanation, Lead
from app.following.search.throw_candidates import ThrowCandidate
from scorer.errors import IllegalMove
from scorer.game import Game
from scorer.keeps import Dice, legal_keeps
from scorer.moves import Bank, Bust, Keep, Piggyback, Skip
from scorer.numbers import DICE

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
    at_odds: bool = False  # the dice in view say that something else was kept


def leads(explanation: Explanation, cast: ThrowCandidate, count: int, setting: SearchOptions) -> list[Ready]:
    """Each way to a game that waits for `count` dice, or that is over."""
    game, hand = explanation.game, explanation.game.state.hand
    spare = setting.most_cost - explanation.cost
    found = [Ready(game, 0.0)] if not hand.throw and count == hand.dice_left else []
    if setting.following:
        found += _throwing_on(explanation, cast, count, setting)
        if count == DICE or game.rules.piggyback:
            ways = endings(game, setting) if hand.begun else iter([Ready(game, 0.0)])
            ended = list(ways) if spare > costs.LOWER_BANK else [next(ways)]
            out_of_turn = costs.IN_A_GAP if explanation.blind else costs.OUT_OF_TURN
            found += ended if count == DICE and hand.begun else []
            found += _taking_over(ended, count)
            if count == DICE and (cast.side is not None or explanation.blind) and spare > out_of_turn:
                found += _passing_over(ended[0], out_of_turn)
    return [replace(ready, cost=ready.cost + side_cost(explanation, ready.game, cast, setting)) for ready in found]


def side_cost(explanation: Explanation, game: Game, cast: ThrowCandidate, setting: SearchOptions) -> float:
    return 0.0 if game.state.over else explanation.sides.cost(game.state.player.number, cast.side, setting.habits)


def endings(game: Game, setting: SearchOptions) -> Iterator[Ready]:
    """The ways in which a turn that has begun can end, the likeliest first."""
    hand = game.state.hand
    keeps = list(legal_keeps(hand.throw, game.rules)) if hand.throw else [()]
    likeliest = game.keep_to_bank() or keeps[0]
    if setting.picked in keeps and setting.picked and not game.refusal(Keep(setting.picked), Bank()):
        likeliest = setting.picked
    for keep in sorted(keeps, key=lambda keep: keep != likeliest):
        kept = game.play(Keep(keep)) if keep else game
        points, left = kept.state.hand.points, kept.state.hand.dice_left
        if not (refusal := kept.refusal(Bank())):
            cost = _choice_cost(kept, left, True, setting) + (0 if keep == likeliest else costs.LOWER_BANK)
            yield Ready(kept.play(Bank()), cost, Lead.BANKED, keep, points)
        elif keep == likeliest:
            yield Ready(kept.play(Bust()), costs.GAVE_UP + 3 * kept.state.hand.hot, Lead.GAVE_UP, keep, points, refusal)


def _choice_cost(kept: Game, dice_left: int, banks: bool, setting: SearchOptions) -> float:
    """Of banking or throwing on, with the keep made."""
    state = kept.state
    near_the_end = state.last_round or state.player.total + state.hand.points >= kept.rules.target
    if near_the_end or (not banks and kept.refusal(Bank())):
        return 0.5 * (banks and state.hand.hot)  # the totals or the rules decide, and not the dice
    cost = setting.habits.banking(state.hand.points, dice_left, banks)
    if not banks:
        return min(cost, costs.GAMBLE)
    return cost if state.player.opened or not kept.rules.opening else min(cost, costs.JUST_OPENS)


def _throwing_on(explanation: Explanation, cast: ThrowCandidate, count: int, setting: SearchOptions) -> Iterator[Ready]:
    game, throw = explanation.game, explanation.game.state.hand.throw
    size = len(throw) - count % DICE
    keeps = legal_keeps(throw, game.rules) if throw else {}
    fitting = [keep for keep in keeps if len(keep) == size]
    for keep in fitting:
        kept = game.play(Keep(keep))
        if setting.picked in fitting:
            cost = costs.NOT_AS_PICKED * (keep != setting.picked)
        else:
            cost = costs.LOWER_KEEP * (keep != fitting[0])
            cost += costs.OVERLOOKED * (max(keeps.values()) - keeps[keep] >= costs.MUCH)
        cost += _choice_cost(kept, count, False, setting) + costs.AFTER_HAND_OVER * explanation.handed_over
        seen, at_odds = _view_cost(explanation, cast, keep, kept)
        lead = Lead.HOT if count == DICE else Lead.KEPT
        yield Ready(kept, cost + seen, lead, keep, kept.state.hand.points, at_odds=at_odds)


def aside(game: Game) -> Counter[int]:
    """The faces of the dice that are set aside, since all six were last thrown."""
    hand = game.state.hand
    faces = [face for keep in hand.kept for face in keep]
    return Counter(faces[max(0, len(faces) - (DICE - hand.dice_left)) :])


def _view_cost(explanation: Explanation, cast: ThrowCandidate, keep: Dice, kept: Game) -> tuple[float, bool]:
    """How badly the dice that lie beside a throw fit this keep, and whether one plainly contradicts it."""
    last = explanation.last
    recorded = last.faces if last else {}
    new, whole, known, strangers = Counter(keep), aside(kept), 0.0, 0
    for identity in sorted(cast.in_view, key=lambda identity: identity not in recorded):
        face = recorded.get(identity, cast.in_view[identity])
        untouched = last is not None and identity in recorded and identity not in last.moved
        if whole[face] and (new[face] or not untouched):
            whole[face] -= 1
            new[face] -= untouched
        elif identity in recorded:
            known += costs.LEFT_LYING if untouched else costs.LEFT_OUT
        else:
            strangers += 1
    if kept.state.hand.hot or kept.state.hand.taken_over:
        return known, known > 0  # any others are another set's, or another player's
    astray = whole.total() - strangers > 0 and whole != aside(kept) and not cast.covered
    return known + costs.STRANGER * min(strangers, 2) + costs.KEEPER_ASTRAY * astray, known > 0


def _taking_over(ended: list[Ready], count: int) -> Iterator[Ready]:
    for ready in ended:
        if ready.game.offer and ready.game.offer.dice_left == count:
            # Six dice after a bank on hot dice are taken over or fresh, and only the players know which.
            yield replace(ready, game=ready.game.play(Piggyback()), cost=ready.cost + 0.5, lead=Lead.TOOK_OVER)


def _passing_over(ended: Ready, cost: float) -> Iterator[Ready]:
    game = ended.game
    for passed in range(min(len(game.state.active) - 1, MOST_PASSED_OVER)):
        if not game.state.over:
            game = game.play(Skip())
            yield replace(ended, game=game, cost=ended.cost + cost + passed, lead=Lead.PASSED_OVER)
