"""The one place where a command is found to be out of date."""

from __future__ import annotations

import time
from collections.abc import Iterable

from app.play.commands import Answer, Command, ConfirmDice, Extent, Stale
from app.play.match import Match
from app.text.language import later
from app.views.view import QuestionView


class Revisions:
    def __init__(self) -> None:
        # From the clock, so that a tap made for the run before a restart is stale too.
        self.current = time.time_ns() // 1_000_000
        self._since = dict.fromkeys(Extent, self.current)
        self._questions: dict[int, tuple[object, int]] = {}  # what each says, and since which revision
        self._turn: object = None
        self._pick: object = None

    def advance(self, extent: Extent | None, match: Match | None, questions: Iterable[QuestionView]) -> None:
        """Count on, if anything has changed. `questions` are all that can be answered now."""
        if match:
            state, pick = match.game.state, match.picking.pick
            turn, picked = (state.queue[:1], state.round), (pick.places, pick.to_bank)
            if extent is Extent.MOVE and turn != self._turn:
                extent = Extent.TURN
            elif extent is None and picked != self._pick:
                extent = Extent.PICK
            self._turn, self._pick = turn, picked
        saying = {question.id: (question.text, question.choices, question.dice) for question in questions}
        known = {} if extent is Extent.GAME else self._questions
        same = {at: each for at, each in known.items() if saying.get(at) == each[0]}
        if extent is None and len(same) == len(saying) == len(known):
            return
        self.current += 1
        self._since.update({lesser: self.current for lesser in Extent if lesser <= (extent or Extent.QUESTION)})
        self._questions = {at: same.get(at, (words, self.current)) for at, words in saying.items()}

    def check(self, command: Command | type[Command], revision: int) -> None:
        if command.stale_after is None:
            return
        since = self._since[command.stale_after]
        if isinstance(command, Answer | ConfirmDice):  # later evidence can give the same question other choices
            since = self._questions.get(command.question, (None, self.current + 1))[1]
        if not since <= revision <= self.current:
            raise Stale(later("the game has moved on meanwhile; look again"))
