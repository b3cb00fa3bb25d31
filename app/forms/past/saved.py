"""The game that a form is about: a saved one, or the one in play."""

from __future__ import annotations

import time

from app.forms.context import Context
from app.text.language import _
from scorer.game import Game


def in_play(at: Context, id: str) -> bool:
    return not id or (at.view.game is not None and at.view.game.id == id)


def game_of(at: Context, id: str) -> Game:
    """An empty id is the game in play's, which the store may be behind on."""
    return at.played if in_play(at, id) else at.settings.store.load(id)[0]


def date_text(when: float) -> str:
    return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(when))
