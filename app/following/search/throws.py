"""Fits one throw into an explanation, in every way that it can go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.following.search import costs
from app.following.search.explanation import Anomaly, Explanation, Lead, Meaning, Step
from app.following.search.throw_candidates import ThrowCandidate
from app.following.search.transitions import Ready, SearchOptions, aside, endings, leads, side_cost
from scorer.errors import BadKeep, IllegalMove
from scorer.game import Game
from scorer.keeps import FACES, legal_keeps
from scorer.moves import Bust, Keep, Skip, Throw
from scorer.numbers import DICE

MOST_HELD = 20  # throws of a turn that is not being followed


def with_throw(explanation: Explanation, cast: ThrowCandidate, setting: SearchOptions) -> list[Explanation]:
    found, count = [], len(cast.faces)
    if explanation.is_lost and (count != DICE or not setting.following):
        cost = costs.UNFOLLOWED + side_cost(explanation, explanation.game, cast, setting)
        cost += costs.AFTER_HAND_OVER * explanation.handed_over
        cost += costs.THROW_UNSEEN * (count > len(explanation.held[-1].faces))  # the dice only get fewer
        held = (*explanation.held, cast)[:MOST_HELD]
        found = [replace(explanation, held=held, last=None, before=None, handed_over=False).costing(cost)]
        if count != DICE - 1 or not setting.following:  # five may be the next turn's, with one astray
            return found
    return found + [child for start in released(explanation) for child in _fitted(start, cast, setting)]


def released(explanation: Explanation) -> list[Explanation]:
    """Play has gone on, so a throw that was held back must be written as well as it can be."""
    game, freed = explanation.game, replace(explanation, held=(), hitch=None)
    if explanation.hitch is None or explanation.hitch is Anomaly.FORFEIT:
        return [freed]
    if explanation.is_lost:
        return [replace(freed, game=game if game.state.over else game.play(Skip()), last=None)]
    seen = explanation.held[0].dice
    if explanation.hitch is Anomaly.UNSURE_BUST:
        return [replace(freed, game=game.play(Throw(seen)))]
    # With the die that was never seen, it may have been a bust. That is left open on the sheet.
    throws = [(*seen, face) for face in sorted(FACES, key=lambda face: face in (1, 5, *seen))]
    moves = dict.fromkeys(Throw(dice) if legal_keeps(dice, game.rules) else Skip() for dice in throws)
    return [replace(freed, game=game.play(move), cost=freed.cost + 0.1 * order) for order, move in enumerate(moves)]


def _fitted(start: Explanation, cast: ThrowCandidate, setting: SearchOptions) -> Iterator[Explanation]:
    count = len(cast.faces)
    if start.game.state.over:
        yield replace(start, cost=start.cost + costs.AFTER_THE_END, last=None, before=None)
        return
    whole = leads(start, cast, count, setting) if count <= DICE else []
    options = [(ready, _hitch_of(ready, cast)) for ready in whole]
    unseen = costs.LATE_DIE if cast.possible_die else costs.DIE_UNSEEN
    if count < DICE and start.cost + unseen < setting.most_cost:
        short = leads(start.costing(unseen), cast, count + 1, setting)
        options += [(replace(r, cost=r.cost + unseen), Anomaly.TOO_FEW) for r in short if not r.game.state.over]
    if start.cost + (costs.IN_A_GAP if start.blind else costs.DIE_UNSEEN) * setting.following < setting.most_cost:
        options += _unfitted(start, cast, setting, fits=any(not ready.at_odds for ready in whole))
    steps = [_step(start, ready, cast, hitch) for ready, hitch in options]
    for (ready, hitch), step in zip(options, steps, strict=True):
        if start.cost + ready.cost > setting.most_cost:
            continue
        others = tuple(other for other in steps if other is not step)
        game, state = ready.game, ready.game.state
        written = hitch is None and not state.over
        new_turn = bool(game.moves) and not state.hand.begun
        cost = ready.cost + (start.hand_overs.cost(False) if new_turn and not start.handed_over else 0)
        yield Explanation(
            game.play(Throw(cast.dice)) if written else game,
            start.cost + cost,
            {**start.steps, cast.at: replace(step, others=others)},
            start.sides if state.over else start.sides.with_throw(state.player.number, cast.side),
            start.hand_overs.after(start.handed_over) if new_turn else start.hand_overs,
            last=cast,
            before=replace(start, before=None),
            last_cost=cost,
            held=(cast,) if hitch else (),
            hitch=hitch,
        )


def _hitch_of(ready: Ready, cast: ThrowCandidate) -> Anomaly | None:
    bust = not ready.game.state.over and not legal_keeps(cast.dice, ready.game.rules)
    return Anomaly.UNSURE_BUST if bust and cast.unsure else None


def _unfitted(
    start: Explanation, cast: ThrowCandidate, setting: SearchOptions, fits: bool
) -> Iterator[tuple[Ready, Anomaly]]:
    """The ways in which a throw can be real and yet not follow from the game."""
    game, count = start.game, len(cast.faces)
    if not setting.following and game.state.hand.begun and not fits:
        yield Ready(game, 0.0), Anomaly.TAP_FIRST
        return
    if count > DICE:
        yield Ready(game, costs.DIE_UNSEEN), Anomaly.TOO_MANY
        return
    most = max(map(len, legal_keeps(game.state.hand.throw, game.rules))) if game.state.hand.throw else 0
    if refusal := _illegal_keep(start, cast):
        idle = len(game.state.hand.throw) - count - most
        cost = costs.ILLEGAL_KEEP + costs.IDLE_DIE * max(idle - 1, 0) + side_cost(start, game, cast, setting)
        yield Ready(game, cost, refusal=refusal), Anomaly.ILLEGAL_KEEP
        yield Ready(game.play(Bust()), cost + costs.THROW_UNSEEN), Anomaly.FORFEIT
    if count < DICE:
        unseen = costs.IN_A_GAP if start.blind else costs.THROW_UNSEEN
        untouched = set(cast.in_view) & set(start.last.faces if start.last else ())
        unseen += costs.STRANGER * max(len(untouched) - most, 0)  # a throw in between would have taken them
        ended = [next(endings(game, setting))] if game.state.hand.begun else []
        for ready in [Ready(game, 0.0), *ended]:
            if not ready.game.state.over:
                cost = ready.cost + unseen + side_cost(start, ready.game, cast, setting)
                yield replace(ready, cost=cost), Anomaly.THROW_UNSEEN


def _illegal_keep(start: Explanation, cast: ThrowCandidate) -> IllegalMove | None:
    """The rule that was broken, if the dice that were not thrown again show it."""
    game, throw = start.game, start.game.state.hand.throw
    size = len(throw) - len(cast.faces)
    if not throw or size < 0 or len(cast.faces) == DICE:
        return None
    if size == 0:
        return BadKeep("at least one scoring die must be kept")
    seen = (Counter(cast.in_view.values()) - aside(game)) & Counter(throw)
    return game.refusal(Keep(tuple(seen.elements()))) if seen.total() == size else None


def _step(start: Explanation, ready: Ready, cast: ThrowCandidate, hitch: Anomaly | None) -> Step:
    game: Game = ready.game
    thrower = start.game.state.player if game.state.over or hitch is Anomaly.FORFEIT else game.state.player
    if hitch is None and cast.left_out:
        hitch = Anomaly.TOO_MANY
    elif hitch is None and ready.at_odds:
        hitch = Anomaly.ILLEGAL_KEEP
    return Step(
        cast.time,
        Meaning(cast.dice, ready.lead, ready.keep, thrower.number, hitch),
        len(game.moves),
        thrower.name,
        start.game.state.player.name,
        ready.points,
        ready.refusal,
        tuple(cast.faces[identity] for identity in cast.unsure),
        assumed=ready.lead is not Lead.KEPT or len(cast.in_view) < DICE - len(cast.faces),
    )
