"""What the play screen's buttons and keys do: each sends a command, or opens a dialog that will."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from app.play import commands as do
from app.text.language import _
from app.views.view import ChoiceView, GameView, PlayerView, QuestionView
from app.window.device import keys
from app.window.dialogs.pads import DicePad, FacePicker, NumberPad
from app.window.dialogs.question import QuestionDialog, fix_asked_die
from app.window.dialogs.simple import ChoiceDialog, Message
from app.window.link import Link


class Actions:
    def __init__(self, link: Link, attempt: Callable[[Callable[[], object]], None]) -> None:
        self.link, self._attempt = link, attempt

    @property
    def _game(self) -> GameView:
        game = self.link.view.game
        assert game
        return game

    def send(self, command: do.Command) -> None:
        self._attempt(partial(self.link.send, command))

    def press(self, key: str) -> None:
        game = self._game
        bound: dict[str, Callable[[], object]] = {
            keys.UNDO: partial(self.send, do.Undo()),
            keys.REDO: partial(self.send, do.Redo()),
            "m": partial(self.link.go, "menu"),
            "q": partial(self.link.go, "phones"),
            "s": partial(self.link.go, "sheet"),
        }
        if asked := next((prompt for prompt in (*game.questions, *game.notes) if prompt.choices), None):
            bound |= {
                "y": partial(self.answer, asked, asked.choices[0]),
                "n": partial(self.answer, asked, asked.choices[-1]),
            }
        if not game.over:
            bound |= {"b": self.bank, " ": self.throw_on, keys.ENTER: self.throw_on, "t": self.type_total}
            bound |= {"x": self.bust, "a": self.advise, "p": partial(self.send, do.TakeOver())}
            if game.hand.waits:
                bound |= {str(place + 1): partial(self.tap_die, place) for place in range(len(game.hand.dice))}
            elif key.isdecimal():
                bound[key] = lambda: self._type_dice().press(key)
        if key in bound:
            bound[key]()

    def tap_die(self, place: int) -> None:
        hand = self._game.hand
        if hand.waits:
            self.send(do.PickDie(place))
        elif hand.dice:
            self.fix(place)
        elif not self._game.over:
            self._type_dice()

    def fix(self, place: int) -> None:
        send = self.link.sender()
        FacePicker(lambda value: send(do.FixDie(place, value)))

    def throw_on(self) -> None:
        def keep() -> None:
            self.link.send(do.KeepDice())
            if self.link.view.camera.state != "working" and not self._game.over:
                self._type_dice()

        self._attempt(keep if self._game.hand.waits else self._type_dice)

    def bank(self) -> None:
        self.send(do.BankTurn())

    def bust(self) -> None:
        self.send(do.BustTurn())

    def rematch(self) -> None:
        self.send(do.Rematch())

    def type_total(self) -> None:
        send = self.link.sender()
        name = next((player.name for player in self._game.players if player.throwing), "")
        NumberPad(_("Points for {name}", name=name), lambda points: send(do.TypeTotal(points)))

    def advise(self) -> None:
        game, send = self._game, self.link.sender()
        if game.buttons.ask_advice:
            self.send(do.AskAdvice())
        elif game.advice and game.advice.options:
            choices = [
                (f"{option.text}\n{option.cost}", partial(send, do.PickKeep(option.dice)))
                for option in game.advice.options
            ]
            ChoiceDialog(_("What to keep"), choices, game.advice.note)
        elif game.advice and game.advice.note:
            Message(game.advice.text, game.advice.note)

    def answer(self, question: QuestionView, choice: ChoiceView) -> None:
        self.send(do.Answer(question.id, choice.key))

    def open_question(self, question: QuestionView, *others: QuestionView) -> None:
        QuestionDialog(self.link, question, *others)

    def fix_asked(self, question: QuestionView, place: int) -> None:
        fix_asked_die(self.link.sender(), question, place)

    def open_turn(self, player: PlayerView, in_round: int) -> None:
        self.link.go("turn", player=player.number, in_round=in_round)

    def open_last_turn(self, player: PlayerView) -> None:
        if player.turns:
            self.open_turn(player, player.turns[-1].round)
        else:
            self.link.go("sheet")

    def _type_dice(self) -> DicePad:
        send = self.link.sender()
        return DicePad(self._game.hand.dice_left, lambda dice: send(do.TypeThrow(dice)))
