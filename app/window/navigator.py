"""Which screen is in front, and keeping it up to date."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kivy.uix.widget import Widget

from app.play.commands import DismissNotice, SetScoring
from app.play.runtime import Runtime
from app.text.language import _
from app.window.dialogs.base import open_dialogs
from app.window.dialogs.simple import Message
from app.window.link import Link
from app.window.routes import ROUTES
from app.window.screen import Screen
from app.window.widgets.buttons import Tap


@dataclass
class _Visit:
    place: str
    details: dict[str, Any] = field(default_factory=dict)
    screen: Screen | None = None  # made when it is first shown


class Navigator:
    """At the bottom lies the game, or the screen that starts one."""

    def __init__(self, runtime: Runtime, root: Widget, link_for: Callable[[Navigator], Link]) -> None:
        self._runtime, self._root = runtime, root
        self.view = runtime.view()
        self.link = link_for(self)
        self._visits = [_Visit(self._first_place())]
        self._paused = Tap(action=lambda: self.link.send(SetScoring(True)), look="main")  # above every screen

    @property
    def screen(self) -> Screen:
        visit = self._visits[-1]
        if visit.screen is None:
            visit.screen = ROUTES[visit.place](self.link, self.view, **visit.details)
        return visit.screen

    def go(self, place: str, **details: object) -> None:
        self._visits.append(_Visit(place, details))
        self.show()

    def back(self) -> None:
        del self._visits[max(1, len(self._visits) - 1) :]
        self.show()

    def home(self) -> None:
        del self._visits[1:]
        self.show()

    @property
    def at_home(self) -> bool:
        return len(self._visits) == 1

    def catch_up(self) -> None:
        """Draw the runtime's latest view. A phone may have started a game or switched the language."""
        old, self.view = self.view, self._runtime.view()
        if self.view is old:
            return
        if self._visits[0].place != self._first_place():
            self._visits[0] = _Visit(self._first_place())
        if self.view.game and not old.game and self._visits[-1].place == "camera":
            del self._visits[1:]
        if self.view.language != old.language:
            for visit in self._visits:
                kept = visit.screen.kept() if visit.screen else {}
                visit.details, visit.screen = visit.details | kept, None
        self.show()

    def show(self) -> None:
        screen = self.screen
        screen.view = self.view
        if screen is self.screen and not screen.parent:  # a screen that the view has made pointless leaves by itself
            self._root.clear_widgets()
            self._root.add_widget(screen)
            screen.come_forward()
        self._paused.text = _("Throws do not count now. Tap to go on scoring.")
        if self.view.camera.scoring:
            self._root.remove_widget(self._paused)
        elif not self._paused.parent:
            self._root.add_widget(self._paused, index=1)

    def tell_notice(self) -> None:
        if self.view.notices and not open_dialogs():
            notice = self.view.notices[0]
            Message("Titusen", notice).bind(on_dismiss=lambda _dialog: self.link.send(DismissNotice(notice)))

    def _first_place(self) -> str:
        return "play" if self.view.game else "first game"
