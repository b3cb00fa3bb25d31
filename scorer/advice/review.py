"""Looking back at a game: how the chances moved, and how much was luck and how much was choice."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from scorer.advice.points import for_points
from scorer.advice.position import Position, order
from scorer.advice.ranking import Action, Option, advise
from scorer.advice.table import WinTable
from scorer.advice.winning import everyones_chance, for_winning, payoffs
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Bank, Keep, TableMove, Throw
from scorer.seating import winners
from scorer.state import State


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
class Review:
    """Luck and costs are in chance of winning if `by_chance`, and otherwise in points. Typed turns have neither."""

    by_chance: bool
    totals: list[dict[int, int]] = field(default_factory=list)  # at the start and after each turn, by player number
    chances: list[dict[int, float]] = field(default_factory=list)  # the same; empty unless `by_chance`
    luck: dict[int, float] = field(default_factory=lambda: defaultdict(float))  # from a player's own throws
    decisions: list[Decision] = field(default_factory=list)  # the costliest first

    def given_away(self, player: int) -> float:
        return sum(decision.cost for decision in self.decisions if decision.player == player)


def review(game: Game, table: WinTable | None) -> Review:
    if table is not None and not (table.fits(game.rules) and len(game.state.players) > 1):
        table = None
    result = Review(by_chance=table is not None)
    _note_standings(result, game.before(0).state, game, table)
    last_keep: tuple[Dice, Dice, Option] | None = None  # the throw, what was kept, and what was best
    for before, move, after in game.steps():
        if isinstance(move, TableMove):
            last_keep = last_keep if after.hand.begun else None
            continue
        position, number = Position.of(before, game.rules), before.player.number
        if table is None:
            position = Position(game.rules, position.me, (), position.turn_points, position.busts)
        if table is not None and not position.others:  # playing on alone decides nothing
            last_keep = None
        elif isinstance(move, Keep):
            last_keep = before.hand.throw, move.dice, advise(before.hand.throw, position, table)[0]
        else:
            if isinstance(move, Throw | Bank):
                action: Action = "throw" if isinstance(move, Throw) else "bank"
                points = position.turn_points
                aim = for_winning(position, table, points) if table else for_points(position, points)
                chosen = aim.value(action, points, before.hand.dice_left)
                if last_keep and (cost := last_keep[2].worth - chosen) > 1e-6:
                    result.decisions.append(Decision(number, before.round, *last_keep[:2], action, last_keep[2], cost))
                if isinstance(move, Throw):
                    result.luck[number] += _worth_of_throw(move.dice, position, table) - chosen
            last_keep = None
        if not after.hand.begun:
            _note_standings(result, after, game, table)
    result.decisions.sort(key=lambda decision: -decision.cost)
    return result


def _worth_of_throw(dice: Dice, position: Position, table: WinTable | None) -> float:
    if options := advise(dice, position, table):
        return options[0].worth
    return payoffs(position, table, 1)[1] if table else -position.penalty


def _note_standings(result: Review, state: State, game: Game, table: WinTable | None) -> None:
    result.totals.append({player.number: player.total for player in state.players})
    if table is None:
        return
    if state.over or len(state.active) == 1:
        won = winners(state, game.rules) or state.active
        result.chances.append({player.number: (player in won) / len(won) for player in state.active})
    else:
        result.chances.append(
            dict(zip(order(state), everyones_chance(Position.of(state, game.rules), table), strict=True))
        )
