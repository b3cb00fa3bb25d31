"""What the follower says without asking: what it assumed, and what has changed on the sheet."""

from __future__ import annotations

from collections.abc import Mapping

from app.following.questions.doubts import TurnDoubt
from app.following.questions.prompts import Change, Kind, Prompt
from app.following.questions.timing import ASSUMED, offered
from app.following.search.beam import Beam
from app.following.search.explanation import Cell, Explanation, Lead
from app.following.search.versions import Stage, cells_since, version_of
from scorer.game import common_start

FINISH, CHANGED, TOO_SLOW, FIRST_NOTE = -1, -2, -3, 1_000_000  # ids, clear of those of the questions about turns
MOST_CHANGES = 3  # that one note tells of


def assumption(beam: Beam, doubts: Mapping[Cell, TurnDoubt]) -> Prompt | None:
    """What led to the last throw. It has choices only where something else could as well have led to the same dice."""
    best = beam.best
    step = best.steps.get(best.last.at) if best.last else None
    if best.last is None or step is None or not step.assumed or step.meaning.lead in (Lead.NOTHING, Lead.PASSED_OVER):
        return None
    cell = step.cell if step.meaning.lead is Lead.TOOK_OVER else step.before
    if cell is None:
        return None
    rivals = [
        rival
        for rival in doubts.get(cell, TurnDoubt()).rivals.values()
        if rival.same_dice and rival.at == best.last.at and rival.chance >= ASSUMED
        if rival.version.stage is not Stage.BLANK
    ]
    choices, name = offered(beam, cell, rivals) if rivals else (), best.game.state.numbered(cell.player).name
    return Prompt(FIRST_NOTE + best.last.at, Kind.NOTE, step, best.last.at, cell, name, choices)


def changes(old: Explanation, new: Explanation) -> dict[Cell, Change]:
    """Each turn that reads differently, in the order of play."""
    first, found = max(common_start(old.game.moves, new.game.moves) - 1, 0), {}
    for cell in dict.fromkeys(cells_since(old.game, first) + cells_since(new.game, first)):
        if (change := change_of(cell, old, new)).was.key != change.now.key:
            found[cell] = change
    return found


def change_of(cell: Cell, old: Explanation, new: Explanation) -> Change:
    return Change(new.game.state.numbered(cell.player).name, cell.round, version_of(old, cell), version_of(new, cell))
