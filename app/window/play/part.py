"""What the parts of the play screen share."""

from __future__ import annotations

from kivy.properties import BooleanProperty, ObjectProperty

from app.views.view import CameraView, GameView
from app.window.play.actions import Actions
from app.window.widgets.boxes import LayoutBox


class Part(LayoutBox):
    game: GameView = ObjectProperty(rebind=True)
    camera: CameraView = ObjectProperty(rebind=True)
    actions: Actions = ObjectProperty()
    wide = BooleanProperty(False)  # a laptop's screen rather than a phone's
