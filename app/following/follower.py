"""Follows a game: proposes the best explanation at once, changes it when later evidence says so, and asks seldom."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.following.hindsight import better_look, joined
from app.following.learning.habits import Habits, shipped_habits
from app.following.questions.conversation import Conversation
from app.following.questions.finishing import finishing
from app.following.questions.prompts import Choice, Kind, Prompt
from app.following.recording import lines
from app.following.search.beam import Beam, Given
from app.following.search.carry_over import CarryOver
from app.following.search.explanation import Cell, Meaning
from app.following.search.scenes import lying_as_thrown
from app.following.search.taps import Tapped
from app.following.search.transitions import SearchOptions
from app.following.search.versions import Stage, last_throw_of, version_of
from scorer.errors import OutOfOrder
from scorer.game import Game, common_start
from scorer.keeps import Dice
from scorer.mends import Mend, MendTotal
from scorer.moves import Move, Throw
from vision.evidence import Evidence, Gap, Scene

PICKED_S = 0.9  # dice that are left for this long after others were taken were left on purpose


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
        self._beam, self._prompts = Beam(game), Conversation()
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
        return self._prompts.questions

    @property
    def notes(self) -> tuple[Prompt, ...]:
        return self._prompts.notes

    @property
    def settled(self) -> Sequence[Prompt]:
        """Questions that were asked, and that later evidence answered."""
        return self._prompts.settled

    @property
    def assumptions(self) -> Sequence[Prompt]:
        return list(self._prompts.told.values())

    @property
    def unsettled(self) -> frozenset[int]:
        """The indexes of the moves that are in question. One may be that of the next move."""
        return self._moves(prompt.cell for prompt in self.questions if prompt.kind is not Kind.FINISH)

    @property
    def assumed(self) -> frozenset[int]:
        """A move of each turn that is probably right, and could have gone otherwise with nothing to show it."""
        return self._moves(cell for cell in self._prompts.assumed if cell != Cell.in_play(self.game))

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
            self._prompts.mend(change, old)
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

    def answer(self, prompt_id: int, key: str) -> Proposal | Mend | None:
        """An answer that reaches further back than the evidence is kept comes as a mend, for the caller to make."""
        prompt = self._prompt(prompt_id)
        if (choice := next((choice for choice in prompt.choices if prompt.key(choice) == key), None)) is None:
            raise OutOfOrder("the game has moved on meanwhile; look again")
        before, mend = self._beam.best, None
        if prompt.kind is Kind.FINISH:
            if not choice.stands:
                self._finish()
        elif prompt.kind is Kind.UNSURE and choice.stands:
            self._amend(prompt.at, Given(prompt.dice, prompt.step.meaning.late))
        elif not self._choose(prompt, choice) and not choice.stands:
            mend = self._as_mend(prompt, choice)
        self._prompts.answered(prompt, before, self._beam.latest)
        if mend:
            return mend
        self._write(answer=key, about=prompt.time)
        return self._propose(by_hand=True)

    def confirm(self, prompt_id: int, values: Sequence[int]) -> Proposal | None:
        """Answer with what the dice in question really show. If they still do not fit, that is another question."""
        prompt, before = self._prompt(prompt_id), self._beam.best
        if not (prompt.dice and self._amend(prompt.at, Given(Throw(tuple(values)).dice, prompt.step.meaning.late))):
            raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
        self._prompts.answered(prompt, before, prompt.at - 1)
        self._write(confirm=list(values), about=prompt.time)
        return self._propose(by_hand=True)

    def meant(self, time: float, meaning: Meaning | Dice) -> None:
        """A recording says what the scene at this time was, or what its dice showed."""
        for at in self._beam.scenes_at(time):
            late = self._beam.best.meaning_at(at).late
            if self._amend(at, meaning if isinstance(meaning, Meaning) else Given(meaning, late)):
                self._prompts.close_all_about(at)
        self._propose(by_hand=True)

    def _choose(self, prompt: Prompt, choice: Choice) -> bool:
        entry = self._beam.entry(choice.as_of)
        if entry is None or prompt.cell is None:
            return False
        return self._beam.amend(replace(entry, versions=(*entry.versions, (prompt.cell, choice.version.key))))

    def _as_mend(self, prompt: Prompt, choice: Choice) -> Mend:
        cell = prompt.cell
        written = cell and cell != Cell.in_play(self.game) and version_of(self._beam.best, cell).stage
        if cell is None or written not in (Stage.FINISHED, Stage.BLANK) or choice.version.stage is not Stage.FINISHED:
            raise OutOfOrder("too much has happened since; mend that turn on the sheet instead")
        player = self.game.state.numbered(cell.player)
        return MendTotal(player.name, sum(entry.round <= cell.round for entry in player.entries), choice.version.points)

    def _finish(self) -> None:
        if finish := finishing(self._beam.best, self._setting):
            self._beam.add(Tapped(finish.moves[len(self.game.moves) :]), self._setting)

    def _prompt(self, prompt_id: int) -> Prompt:
        found = next((prompt for prompt in (*self.questions, *self.notes) if prompt.id == prompt_id), None)
        if found is None:
            raise OutOfOrder("the game has moved on meanwhile; look again")
        return found

    def _amend(self, at: int, answer: Meaning | Given) -> bool:
        entry = self._beam.entry(at)
        return entry is not None and self._beam.amend(replace(entry, answer=answer))

    def _moves(self, cells: Iterable[Cell | None]) -> frozenset[int]:
        moves = (last_throw_of(self.game, cell) for cell in cells if cell)
        return frozenset(move for move in moves if move is not None)

    def _take(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if before.lying and not before.arrivals and scene.time - before.time >= PICKED_S:
            self._beam.add(before, self._setting)
        for entry in self._beam.recent():
            if isinstance(entry.event, Tapped):
                break  # the camera does not overwrite what someone has tapped on
            if isinstance(entry.event, Scene) and not entry.answer and (better := better_look(entry.event, scene)):
                self._beam.amend(replace(entry, event=better))
                break
        if scene.arrivals and not self._join(scene):
            self._beam.add(scene, self._setting)

    def _join(self, scene: Scene) -> bool:
        last = self._beam.entry(self._beam.latest)
        if last is None or not isinstance(last.event, Scene) or last.answer or last.versions:
            return False
        return (whole := joined(last.event, scene)) is not None and self._beam.amend(replace(last, event=whole))

    def _propose(self, by_hand: bool = False) -> Proposal | None:
        """Where the best explanation parts from the sheet."""
        old, best = self.game, self._beam.best.game
        changed = best is not old and best.moves != old.moves
        if changed:
            self.game, self._setting = best, replace(self._setting, picked=())
        finish = finishing(self._beam.best, self._setting) if self.following else None
        cleared = not (self._scene.lying or self._scene.covered or self._scene.arrivals)
        revised = self._prompts.update(self._beam, finish, cleared, by_hand)
        if not changed:
            return None
        first = common_start(old.moves, best.moves)
        return Proposal(len(old.moves) - first, best.moves[first:], self._seen_since(first), self._moves(revised))

    def _seen_since(self, first: int) -> dict[int, float]:
        moves, steps = self._beam.best.game.moves, [*self._beam.past.values(), *self._beam.best.steps.values()]
        thrown = (step for step in steps if first <= step.move < len(moves) and step.meaning.dice and not step.replaced)
        return {step.move: step.time for step in thrown if isinstance(moves[step.move], Throw)}

    def _write(self, **fields: Any) -> None:
        if self.record and self._begun:
            self.record(lines.line(fields))
