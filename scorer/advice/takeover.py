"""Whether to piggyback on the last player's bank, or start afresh."""

from __future__ import annotations

from dataclasses import dataclass

from scorer.advice.points import for_points
from scorer.advice.position import Position
from scorer.advice.ranking import bust_risk
from scorer.advice.table import WinTable
from scorer.advice.winning import can_weigh, for_winning
from scorer.state import Offer


@dataclass(frozen=True)
class Takeover:
    """`taken` and `fresh` are chances of winning if `by_chance`, and otherwise the turn's expected points."""

    take: bool
    by_chance: bool
    taken: float
    fresh: float
    bust_risk: float  # of throwing the dice that were left


def advise_takeover(position: Position, offer: Offer, table: WinTable | None = None) -> Takeover:
    """For a position at the start of a turn. The aim is chosen as `advise` chooses it."""
    aims = [for_points(position, offer.points)]
    if can_weigh(position, table):
        aims.insert(0, for_winning(position, table, offer.points))
    # Rounded, so that where the game is as good as decided the points break the tie.
    taken = [round(aim.value("throw", offer.points, offer.dice_left, extendable=offer.extendable), 9) for aim in aims]
    fresh = [round(aim.value("throw", 0, position.rules.dice), 9) for aim in aims]
    risk = bust_risk(offer.dice_left, position.rules, offer.extendable)
    return Takeover(taken > fresh, len(aims) > 1, taken[0], fresh[0], risk)
