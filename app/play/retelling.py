"""What has been said, for a phone that has another language than the table."""

from __future__ import annotations

from dataclasses import replace

from app.text.language import retold
from app.views.events import Asked, Event
from app.views.view import CameraView, GameView, View
from app.views.wording import spoken


def retold_view(view: View, language: str, game: GameView | None, camera: CameraView) -> View:
    """`game` and `camera` are built anew in that language, which must be the one in use."""
    asked = {question.id: question.text for question in game.questions} if game else {}

    def event(told: Event) -> Event:
        speech = spoken(asked.get(told.question, "")) if isinstance(told, Asked) else retold(told.speech)
        return replace(told, banner=retold(told.banner), speech=speech)

    notices, events = tuple(map(retold, view.notices)), tuple(map(event, view.events))
    unsaved = retold(view.unsaved)
    return replace(view, language=language, game=game, camera=camera, unsaved=unsaved, notices=notices, events=events)
