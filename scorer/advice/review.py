"""Looking back at a game: how the chances moved, and how much was luck and how much was choice."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace

from scorer.advice.points import for_points
from scorer.advice.position import Position, order
from scorer.advice.ranking import Action, Option, advise
from scorer.advice.solver import FORBIDDEN
from scorer.advice.table import WinTable
from scorer.advice.takeover import advise_takeover
from scorer.advice.winning import everyones_chance, for_winning, payoffs
from scorer.game import Game
from scorer.keeps import Dice, wins_at_once
from scorer.moves import Bank, End, Handicap, Keep, Piggyback, TableMove, Throw
from scorer.seating import winners
from scorer.state import Offer, State

# A choice that costs less than this counts as the best, since no player could tell the two apart.
AS_GOOD_POINTS = 5
AS_GOOD_CHANCE = 0.0005


@dataclass(frozen=True)
class Decision:
    player: int  # the player's number
    round: int
    throw: Dice
    kept: Dice
    action: Action
    best: Option
    cost: float


@dataclass(frozen=True)
class Choices:
    """How one player chose, where there was more than one thing to do."""

    made: int = 0
    best: int = 0  # how many of them were the best, or as good as
    points_lost: int = 0  # what the others cost, on average


@dataclass(frozen=True)
class Review:
    """Luck and costs are in chance of winning if `by_chance`, and otherwise in points. Typed turns have neither."""

    by_chance: bool
    totals: list[dict[int, int]] = field(default_factory=list)  # at the start and after each turn, by player number
    chances: list[dict[int, float]] = field(default_factory=list)  # the same; empty unless `by_chance`
    luck: dict[int, float] = field(default_factory=lambda: defaultdict(float))  # from a player's own throws
    decisions: list[Decision] = field(default_factory=list)  # the costliest first
    luck_points: dict[int, float] = field(default_factory=lambda: defaultdict(float))  # `luck`, always in points
    chosen: dict[int, Choices] = field(default_factory=dict)

    def choices(self, player: int) -> Choices:
        return self.chosen.get(player, Choices())

    def given_away(self, player: int) -> float:
        return sum(decision.cost for decision in self.decisions if decision.player == player)


def review(game: Game, table: WinTable | None) -> Review:
    """It is in points unless `table` fits the whole game."""
    every_rules = (game.first_rules, *(change.after for change in game.state.rule_changes))
    if table is not None and not (all(map(table.fits, every_rules)) and len(game.state.players) > 1):
        table = None
    result = Review(by_chance=table is not None)
    _note_standings(result, game.before(0).state, table)
    keeping: State | None = None  # the state in which the latest keep was chosen
    for before, move, after in game.steps():
        if isinstance(move, Handicap | End):  # they are no turns, but change how the game stands
            del result.totals[-1], result.chances[-1:]
            _note_standings(result, after, table)
        if isinstance(move, TableMove):
            keeping = keeping if after.hand.begun else None
            continue
        if table is None or len(before.active) > 1:  # playing on alone decides nothing
            if keeping and isinstance(move, Throw | Bank):
                _judge_keep(result, keeping, before, "throw" if isinstance(move, Throw) else "bank", table)
            if isinstance(move, Throw | Piggyback) and (offer := game.before(before.moves).offer):
                _judge_takeover(result, before, offer, isinstance(move, Piggyback), table)
            if isinstance(move, Throw):
                _note_luck(result, before, move.dice, table)
        keeping = before if isinstance(move, Keep) else None
        if not after.hand.begun:
            _note_standings(result, after, table)
    result.decisions.sort(key=lambda decision: -decision.cost)
    return result


def _position(state: State, table: WinTable | None) -> Position:
    position = Position.of(state, state.rules)
    return position if table else replace(position, others=())


def _value(action: Action, state: State, table: WinTable | None) -> float:
    position, points = _position(state, table), state.hand.points
    aim = for_winning(position, table, points) if table else for_points(position, points)
    return aim.value(action, points, state.hand.dice_left, extendable=state.hand.extendable)


def _judge_keep(result: Review, keeping: State, kept: State, action: Action, table: WinTable | None) -> None:
    hand, throw, number = keeping.hand, keeping.hand.throw, kept.player.number
    options = advise(throw, replace(_position(kept, table), turn_points=hand.points, extendable=hand.extendable), table)
    cost = options[0].worth - _value(action, kept, table)
    if cost > 1e-6:
        result.decisions.append(Decision(number, kept.round, throw, kept.hand.kept[-1], action, options[0], cost))
    if len(options) > 1 or _value("bank", kept, None) > FORBIDDEN:
        _count(result, number, cost, options[0].expected_points - _value(action, kept, None))


def _judge_takeover(result: Review, state: State, offer: Offer, took: bool, table: WinTable | None) -> None:
    costs = []
    for chances in (table, None):
        advice = advise_takeover(_position(state, chances), offer, chances)
        costs.append(advice.fresh - advice.taken if took else advice.taken - advice.fresh)
    _count(result, state.player.number, *costs)


def _count(result: Review, player: int, cost: float, points: float) -> None:
    so_far, best = result.choices(player), cost < (AS_GOOD_CHANCE if result.by_chance else AS_GOOD_POINTS)
    lost = 0 if best else max(round(points), 0)
    result.chosen[player] = Choices(so_far.made + 1, so_far.best + best, so_far.points_lost + lost)


def _note_luck(result: Review, state: State, dice: Dice, table: WinTable | None) -> None:
    for luck, chances in ((result.luck, table), (result.luck_points, None)):
        worth = _worth_of_throw(dice, _position(state, chances), chances)
        luck[state.player.number] += worth - _value("throw", state, chances)


def _worth_of_throw(dice: Dice, position: Position, table: WinTable | None) -> float:
    if options := advise(dice, position, table):
        return options[0].worth
    if wins_at_once(dice, position.rules):
        return 1.0 if table else 0.0
    all_dice = len(dice) == position.rules.dice
    if table is None:
        return -position.penalties[all_dice]
    endings = payoffs(position, table, 1)[1]
    return float((endings.first_bust if all_dice else endings.bust)[0])


def _note_standings(result: Review, state: State, table: WinTable | None) -> None:
    result.totals.append({player.number: player.total for player in state.players})
    if table is None:
        return
    if state.over or len(state.active) == 1:
        won = winners(state) or state.active
        result.chances.append({player.number: (player in won) / len(won) for player in state.active})
    else:
        chances = dict(zip(order(state), everyones_chance(Position.of(state, state.rules), table), strict=True))
        result.chances.append({player.number: chances.get(player.number, 0.0) for player in state.active})
