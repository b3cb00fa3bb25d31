"""Decides when a doubt becomes a question. Most are answered by the next throw, so that is waited for."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from itertools import pairwise

from app.following.questions.doubts import assumption, doubts
from app.following.questions.prompts import Choice, Kind, Prompt
from app.following.search.beam import Beam
from app.following.search.carry_over import CarryOver
from app.following.search.explanation import NOT_A_THROW, Step
from app.following.search.finish import is_sure_to_lose
from scorer.editing.turns import changed_turns
from scorer.game import Game
from vision.evidence import Evidence, Tick

FINISH, REVISED, TOO_SLOW = -1, -2, -3  # the ids of prompts that are about no one scene
LEFT_LYING_S = 5.0  # after which dice that would finish the game are asked about
PATIENCE_S = 14.0  # for the next throw or two
# Dice that are still on the table are asked about sooner; fetching a stray one takes up to six seconds.
SOONER_S = {Kind.UNSURE: 8.0, Kind.COUNT: 8.0, Kind.ILLEGAL_KEEP: 0.0, Kind.TAP_FIRST: 0.0, Kind.GAP: 0.0}
MOST_REMEMBERED = 1000  # of the settled questions, and of the assumptions


class Questions:
    def __init__(self) -> None:
        self.open: tuple[Prompt, ...] = ()
        self.notes: tuple[Prompt, ...] = ()
        self.settled: deque[Prompt] = deque(maxlen=MOST_REMEMBERED)
        self.assumed: dict[int, Prompt] = {}
        self._clock = 0.0  # seconds of evidence, which go on across a change of camera
        self._time: float | None = None
        self._since: dict[int, float] = {}  # when each doubt arose, by the clock
        self._asked: dict[int, Prompt] = {}
        self._closed: set[int] = set()
        self._found: tuple[object, dict[int, Prompt]] = None, {}  # for these explanations
        self._game: tuple[Game | None, float] = None, 0.0  # and since when it has stood
        self._revision: Prompt | None = None
        self._slow: Prompt | None = None
        self._hurried = False

    def pass_time(self, evidence: Evidence) -> None:
        self._clock += 0 if self._time is None else max(evidence.time - self._time, 0)
        self._time, self._hurried = evidence.time, False
        if isinstance(evidence, Tick) and evidence.too_slow != (self._slow is not None):
            self._slow = Prompt(TOO_SLOW, Kind.TOO_SLOW, self._now()) if evidence.too_slow else None
            if self._slow:
                self._remember(min(TOO_SLOW, *self.assumed, 0) - 1, self._slow)

    def restart_clock(self) -> None:
        self._time = self._slow = None

    def hurry(self) -> None:
        self._hurried = True

    def close(self, prompt: Prompt) -> None:
        self._closed.add(prompt.id)
        self._asked.pop(prompt.id, None)

    def reconsider(self, prompt: Prompt) -> None:
        """The dice have been given. If they still do not fit, that is another question."""
        self._asked.pop(prompt.id, None)

    def mend(self, change: CarryOver) -> None:
        """A question about a turn that was mended is answered. The others stay, but their rivals are gone."""
        known = self._found[1] | self._asked
        self._asked = {}
        for at, prompt in known.items():
            if at >= 0 and at not in self._closed and (move := change.untouched(prompt.step.move)) is not None:
                stands = tuple(choice for choice in prompt.choices if choice.stands)
                self._asked[at] = replace(prompt, step=replace(prompt.step, move=move), choices=stands, asks=True)

    def note_revision(self, old: Game, new: Game, first: int) -> set[int]:
        """Tell of turns that were on the sheet and have changed, from the move `first` on. Gives a move of each."""
        changed = []
        for player in new.state.players if first < len(old.moves) else ():
            for _round, was, now in changed_turns(old.state.numbered(player.number), player):
                if now is None:
                    changed.append((Kind.STRUCK_OUT, replace(self._now(), move=first, name=player.name)))
                elif was or now.moves.stop < len(old.moves):
                    step = replace(self._now(), move=now.moves.stop - 1, name=player.name, points=now.points)
                    changed.append((Kind.REVISED, step))
        if changed:
            self._revision = Prompt(REVISED, *min(changed, key=lambda change: change[1].move))
            self._remember(min(TOO_SLOW, *self.assumed, 0) - 1, self._revision)
            self._game = new, self._clock
        return {step.move for _, step in changed}

    def update(self, beam: Beam, finish: Game | None, cleared: bool, by_hand: bool) -> None:
        best = beam.best
        if self._game[0] != best.game:
            self._game, self._revision = (best.game, self._clock), None
            self._closed.discard(FINISH)
        if self._found[0] is not beam.explanations:
            self._found = beam.explanations, doubts(beam)
        gaps = [prompt for at, prompt in self._found[1].items() if prompt.kind is Kind.GAP and at not in self._closed]
        # One question covers all the gaps between two moves.
        self._closed |= {later.id for first, later in pairwise(gaps) if first.step.move == later.step.move}
        found = {at: prompt for at, prompt in self._found[1].items() if at not in self._closed}
        self._since = {at: self._since.get(at, self._clock) for at in found}
        due = {at: replace(p, asks=True) for at, p in found.items() if best.game.state.over or self._has_waited(p)}
        if finish and (question := self._finish(best.game, finish, cleared)):
            due[FINISH] = question
        for at in [at for at in self._asked if at not in due and (at >= beam.settled or at == FINISH)]:
            gone = self._asked.pop(at)
            self.settled.extend([] if by_hand else [gone])
        self._asked |= due
        self.open = tuple(sorted(self._asked.values(), key=lambda prompt: (prompt.id < 0, prompt.id)))
        waiting = [prompt for at, prompt in found.items() if at not in due]
        assumed = assumption(best)
        if assumed and (assumed.id in found or assumed.id in self._closed):
            assumed = None
        if assumed:
            self._remember(assumed.id, assumed)
        self.notes = tuple(note for note in (self._slow, self._revision, *waiting, assumed) if note)

    def _has_waited(self, prompt: Prompt) -> bool:
        waited = self._clock - self._since[prompt.id] >= SOONER_S.get(prompt.kind, PATIENCE_S)
        return waited or self._hurried or prompt.id in self._asked

    def _finish(self, game: Game, finish: Game, cleared: bool) -> Prompt | None:
        player, stood = game.state.player, self._clock - self._game[1]
        due = FINISH in self._asked or stood >= LEFT_LYING_S or (cleared and stood >= LEFT_LYING_S / 2)
        if not due or FINISH in self._closed or is_sure_to_lose(finish, player.number):
            return None
        asked = self._asked.get(FINISH)
        step = replace(self._now(), move=len(game.moves), name=player.name)
        step = replace(step, points=finish.state.numbered(player.number).total)
        if asked and asked.step.move == step.move:
            step = replace(step, time=asked.time)
        elif asked and stood < LEFT_LYING_S:
            return None
        return Prompt(FINISH, Kind.FINISH, step, (Choice(Kind.FINISH, step), Choice(Kind.FINISH, step, True)), True)

    def _now(self) -> Step:
        return Step(self._time or 0.0, NOT_A_THROW, 0)

    def _remember(self, key: int, prompt: Prompt) -> None:
        self.assumed[key] = prompt
        if len(self.assumed) > MOST_REMEMBERED:
            del self.assumed[next(iter(self.assumed))]
