"""The one place where a command is found to be out of date."""

from __future__ import annotations

import time
from collections.abc import Iterable

from app.play.commands import Answer, Change, Command, ConfirmDice, Stale
from app.text.language import later
from app.views.view import QuestionView


class Revisions:
    def __init__(self) -> None:
        # From the clock, so that a tap made for the run before a restart is stale too.
        self.current = time.time_ns() // 1_000_000
        self._since = dict.fromkeys(Change, self.current)
        self._questions: dict[int, tuple[object, int]] = {}  # what each says, and since which revision

    def advance(self, change: Change | None, questions: Iterable[QuestionView]) -> None:
        """Count on, if anything has changed. `questions` are all that can be answered now."""
        saying = {question.id: (question.text, question.choices, question.dice) for question in questions}
        same = {at: known for at, known in self._questions.items() if saying.get(at) == known[0]}
        if change is None and len(same) == len(saying) == len(self._questions):
            return
        self.current += 1
        self._since.update({lesser: self.current for lesser in Change if lesser <= (change or Change.QUESTION)})
        self._questions = {at: same.get(at, (words, self.current)) for at, words in saying.items()}

    def check(self, command: Command, revision: int) -> None:
        if command.stale_after is None:
            return
        since = self._since[command.stale_after]
        if isinstance(command, Answer | ConfirmDice):  # later evidence can give the same question other choices
            since = self._questions.get(command.question, (None, self.current + 1))[1]
        if not since <= revision <= self.current:
            raise Stale(later("the game has moved on meanwhile; look again"))
