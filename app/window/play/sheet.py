"""The score sheet. Only the rows in view are drawn, so a long game costs no more than a short one."""

from __future__ import annotations

import math
from bisect import bisect_left
from typing import Any, ClassVar

from kivy.graphics import Canvas, Color, Rectangle
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.text.language import _, number
from app.views.view import GameView, PlayerView, TurnView
from app.window import theme
from app.window.kv import load_kv
from app.window.theme import TOUCH
from app.window.widgets.boxes import Panel
from app.window.widgets.buttons import Tappable
from app.window.widgets.drawing import Drawing, Rect, slab, write
from app.window.widgets.typeset import Type, size_of

MARGIN = dp(20)  # for the rounds' numbers
LEAST_COLUMN = dp(50)
_SIDE_BY_SIDE = dp(170)  # a column this wide has room for the turn's points beside the total

_Cells = dict[tuple[TurnView, float, float], tuple[Canvas, float]]  # by turn, left and width: its drawing and bottom


def turn_in(player: PlayerView, in_round: int) -> TurnView | None:
    index = bisect_left(player.turns, in_round, key=lambda turn: turn.round)
    return next((turn for turn in player.turns[index : index + 1] if turn.round == in_round), None)


class _Columns(Drawing):
    players: tuple[PlayerView, ...] = ObjectProperty(())

    @property
    def column(self) -> float:
        return (self.width - MARGIN) / max(1, len(self.players))


class SheetNames(_Columns):
    totals = BooleanProperty(False)
    drawn_from: ClassVar[tuple[str, ...]] = ("players", "totals")

    def needed_height(self, *_: object) -> float:
        small = Type(int(theme.TINY))
        tallest = max((size_of(player.name, small, int(self.column - dp(2)))[1] for player in self.players), default=0)
        return max(dp(32), min(tallest, 4 * small.line_height) + dp(2)) + self._total_height

    @property
    def _total_height(self) -> float:
        return dp(34) if self.totals else 0

    def draw(self) -> None:
        for seat, player in enumerate(self.players):
            left, width = self.x + MARGIN + seat * self.column + dp(1), self.column - dp(2)
            colour = theme.TURN if player.throwing or player.winner else theme.MUTED if player.retired else theme.IVORY
            name = left, self.y + self._total_height, width, self.height - self._total_height
            write(player.name, name, min(theme.LARGE, width / 6), colour)
            if self.totals:
                total = left, self.y, width, self._total_height
                write(number(player.total), total, min(theme.TITLE, width / 3.6), colour, bold=True)


class SheetTurns(Tappable, _Columns):
    rows = NumericProperty(0)
    lead = NumericProperty(0)  # 1 where there is a row for the head starts, which is round 0
    in_view = ObjectProperty(range(0))  # of rounds
    in_play = ObjectProperty(None, allownone=True)  # the seat and round of the turn that is being played
    unsettled = BooleanProperty(False)  # that turn
    drawn_from: ClassVar[tuple[str, ...]] = ("players", "in_view", "in_play", "unsettled")

    def __init__(self, **options: Any) -> None:
        self._cells: _Cells = {}
        super().__init__(**options)

    def least_width(self, players: tuple[PlayerView, ...]) -> float:
        return MARGIN + len(players) * LEAST_COLUMN

    def cell(self, seat: int, in_round: int) -> Rect:
        return self.x + MARGIN + (seat - 1) * self.column, self.top - (in_round + self.lead) * TOUCH, self.column, TOUCH

    def tapped(self) -> tuple[PlayerView, int] | None:
        x, y = self.last_touch.pos
        seat, in_round = math.ceil((x - self.x - MARGIN) / self.column), math.ceil((self.top - y) / TOUCH) - self.lead
        if not 1 <= seat <= len(self.players):
            return None
        player = self.players[seat - 1]
        return (player, in_round) if turn_in(player, in_round) or (seat, in_round) == self.in_play else None

    def draw(self) -> None:
        drawn, self._cells = self._cells, {}
        if not self.in_view:
            return
        Color(*theme.RAISED)
        bottom = self.cell(1, self.in_view[-1])[1]
        for seat in range(1, len(self.players) + 1):
            Rectangle(pos=(round(self.cell(seat, 1)[0]), bottom), size=(1, len(self.in_view) * TOUCH))
        for in_round in self.in_view:
            y = self.cell(1, in_round)[1]
            Color(*theme.RAISED)
            Rectangle(pos=(self.x, y + TOUCH - 1), size=(self.width, 1))
            write(str(in_round or ""), (self.x, y, MARGIN, TOUCH), theme.TINY, theme.MUTED)
            for seat, player in enumerate(self.players, start=1):
                if turn := turn_in(player, in_round):
                    self._place_turn(turn, self.cell(seat, in_round), drawn)
                elif not in_round and player.handicap:
                    _draw_cell(self.cell(seat, 0), _("head start"), theme.MUTED, number(player.handicap), theme.IVORY)
                elif (seat, in_round) == self.in_play:
                    _frame(self.cell(seat, in_round), theme.QUESTION if self.unsettled else theme.TURN)

    def _place_turn(self, turn: TurnView, cell: Rect, drawn: _Cells) -> None:
        """Setting the text of every turn anew would take most of a move's time, so one that was drawn is moved."""
        key, y = (turn, cell[0], cell[2]), cell[1]
        if key in drawn:
            group, was_at = drawn[key]
            for shape in group.children if y != was_at else ():
                if isinstance(shape, Rectangle):
                    shape.pos = shape.pos[0], shape.pos[1] + y - was_at
            self.canvas.add(group)
        else:
            group = Canvas()
            with group:
                self._draw_turn(turn, cell)
        self._cells[key] = group, y

    def _draw_turn(self, turn: TurnView, cell: Rect) -> None:
        x, y, width, height = cell
        if turn.unsettled:
            slab((x + dp(2), y + dp(2), width - dp(3), height - dp(5)), theme.QUESTION, dp(6))
        elif turn.revised:
            _frame(cell, theme.QUESTION)
        if turn.struck is not None:
            _draw_struck(turn, cell)
            return
        colour, ink = (theme.INK, theme.INK) if turn.unsettled else (theme.TONES[turn.tone], theme.IVORY)
        _draw_cell(cell, turn.text + turn.mark, colour, number(turn.total), ink)


