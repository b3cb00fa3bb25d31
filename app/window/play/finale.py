"""The end of a game: the podium, how it went, and what now."""

from __future__ import annotations

from typing import ClassVar

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from app.text.language import number
from app.views.view import Place
from app.window import theme
from app.window.kv import load_kv
from app.window.play.part import Part
from app.window.widgets.drawing import Drawing, slab, write

_STEP_HEIGHTS = {1: 1.0, 2: 0.72, 3: 0.5}


class Steps(Drawing):
    """The first three, with the winner in the middle."""

    places: tuple[Place, ...] = ObjectProperty(())
    drawn_from: ClassVar[tuple[str, ...]] = ("places",)

    def draw(self) -> None:
        shown = [self.places[index] for index in (1, 0, 2) if index < len(self.places)]
        width, name_height = min(self.width / 3, dp(280)), max(dp(28), self.height * 0.2)
        left = self.center_x - len(shown) * width / 2
        for index, place in enumerate(shown):
            x, across = left + index * width + dp(3), width - dp(6)
            height = (self.height - name_height) * _STEP_HEIGHTS[place.place]
            fill, ink = (theme.TURN, theme.INK) if place.place == 1 else (theme.RAISED, theme.IVORY)
            slab((x, self.y, across, height), fill)
            write(place.name, (x, self.y + height, across, name_height), name_height * 0.7, theme.IVORY, bold=True)
            line = (self.height - name_height) * 0.23
            top = self.y + height - dp(2)
            write(place.label, (x, top - line * 0.8, across, line * 0.8), line * 0.6, ink)
            write(
                number(place.total),
                (x + dp(5), top - line * 2.05, across - dp(10), line * 1.25),
                line * 1.1,
                ink,
                bold=True,
            )


class Headline(Part):
    pass


class PodiumPane(Part):
    pass


class Story(Part):
    pass


class Ending(Part):
    pass


load_kv(__file__)
