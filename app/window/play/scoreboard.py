"""Everyone's total, as large as the place allows."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, ClassVar

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.text.language import number
from app.views.view import GameView, PlayerView
from app.window import theme
from app.window.play.arrangement import tile_columns
from app.window.widgets.boxes import Grid, Scroller
from app.window.widgets.buttons import Tappable
from app.window.widgets.drawing import Drawing, slab, write
from app.window.widgets.typeset import Type, width_of


class Tile(Tappable, Drawing):
    """A name, a total, and a bar for how far that is toward the target."""

    player: PlayerView = ObjectProperty(rebind=True)
    target = NumericProperty(1)
    drawn_from: ClassVar[tuple[str, ...]] = ("player", "target")

    def draw(self) -> None:
        player, height = self.player, self.height
        lit = player.throwing or player.winner
        ink, faint = (theme.INK, theme.INK) if lit else (theme.MUTED if player.retired else theme.IVORY, theme.MUTED)
        slab((*self.pos, *self.size), theme.TURN if lit else theme.PANEL if player.retired else theme.RAISED)
        left, width, bar = self.x + dp(4), self.width - dp(8), max(dp(3), height * 0.035)
        track = self.x + dp(10), self.y + bar, self.width - dp(20), bar
        slab(track, [*theme.INK[:3], 0.3])
        done = max(0, min(1, player.total / self.target))
        slab((*track[:2], track[2] * done, bar), theme.INK if lit else theme.SERIES[player.colour])
        bottom = self.y + 2 * bar
        long_name = width_of(player.name, int(theme.TINY), False) > width
        if height >= dp(76 if long_name else 62):
            note = max(dp(14), height * 0.15)
            write(player.note, (left, bottom, width, note), note / 1.25, faint)
            bottom += note
        name = max(2 * Type(int(theme.TINY)).line_height if long_name else dp(17), height * 0.23)
        write(
            player.name,
            (left, self.top - name - dp(2), width, name),
            min(name / 1.25, height * 0.24),
            ink,
            bold=lit and width > dp(150),
        )
        total = self.top - name - bottom
        colour = ink if player.opened or lit else theme.MUTED
        write(number(player.total), (left, bottom, width, total), total / 1.21, colour, bold=True)


class Scoreboard(Scroller):
    """Two rows at most are in view, and the thrower's is one of them. `on_tap` gets the player that was tapped."""

    game: GameView = ObjectProperty(rebind=True)
    wide = BooleanProperty(False)
    __events__ = ("on_tap",)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._tiles: list[Tile] = []
        self._grid = Grid()
        self._seat: int | None = None
        self.add_widget(self._grid)
        self._reveal_soon = Clock.create_trigger(self._reveal)
        self.bind(game=self._show, size=self._show, wide=self._show)
        self._show()

    def on_tap(self, player: PlayerView) -> None:
        pass

    def _show(self, *_: object) -> None:
        players = self.game.players
        if len(players) != len(self._tiles):
            self._tiles = [
                Tile(player=player, size_hint_y=None, action=partial(self._tapped, seat))
                for seat, player in enumerate(players)
            ]
            self._grid.fill_with(self._tiles)
        self._grid.cols = tile_columns(len(players), self.wide)
        rows = min(2, math.ceil(len(players) / self._grid.cols))
        for tile, player in zip(self._tiles, players, strict=True):
            tile.player, tile.target = player, self.game.target
            tile.height = (self.height - (rows - 1) * theme.GAP) // rows
        if self._seat != self.game.seat:
            self._seat = self.game.seat
            self._reveal_soon()

    def _reveal(self, elapsed: float) -> None:
        if self._seat and self.do_scroll_y:
            self.scroll_to(self._tiles[self._seat - 1], padding=0, animate=False)

    def _tapped(self, seat: int) -> None:
        self.dispatch("on_tap", self.game.players[seat])
