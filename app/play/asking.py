"""The follower's questions as a view, and those that were open when Titusen last stopped."""

from __future__ import annotations

from app.following.questions.prompts import Prompt
from app.play.saving import SavedGame
from app.text.language import _
from app.views.view import QuestionView

_FIRST_LEFT_OPEN = -1000  # their ids count down from here, clear of the follower's


def of_prompt(prompt: Prompt, saved: SavedGame) -> QuestionView:
    choices, picture = tuple(choice.label for choice in prompt.choices), saved.picture_at(prompt.seen_at)
    return QuestionView(prompt.id, prompt.kind.value, prompt.text, choices, prompt.dice, prompt.unsure, picture)


def left_open(saved: SavedGame) -> list[QuestionView]:
    """Their rival explanations are gone, so they can only be confirmed, or mended on the sheet."""
    questions = []
    for move in sorted(saved.marks.left_open):
        then = saved.game.before(move).state
        text = _(
            "I was unsure of {name}'s turn in round {round}. If it is wrong, change it on the sheet.",
            name=saved.game.state.numbered(then.player.number).name,
            round=then.round,
        )
        picture = saved.marks.pictures.get(move)
        questions.append(QuestionView(_FIRST_LEFT_OPEN - move, "left_open", text, (_("It is right"),), (), (), picture))
    return questions


def move_left_open(question: int) -> int:
    return _FIRST_LEFT_OPEN - question
