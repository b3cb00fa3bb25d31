"""Keeps the likeliest explanations alive, and the log that they can be worked out from again."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from app.following.search.explanation import NOT_A_THROW, Anomaly, Cell, Explanation, Meaning, Step
from app.following.search.idle import as_nothing
from app.following.search.scenes import as_given, as_thrown
from app.following.search.taps import Tapped, after_tap
from app.following.search.throw_candidates import ThrowCandidate, candidates_of
from app.following.search.transitions import SearchOptions
from app.following.search.versions import version_of
from scorer.game import Game
from scorer.keeps import Dice
from vision.evidence import Gap, Scene

WIDTH = 20
MARGIN = 9.0  # nats; an explanation that is further behind the best is dropped
WINDOW = 8  # throws, for which later evidence can still change what a scene meant
MOVES_A_THROW = 6  # at the most
LONGEST_LOG = 250  # entries, or about five minutes: how far back an answer can reach


@dataclass(frozen=True)
class Given:
    """The dice of a throw, as a player has given them."""

    dice: Dice
    late: bool = False


@dataclass(frozen=True)
class BeamEntry:
    at: int
    event: Scene | Gap | Tapped
    setting: SearchOptions
    before: tuple[Explanation, ...]
    settled: int  # the steps before this place were the same in all of `before`, and are no longer in them
    answer: Meaning | Given | None = None  # what a player has said that the event was
    versions: tuple[tuple[Cell, str], ...] = ()  # and how turns stood after it, by `Version.key`


class Beam:
    def __init__(self, game: Game) -> None:
        self.explanations: tuple[Explanation, ...] = (Explanation(game),)  # the best first
        self.settled = 0  # steps before this place in the log are no longer rivalled
        self.past: dict[int, Step] = {}  # those steps
        self._log: list[BeamEntry] = []
        self._next = 0

    @property
    def best(self) -> Explanation:
        return self.explanations[0]

    @property
    def latest(self) -> int:
        """The place in the log of the last event."""
        return self._next - 1

    def add(self, event: Scene | Gap | Tapped, setting: SearchOptions) -> bool:
        """Whether any explanation could take it. If none could, nothing has changed."""
        return self._take(BeamEntry(self._next, event, setting, (), 0))

    def _take(self, entry: BeamEntry) -> bool:
        entry = replace(entry, before=self.explanations, settled=self.settled)
        as_said = (
            each for each in _children(entry) if all(version_of(each, c).key == key for c, key in entry.versions)
        )
        if not (explanations := _pruned(as_said)):
            return False
        self.explanations, self._next = explanations, self._next + 1
        self._log = [*self._log[-LONGEST_LOG:], entry]
        throws = [at for at, step in self.best.steps.items() if step.meaning.dice]
        if len(throws) > WINDOW:
            self._settle(throws[-WINDOW])
        return True

    def entry(self, at: int) -> BeamEntry | None:
        first = self._log[0].at if self._log else self._next
        return self._log[at - first] if first <= at < self._next else None

    def scenes_at(self, time: float) -> list[int]:
        return [entry.at for entry in self._log if isinstance(entry.event, Scene) and entry.event.time == time]

    def recent(self) -> Iterator[BeamEntry]:
        """The entries whose meaning can still change, the latest first."""
        for entry in reversed(self._log):
            if entry.at < self.settled:
                return
            yield entry

    def amend(self, amended: BeamEntry) -> bool:
        """Put this in its entry's place, and work out all that follows again. False if that leads nowhere."""
        state = self.explanations, self.settled, self.past, self._log, self._next
        place = amended.at - self._log[0].at
        self._log, later = self._log[:place], self._log[place + 1 :]
        self.explanations, self.settled, self._next = amended.before, amended.settled, amended.at
        self.past = {at: step for at, step in self.past.items() if at < amended.settled}
        if all(map(self._take, (amended, *later))):
            return True
        self.explanations, self.settled, self.past, self._log, self._next = state
        return False

    def start_over(self, explanation: Explanation, past: dict[int, Step]) -> None:
        """The game was changed by hand further back than its rivals can follow."""
        self.explanations, self.past = (replace(explanation, cost=0.0, steps={}, before=None),), past
        self.settled, self._log = self._next, []

    def _settle(self, until: int) -> None:
        """Drop the explanations that differ from the best before this place."""
        best = self.best
        self.past |= {at: step for at, step in best.steps.items() if at < until}
        self.explanations = tuple(
            replace(each, steps={at: step for at, step in each.steps.items() if at >= until})
            for each in self.explanations
            if next(differences(best, each), until) >= until
        )
        self.settled = until


def differences(one: Explanation, other: Explanation) -> Iterator[int]:
    """The places in the log at which they take a scene differently."""
    for at in sorted({*one.steps, *other.steps}):
        completed = any(at in each.steps and each.steps[at].replaced for each in (one, other))
        if one.meaning_at(at) != other.meaning_at(at) and not completed:
            yield at


def _children(entry: BeamEntry) -> Iterator[Explanation]:
    event = entry.event
    if isinstance(event, Tapped):
        for each in entry.before:
            yield from after_tap(each, entry.before[0], event, entry.setting)
    elif isinstance(event, Gap):
        for each in entry.before:
            yield replace(each.with_anomaly(entry.at, event.time, Anomaly.GAP), blind=True)
    elif isinstance(entry.answer, Given):
        casts = candidates_of(event, entry.at, entry.setting.habits)
        cast = (casts[0][1] if casts else ThrowCandidate(entry.at, event.time, {})).showing(entry.answer.dice)
        for each in entry.before:
            children = as_given(each, cast, entry.setting, entry.answer.late)
            yield from (child for child in children if child.hitch is not Anomaly.TOO_FEW)
    else:
        for child in _meanings(entry, event):
            if entry.answer is None or child.meaning_at(entry.at) == entry.answer:
                yield child


def _meanings(entry: BeamEntry, scene: Scene) -> Iterator[Explanation]:
    idle = [child for each in entry.before for child in as_nothing(each, scene, entry.at)]
    yield from idle
    reach, best = MARGIN if entry.answer is None else math.inf, min(child.cost for child in idle)
    for cost, cast in candidates_of(scene, entry.at, entry.setting.habits) if entry.answer != NOT_A_THROW else []:
        for each in entry.before:
            setting = replace(entry.setting, most_cost=best + reach)
            if each.cost + cost - each.last_cost > setting.most_cost:
                continue
            for child in as_thrown(each.costing(cost), scene, cast, setting):
                best = min(best, child.cost)
                yield child


def _pruned(explanations: Iterable[Explanation]) -> tuple[Explanation, ...]:
    """The best of each that would go on alike, with costs counted from the best of all."""
    kept: dict[object, Explanation] = {}
    ordered = sorted(explanations, key=lambda each: each.cost)
    shared = max(0, min((len(each.game.moves) for each in ordered), default=0) - MOVES_A_THROW * WINDOW)
    for each in ordered:
        if len(kept) == WIDTH or each.cost - ordered[0].cost > MARGIN:
            break
        held = each.hitch, tuple(cast.dice for cast in each.held)
        last = each.last and (each.last.at, frozenset(each.last.faces))  # two dice alike may be mixed up
        kept.setdefault((each.game.moves[shared:], held, last, each.stirred), each)
    return tuple(replace(each, cost=each.cost - ordered[0].cost) for each in kept.values())
