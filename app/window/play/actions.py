"""What the play screen's buttons and keys do: each sends a command, or opens a form that will."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kivy.event import EventDispatcher
from kivy.properties import StringProperty

from app.forms.game import entering, questions
from app.forms.game.turn import turn
from app.forms.menu import menu
from app.forms.past.export import export
from app.forms.past.review import review
from app.forms.setup.new_game import new_game, rematch
from app.play import commands as do
from app.views.view import ChoiceView, GameView, PlayerView, QuestionView
from app.window.device import keys
from app.window.link import Link
from app.window.widgets.keypad import after_key, is_complete

_FORMS = {"menu": menu, "rematch": rematch, "new game": new_game, "review": review, "export": export}


class Actions(EventDispatcher):
    typed = StringProperty()  # on the play screen's own keypad

    def __init__(self, link: Link, attempt: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self.link, self._attempt = link, attempt
        self._typed_for: object = None  # the turn

    @property
    def _game(self) -> GameView:
        game = self.link.view.game
        assert game
        return game

    @property
    def _turn(self) -> object:
        game = self._game
        return game.id, game.seat, game.round_in_play, game.keypad is not None

    def send(self, command: do.Command) -> None:
        self._attempt(partial(self.link.send, command))

    def open(self, name: str) -> None:
        self.link.forms.open(_FORMS[name]())

    def drop_what_is_stale(self) -> None:
        if self.typed and self._turn != self._typed_for:
            self.typed = ""

    def press(self, key: str) -> None:
        game = self._game
        bound: dict[str, Callable[[], object]] = {
            keys.UNDO: partial(self.send, do.Undo()),
            keys.REDO: partial(self.send, do.Redo()),
            "m": partial(self.open, "menu"),
            "q": partial(self.link.go, "phones"),
            "s": partial(self.link.go, "sheet"),
        }
        if asked := next((prompt for prompt in (*game.questions, *game.notes) if prompt.choices), None):
            bound |= {
                "y": partial(self.answer, asked, asked.choices[0]),
                "n": partial(self.answer, asked, asked.choices[-1]),
            }
        if not game.over:
            bound |= {"b": self.bank, " ": self.throw_on, "t": self.type_total}
            bound |= {"x": self.bust, "a": self.advise, "p": partial(self.send, do.TakeOver())}
            bound[keys.ENTER] = self.bank if self.typed else self.throw_on
            if game.hand.waits:
                bound |= {str(place + 1): partial(self.tap_die, place) for place in range(len(game.hand.dice))}
            elif game.keypad:
                bound |= {each: partial(self.type, each) for each in (*game.keypad.keys, *game.keypad.signs)}
                bound[keys.BACKSPACE] = partial(self.type, keys.BACKSPACE)
            elif key.isdecimal():
                bound[key] = partial(self._type_dice, key)
        if key in bound:
            bound[key]()

    def type(self, key: str) -> None:
        if not (keypad := self._game.keypad):
            return
        if not self.typed:
            self._typed_for = self._turn
        self.typed = after_key(keypad, self.typed, key)
        if is_complete(keypad, self.typed):
            self.bank()

    def tap_die(self, place: int) -> None:
        hand = self._game.hand
        if hand.waits:
            self.send(do.PickDie(place))
        elif hand.dice:
            self.fix(place)
        elif not self._game.over:
            self._type_dice()

    def fix(self, place: int) -> None:
        self.link.forms.open(entering.fix_die(self.link.view.revision, place))

    def throw_on(self) -> None:
        def keep() -> None:
            self.link.send(do.KeepDice())
            if self._game.buttons.then_type and not self._game.over:
                self._type_dice()

        self._attempt(keep if self._game.hand.waits else self._type_dice)

    def bank(self) -> None:
        if not self.typed:
            self.send(do.BankTurn())
        elif self.link.forms.enter(self.link.view.revision, self.typed):
            self.typed = ""

    def bust(self) -> None:
        self.send(do.BustTurn())

    def type_total(self) -> None:
        self.link.forms.open(entering.total(self.link.view.revision))

    def advise(self) -> None:
        game = self._game
        if game.buttons.ask_advice:
            self.send(do.AskAdvice())
        elif game.advice and (game.advice.options or game.advice.note):
            self.link.forms.open(entering.advice(self.link.view.revision))

    def answer(self, question: QuestionView, choice: ChoiceView) -> None:
        self.send(do.Answer(question.id, choice.key))

    def open_question(self, question: QuestionView) -> None:
        self.link.forms.open(questions.question(question.id))

    def fix_asked(self, question: QuestionView, place: int) -> None:
        self.link.forms.open(questions.asked_die(question.id, question.dice, place))

    def open_turn(self, player: PlayerView, in_round: int) -> None:
        self.link.forms.open(turn(player.number, in_round))

    def open_last_turn(self, player: PlayerView) -> None:
        if player.turns:
            self.open_turn(player, player.turns[-1].round)
        else:
            self.link.go("sheet")

    def _type_dice(self, first: str = "") -> None:
        self.link.forms.open(entering.throw(self.link.view.revision))
        if first:
            self.link.forms.press(first)
