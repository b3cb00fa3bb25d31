"""The rows of a sheet that say what its points cannot: new rules, who left, and a throw that won at once."""

from __future__ import annotations

from itertools import cycle
from typing import Literal, NamedTuple

from scorer.errors import ScorerError
from scorer.moves import Keep, Move, NewRules, Retire, Throw
from scorer.notation.lines import read_dice
from scorer.notation.settings import read_settings
from scorer.numbers import whole_number

When = Literal["before", "instead", "after"]  # of that player's turn in that round
LABELS: dict[str, When] = {
    "new rules": "before",
    "nye regler": "before",
    "won at once": "instead",
    "vant med en gang": "instead",
    "left the game": "after",
    "gikk ut av spillet": "after",
}


class SheetEvent(NamedTuple):
    line: int
    when: When
    round: int
    name: str
    moves: tuple[Move, ...]


def read_event(line: int, label: str, cells: list[str]) -> SheetEvent:
    """After the label come the round, the player, and the settings or the turn's throws and keeps."""
    if len(cells) < 2 or (in_round := whole_number(cells[0])) is None or in_round < 0:
        raise ScorerError("write this as in '{example}'", example="New rules; 3; A; opening = 500")
    when, name, details = LABELS[label], cells[1], [cell for cell in cells[2:] if cell]
    moves: tuple[Move, ...] = (Retire(name),)
    if when == "before":
        moves = (NewRules(read_settings(",".join(details)) if details else {}),)
    elif when == "instead":
        moves = tuple(
            Throw(dice) if thrown else Keep(dice) for thrown, dice in zip(cycle((True, False)), map(read_dice, details))
        )
    return SheetEvent(line, when, in_round, name, moves)
