"""Follows a game: proposes the best explanation at once, changes it when later evidence says so, and asks seldom."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.following.questions.prompts import Kind, Prompt
from app.following.questions.timing import Questions
from app.following.recording import lines
from app.following.search.beam import Beam, Given
from app.following.search.carry_over import CarryOver
from app.following.search.costs import Habits, shipped_habits
from app.following.search.explanation import Meaning
from app.following.search.finish import finishing
from app.following.search.scenes import better_look, lying_as_thrown
from app.following.search.taps import Tapped
from app.following.search.transitions import SearchOptions
from scorer.errors import OutOfOrder
from scorer.game import Game, common_start
from scorer.keeps import Dice
from scorer.mends import Mend
from scorer.moves import Move, Throw
from vision.evidence import Evidence, Gap, Scene


@dataclass(frozen=True)
class Proposal:
    """A change to the end of the game. It never reaches back past a mend. Moves are named by their new indexes."""

    back: int  # moves to take off
    moves: tuple[Move, ...]  # and those to put on
    seen_at: Mapping[int, float]  # the time of the evidence for each of those throws
    revised: frozenset[int]  # a move of each turn that was on the sheet, and now reads differently


class Follower:
    """It does not own the game. It is told of every change that it did not propose, and its proposals are taken."""

    def __init__(
        self,
        game: Game,
        following: bool = True,
        record: Callable[[str], None] | None = None,
        habits: Habits | None = None,
    ) -> None:
        """`record` is given each line of the recording. With `following` off, keeps and banks must be tapped."""
        self.game = game  # as last told or proposed
        self.record = record
        self._setting = SearchOptions(habits or shipped_habits(), following)
        self._beam, self._prompts = Beam(game), Questions()
        self._scene = Scene(0.0)  # the latest
        self._begun = False  # the recording starts with the first evidence, so a game by hand has none

    @property
    def following(self) -> bool:
        return self._setting.following

    @following.setter
    def following(self, following: bool) -> None:
        if following != self.following:
            self._write(following=following)
            self._setting = replace(self._setting, following=following)

    @property
    def questions(self) -> tuple[Prompt, ...]:
        """The open ones, oldest first. The game goes on meanwhile."""
        return self._prompts.open

    @property
    def notes(self) -> tuple[Prompt, ...]:
        return self._prompts.notes

    @property
    def settled(self) -> Sequence[Prompt]:
        """Questions that were asked, and that later evidence answered."""
        return self._prompts.settled

    @property
    def assumptions(self) -> Sequence[Prompt]:
        return list(self._prompts.assumed.values())

    @property
    def unsettled(self) -> frozenset[int]:
        """The indexes of the moves that are in question. One may be that of the next move."""
        return frozenset(prompt.step.move for prompt in self.questions if prompt.id >= 0)

    def see(self, evidence: Evidence) -> Proposal | None:
        if self.record and not self._begun:
            self._begun = True
            self._write(**lines.header(self.game, self.following, self._setting.picked))
        self._write(**lines.of_evidence(evidence))
        self._prompts.pass_time(evidence)
        if isinstance(evidence, Scene):
            self._take(evidence)
        elif isinstance(evidence, Gap) and not self.game.state.over:
            self._beam.add(evidence, self._setting)
        return self._propose()

    def end(self, whole: bool = True) -> Proposal | None:
        """No more evidence will come. If the source ran to its end, a turn that would finish the game is banked."""
        self._write(end=whole)
        self._prompts.hurry()
        if whole and self.following:
            self._finish()
        return self._propose()

    def restart(self) -> None:
        """What follows comes from another camera, with a clock and identities of its own."""
        self._write(restart=True)
        self._beam.add(Tapped(), self._setting)
        self._prompts.restart_clock()
        self._scene = Scene(0.0)

    def pick(self, keep: Dice) -> None:
        if keep != self._setting.picked:
            self._write(pick=keep)
            self._setting = replace(self._setting, picked=keep)

    def told(self, game: Game, kept: int) -> Proposal | None:
        """The players have changed the game. Its first `kept` lines are as they were."""
        old, added = self.game, game.lines[kept:]
        self._write(**lines.of_change(old, game, kept))
        moves = tuple(line for line in added if not isinstance(line, Mend))
        if kept < old.line_count or len(moves) < len(added) or old.first_players != game.first_players:
            change, beam = CarryOver(old, game, kept), self._beam
            self._prompts.mend(change)
            beam.start_over(change.explanation(beam.best), change.steps({**beam.past, **beam.best.steps}))
        elif moves:
            self._beam.add(Tapped(moves), self._setting)
        self.game = game
        return self._propose(by_hand=True)

    def read_these(self) -> Proposal | None:
        """Take the dice that lie in view as a throw, but for those that are known to be kept."""
        self._write(read_these=True)
        if scene := lying_as_thrown(self._scene, self._beam.best):
            self._beam.add(scene, self._setting)
        return self._propose()

    def answer(self, prompt_id: int, key: str) -> Proposal | None:
        prompt = self._prompt(prompt_id)
        if (choice := next((choice for choice in prompt.choices if choice.key == key), None)) is None:
            raise OutOfOrder("the game has moved on meanwhile; look again")
        if prompt.kind is Kind.FINISH:
            if not choice.stands:
                self._finish()
        elif not self._amend(prompt, choice.step.meaning) and not choice.stands:
            raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
        self._prompts.close(prompt)
        self._write(answer=key, about=prompt.time)
        return self._propose(by_hand=True)

    def confirm(self, prompt_id: int, values: Sequence[int]) -> Proposal | None:
        """Answer with what the dice in question really show."""
        prompt = self._prompt(prompt_id)
        if not (prompt.dice and self._amend(prompt, Given(Throw(tuple(values)).dice, prompt.step.meaning.late))):
            raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
        self._prompts.reconsider(prompt)
        self._write(confirm=list(values), about=prompt.time)
        return self._propose(by_hand=True)

    def _finish(self) -> None:
        if finish := finishing(self._beam.best, self._setting):
            self._beam.add(Tapped(finish.moves[len(self.game.moves) :]), self._setting)

    def _prompt(self, prompt_id: int) -> Prompt:
        found = next((prompt for prompt in (*self.questions, *self.notes) if prompt.id == prompt_id), None)
        if found is None:
            raise OutOfOrder("the game has moved on meanwhile; look again")
        return found

    def _amend(self, prompt: Prompt, answer: Meaning | Given) -> bool:
        entry = self._beam.entry(prompt.id)
        return entry is not None and self._beam.amend(replace(entry, answer=answer))

    def _take(self, scene: Scene) -> None:
        self._scene = scene
        for entry in self._beam.recent():
            if isinstance(entry.event, Tapped):
                break  # the camera does not overwrite what someone has tapped on
            if isinstance(entry.event, Scene) and not entry.answer and (better := better_look(entry.event, scene)):
                self._beam.amend(replace(entry, event=better))
                break
        if scene.arrivals:
            self._beam.add(scene, self._setting)

    def _propose(self, by_hand: bool = False) -> Proposal | None:
        """Where the best explanation parts from the sheet."""
        old, best, proposal = self.game, self._beam.best.game, None
        if best is not old and best.moves != old.moves:
            first = common_start(old.moves, best.moves)
            revised = set() if by_hand else self._prompts.note_revision(old, best, first)
            proposal = Proposal(len(old.moves) - first, best.moves[first:], self._seen_since(first), frozenset(revised))
            self.game, self._setting = best, replace(self._setting, picked=())
        finish = finishing(self._beam.best, self._setting) if self.following else None
        cleared = not (self._scene.lying or self._scene.covered)
        self._prompts.update(self._beam, finish, cleared=cleared, by_hand=by_hand)
        return proposal

    def _seen_since(self, first: int) -> dict[int, float]:
        moves, steps = self._beam.best.game.moves, [*self._beam.past.values(), *self._beam.best.steps.values()]
        thrown = (step for step in steps if first <= step.move < len(moves) and step.meaning.dice and not step.replaced)
        return {step.move: step.time for step in thrown if isinstance(moves[step.move], Throw)}

    def _write(self, **fields: Any) -> None:
        if self.record and self._begun:
            self.record(lines.line(fields))
