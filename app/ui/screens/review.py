"""After the game: charts, luck against skill, and the costliest decisions."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from kivy.graphics import Color, Line
from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.play.session import Session
from app.text.language import _, number
from app.text.phrases import cost_text, percent
from app.ui import theme
from app.ui.screens.base import Screen
from app.ui.widgets import Caption, Drawing, Text, card, heading, remark, row, stamp
from scorer.advice.review import Decision, Review, review
from scorer.advice.table import WinTable
from scorer.game import Game
from scorer.keeps import Dice, spell

if TYPE_CHECKING:
    from app.ui.application import TitusenApp


class Chart(Drawing):
    """A line for each player, turn by turn. Each ends in its seat's number, so colour is not the only key."""

    def __init__(
        self, game: Game, points: Sequence[Mapping[int, float]], top: float, label: Callable[[float], str]
    ) -> None:
        self._players, self._points, self._top, self._label = game.state.players, points, top, label
        self._bottom = min(0, *(value for point in points for value in point.values()))
        super().__init__(size_hint_y=None, height=dp(200))

    def _place(self, index: float, value: float) -> tuple[float, float]:
        x = self.x + dp(48) + (self.width - dp(90)) * index / max(len(self._points) - 1, 1)
        return x, self.y + dp(10) + (self.height - dp(20)) * (value - self._bottom) / (self._top - self._bottom)

    def draw(self) -> None:
        for value in (0, self._top / 2, self._top):
            start, end = self._place(0, value), self._place(max(len(self._points) - 1, 1), value)
            Color(*theme.RAISED)
            Line(points=[start, end])
            stamp(self._label(value), start[0] - dp(4), start[1], theme.SMALL, theme.MUTED, align=1)
        taken: list[tuple[float, float]] = []
        for seat, player in enumerate(self._players):
            line = [
                self._place(index, point[player.number])
                for index, point in enumerate(self._points)
                if player.number in point
            ]
            if line:
                colour = theme.SERIES[seat % len(theme.SERIES)]
                Color(*colour)
                Line(points=line, width=dp(1.3))
                x, y = line[-1][0] + dp(9), line[-1][1]
                while any(abs(x - a) < dp(14) and abs(y - b) < dp(12) for a, b in taken):
                    x, y = (x + dp(15), y) if x + dp(22) < self.right else (line[-1][0] + dp(9), y + dp(12))
                taken.append((x, y))
                stamp(str(seat + 1), x, y, theme.SMALL, colour, bold=True)


class ReviewScreen(Screen):
    def __init__(self, app: TitusenApp, session: Session) -> None:
        super().__init__(app)
        self._session, self._game = session, session.game
        self._review: Review | None = None
        self._worker: threading.Thread | None = None

    def build(self) -> Widget:
        game, found = self._game, self._review
        if self._worker is None:  # it solves every turn of the game again
            self._worker = threading.Thread(target=self._work, args=(self._session.table,), daemon=True)
            self._worker.start()
        if found is None:
            return self.page(_("Look back at the game"), [Text(_("Working it out…"))])
        top = max(game.rules.target, *(total for totals in found.totals for total in totals.values()))
        content = [heading(_("Totals")), card(Chart(game, found.totals, top, number))]
        if found.by_chance:
            content += [heading(_("Chance of winning")), card(Chart(game, found.chances, 1, percent))]
        content += [
            heading(_("Luck and skill")),
            card(*self._luck(found)),
            remark(
                _("Luck is what a player's own throws gave beyond the average, and skill what the choices gave away.")
                + " "
                + (_("Both are in chance of winning.") if found.by_chance else _("Both are in points."))
                + " "
                + _("Turns typed as a total are left out.")
            ),
            heading(_("Costliest decisions")),
            *(
                [self._decision(decision, found.by_chance) for decision in found.decisions[:3]]
                or [Text(_("None cost anything."))]
            ),
        ]
        return self.page(_("Look back at the game"), content)

    def _work(self, table: WinTable | None) -> None:
        self._review = review(self._game, table)
        self.app.refresh()

    def _luck(self, found: Review) -> list[Widget]:
        def signed(amount: float) -> str:
            text = percent(abs(amount), 1) if found.by_chance else number(abs(amount))
            return (
                text
                if not any(digit in text for digit in "123456789")
                else ("+" if amount > 0 else "\N{MINUS SIGN}") + text
            )

        def line(name: str, luck: str, skill: str, colour: theme.Colour) -> Widget:
            return row(
                Caption(name, colour=colour, size_hint_x=2),
                Caption(luck, halign="right"),
                Caption(skill, halign="right"),
                height=dp(28),
            )

        return [line("", _("Luck"), _("Skill"), theme.MUTED)] + [
            line(
                f"{seat + 1}.  {p.name}",
                signed(found.luck[p.number]),
                signed(-found.given_away(p.number)),
                theme.SERIES[seat % len(theme.SERIES)],
            )
            for seat, p in enumerate(self._game.state.players)
        ]

    def _decision(self, decision: Decision, by_chance: bool) -> Widget:
        def play(keep: Dice, action: str) -> str:
            return (
                _("keep {keep} and bank", keep=spell(keep))
                if action == "bank"
                else _("keep {keep} and throw on", keep=spell(keep))
            )

        name = self._game.state.numbered(decision.player).name
        return card(
            Text(
                _("{name}, round {round}: {throw}", name=name, round=decision.round, throw=spell(decision.throw)),
                bold=True,
            ),
            Text(
                _(
                    "Chose to {chosen}. Better: {best}.",
                    chosen=play(decision.kept, decision.action),
                    best=play(decision.best.dice, decision.best.action),
                )
            ),
            remark(cost_text(decision.cost, by_chance)),
        )
