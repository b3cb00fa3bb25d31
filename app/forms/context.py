"""What a form is built from, and the registry of forms."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from app.forms.steps import BACK, Address, Does, Gone, Next
from app.play.commands import Command
from app.play.runtime import Runtime
from app.storage.errors import StoreError
from app.text.language import _, explain, in_use, retold
from app.views.form import Form, FormButton, FormField, FormKeypad, FormPart, FormSwitch, FormText
from app.views.view import GameView, Keypad
from scorer.errors import ScorerError
from scorer.game import Game
from vision.errors import VisionError

P = ParamSpec("P")
REFUSALS = (ScorerError, VisionError, StoreError)  # each has a message for the player


def reason(error: ScorerError | VisionError | StoreError) -> str:
    return retold(str(error)) if isinstance(error, StoreError) else explain(error)


@dataclass(frozen=True)
class Device:
    """What only the screen itself can do. A form offers each of these where the screen has it."""

    abilities: Mapping[str, bool] = field(default_factory=dict)  # and for a switch, whether it is on
    font_for: Callable[[str], str] | None = None  # gives a font file for a text; a browser draws its own pictures


class Context:
    def __init__(self, runtime: Runtime, device: Device, typed: str) -> None:
        self.runtime, self.settings, self.device, self.typed = runtime, runtime.settings, device, typed
        self.view, self._played = runtime.view(in_use()), runtime.game
        self.taps: list[Does] = []

    @property
    def game(self) -> GameView:
        if self.view.game is None:
            raise Gone
        return self.view.game

    @property
    def played(self) -> Game:
        if self._played is None:
            raise Gone
        return self._played

    def send(self, command: Command, then: Next = None, revision: int | None = None) -> Next:
        """Made for the game as the form shows it, unless the form was opened for an earlier revision."""
        self.runtime.apply(command, self.view.revision if revision is None else revision)
        return then

    def sending(self, command: Command, then: Next = None, revision: int | None = None) -> Does:
        return lambda: self.send(command, then, revision)

    def tap(self, does: Does) -> int:
        self.taps.append(does)
        return len(self.taps) - 1

    def button(self, label: str, does: Does, look: str = "plain", **more: Any) -> FormButton:
        return FormButton(label, self.tap(does), look, **more)

    def option(self, label: str, does: Does, chosen: bool, **more: Any) -> FormButton:
        return self.button(label, does, "chosen" if chosen else "plain", **more)

    def switch(self, label: str, on: bool, does: Does, detail: str = "") -> FormSwitch:
        return FormSwitch(label, on, self.tap(does), detail)

    def can(self, ability: str) -> bool:
        return ability in self.device.abilities

    def local(self, label: str, ability: str) -> FormButton | None:
        return FormButton(label, local=ability) if self.can(ability) else None

    def local_switch(self, label: str, ability: str) -> FormSwitch | None:
        return FormSwitch(label, self.device.abilities[ability], local=ability) if self.can(ability) else None

    def dialog(self, title: str, *parts: FormPart | None, ok: FormButton | None = None) -> Form:
        """Enter taps `ok`."""
        foot = (self.button(_("Cancel"), BACK, "quiet"), *([ok] if ok else []))
        return Form(title, present(parts), foot, ok.tap if ok else None)

    def confirm(self, title: str, text: str, label: str, does: Does) -> Form:
        return self.dialog(title, FormText(text, dice=False), ok=self.button(label, does, "main"))

    def ask_text(self, title: str, does: Does, note: str = "") -> Form:
        remark = FormText(note, "remark", dice=False) if note else None
        return self.dialog(title, remark, FormField(title, focused=True), ok=self.button(_("OK"), does, "main"))

    def ask_keys(self, title: str, keypad: Keypad, accept: Callable[[str], Next], *more: FormPart | None) -> Form:
        """OK with nothing typed changes nothing."""
        ok = self.button(_("OK"), lambda: accept(self.typed) if self.typed else None, "main")
        return self.dialog(title, FormKeypad(keypad), *more, ok=ok)

    def ask_faces(self, title: str, keypad: Keypad, accept: Callable[[str], Next], *more: FormPart | None) -> Form:
        """The last die sends them, so there is no OK."""
        asked = self.dialog(title, FormKeypad(keypad), *more)
        return Form(title, asked.parts, asked.foot, self.tap(lambda: accept(self.typed)))


def present(parts: Iterable[FormPart | None]) -> tuple[FormPart, ...]:
    return tuple(part for part in parts if part is not None)


def heading(text: str) -> FormText:
    return FormText(text, "heading", dice=False)


def remark(text: str) -> FormText | None:
    return FormText(text, "remark") if text else None


@dataclass(frozen=True)
class FormKind:
    build: Callable[..., Form]
    small: bool  # a dialog, over what was there
    of_game: bool  # it closes when the game in play gives way to another
    slow: bool  # it is built once, and not again as the game goes on


KINDS: dict[str, FormKind] = {}


def form(
    small: bool = False, of_game: bool = False, slow: bool = False
) -> Callable[[Callable[Concatenate[Context, P], Form]], Callable[P, Address]]:
    """Calling what this decorates, without the context, gives the form's address."""

    def register(build: Callable[Concatenate[Context, P], Form]) -> Callable[P, Address]:
        assert build.__name__ not in KINDS
        KINDS[build.__name__], signature = FormKind(build, small, of_game, slow), inspect.signature(build)

        def address(*args: P.args, **named: P.kwargs) -> Address:
            bound = signature.bind(None, *args, **named)
            bound.apply_defaults()
            return Address(build.__name__, dict(list(bound.arguments.items())[1:]))

        return address

    return register


@form(small=True)
def message(at: Context, title: str, text: str) -> Form:
    ok = at.button(_("OK"), BACK, "main")
    return Form(title, (FormText(text, dice=False),), (ok,), ok.tap)
