"""Joins a follower to the log: what it proposes becomes changes, and it is told of all others."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from uuid import uuid4

from app.following.follower import Follower, Proposal
from app.following.questions.prompts import Prompt
from app.play.log import By, Made, Mark, Remark
from app.play.saving import SavedGame
from app.views.view import ChoiceView, QuestionView
from vision.evidence import Evidence

MOST_SIGHTS = 200  # pictures held in memory, of which only those that turn out to be throws are stored


@dataclass
class _Sight:
    name: str
    jpeg: bytes
    stored: str | None = None  # its name in the store


class Followed:
    def __init__(self, saved: SavedGame, following: bool, record: Callable[[str], None]) -> None:
        self.follower = Follower(saved.log.game, following, record)
        self._saved = saved
        self._sights: dict[float, _Sight] = {}  # by the time of their evidence

    def see(self, evidence: Evidence, jpeg: bytes | None) -> list[Made]:
        if jpeg:
            self._sights[evidence.time] = _Sight(uuid4().hex, jpeg)
            if len(self._sights) > MOST_SIGHTS:
                del self._sights[next(iter(self._sights))]
        return self.accept(self.follower.see(evidence), By.CAMERA)

    def tell(self, made: Made) -> list[Made]:
        """A throw that was held back may fit, now that the players have said what came before it."""
        return self.accept(self.follower.told(made.after, made.start.line_count), By.CAMERA)

    def accept(self, proposal: Proposal | None, by: By) -> list[Made]:
        if proposal is None:
            return []
        log = self._saved.log
        ahead = log.game.line_count - len(log.game.moves)  # a proposal never reaches back past a mend
        marks = [Mark(move + ahead, Remark.REVISED) for move in proposal.revised]
        for move, time in proposal.seen_at.items():
            if sight := self._sights.get(time):
                sight.stored = sight.stored or self._saved.keep_picture(sight.jpeg)
                marks.append(Mark(move + ahead, Remark.PICTURE, sight.stored or sight.name))
        return [log.play(by, proposal.moves, proposal.back, marks)]

    def picture(self, name: str) -> bytes | None:
        return next((sight.jpeg for sight in self._sights.values() if sight.name == name), None)

    def views(self, prompts: Iterable[Prompt]) -> list[QuestionView]:
        return [self._view(prompt) for prompt in prompts]

    def _view(self, prompt: Prompt) -> QuestionView:
        choices = tuple(ChoiceView(prompt.key(each), prompt.label(each)) for each in prompt.choices)
        sight = None if prompt.seen_at is None else self._sights.get(prompt.seen_at)
        picture = sight.name if sight else None
        return QuestionView(prompt.id, prompt.kind.value, prompt.text, choices, prompt.dice, prompt.unsure, picture)
