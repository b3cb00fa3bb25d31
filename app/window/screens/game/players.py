"""Life at a table: who plays and where, how much advice each wants, the target, and ending early."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from app.play.commands import PlayMove, SetAdvice
from app.text.language import _
from app.views.view import GameView, PlayerView, View
from app.window.dialogs.pads import NumberPad
from app.window.dialogs.simple import Confirmation, TextEntry
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.widgets.boxes import Card
from scorer.moves import End, Handicap, Join, Move, Rename, Retire, Target
from scorer.names import tidy_name


class PlayerCard(Card):
    player: PlayerView = ObjectProperty(rebind=True)
    seat = NumericProperty(1)
    last = BooleanProperty(False)
    over = BooleanProperty(False)
    screen = ObjectProperty()


class PlayersScreen(Screen):
    game: GameView = ObjectProperty(rebind=True)

    def __init__(self, link: Link, view: View) -> None:
        super().__init__(link, view, game=view.game)
        self._cards: list[PlayerCard] = []
        self.bind(view=self._show)
        self._show()

    def _show(self, *_: object) -> None:
        self.game = game = self.view.game or self.game
        if len(self._cards) != len(game.players):
            seated = enumerate(game.players, 1)
            self._cards = [PlayerCard(player=player, seat=seat, screen=self) for seat, player in seated]
            self.ids.cards.fill_with(self._cards)
        for card, player in zip(self._cards, game.players, strict=True):
            card.player, card.over, card.last = player, game.over, card is self._cards[-1]

    def play(self, move: Move) -> None:
        self.send(PlayMove(move))

    def join(self) -> None:
        TextEntry(_("Name"), "", self._playing(Join))

    def rename(self, player: PlayerView) -> None:
        def accept(name: str) -> None:
            self.link.send(PlayMove(Rename(player.name, name)))
            self.link.send(SetAdvice(tidy_name(name), player.advice))

        TextEntry(_("Name"), player.name, accept)

    def retire(self, player: PlayerView) -> None:
        warning = _("{name} stays on the sheet, and may come back, but cannot win meanwhile.", name=player.name)
        Confirmation(_("Leave the game"), warning, _("Leave"), partial(self._playing(Retire), player.name))

    def give_handicap(self, player: PlayerView) -> None:
        title = _("{name} starts from", name=player.name)
        NumberPad(title, partial(self._playing(Handicap), player.name), player.handicap)

    def change_target(self) -> None:
        NumberPad(_("Target"), self._playing(Target), self.game.target)

    def end(self) -> None:
        def accept() -> None:
            self.link.send(PlayMove(End()))
            self.link.home()

        warning = _("The turn in play is dropped, and the highest total wins.")
        Confirmation(_("End the game now"), warning, _("End it"), accept)

    def _playing(self, make: Callable[..., Move]) -> Callable[..., None]:
        """These moves name their player, so they hold whatever is thrown while the dialog is open."""

        def play(*given: Any) -> None:
            self.link.send(PlayMove(make(*given)))

        return play


load_kv(__file__)
