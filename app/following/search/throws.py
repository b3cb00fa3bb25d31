"""Fits one throw into an explanation, in every way that it can go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.following.learning.table import Table
from app.following.search import costs
from app.following.search.counting import all_dice, aside, fresh_dice, keeps_of, most_dice
from app.following.search.explanation import Anomaly, Cell, Explanation, Lead, Meaning, Step
from app.following.search.throw_candidates import ThrowCandidate
from app.following.search.transitions import Ready, SearchOptions, ending, leads, thrower_cost
from scorer.errors import BadKeep, IllegalMove
from scorer.keeps import FACES
from scorer.moves import Bust, Keep, Skip, Throw

MOST_HELD = 20  # throws of a turn that is not being followed
TIE_BREAK = 0.4  # nats; a die that was never seen is first taken to have scored nothing


def with_throw(explanation: Explanation, cast: ThrowCandidate, setting: SearchOptions) -> list[Explanation]:
    found, count, full = [], len(cast.faces), fresh_dice(explanation.game)
    if explanation.is_lost and (count != full or not setting.following):
        cost = costs.UNFOLLOWED + thrower_cost(explanation, explanation.game, cast, setting)
        cost += costs.AFTER_HAND_OVER * explanation.stirred
        cost += costs.THROW_UNSEEN * (count > len(explanation.held[-1].faces))  # the dice only get fewer
        held = (*explanation.held, cast)[:MOST_HELD]
        found = [replace(explanation, held=held, last=None, before=None, stirred=False, ignored=None).costing(cost)]
        if count != full - 1 or not setting.following:  # one less may be the next turn's, with a die astray
            return found
    return found + [child for start in released(explanation) for child in _fitted(start, cast, setting)]


def released(explanation: Explanation) -> list[Explanation]:
    """Play has gone on, so a throw that was held back must be written as well as it can be."""
    if explanation.hitch is None:
        return [explanation]
    game, freed = explanation.game, replace(explanation, held=(), hitch=None)
    if explanation.hitch is Anomaly.FORFEIT:
        return [freed]
    if explanation.is_lost:
        return [replace(freed, game=game if game.state.over else game.play(Skip()), last=None)]
    seen = explanation.held[0].dice
    if explanation.hitch is Anomaly.UNSURE_BUST:
        return [replace(freed, game=game.play(Throw(seen)))]
    # With the die that was never seen, it may have been a bust. That is left open on the sheet.
    throws = sorted(((*seen, face) for face in FACES), key=lambda dice: max(keeps_of(game, dice).values(), default=0))
    moves = dict.fromkeys(Throw(dice) if keeps_of(game, dice) else Skip() for dice in throws)
    freed = freed.costing(costs.NEVER_SHOWED)
    return [replace(freed, game=game.play(move)).costing(TIE_BREAK * order) for order, move in enumerate(moves)]


def _fitted(start: Explanation, cast: ThrowCandidate, setting: SearchOptions) -> Iterator[Explanation]:
    if start.game.state.over:
        yield replace(start, cost=start.cost + costs.AFTER_THE_END, last=None, before=None)
        return
    soon = start.last is not None and cast.time - start.last.time < costs.SOON * start.table.pace
    for ready, hitch in _options(start, cast, setting):
        game, state = ready.game, ready.game.state
        new_turn = bool(game.moves) and not state.hand.begun
        cost = ready.cost + costs.TOO_SOON * soon
        cost += start.table.hand_overs.cost(False) if new_turn and not start.stirred else 0
        if start.cost + cost <= setting.most_cost:
            yield Explanation(
                game.play(Throw(cast.dice)) if hitch is None and not state.over else game,
                start.cost + cost,
                {**start.steps, cast.at: _step(start, ready, cast, hitch, start.strain + cost)},
                _learnt(start, ready, cast, new_turn),
                last=cast,
                before=replace(start, before=None),
                last_cost=cost,
                held=(cast,) if hitch else (),
                hitch=hitch,
                turned=ready.strangers,
            )


def _options(start: Explanation, cast: ThrowCandidate, setting: SearchOptions) -> list[tuple[Ready, Anomaly | None]]:
    count, full = len(cast.faces), most_dice(start.game)
    whole = leads(start, cast, count, setting) if count <= full else []
    options = [(ready, _hitch_of(ready, cast)) for ready in whole]
    unseen = costs.LATE_DIE if cast.possible_die else costs.DIE_UNSEEN
    unseen += costs.STRANGER * len(cast.knocked.intersection(cast.in_view))  # it would be that one
    if count < full and start.cost + unseen < setting.most_cost:
        short = leads(start.costing(unseen), cast, count + 1, setting)
        options += [(ready.costing(unseen), Anomaly.TOO_FEW) for ready in short if not ready.game.state.over]
    if start.cost + (costs.IN_A_GAP if start.blind else costs.DIE_UNSEEN) * setting.following < setting.most_cost:
        options += _unfitted(start, cast, setting, fits=any(not ready.at_odds for ready in whole))
    return options


def _learnt(start: Explanation, ready: Ready, cast: ThrowCandidate, new_turn: bool) -> Table:
    table, state = start.table, ready.game.state
    if state.over:
        return table
    if ready.strangers - start.turned - cast.knocked:
        table = table.with_oddity("stranger")
    if ready.decision and ready.decision.banks and ready.decision.dice_left is None:
        table = table.with_oddity("hot banked")
    return replace(
        table.with_pause(cast.time - start.last.time) if start.last else table,
        sides=table.sides.with_throw(state.queue[0], cast.side),
        manners=table.manners if cast.manner is None else table.manners.with_throw(state.queue[0], cast.manner),
        daring=table.daring.after(ready.decision) if ready.decision else table.daring,
        hand_overs=table.hand_overs.after(start.stirred) if new_turn else table.hand_overs,
        keepers=table.keepers.after(ready.keepers.value) if ready.keepers else table.keepers,
    )


def _hitch_of(ready: Ready, cast: ThrowCandidate) -> Anomaly | None:
    bust = not ready.game.state.over and not keeps_of(ready.game, cast.dice)
    return Anomaly.UNSURE_BUST if bust and cast.unsure else None


def _unfitted(
    start: Explanation, cast: ThrowCandidate, setting: SearchOptions, fits: bool
) -> Iterator[tuple[Ready, Anomaly]]:
    """The ways in which a throw can be real and yet not follow from the game."""
    game, count, throw = start.game, len(cast.faces), start.game.state.hand.throw
    if not setting.following and game.state.hand.begun and not fits:
        yield Ready(game, 0.0), Anomaly.TAP_FIRST
        return
    if count > most_dice(game):
        yield Ready(game, costs.DIE_UNSEEN), Anomaly.TOO_MANY
        return
    most, after = max(map(len, keeps_of(game, throw)), default=0), costs.AFTER_HAND_OVER * start.stirred
    if refusal := _illegal_keep(start, cast):
        cost = costs.ILLEGAL_KEEP + costs.IDLE_DIE * max(len(throw) - count - most - 1, 0) + after
        cost += thrower_cost(start, game, cast, setting)
        yield Ready(game, cost, refusal=refusal), Anomaly.ILLEGAL_KEEP
        yield Ready(game.play(Bust()), cost + costs.FORFEIT, refusal=refusal), Anomaly.FORFEIT
    if count < all_dice(game):
        unseen = costs.IN_A_GAP if start.blind else costs.THROW_UNSEEN
        untouched = set(cast.in_view) & set(start.last.faces if start.last else ())
        unseen += costs.STRANGER * max(len(untouched) - most, 0)  # a throw in between would have taken them
        ended = [ending(start, setting)] if game.state.hand.begun else []
        for ready in [Ready(game, after * bool(ended)), *ended]:
            if not ready.game.state.over:
                yield ready.costing(unseen + thrower_cost(start, ready.game, cast, setting)), Anomaly.THROW_UNSEEN


def _illegal_keep(start: Explanation, cast: ThrowCandidate) -> IllegalMove | None:
    """The rule that was broken, if the dice that were not thrown again show it."""
    game, throw = start.game, start.game.state.hand.throw
    size = len(throw) - len(cast.faces)
    if not throw or size < 0 or len(cast.faces) == all_dice(game):
        return None
    if size == 0:
        return BadKeep("at least one scoring die must be kept")
    seen = (Counter(cast.in_view.values()) - aside(game)) & Counter(throw)
    return game.refusal(Keep(tuple(seen.elements()))) if seen.total() == size else None


def _step(start: Explanation, ready: Ready, cast: ThrowCandidate, hitch: Anomaly | None, strain: float) -> Step:
    game, before = ready.game, Cell.in_play(start.game)
    cell = before if hitch is Anomaly.FORFEIT else Cell.in_play(game) or before
    hitch = hitch or (Anomaly.ILLEGAL_KEEP if ready.at_odds else None)
    return Step(
        cast.time,
        Meaning(cast.dice, ready.lead, ready.keep, cell.player if cell else 0, hitch),
        len(game.moves),
        cell,
        before,
        ready.points,
        ready.refusal,
        tuple(cast.faces[identity] for identity in cast.unsure),
        assumed=ready.lead is not Lead.KEPT or len(cast.in_view) < all_dice(game) - len(cast.faces),
        strain=strain,
    )
