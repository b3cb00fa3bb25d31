"""The score sheet, and the strip of totals that stands in for it on a small screen."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from app.storage.exports import points_text, rounds
from app.text.language import _, number
from app.ui import theme
from app.ui.theme import GAP, TOUCH
from app.ui.widgets import Caption, Drawing, paint, row, scroller, stamp
from scorer.game import Game
from scorer.state import Entry, Player

COLUMN, MARGIN = dp(120), dp(28)  # the least width of a player's column; that of the round numbers


class _Total(ButtonBehavior, BoxLayout):
    def __init__(self, game: Game, seat: int, size: float, name_size: float = theme.BODY) -> None:
        super().__init__(orientation="vertical", padding=(GAP, dp(3)))
        player, marked = game.state.players[seat - 1], seat == game.seat or seat in game.winners
        colour = theme.INK if marked else theme.MUTED if player.retired else theme.IVORY
        paint(self, theme.AMBER if marked else theme.RAISED)
        name = f"» {player.name}" if marked else player.name
        self.add_widget(
            Caption(name, name_size, colour, halign="center", bold=marked, size_hint_y=None, height=name_size * 1.4)
        )
        if player.retired or not player.opened:
            note = _("{total}, retired", total=number(player.total)) if player.retired else _("not opened")
            self.add_widget(Caption(note, name_size * 0.8, colour, halign="center"))
        else:
            self.add_widget(Caption(number(player.total), size, colour, halign="center", bold=True))


def _reveal(view: Any, seat: int | None, count: int) -> None:
    view.scroll_x = (seat - 1) / max(count - 1, 1) if seat else 0


def totals_strip(game: Game, action: Callable[[], object]) -> Widget:
    count = len(game.players)
    totals = [_Total(game, seat, theme.TITLE) for seat in range(1, count + 1)]
    for total in totals:
        total.bind(on_release=lambda _: action())
    strip = row(*totals, height=None, size_hint_min_x=count * dp(108))
    view = scroller(strip, do_scroll_x=True, do_scroll_y=False, size_hint_y=None, height=dp(62))
    _reveal(view, game.seat or game.winners[0], count)
    return view


def scoreboard(game: Game) -> Widget:
    """Everyone's total, as large as the place allows."""
    count = len(game.players)
    board = GridLayout(cols=math.ceil(math.sqrt(count)), spacing=GAP)
    size = theme.HUGE * (1.7 if count <= 4 else 1 if count <= 9 else 0.6)
    for seat in range(1, count + 1):
        board.add_widget(_Total(game, seat, size, theme.TITLE if count <= 4 else theme.LARGE))
    board.size_hint_max_y = math.ceil(count / board.cols) * dp(170)
    place = AnchorLayout()
    place.add_widget(board)
    return place


class _Turns(ButtonBehavior, Drawing):
    """All the cells on one canvas: a widget for each would be too slow for 12 players and 40 rounds."""

    def __init__(self, game: Game, edit: Callable[[Player, Entry], object]) -> None:
        self._players, self._rows, self._edit = game.state.players, rounds(game), edit
        super().__init__(
            size_hint_y=None, height=len(self._rows) * TOUCH, size_hint_min_x=MARGIN + len(self._players) * COLUMN
        )

    def cell(self, seat: int, in_round: int) -> tuple[float, float]:
        """The centre of a cell."""
        return self.x + MARGIN + (seat - 0.5) * self._column, self.top - (in_round - 0.5) * TOUCH

    @property
    def _column(self) -> float:
        return (self.width - MARGIN) / len(self._players)

    def draw(self) -> None:
        reach = min(self._column / 2 - dp(8), dp(75))
        Color(*theme.RAISED)
        for seat in range(len(self._players)):
            Rectangle(pos=(round(self.x + MARGIN + seat * self._column), self.y), size=(1, self.height))
        for in_round, entries in enumerate(self._rows, start=1):
            y = self.cell(1, in_round)[1]
            Color(*theme.RAISED)
            Rectangle(pos=(self.x, y - TOUCH / 2), size=(self.width, 1))
            stamp(str(in_round), self.x + MARGIN / 2, y, theme.SMALL, theme.MUTED)
            for seat, entry in enumerate(entries, start=1):
                if entry:
                    x = self.cell(seat, in_round)[0]
                    change = ("+" if entry.points > 0 else "") + points_text(entry)
                    stamp(change, x - reach, y, theme.SMALL, theme.MINT if entry.points > 0 else theme.CORAL, align=0)
                    stamp(
                        number(entry.total),
                        x + reach,
                        y,
                        theme.LARGE if reach > dp(55) else theme.BODY,
                        theme.IVORY,
                        align=1,
                    )

    def on_release(self) -> None:
        x, y = self.last_touch.pos
        seat, line = int((x - self.x - MARGIN) // self._column), int((self.top - y) // TOUCH)
        if 0 <= seat < len(self._players) and 0 <= line < len(self._rows) and (entry := self._rows[line][seat]):
            self._edit(self._players[seat], entry)


class Sheet(BoxLayout):
    """Each turn with its running total, the latest in view. Tapping one edits it."""

    def __init__(
        self, game: Game, edit: Callable[[Player, Entry], object], large: bool = False, **options: Any
    ) -> None:
        super().__init__(orientation="vertical", padding=GAP, spacing=GAP, **options)
        paint(self, theme.PANEL)
        count = len(game.players)
        self.turns = _Turns(game, edit)
        totals = [
            _Total(game, seat, theme.HUGE if large and count < 3 else theme.TITLE) for seat in range(1, count + 1)
        ]
        names = row(*totals, height=None, padding=(MARGIN, 0, 0, 0), size_hint_min_x=self.turns.size_hint_min_x)
        top = scroller(
            names, do_scroll_x=True, do_scroll_y=False, size_hint_y=None, height=dp(88 if large else 62), bar_width=0
        )
        body = scroller(self.turns, do_scroll_x=True)
        body.bind(
            scroll_x=top.setter("scroll_x"),
            height=lambda _, height: setattr(body, "scroll_y", float(self.turns.height <= height)),
        )
        top.bind(scroll_x=body.setter("scroll_x"))
        _reveal(body, game.seat or game.winners[0], count)
        self.add_widget(top)
        self.add_widget(body)
