"""The screen that a game is played on. Its parts are made once; a move changes only their properties."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from kivy.clock import Clock
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from app.text.phrases import doubt_text
from app.views.events import Event
from app.views.view import GameView, View
from app.window.kv import load_kv
from app.window.link import Link
from app.window.play import finale, hand, stage
from app.window.play.actions import Actions
from app.window.play.arrangement import Table, arrange, is_wide
from app.window.play.part import Part
from app.window.play.scoreboard import Scoreboard
from app.window.play.sheet import SheetPanel
from app.window.screen import Screen

HINT_AFTER_S = 2.0  # a hand passing over the dice is no fault of the picture


class Round(Part):
    pass


class Tools(Part):
    pass


_PARTS: dict[str, type[Part]] = {
    "round": Round,
    "tools": Tools,
    "thrower": hand.Thrower,
    "situation": hand.Situation,
    "throw": hand.ThrowPart,
    "tray": hand.Tray,
    "advice": hand.Advice,
    "controls": hand.Controls,
    "taking back": hand.TakingBack,
    "message": stage.Moment,
    "camera": stage.CameraPane,
    "question": stage.Question,
    "headline": finale.Headline,
    "podium": finale.PodiumPane,
    "story": finale.Story,
    "ending": finale.Ending,
}


class PlayScreen(Screen):
    game: GameView = ObjectProperty(rebind=True)

    def __init__(self, link: Link, view: View) -> None:
        super().__init__(link, view, game=view.game)
        self.actions = Actions(link, self.attempt)
        self._board = Widget()
        self.add_widget(self._board)
        self._parts: dict[str, Any] = {}
        self._arranged: tuple[object, ...] = ()
        self._revision, self._hint, self._hint_since = view.revision, "", 0.0
        self._moment = self._part("message")
        self.bind(view=self._show, size=Clock.create_trigger(self._show, -1))
        self._show()

    def mark(self, happened: Sequence[Event]) -> None:
        self._moment.mark(happened)

    def press(self, key: str) -> None:
        self.actions.press(key)

    def refuse(self, why: str) -> None:
        if self._moment.parent:
            self._moment.refuse(why)
        else:
            super().refuse(why)

    def tick(self) -> None:
        frame, reading = self.link.sight()
        if (pane := self._parts.get("camera")) and pane.parent:
            pane.picture.show(frame, reading)
        hint = doubt_text(reading.hints) if self.view.camera.state == "working" else ""
        if hint != self._hint:
            self._hint, self._hint_since = hint, time.monotonic()
        if time.monotonic() - self._hint_since > HINT_AFTER_S:
            self._moment.hint = hint

    def _show(self, *_: object) -> None:
        view = self.view
        self.game = game = view.game or self.game
        if self.link.view.game:
            self.actions.drop_what_is_stale()
        if view.revision != self._revision:
            self._revision = view.revision
            self._moment.end()
        self._moment.warning = view.unsaved
        camera, finished = view.camera.state != "off", game.podium is not None
        table = Table(len(game.players), camera, bool(game.questions), finished, bool(view.unsaved))
        if self._arranged != (*self.size, table):
            self._arranged = (*self.size, table)
            self._arrange(table)
        for part in self._board.children:
            part.game = game
            part.camera = view.camera

    def _arrange(self, table: Table) -> None:
        places = arrange(self.width, self.height, table)
        for name, part in self._parts.items():
            if name not in places:
                self._board.remove_widget(part)
        for name, box in places.items():
            part = self._part(name)
            part.pos, part.size, part.wide = box[:2], box[2:], is_wide(*self.size)
            if not part.parent:
                self._board.add_widget(part)

    def _part(self, name: str) -> Any:
        if name not in self._parts:
            game, actions = self.game, self.actions
            if name == "scoreboard":
                part = Scoreboard(game=game, on_tap=lambda _, player: actions.open_last_turn(player))
            elif name == "sheet":
                part = SheetPanel(game=game, on_turn=lambda _, *turn: actions.open_turn(*turn))
            else:
                part = _PARTS[name](game=game, camera=self.view.camera, actions=actions)
            self._parts[name] = part
        return self._parts[name]


load_kv(__file__)
