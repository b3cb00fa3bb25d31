"""Opening forms, tapping on them and going back."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile

from app.forms import menu as menu  # which leads to every other form, and so has them registered
from app.forms.context import KINDS, REFUSALS, Context, Device, reason
from app.forms.game import entering
from app.forms.steps import BACK, Address, Gone, Next, Then
from app.play.runtime import Runtime
from app.text.language import _
from app.views.form import Form, FormFile
from app.views.view import as_json


@dataclass(frozen=True)
class Trail:
    """The forms that a screen has open, the one in front last."""

    addresses: tuple[Address, ...] = ()
    game: str = ""  # the id of the game in play when they were last shown


@dataclass(frozen=True)
class Shown:
    trail: Trail
    form: Form | None = None  # the one in front; None once all are closed
    stamp: str = ""  # of what it says. A tap names it, and counts only if the form still says the same
    small: bool = False
    live: bool = False  # it is to be shown again whenever the view changes
    pending: bool = False  # it only says that the form is being worked out; `show` with `wait` does that
    problem: str = ""  # why the tap did nothing, or why a form has closed
    file: FormFile | None = None

    @property
    def typed(self) -> str:
        return self.trail.addresses[-1].typed if self.form else ""


class Forms:
    def __init__(self, runtime: Runtime, device: Device) -> None:
        self._runtime, self._device = runtime, device

    def show(self, trail: Trail, problem: str = "", wait: bool = False) -> Shown:
        """A form that has lost its point closes."""
        trail = self._of_this_game(trail)
        while trail.addresses:
            kind = KINDS[trail.addresses[-1].name]
            if kind.slow and not wait:
                return Shown(trail, Form(_("Working it out…")), pending=True)
            try:
                _at, form, stamp = self._build(trail.addresses[-1])
            except Gone:
                pass
            except REFUSALS as error:
                problem = problem or reason(error)
            else:
                return Shown(trail, form, stamp, kind.small, not kind.slow, problem=problem)
            trail = replace(trail, addresses=trail.addresses[:-1])
        return Shown(trail, problem=problem)

    def open(self, trail: Trail, address: Address) -> Shown:
        return self._go(self._of_this_game(trail), Then(open=address))

    def back(self, trail: Trail) -> Shown:
        return self._go(trail, BACK)

    def tap(self, trail: Trail, stamp: str, tap: int, typed: str = "") -> Shown:
        changed = _("That has changed meanwhile. Look again.")
        if not trail.addresses or self._of_this_game(trail).addresses != trail.addresses:
            return self.show(trail, changed)
        trail = replace(trail, addresses=(*trail.addresses[:-1], replace(trail.addresses[-1], typed=typed)))
        try:
            at, _form, stamp_now = self._build(trail.addresses[-1])
        except (Gone, *REFUSALS):
            return self.show(trail, changed)
        if stamp != stamp_now or not 0 <= tap < len(at.taps):
            return self.show(trail, changed)
        does = at.taps[tap]
        return self._do(trail, does if callable(does) else lambda: does)

    def enter(self, revision: int, typed: str) -> Shown:
        """What was typed on the play screen's own keypad."""
        at = Context(self._runtime, self._device, typed)
        return self._do(self._of_this_game(Trail()), lambda: entering.enter(at, revision))

    def _do(self, trail: Trail, does: Callable[[], Next]) -> Shown:
        try:
            then = does()
        except Gone:
            then = None
        except REFUSALS as error:
            return self.show(trail, reason(error))
        if then is None:
            then = BACK if _in_a_dialog(trail.addresses) else Then()
        return self._go(trail, Then(open=then) if isinstance(then, Address) else then)

    def _go(self, trail: Trail, then: Then) -> Shown:
        addresses = trail.addresses[: max(0, len(trail.addresses) - then.close)]
        addresses = tuple(
            replace(each, args={name: then.changes.get(name, value) for name, value in each.args.items()})
            for each in addresses
        )
        if then.clear and addresses:
            addresses = (*addresses[:-1], replace(addresses[-1], typed=""))
        if then.open:
            addresses = (*(addresses[:-1] if _in_a_dialog(addresses) else addresses), then.open)
        return replace(self.show(replace(trail, addresses=addresses)), file=then.file)

    def _of_this_game(self, trail: Trail) -> Trail:
        game = self._runtime.view().game
        if (now := (game.id or "") if game else "") == trail.game:
            return trail
        return Trail(tuple(takewhile(lambda each: not KINDS[each.name].of_game, trail.addresses)), now)

    def _build(self, address: Address) -> tuple[Context, Form, str]:
        at = Context(self._runtime, self._device, address.typed)
        form = KINDS[address.name].build(at, **address.args)
        return at, form, hashlib.sha256(as_json(form).encode()).hexdigest()[:16]


def _in_a_dialog(addresses: tuple[Address, ...]) -> bool:
    return bool(addresses) and KINDS[addresses[-1].name].small
