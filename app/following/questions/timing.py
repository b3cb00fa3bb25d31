"""Decides when a doubt becomes a question. Most are answered by the next throw, so that is waited for."""

from __future__ import annotations

import itertools
from collections import deque
from dataclasses import replace

from app.following.questions.doubts import Rival, TurnDoubt, doubts
from app.following.questions.prompts import Choice, Kind, Prompt
from app.following.search.beam import Beam
from app.following.search.carry_over import CarryOver
from app.following.search.explanation import Cell
from app.following.search.versions import Stage, Version, last_throw_of, version_of
from scorer.game import Game

ASKED = 0.1  # a turn is asked about from this chance of being wrong
STILL_ASKED = 0.04  # and the question stands until the chance is below this
ASSUMED = 0.025  # from this chance it is marked on the sheet
MOST_CHOICES = 3
PATIENCE = 2.5  # times the table's usual time from throw to throw
PATIENCE_S = 10.0, 30.0  # the least and the most that this may come to
# Dice that are still on the table are asked about sooner; fetching a stray one takes up to six seconds.
SOONER_S = {Kind.UNSURE: 8.0, Kind.COUNT: 8.0, Kind.ILLEGAL_KEEP: 0.0, Kind.TAP_FIRST: 0.0, Kind.GAP: 0.0}
MOST_REMEMBERED = 1000  # of the settled questions


class Questions:
    """There is at most one about each turn."""

    def __init__(self) -> None:
        self.settled: deque[Prompt] = deque(maxlen=MOST_REMEMBERED)
        self.doubts: dict[Cell, TurnDoubt] = {}
        self._prompts: dict[Cell, Prompt] = {}  # asked or waiting
        self._since: dict[Cell, float] = {}  # when each arose, by the follower's clock
        self._assumed: dict[Cell, int] = {}  # with the place in the log of the scene in doubt
        self._answered: dict[Cell, int] = {}  # with the last place in the log that the answer covers
        self._weighed: object = None  # the explanations that the doubts are of
        self._ids = itertools.count(1)

    @property
    def open(self) -> list[Prompt]:
        return sorted((prompt for prompt in self._prompts.values() if prompt.asks), key=lambda prompt: prompt.id)

    @property
    def waiting(self) -> list[Prompt]:
        """Those that are shown before they are asked, since they are about dice that lie there and can be put right."""
        quiet = (prompt for prompt in self._prompts.values() if not prompt.asks)
        return [prompt for prompt in quiet if prompt.in_play and prompt.kind in (Kind.UNSURE, Kind.COUNT)]

    @property
    def assumed(self) -> list[Cell]:
        return list(self._assumed)

    def close(self, cell: Cell, until: int) -> None:
        """A player has spoken for this turn, as far as this place in the log."""
        self._answered[cell], self._weighed = until, None
        self._prompts.pop(cell, None)
        self._assumed.pop(cell, None)

    def close_all_about(self, at: int) -> None:
        for cell in [cell for cell, prompt in self._prompts.items() if prompt.at == at]:
            self.close(cell, at)

    def mend(self, change: CarryOver, old: Game) -> None:
        """A question about a turn that was mended is answered. The others stay, though their rivals are gone."""
        for cell in {*self._prompts, *self._assumed}:
            move = last_throw_of(old, cell)
            if change.untouched(len(old.moves) if move is None else move) is None:
                self._prompts.pop(cell, None)
                self._assumed.pop(cell, None)

    def update(self, beam: Beam, clock: float, hurried: bool, by_hand: bool) -> None:
        if self._weighed is not beam.explanations:
            self._weighed, self.doubts = beam.explanations, doubts(beam)
            self._weigh(beam, clock, by_hand)
        patience = min(max(PATIENCE * beam.best.table.pace, PATIENCE_S[0]), PATIENCE_S[1])
        for cell, prompt in self._prompts.items():
            if not _is_written(prompt):
                self._since[cell] = clock
            seconds = patience if _can_wait(prompt) else SOONER_S.get(prompt.kind, patience)
            last_chance = prompt.at < beam.settled or beam.best.game.state.over or (hurried and _is_written(prompt))
            if not prompt.asks and (clock - self._since[cell] >= seconds or last_chance):
                self._prompts[cell] = replace(prompt, asks=True)

    def _weigh(self, beam: Beam, clock: float, by_hand: bool) -> None:
        self._assumed = {cell: at for cell, at in self._assumed.items() if at < beam.settled}
        for cell in dict.fromkeys([*self._prompts, *self.doubts]):
            old, doubt = self._prompts.get(cell), self._unanswered(cell)
            if sum(rival.chance for rival in doubt.rivals.values()) >= ASSUMED:
                self._assumed[cell] = next(iter(doubt.rivals.values())).at
            if old and old.at < beam.settled:  # no evidence can settle it now
                self._prompts[cell] = replace(old, choices=offered(beam, cell, [], old.choices), in_play=False)
            elif new := self._prompt(beam, cell, doubt, old):
                self._prompts[cell] = new
                self._since[cell] = self._since[cell] if old and (old.asks or old.at == new.at) else clock
            elif old:
                del self._prompts[cell]
                self.settled.extend([old] if old.asks and not by_hand else [])

    def _unanswered(self, cell: Cell) -> TurnDoubt:
        doubt, until = self.doubts.get(cell, TurnDoubt()), self._answered.get(cell, -2)
        rivals = {key: rival for key, rival in doubt.rivals.items() if rival.at > until}
        return TurnDoubt(rivals, [anomaly for anomaly in doubt.anomalies if anomaly[0] > until])

    def _prompt(self, beam: Beam, cell: Cell, doubt: TurnDoubt, old: Prompt | None) -> Prompt | None:
        rivals = sorted(doubt.rivals.values(), key=lambda rival: -rival.chance)
        if doubt.anomalies:
            at, kind, step = doubt.anomalies[0]
            rivals = [each for each in rivals if each.version.stage is not Stage.NOT_BEGUN or each.chance >= ASSUMED]
            rivals = rivals[:1] if kind is Kind.WHOSE_THROW else rivals
        elif sum(rival.chance for rival in rivals) >= (STILL_ASKED if old and old.asks else ASKED):
            at, kind, step = rivals[0].at, rivals[0].kind, rivals[0].step
            rivals = rivals[:1] + [rival for rival in rivals[1:] if rival.chance >= ASSUMED]
        else:
            return None
        best = beam.best
        choices = () if kind is Kind.TAP_FIRST else offered(beam, cell, rivals, old.choices if old and old.asks else ())
        name, in_play = best.game.state.numbered(cell.player).name, best.last is not None and best.last.at == at
        identity, asks = (old.id, old.asks) if old else (next(self._ids), False)
        return Prompt(identity, kind, step, at, cell, name, choices, in_play=in_play, asks=asks)


