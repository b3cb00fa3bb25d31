"""What stands under a sheet, for programs: the same in `replay --json` and `GET /game`."""

from __future__ import annotations

from app.views.mending.effects import struck_out
from scorer.game import Game
from scorer.notation.settings import write_settings
from scorer.state import RuleChange


def sheet_notes(game: Game | None) -> dict[str, object]:
    return {
        "struck_out": struck_out(game) if game else [],
        "rule_changes": [_as_json(game, change) for change in game.state.rule_changes] if game else [],
    }


def _as_json(game: Game, change: RuleChange) -> dict[str, object]:
    seat = game.state.players.index(game.state.numbered(change.player)) + 1
    return {"round": change.round, "seat": seat, "rules": write_settings(change.settings)}
