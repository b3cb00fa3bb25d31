"""All that a screen can reach."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Protocol

from app.play.commands import Command, MendCommand
from app.play.runtime import Runtime
from app.views.view import MendPreview, TurnDetail, View
from app.window.device.speech import Speaker
from app.window.phones import Phones
from scorer.game import Game
from scorer.rules import Rules
from vision.reading import Reading
from vision.sources.frames import Frame


class Ways(Protocol):
    """Between screens, which know each other only by the names in `places`."""

    view: View  # the one on screen

    def go(self, place: str, **details: object) -> None: ...

    def back(self) -> None: ...

    def home(self) -> None: ...

    def catch_up(self) -> None: ...


class Link:
    def __init__(
        self,
        runtime: Runtime,
        ways: Ways,
        phones: Phones,
        caller: Speaker,
        demo: bool,
        show_demo: Callable[[bool], None],
    ) -> None:
        self._runtime, self._ways = runtime, ways
        self.go, self.back, self.home = ways.go, ways.back, ways.home
        self.settings, self.phones, self.has_voice = runtime.settings, phones, caller.has_voice
        self.demo, self.show_demo = demo, show_demo

    @property
    def view(self) -> View:
        return self._ways.view

    def send(self, command: Command, revision: int | None = None) -> None:
        """Made for the view on screen, unless another revision is named. Raises what the runtime refuses it with."""
        try:
            self._runtime.apply(command, self.view.revision if revision is None else revision)
        finally:
            self._ways.catch_up()

    def sender(self) -> Callable[[Command], None]:
        """For a dialog: what it sends later is made for the view that it was opened on."""
        return partial(self.send, revision=self.view.revision)

    def settings_changed(self) -> None:
        self._runtime.refresh()
        self._ways.catch_up()

    def turn(self, player: int, in_round: int) -> TurnDetail:
        return self._runtime.turn(player, in_round)

    def preview(self, mend: MendCommand) -> MendPreview:
        return self._runtime.preview(mend)

    def picture(self, name: str | None) -> bytes | None:
        return self._runtime.picture(name) if name else None

    def sight(self) -> tuple[Frame | None, Reading]:
        loop = self._runtime.frame_loop
        return (loop.frame, loop.reading) if loop else (None, Reading())

    def recording(self) -> bytes:
        return self._runtime.recording()

    @property
    def usual_rules(self) -> Rules:
        return self._runtime.usual_rules

    @property
    def game(self) -> Game | None:
        """For exports, the rules and the look back."""
        return self._runtime.game
