"""The questions that were open when Titusen last stopped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from app.text.language import _
from app.views.view import ChoiceView, QuestionView
from scorer.game import Game

_FIRST_ID = -1000  # they count down from here, clear of the follower's


def left_open(game: Game, lines: Iterable[int], pictures: Mapping[int, str]) -> list[QuestionView]:
    """Their rival explanations are gone, so they can only be confirmed, or mended on the sheet."""
    questions = []
    for line in sorted(lines):
        move = game.move_of(line)
        if move is None or (then := game.before(move).state).over:
            continue
        text = _(
            "I was unsure of {name}'s turn in round {round}. If it is wrong, change it on the sheet.",
            name=game.state.numbered(then.player.number).name,
            round=then.round,
        )
        choices = (ChoiceView("right", _("It is right")),)
        questions.append(QuestionView(_FIRST_ID - line, "left_open", text, choices, (), (), pictures.get(line)))
    return questions


def line_left_open(question: int) -> int:
    return _FIRST_ID - question
