"""All that a screen can reach."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from app.forms.steps import Address
from app.forms.trail import Shown
from app.play.commands import Command
from app.play.runtime import Runtime
from app.views.view import View
from app.window.device.speech import Speaker
from app.window.phones import Phones
from vision.reading import Reading
from vision.sources.frames import Frame


class Ways(Protocol):
    """Between screens, which know each other only by the names in `routes`, and to the forms over them."""

    view: View  # the one on screen

    def go(self, place: str, **details: object) -> None: ...

    def back(self) -> None: ...

    def home(self) -> None: ...

    def catch_up(self) -> None: ...

    def open(self, address: Address) -> None: ...

    def tap(self, shown: Shown, tap: int, typed: str) -> None: ...

    def enter(self, revision: int, typed: str) -> bool:
        """What was typed on the play screen's own keypad. False if it was refused."""

    def press(self, key: str) -> None:
        """A key, for whatever is in front."""

    def carry_out(self, ability: str, value: str) -> None: ...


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
        self._runtime, self.forms = runtime, ways
        self.go, self.back, self.home = ways.go, ways.back, ways.home
        self.settings, self.phones, self.has_voice = runtime.settings, phones, caller.has_voice
        self.demo, self.show_demo = demo, show_demo

    @property
    def view(self) -> View:
        return self.forms.view

    def send(self, command: Command) -> None:
        """Made for the view on screen. Raises what the runtime refuses it with."""
        try:
            self._runtime.apply(command, self.view.revision)
        finally:
            self.forms.catch_up()

    def picture(self, name: str | None) -> bytes | None:
        return self._runtime.picture(name) if name else None

    def sight(self) -> tuple[Frame | None, Reading]:
        loop = self._runtime.frame_loop
        return (loop.frame, loop.reading) if loop else (None, Reading())

    def aim(self) -> tuple[str, str]:
        return self._runtime.aim()
