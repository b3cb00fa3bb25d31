"""Follows a game: shows the best explanation at once, changes it when later evidence says so, and asks seldom."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from app.following.mending import Mended
from app.following.questions.prompts import Kind, Prompt
from app.following.questions.timing import Questions
from app.following.recording import lines
from app.following.search.beam import Beam, Given
from app.following.search.costs import Habits, shipped_habits
from app.following.search.explanation import Meaning
from app.following.search.finish import finishing
from app.following.search.scenes import better_look, lying_as_thrown
from app.following.search.taps import Tapped, shared_moves
from app.following.search.transitions import SearchOptions
from scorer.errors import OutOfOrder
from scorer.game import Game
from scorer.keeps import Dice
from scorer.moves import Throw
from vision.evidence import Evidence, Gap, Scene


class Follower:
    def __init__(
        self,
        game: Game,
        following: bool = True,
        record: Callable[[str], None] | None = None,
        habits: Habits | None = None,
    ) -> None:
        """`record` is given each line of the recording. With `following` off, keeps and banks must be tapped."""
        self.game = game  # the best explanation's
        self.record = record
        self.revised: frozenset[int] = frozenset()  # moves that ended a turn, which later evidence has changed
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

    @property
    def seen_at(self) -> Mapping[int, float]:
        """The time of the evidence for each throw, by its index among the moves."""
        moves, steps = self.game.moves, [*self._beam.past.values(), *self._beam.best.steps.values()]
        thrown = (step for step in steps if step.meaning.dice and step.move < len(moves) and not step.replaced)
        return {step.move: step.time for step in thrown if isinstance(moves[step.move], Throw)}

    def see(self, evidence: Evidence) -> None:
        if self.record and not self._begun:
            self._begun = True
            self._write(**lines.header(self.game, self.following, self._setting.picked))
        self._write(**lines.of_evidence(evidence))
        with self._changing():
            self._prompts.pass_time(evidence)
            if isinstance(evidence, Scene):
                self._take(evidence)
            elif isinstance(evidence, Gap) and not self.game.state.over:
                self._beam.add(evidence, self._setting)

    def end(self) -> None:
        """The source has ended. No more evidence will come, and a turn that would finish the game is banked."""
        self._write(end=True)
        with self._changing():
            self._prompts.hurry()
            if self.following and (finish := finishing(self._beam.best, self._setting)):
                self._beam.add(Tapped(finish.moves[len(self.game.moves) :]), self._setting)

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

    def played(self, game: Game) -> None:
        """Take a change made by hand: a tap, a typed throw, a fix, an undo or a mended turn."""
        self._write(**lines.of_change(self.game, game))
        old, first = self.game, shared_moves(self.game, game)
        same_start = (old.first_players, old.first_rules) == (game.first_players, game.first_rules)
        with self._changing(by_hand=True):
            if not same_start or first < len(old.moves):
                change = Mended(old, game)
                self._prompts.mend(change)
                self._beam.start_over(
                    change.explanation(self._beam.best), change.steps({**self._beam.past, **self._beam.best.steps})
                )
                self.revised = frozenset(new for move in self.revised if (new := change.index(move)) is not None)
            elif first < len(game.moves):
                self._beam.add(Tapped(game.moves[first:]), self._setting)
        if self.game == game:
            self.game = game

    def read_these(self) -> None:
        """Take the dice that lie in view as a throw, but for those that are known to be kept."""
        self._write(read_these=True)
        if scene := lying_as_thrown(self._scene, self._beam.best):
            with self._changing():
                self._beam.add(scene, self._setting)

    def answer(self, prompt_id: int, index: int) -> None:
        prompt = self._prompt(prompt_id)
        if not 0 <= index < len(prompt.choices):
            raise OutOfOrder("the game has moved on meanwhile; look again")
        choice = prompt.choices[index]
        with self._changing(by_hand=True):
            if prompt.kind is Kind.FINISH:
                finish = None if choice.stands else finishing(self._beam.best, self._setting)
                if finish:
                    self._beam.add(Tapped(finish.moves[len(self.game.moves) :]), self._setting)
            elif not self._amend(prompt, choice.step.meaning) and not choice.stands:
                raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
            self._prompts.close(prompt)
        self._write(**lines.of_answer(prompt, index))

    def confirm(self, prompt_id: int, values: Sequence[int]) -> None:
        """Answer with what the dice in question really show."""
        prompt = self._prompt(prompt_id)
        with self._changing(by_hand=True):
            if not (prompt.dice and self._amend(prompt, Given(Throw(tuple(values)).dice, prompt.step.meaning.late))):
                raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
            self._prompts.reconsider(prompt)
        self._write(confirm=list(values), about=prompt.time)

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

    @contextmanager
    def _changing(self, by_hand: bool = False) -> Iterator[None]:
        old = self.game
        yield
        if self._beam.best.game is not old and self._beam.best.game != old:
            self.game, self._setting = self._beam.best.game, replace(self._setting, picked=())
            if not by_hand:
                self.revised |= self._prompts.note_revision(old, self.game)
        finish = finishing(self._beam.best, self._setting) if self.following else None
        self._prompts.update(
            self._beam, finish, cleared=not (self._scene.lying or self._scene.covered), by_hand=by_hand
        )

    def _write(self, **fields: Any) -> None:
        if self.record and self._begun:
            self.record(lines.line(fields))
