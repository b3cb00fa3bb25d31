"""Asks about the bank that ends a game, since no throw follows that could show it."""

from __future__ import annotations

from dataclasses import replace

from app.following.questions.notes import FINISH
from app.following.questions.prompts import Choice, Kind, Prompt, no_step
from app.following.search.explanation import Cell, Explanation, Lead
from app.following.search.transitions import SearchOptions, ending
from app.following.search.versions import Stage, Version
from scorer.game import Game

LEFT_LYING_S = 5.0  # after which dice that would finish the game are asked about
CLEARED_S = 2.5  # and a table that they were taken from


def finishing(explanation: Explanation, setting: SearchOptions) -> Game | None:
    """The game after the turn in play is banked, if that reaches the target or ends the game."""
    game, state = explanation.game, explanation.game.state
    if state.over or not state.hand.begun or explanation.hitch or not (state.hand.throw or state.hand.kept):
        return None
    ended = ending(explanation, setting)
    reached = ended.game.state.numbered(state.player.number).total >= game.rules.target
    return ended.game if ended.lead is Lead.BANKED and (reached or ended.game.state.over) else None


def finish_question(game: Game, finish: Game, time: float, asked: Prompt | None) -> Prompt | None:
    player, total = game.state.player, finish.state.numbered(game.state.player.number).total
    if total < max(other.total for other in finish.state.active):
        return None  # nobody stops at a total that is sure to lose
    choices = Choice(Version(Stage.FINISHED)), Choice(Version(Stage.IN_PLAY), stands=True)
    prompt = Prompt(FINISH, Kind.FINISH, no_step(time, total), -1, Cell.in_play(game), player.name, choices, asks=True)
    return replace(prompt, step=asked.step) if asked else prompt