def _is_written(prompt: Prompt) -> bool:
    """Whether the doubt is about a score on the sheet, and not just about how a turn in play stands."""
    stages = {choice.version.stage for choice in prompt.choices}
    return not _can_wait(prompt) or bool(stages & {Stage.FINISHED, Stage.BLANK})


def _can_wait(prompt: Prompt) -> bool:
    """An unsure die that has been picked up can no longer be looked at, but its keep may still show what it was."""
    return prompt.kind is Kind.SCORE or (prompt.kind is Kind.UNSURE and not prompt.in_play)


def offered(beam: Beam, cell: Cell, rivals: list[Rival], shown: tuple[Choice, ...] = ()) -> tuple[Choice, ...]:
    """What the sheet says, and its rivals. Those that are `shown` already keep their places."""
    sheet = version_of(beam.best, cell)
    named = (rival for rival in rivals if rival.version.stage is not Stage.BLANK or rival.kind is Kind.WHOSE_THROW)
    versions = [sheet, *(rival.version for rival in named)][:MOST_CHOICES]
    fresh = {version.key: Choice(version, beam.latest, version is sheet) for version in reversed(versions)}
    places = [fresh.pop(choice.version.key, None) or _if_it_lasts(choice, sheet) for choice in shown]
    new = list(fresh.values())
    places = [choice or (new.pop() if new else None) for choice in places]
    return (*filter(None, places), *reversed(new))


def _if_it_lasts(choice: Choice, sheet: Version) -> Choice | None:
    """A finished turn can always be given a score. Other answers are overtaken by the game."""
    lasts = choice.version.stage is Stage.FINISHED and sheet.stage in (Stage.FINISHED, Stage.BLANK)
    return replace(choice, stands=False) if lasts else None
