"""Ranks the keeps of one throw."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from scorer.advice.points import for_points
from scorer.advice.position import Position
from scorer.advice.solver import odds
from scorer.advice.table import WinTable
from scorer.advice.winning import can_weigh, for_winning
from scorer.errors import BadDice
from scorer.keeps import Dice, as_dice, extendable_after, legal_keeps
from scorer.rules import STANDARD, Rules

Action = Literal["bank", "throw"]
ACTIONS: tuple[Action, ...] = ("bank", "throw")


@dataclass(frozen=True)
class Option:
    """One keep, and the better thing to do after it."""

    dice: Dice
    points: int
    action: Action
    dice_left: int
    bust_risk: float  # of throwing those
    expected_points: float  # the turn's final total, if it is played for points from here
    win_chance: float | None

    @property
    def worth(self) -> float:
        """What the options are ranked by."""
        return self.expected_points if self.win_chance is None else self.win_chance


def bust_risk(dice: int, rules: Rules = STANDARD, extendable: Dice = ()) -> float:
    kinds = odds(rules)
    return float(kinds.bust[kinds.cups[dice, extendable]])


def advise(throw: Iterable[int], position: Position = Position(), table: WinTable | None = None) -> list[Option]:
    """Every legal keep once, best first.

    The order is by chance of winning where the position has other players and either `table` is
    for its rules or the last round is on. Otherwise it is by the turn's expected points.
    """
    thrown, rules = as_dice(throw), position.rules
    if len(thrown) > (at_most := rules.dice - len(position.extendable)):
        raise BadDice("this throw takes at most {most} dice, not {count}", most=at_most, count=len(thrown))
    keeps = legal_keeps(thrown, rules, position.extendable)
    most = position.turn_points + max(keeps.values(), default=0)
    aims = [for_points(position, most)]
    if can_weigh(position, table):
        aims.insert(0, for_winning(position, table, most))
    ranked = []
    for dice, points in keeps.items():
        left, at_stake = len(thrown) - len(dice) or rules.dice, position.turn_points + points
        alike = extendable_after(dice, thrown, rules, position.extendable)
        values = {action: [aim.value(action, at_stake, left, extendable=alike) for aim in aims] for action in ACTIONS}
        # Rounded, so that where the game is as good as decided the points break the tie.
        rounded = {action: [round(value, 9) for value in values[action]] for action in ACTIONS}
        action = "bank" if len(aims) > 1 and rounded["bank"][0] >= 1 else max(ACTIONS, key=rounded.__getitem__)
        expected = max(values["bank"][-1], values["throw"][-1])
        chance = min(max(values[action][0], 0.0), 1.0) if len(aims) > 1 else None
        option = Option(dice, points, action, left, bust_risk(left, rules, alike), expected, chance)
        ranked.append((rounded[action], option))
    return [option for _, option in sorted(ranked, key=lambda pair: pair[0], reverse=True)]
