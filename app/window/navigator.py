"""Which screen and which form are in front, and keeping them up to date."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from app.forms.context import KINDS
from app.forms.setup.new_game import new_game
from app.forms.steps import Address
from app.forms.trail import Forms, Shown, Trail
from app.play.commands import DismissNotice, SetScoring
from app.play.runtime import Runtime
from app.text.language import _
from app.window.background import in_background
from app.window.forms import abilities, own
from app.window.forms.frames import FormDialog, FormScreen
from app.window.link import Link
from app.window.play.screen import PlayScreen
from app.window.routes import ROUTES
from app.window.screen import Screen
from app.window.widgets.buttons import Tap

_NO_GAME = "no game"  # which has no screen of its own, only the form that starts one


@dataclass
class _Visit:
    place: str
    details: dict[str, Any] = field(default_factory=dict)
    screen: Screen | None = None  # made when it is first shown
    trail: Trail = field(default_factory=Trail)  # the forms that are open over it
    form_screens: dict[tuple[int, str], FormScreen] = field(default_factory=dict)  # by their place on the trail


class Navigator:
    """At the bottom lies the game, or the form that starts one."""

    def __init__(self, runtime: Runtime, root: Widget, link_for: Callable[[Navigator], Link]) -> None:
        self._runtime, self._root = runtime, root
        self.view = runtime.view()
        self.link = link_for(self)
        self.dialog: FormDialog | None = None
        self._dialog_of: tuple[int, Address] | None = None
        self._visits = [_Visit(self._first_place())]
        self._device = abilities.device(self.link)
        self._notice = ""  # the one that is being told
        self._paused = Tap(action=lambda: self.link.send(SetScoring(True)), look="main")

    @property
    def screen(self) -> Screen:
        visit = self._visits[-1]
        if visit.form_screens:
            return visit.form_screens[max(visit.form_screens)]
        if visit.screen is None:
            visit.screen = ROUTES[visit.place](self.link, self.view, **visit.details)
        return visit.screen

    @property
    def at_home(self) -> bool:
        visit = self._visits[0]
        return len(self._visits) == 1 and len(visit.trail.addresses) == (visit.place == _NO_GAME)

    def go(self, place: str, **details: object) -> None:
        self._visits.append(_Visit(place, details))
        self.show()

    def back(self) -> None:
        if self._visits[-1].trail.addresses and not self.at_home:
            self._present(self._forms.back(self._visits[-1].trail))
        else:
            del self._visits[max(1, len(self._visits) - 1) :]
            self.show()

    def home(self) -> None:
        del self._visits[1:]
        visit = self._visits[0]
        visit.trail = Trail(visit.trail.addresses[: visit.place == _NO_GAME], visit.trail.game)
        self.show()

    def open(self, address: Address) -> None:
        trail, screen = self._visits[-1].trail, self.screen
        if isinstance(screen, FormScreen) and not self.dialog:  # as when a notice comes while a name is being typed
            *under, top = trail.addresses
            trail = replace(trail, addresses=(*under, replace(top, typed=screen.typed)))
        self._present(self._forms.open(trail, address))

    def tap(self, shown: Shown, tap: int, typed: str) -> None:
        self._present(self._forms.tap(shown.trail, shown.stamp, tap, typed))

    def enter(self, revision: int, typed: str) -> bool:
        self._present(shown := self._forms.enter(revision, typed))
        return not shown.problem

    def press(self, key: str) -> None:
        (self.dialog or self.screen).press(key)

    def carry_out(self, ability: str, value: str) -> None:
        abilities.carry_out(self.link, self._runtime, ability, value)

    def catch_up(self) -> None:
        """Draw the runtime's latest view. A phone may have started a game, or played under an open form."""
        device, self._device = self._device, abilities.device(self.link)
        if self._take_view() or device != self._device:
            self.show()

    def show(self) -> None:
        visit = self._visits[-1]
        front = self.dialog or (self.screen if visit.form_screens else None)
        last = front.shown_form if isinstance(front, FormDialog | FormScreen) else None
        if last and last.trail == visit.trail and not last.live:
            self._present(replace(last, pending=False, problem=""), tapped=False)
        else:
            self._present(self._forms.show(visit.trail), tapped=False)

    def tell_notice(self) -> None:
        if self.dialog:
            return
        told, self._notice = self._notice, ""
        if told:
            self.link.send(DismissNotice(told))
        elif self.view.notices:
            self._notice = self.view.notices[0]
            self.open(own.notice(self._notice))

    def close(self) -> None:
        self._visits[-1].trail = Trail()
        self._draw_dialog(Shown(Trail()), tapped=False)
        self._root.clear_widgets()

    @property
    def _forms(self) -> Forms:
        return Forms(self._runtime, self._device)

    def _take_view(self) -> bool:
        old, self.view = self.view, self._runtime.view()
        if self._visits[0].place != self._first_place():
            # What was open over a game that has been deleted stays open. What led up to a first game does not.
            self._visits[0] = _Visit(self._first_place(), trail=Trail() if self.view.game else self._visits[0].trail)
        if self.view.game and not old.game and self._visits[-1].place in ("camera", "phones", "welcome"):
            del self._visits[1:]
        if self.view.language != old.language:
            for visit in self._visits:
                visit.screen, visit.form_screens = None, {}
        return self.view is not old

    def _present(self, shown: Shown, tapped: bool = True) -> None:
        self._take_view()
        visit = self._visits[-1]
        if visit.place == _NO_GAME and not any(each.args.get("first") for each in shown.trail.addresses):
            first = new_game(first=True)
            shown = self._forms.show(Trail((first, *shown.trail.addresses), shown.trail.game), shown.problem)
        elif visit.place != _NO_GAME and any(each.args.get("first") for each in shown.trail.addresses):
            shown = Shown(Trail())
        visit.trail = shown.trail
        self._draw_form_screen(visit, shown, tapped)
        self._draw_screen()
        self._draw_dialog(shown, tapped)
        if shown.problem and not shown.form:
            self.screen.refuse(shown.problem)
        if shown.pending:
            in_background(partial(self._forms.show, shown.trail, wait=True), partial(self._worked_out, shown.trail))
        if shown.file and (told := abilities.hand_over(shown.file)):
            self.open(told)

    def _worked_out(self, trail: Trail, shown: Shown) -> None:
        if self._visits[-1].trail.addresses == trail.addresses:
            self._present(shown)

    def _draw_form_screen(self, visit: _Visit, shown: Shown, tapped: bool) -> None:
        """One that another lies over is kept, so that it is scrolled as it was when it is come back to."""
        large = [(at, each.name) for at, each in enumerate(shown.trail.addresses) if not KINDS[each.name].small]
        visit.form_screens = {key: screen for key, screen in visit.form_screens.items() if key in large}
        if not large or (shown.small and large[-1] in visit.form_screens):
            return
        if large[-1] not in visit.form_screens:
            stays = visit.place == _NO_GAME and len(large) == 1
            visit.form_screens[large[-1]] = FormScreen(self.link, may_go_back=not stays)
        if shown.small:
            shown = self._forms.show(Trail(shown.trail.addresses[:-1], shown.trail.game))
        if shown.form:
            visit.form_screens[large[-1]].draw(shown, keep_typed=not tapped)

    def _draw_screen(self) -> None:
        screen = self.screen
        screen.view = self.view
        if not screen.parent:
            self._root.clear_widgets()
            self._root.add_widget(screen)
            screen.come_forward()
        self._paused.text = _("Throws do not count now. Tap to go on scoring.")
        if self.view.camera.scoring or isinstance(screen, PlayScreen):  # which has a place of its own for it
            self._root.remove_widget(self._paused)
        elif not self._paused.parent:
            self._root.add_widget(self._paused, index=1)

    def _draw_dialog(self, shown: Shown, tapped: bool) -> None:
        top = shown.trail.addresses[-1] if shown.small else None
        which = (len(shown.trail.addresses), Address(top.name, top.args)) if top else None
        if self.dialog and which != self._dialog_of:
            self.dialog.close()
            self.dialog = None
        self._dialog_of = which
        if which:
            self.dialog = self.dialog or FormDialog(self.link)
            self.dialog.draw(shown, keep_typed=not tapped)

    def _first_place(self) -> str:
        return "play" if self.view.game else _NO_GAME
