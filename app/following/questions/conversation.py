"""All that the follower has to say just now: its questions, and its notes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from app.following.questions import notes
from app.following.questions.finishing import CLEARED_S, LEFT_LYING_S, finish_question
from app.following.questions.prompts import Change, Kind, Prompt, no_step
from app.following.questions.timing import MOST_REMEMBERED, Questions
from app.following.search.beam import Beam
from app.following.search.carry_over import CarryOver
from app.following.search.explanation import Cell, Explanation
from app.following.search.versions import Stage
from scorer.game import Game
from vision.evidence import Evidence, Tick


class Conversation:
    def __init__(self) -> None:
        self.questions: tuple[Prompt, ...] = ()
        self.notes: tuple[Prompt, ...] = ()
        self.told: dict[tuple[int, float], Prompt] = {}  # every note, by its id and time
        self._turns = Questions()
        self._clock = 0.0  # seconds of evidence, which go on across a change of camera
        self._time: float | None = None
        self._shown: Explanation | None = None
        self._since = 0.0  # when its game came to stand, by the clock
        self._answer: tuple[Cell, Explanation] | None = None  # one that has not yet been acted on, and what stood then
        self._finish: Prompt | None = None
        self._changed: Prompt | None = None
        self._slow: Prompt | None = None
        self._hurried = self._plays_on = False

    @property
    def settled(self) -> Sequence[Prompt]:
        return self._turns.settled

    @property
    def assumed(self) -> list[Cell]:
        return self._turns.assumed

    def pass_time(self, evidence: Evidence) -> None:
        self._clock += 0 if self._time is None else max(evidence.time - self._time, 0)
        self._time, self._hurried = evidence.time, False
        if isinstance(evidence, Tick) and evidence.too_slow != (self._slow is not None):
            self._slow = Prompt(notes.TOO_SLOW, Kind.TOO_SLOW, no_step(evidence.time)) if evidence.too_slow else None

    def restart_clock(self) -> None:
        self._time = self._slow = None

    def hurry(self) -> None:
        self._hurried = True

    def answered(self, prompt: Prompt, before: Explanation, until: int) -> None:
        """`until` is the last place in the log that the answer speaks for."""
        if prompt.kind is Kind.FINISH:
            self._plays_on = True
        elif prompt.cell:
            self._turns.close(prompt.cell, until)
            self._answer = prompt.cell, before

    def close_all_about(self, at: int) -> None:
        self._turns.close_all_about(at)

    def mend(self, change: CarryOver, old: Game) -> None:
        self._turns.mend(change, old)

    def update(self, beam: Beam, finish: Game | None, cleared: bool, by_hand: bool) -> list[Cell]:
        """Gives the turns that were on the sheet, and that later evidence has now changed."""
        best, shown, self._shown = beam.best, self._shown or beam.best, beam.best
        revised: dict[Cell, Change] = {}
        if best.game is not shown.game and best.game != shown.game:
            self._since, self._changed, self._plays_on = self._clock, None, False
            self._drop_finish(by_hand)
            revised = {} if by_hand else _revisions(shown, best)
            self._tell(Kind.REVISED, revised)
        if self._answer:
            (cell, before), self._answer = self._answer, None
            self._tell(Kind.ANSWERED, {cell: notes.change_of(cell, before, best)} | notes.changes(before, best))
        self._turns.update(beam, self._clock, self._hurried, by_hand)
        due = self._finish or self._clock - self._since >= (CLEARED_S if cleared else LEFT_LYING_S)
        if finish and due and not self._plays_on:
            self._finish = finish_question(best.game, finish, self._time or 0.0, self._finish)
        else:
            self._drop_finish(by_hand)
        self._gather(beam)
        return list(revised)

    def _drop_finish(self, by_hand: bool) -> None:
        self._turns.settled.extend([self._finish] if self._finish and not (by_hand or self._hurried) else [])
        self._finish = None

    def _tell(self, kind: Kind, changes: dict[Cell, Change]) -> None:
        if changes:
            told = tuple(changes.values())[: notes.MOST_CHANGES]
            self._changed = Prompt(notes.CHANGED, kind, no_step(self._time or 0.0), changes=told)

    def _gather(self, beam: Beam) -> None:
        asked, waiting = self._turns.open, self._turns.waiting
        assumed = notes.assumption(beam, self._turns.doubts)
        if assumed and any(prompt.cell == assumed.cell for prompt in (*asked, *waiting)):
            assumed = None
        elif assumed and assumed.cell not in self.assumed:
            assumed = replace(assumed, choices=())
        self.questions = (*asked, *filter(None, [self._finish]))
        self.notes = tuple(filter(None, (self._slow, self._changed, *waiting, assumed)))
        for note in filter(None, (self._slow, self._changed, assumed)):
            self.told[note.id, note.time] = note
        while len(self.told) > MOST_REMEMBERED:
            del self.told[next(iter(self.told))]


def _revisions(old: Explanation, new: Explanation) -> dict[Cell, Change]:
    """Finished turns that read differently. The others change as the game goes on."""
    in_play = Cell.in_play(old.game)
    changes = notes.changes(old, new).items()
    return {cell: each for cell, each in changes if cell != in_play and each.was.stage is not Stage.NOT_BEGUN}
