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
from scorer.keeps import Dice
from scorer.mends import MendThrow
from scorer.moves import Throw
from vision.evidence import Evidence, Misread, Scene

MOST_SIGHTS = 200  # pictures held in memory, of which only those that turn out to be throws are stored


@dataclass
class _Sight:
    name: str
    jpeg: bytes
    scene: Scene | None  # for as long as the camera that saw it is in use
    stored: str | None = None  # its name in the store


class Followed:
    def __init__(self, saved: SavedGame, following: bool, record: Callable[[str], None]) -> None:
        self.follower = Follower(saved.log.game, following, record)
        self.misreads: list[Misread] = []  # that the camera has not been told of
        self._saved = saved
        self._sights: dict[float, _Sight] = {}  # by the time of their evidence

    def see(self, evidence: Evidence, jpeg: bytes | None) -> list[Made]:
        if jpeg:
            self._sights[evidence.time] = _Sight(uuid4().hex, jpeg, evidence if isinstance(evidence, Scene) else None)
            if len(self._sights) > MOST_SIGHTS:
                del self._sights[next(iter(self._sights))]
        return self.accept(self.follower.see(evidence), By.CAMERA)

    def restart(self) -> None:
        """What follows comes from another camera."""
        self.follower.restart()
        for sight in self._sights.values():
            sight.scene = None

    def tell(self, made: Made) -> list[Made]:
        """A throw that was held back may fit, now that the players have said what came before it."""
        match made.change.put_on, made.after.last_mend:
            case [MendThrow(dice=dice)], last_mend if last_mend:
                names = {mark.picture for mark in self._saved.log.marks if mark.line in last_mend.about}
                self._note_misreads([sight for sight in self._sights.values() if sight.stored in names], dice)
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
        made = log.play(by, proposal.moves, proposal.back, marks)
        if by is By.TAP and proposal.seen_at:  # an answer is about the first throw that it changes
            move, time = min(proposal.seen_at.items())
            if isinstance(throw := made.after.moves[move], Throw) and time in self._sights:
                self._note_misreads([self._sights[time]], throw.dice)
        return [made]

    def picture(self, name: str) -> bytes | None:
        return next((sight.jpeg for sight in self._sights.values() if sight.name == name), None)

    def views(self, prompts: Iterable[Prompt]) -> list[QuestionView]:
        return [self._view(prompt) for prompt in prompts]

    def _note_misreads(self, sights: list[_Sight], dice: Dice) -> None:
        found = [misread for sight in sights if sight.scene and (misread := sight.scene.misread(dice))]
        if len(found) == 1:
            self.misreads += found

    def _view(self, prompt: Prompt) -> QuestionView:
        choices = tuple(ChoiceView(prompt.key(each), prompt.label(each)) for each in prompt.choices)
        sight = None if prompt.seen_at is None else self._sights.get(prompt.seen_at)
        picture = sight.name if sight else None
        return QuestionView(prompt.id, prompt.kind.value, prompt.text, choices, prompt.dice, prompt.unsure, picture)
