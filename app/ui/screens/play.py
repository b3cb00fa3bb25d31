"""The screen that a game is played on."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from app.following.prompts import Kind, Prompt
from app.play.session import Session
from app.text.language import _, explain, number
from app.text.phrases import doubt_text, throw_remark
from app.ui import theme
from app.ui.dialogs import Choices
from app.ui.screens.base import Screen
from app.ui.screens.controls import Controls
from app.ui.screens.menu import MenuScreen
from app.ui.screens.sheet import SheetScreen, ask_to_edit
from app.ui.sheet import Sheet, scoreboard, totals_strip
from app.ui.theme import GAP
from app.ui.widgets import Caption, Tap, Text, card, column, row, stack

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

HINT_AFTER_S = 2.0


class PlayScreen(Screen):
    def __init__(self, app: TitusenApp, session: Session) -> None:
        super().__init__(app)
        self.session = session
        self.controls = Controls(app, session)
        self._refusal = ""
        self._hint, self._pending_hint, self._pending_since = "", "", 0.0

    def build(self) -> Widget:
        game, picture = self.session.game, self._picture()
        sheet = partial(Sheet, game, partial(ask_to_edit, self.session))
        if Window.width >= dp(900) and Window.height >= dp(560):
            controls = self.controls.build(min(dp(104), Window.height / 8), large=True)
            left = column(self._header(large=True), picture or scoreboard(game), self._message(), controls)
            share = min(0.42, 0.22 + 0.07 * len(game.players))
            return row(left, sheet(large=True, size_hint_x=share / (1 - share)), height=None, spacing=2 * GAP)
        totals = totals_strip(game, partial(self.app.go, SheetScreen(self.app, self.session))) if picture else None
        if Window.width > Window.height:
            right = column(
                totals, Widget(), self.controls.build(dp(54)), size_hint_x=None, width=max(dp(348), Window.width / 2)
            )
            return row(column(self._header(), picture or sheet(), self._message()), right, height=None)
        controls = self.controls.build(min((Window.width - 7 * GAP) / 6, dp(96)))
        return column(self._header(), totals, picture or sheet(), self._message(), controls)

    def press(self, key: str) -> None:
        prompt = self.session.follower.prompt
        if key in "yn" and prompt and prompt.choices:
            answers = self._answers(prompt)
            self.app.attempt(answers[0 if key == "y" else -1][1])
        elif key == "m":
            self.app.go(MenuScreen(self.app, self.session))
        else:
            self.controls.press(key)

    def refuse(self, reason: str) -> None:
        self._refusal = reason
        self.app.refresh()

    def game_changed(self) -> None:
        self._refusal = ""

    def tick(self) -> None:
        """Show a fault of the picture once it has lasted."""
        eyes = self.app.eyes
        hint = doubt_text(eyes.reading.hints) if eyes and eyes.working else ""
        if hint != self._pending_hint:
            self._pending_hint, self._pending_since = hint, time.monotonic()
        if hint != self._hint and time.monotonic() - self._pending_since > HINT_AFTER_S:
            self._hint = hint
            self.app.refresh()

    def _header(self, large: bool = False) -> Widget:
        game, size = self.session.game, theme.HUGE if large else theme.TITLE
        menu = Tap(
            _("Menu"),
            partial(self.app.go, MenuScreen(self.app, self.session)),
            width=dp(64),
            pos_hint={"center_y": 0.5},
        )
        if game.state.over:
            names = ", ".join(game.players[seat - 1] for seat in game.winners)
            title = _("Winner: {name}", name=names) if len(game.winners) == 1 else _("Winners: {names}", names=names)
            line, stake = _("{total} points", total=number(game.totals[game.winners[0] - 1])), None
        else:
            title, line = game.state.player.name, self._situation()
            points = number(self.session.at_stake)
            stake = Caption(
                points,
                size,
                theme.AMBER,
                bold=True,
                halign="right",
                size_hint_x=None,
                width=size * (0.6 * len(points) + 0.3),
            )
        colour = theme.AMBER if game.state.last_round else theme.MUTED
        words = column(
            Caption(title, size, bold=True, size_hint_y=2),
            Caption(line, theme.LARGE if large else theme.SMALL, colour),
            spacing=0,
        )
        return row(words, stake, menu, height=dp(84 if large else 54), padding=(GAP, 0, 0, 0), spacing=2 * GAP)

    def _situation(self) -> str:
        state, rules = self.session.game.state, self.session.game.rules
        if state.last_round:
            return _("Last round: {total} to beat", total=number(max(player.total for player in state.active)))
        if not state.player.opened:
            return _("Needs {opening} to open", opening=number(rules.opening))
        return _("Round {round}, to {target}", round=state.round, target=number(rules.target))

    def _picture(self) -> Widget | None:
        eyes, view = self.app.eyes, FloatLayout()
        if not (eyes and eyes.source and eyes.source.latest):
            return None
        self.app.picture.pos_hint = {"x": 0, "y": 0}
        view.add_widget(self.app.picture)
        if self.app.launch.demo:
            view.add_widget(
                Tap(_("End the demo"), self.app.leave_demo, "dark", width=dp(130), pos_hint={"right": 1, "top": 1})
            )
        elif eyes.working and not self.session.game.state.over:
            read = partial(self.app.attempt, lambda: self.session.read_these(eyes.reading))
            view.add_widget(Tap(_("Read these"), read, "dark", width=dp(110), pos_hint={"right": 1, "top": 1}))
        return view

    def _message(self) -> Widget | None:
        session, eyes, prompt = self.session, self.app.eyes, self.session.follower.prompt
        warnings = [
            self._refusal,
            session.unsaved and session.unsaved + " " + _("The game goes on, and is saved when it can be."),
        ]
        if eyes and eyes.trouble and not (self._refusal or prompt):
            warnings.append(explain(eyes.trouble) + " " + _("Play by hand, or choose a camera in the menu."))
        lines: list[Widget] = [Text(text, colour=theme.CORAL) for text in warnings if text]
        if prompt and prompt.asks:
            return stack(*lines, self._prompt(prompt))
        last = max(
            (entry for player in session.game.state.players for entry in player.entries),
            key=lambda e: e.moves.stop,
            default=None,
        )
        notes = [self._hint, throw_remark(session.shown_dice, session.game.rules) if session.shown_dice else ""]
        if last and last.moves.stop == len(session.game.moves) and last.outcome in ("bust", "past_target"):
            name = next(player.name for player in session.game.state.players if last in player.entries)
            text = (
                _("Bust for {name}.", name=name)
                if last.outcome == "bust"
                else _("{name} passed the target, and scores nothing.", name=name)
            )
            lines.append(Text(text, theme.LARGE, theme.CORAL, bold=True))
        lines += [Text(text, colour=theme.AMBER) for text in notes if text]
        if prompt:
            lines.append(self._prompt(prompt))
        return stack(*lines, padding=(dp(2), 0)) if lines else None

    def _answers(self, prompt: Prompt) -> list[tuple[str, Callable[[], object]]]:
        answers: list[tuple[str, Callable[[], object]]] = [
            (c.label, partial(self.session.choose, c)) for c in prompt.choices
        ]
        if prompt.kind is Kind.UNSURE and prompt.rest:
            answers.insert(0, (_("Yes"), partial(self.session.confirm, prompt.rest, prompt.rest.values)))
        return answers

    def _prompt(self, prompt: Prompt) -> Widget:
        answers, room = self._answers(prompt), 5 if Window.width >= dp(900) else 3
        if len(answers) > room:
            answers[room - 1 :] = [(_("More…"), partial(Choices, prompt.text, answers[room - 1 :]))]
        buttons = [
            Tap(label, partial(self.app.attempt, action), "dark" if prompt.asks else "plain")
            for label, action in answers
        ]
        size = theme.LARGE if prompt.asks and Window.width >= dp(900) else theme.BODY
        text = Text(prompt.text, size, theme.INK if prompt.asks else theme.IVORY, bold=prompt.asks)
        if not prompt.asks and len(buttons) in (1, 2) and Window.width >= dp(900):  # leaves more room for the picture
            text.size_hint_x, text.pos_hint = 3, {"center_y": 0.5}
            return card(row(text, *buttons))
        return card(text, row(*buttons) if buttons else None, colour=theme.AMBER if prompt.asks else theme.PANEL)
