"""The bank that ends a game is followed by no throw that could show it."""

from __future__ import annotations

from app.following.search.explanation import Explanation, Lead
from app.following.search.transitions import SearchOptions, endings
from scorer.game import Game


def finishing(explanation: Explanation, setting: SearchOptions) -> Game | None:
    """The game after the turn in play is banked, if that reaches the target or ends the game."""
    game, state = explanation.game, explanation.game.state
    if state.over or not state.hand.begun or explanation.hitch or not (state.hand.throw or state.hand.kept):
        return None
    ended = next(endings(game, setting))
    reached = ended.game.state.numbered(state.player.number).total >= game.rules.target
    return ended.game if ended.lead is Lead.BANKED and (reached or ended.game.state.over) else None


def is_sure_to_lose(finished: Game, player: int) -> bool:
    """Nobody stops at such a total, so it is not asked about."""
    return finished.state.numbered(player).total < max(other.total for other in finished.state.active)