def _draw_cell(cell: Rect, change: str, colour: theme.Colour, total: str, ink: theme.Colour) -> None:
    x, y, width, height = cell
    if width >= _SIDE_BY_SIDE:
        reach = min(width / 2 - dp(12), dp(90))
        middle = x + width / 2
        write(change, (middle - reach, y, reach - dp(4), height), theme.BODY, colour, align=0)
        write(total, (middle - dp(4), y, reach + dp(4), height), theme.LARGE, ink, align=1)
    else:
        write(change, (x, y + dp(27), width, dp(16)), min(theme.SMALL, width / 4.5), colour)
        write(total, (x + dp(2), y + dp(4), width - dp(4), dp(24)), min(theme.LARGE, width / 3.7), ink)


def _draw_struck(turn: TurnView, cell: Rect) -> None:
    x, y, width, height = cell
    reach = min(width - dp(10), dp(56))
    write(turn.text, (x + dp(2), y, width - dp(4), height), min(theme.BODY, width / 4), theme.MUTED)
    Color(*theme.LOSS)
    Rectangle(pos=(x + (width - reach) / 2, y + height / 2 - dp(1)), size=(reach, dp(2)))


def _frame(cell: Rect, colour: theme.Colour) -> None:
    x, y, width, height = cell
    for inset, fill in ((dp(2), colour), (dp(4), theme.PANEL)):
        slab((x + inset, y + inset, width - 2 * inset + 1, height - 2 * inset - 1), fill, dp(9) - inset)


class SheetPanel(Panel):
    """It follows the game only while its end is in view. `on_turn` gets the player and round that were tapped."""

    game: GameView = ObjectProperty(rebind=True)
    totals = BooleanProperty(False)
    __events__ = ("on_turn",)

    def __init__(self, **options: Any) -> None:
        self._above: float | None = None  # how much is scrolled out of view above; None to stay at the end
        self._resizing = False
        super().__init__(**options)
        self.ids.body.bind(height=self._fit, scroll_y=self._scrolled)
        self.bind(game=self._fit)
        self._fit()

    def on_turn(self, player: PlayerView, in_round: int) -> None:
        pass

    def tap(self) -> None:
        if found := self.ids.turns.tapped():
            self.dispatch("on_turn", *found)

    def _fit(self, *_: object) -> None:
        game, body, turns = self.game, self.ids.body, self.ids.turns
        turns.in_play = (game.seat, game.round_in_play) if game.seat else None
        if game.seat and self._above is None:  # with many players, the columns do not all fit
            body.scroll_x = (game.seat - 1) / max(1, len(game.players) - 1)
        self._resizing = True
        turns.lead = int(any(player.handicap for player in game.players))
        turns.rows = max(game.rounds, game.round_in_play) + turns.lead
        hidden = turns.height - body.height
        body.scroll_y = 1 if hidden <= 0 else 0 if self._above is None else max(0, 1 - self._above / hidden)
        self._resizing = False
        self._show_rows()

    def _scrolled(self, body: Any, share: float) -> None:
        if not self._resizing:
            hidden = self.ids.turns.height - body.height
            self._above = None if share * hidden < TOUCH / 2 else (1 - share) * hidden
            self._show_rows()

    def _show_rows(self) -> None:
        body, turns = self.ids.body, self.ids.turns
        above = (1 - body.scroll_y) * max(0, turns.height - body.height)
        first, last = int(above // TOUCH) + 1, min(turns.rows, math.ceil((above + body.height) / TOUCH))
        turns.in_view = range(first - turns.lead, last + 1 - turns.lead)


load_kv(__file__)
