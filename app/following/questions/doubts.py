"""Finds the turns that may be wrong: where rivals give another score, or the best explanation does not fit well."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from app.following.questions.prompts import Kind, no_step
from app.following.search import costs
from app.following.search.beam import Beam, differences
from app.following.search.explanation import Anomaly, Cell, Explanation, Lead, Meaning, Step
from app.following.search.versions import Version, cells_since, version_of
from scorer.game import common_start

STRAINED = 7.5  # nats; a throw that cost this much to fit in is explained by nothing that people often do
_PASSED_BY = Anomaly.PRACTICE, Anomaly.OVERRULED, Anomaly.STANDSTILL
_KINDS = {
    Anomaly.TOO_FEW: Kind.COUNT,
    Anomaly.TOO_MANY: Kind.COUNT,
    Anomaly.THROW_UNSEEN: Kind.COUNT,
    Anomaly.ILLEGAL_KEEP: Kind.ILLEGAL_KEEP,
    Anomaly.FORFEIT: Kind.ILLEGAL_KEEP,
    Anomaly.TAP_FIRST: Kind.TAP_FIRST,
    Anomaly.GAP: Kind.GAP,
    Anomaly.PRACTICE: Kind.PRACTICE,
    Anomaly.OVERRULED: Kind.LOST,
    Anomaly.STANDSTILL: Kind.LOST,
}


@dataclass
class Rival:
    version: Version
    at: int  # the scene that it takes differently
    step: Step  # as the best explanation takes that, or else as the rival does
    chance: float
    same_dice: bool  # it has the same throw there, and only another way to it
    kind: Kind  # of the question that it raises


@dataclass
class TurnDoubt:
    rivals: dict[str, Rival] = field(default_factory=dict)  # by `Version.key`, the likeliest first
    anomalies: list[tuple[int, Kind, Step]] = field(default_factory=list)  # with their places in the log


def doubts(beam: Beam) -> dict[Cell, TurnDoubt]:
    """A rival counts against the first turn that it scores differently, since the later ones follow from that."""
    best, whole = beam.best, sum(costs.chance_of(each.cost) for each in beam.explanations)
    found: dict[Cell, TurnDoubt] = {}
    for each in beam.explanations[1:]:
        if parting := _parting(best, each):
            cell, rival = parting
            known = found.setdefault(cell, TurnDoubt()).rivals.setdefault(rival.version.key, rival)
            known.chance += costs.chance_of(each.cost) / whole
    passed_by = set()  # the places in the game at which dice were taken for nothing; one question is enough for each
    for at, step in best.steps.items():
        kind = None if step.replaced else _kind_of(best, at, step)
        if step.meaning.hitch in _PASSED_BY:
            kind = None if step.move in passed_by else kind
            passed_by.add(step.move)
        if kind and (about := _cell_of(best, at, step, found)):
            found.setdefault(about, TurnDoubt()).anomalies.append((at, kind, step))
    return found


def _parting(best: Explanation, other: Explanation) -> tuple[Cell, Rival] | None:
    first = max(common_start(best.game.moves, other.game.moves) - 1, 0)
    cells = list(dict.fromkeys(cells_since(best.game, first) + cells_since(other.game, first)))
    for order, cell in enumerate(cells):
        if (version := version_of(other, cell)).key != version_of(best, cell).key:
            places = list(differences(best, other))
            at = next((at for at in places if set(_cells_at(at, best, other)) & set(cells[order:])), None)
            if at is None and not places:
                at = max(best.steps, default=-1)  # they differ in a die that was never seen
            at = places[0] if at is None else at
            step = best.steps.get(at) or no_step(other.steps[at].time if at in other.steps else 0.0)
            meaning = other.meaning_at(at)
            return cell, Rival(version, at, step, 0.0, step.meaning.dice == meaning.dice, _quarrel(step, meaning))
    return None


def _quarrel(step: Step, other: Meaning) -> Kind:
    dice = step.meaning.dice
    if step.unsure and dice != other.dice and len(dice) == len(other.dice):
        return Kind.UNSURE
    passed_over = other.lead is Lead.PASSED_OVER and step.meaning.lead is not Lead.PASSED_OVER
    return Kind.WHOSE_THROW if passed_over else Kind.SCORE


def _cells_at(at: int, *explanations: Explanation) -> Iterator[Cell | None]:
    return (each.steps[at].cell for each in explanations if at in each.steps)


def _kind_of(best: Explanation, at: int, step: Step) -> Kind | None:
    if step.meaning.hitch is Anomaly.UNSURE_BUST:
        return Kind.UNSURE if best.held and best.held[0].at == at else None
    if step.meaning.hitch:
        return _KINDS[step.meaning.hitch]
    if step.meaning.lead is Lead.PASSED_OVER:
        return Kind.WHOSE_THROW
    return Kind.LOST if step.strain > STRAINED else None


def _cell_of(best: Explanation, at: int, step: Step, found: dict[Cell, TurnDoubt]) -> Cell | None:
    if step.meaning.lead is Lead.PASSED_OVER and not step.meaning.hitch:
        return cells_since(best.game, step.move - 1)[0]
    if step.meaning.hitch in _PASSED_BY:  # the turn that it would have been a throw of
        rivalled = (cell for cell, doubt in found.items() if any(rival.at == at for rival in doubt.rivals.values()))
        later = (each.cell for place, each in best.steps.items() if place > at and each.meaning.dice)
        return next(rivalled, None) or next(later, step.cell)
    return step.cell if step.meaning.hitch or step.meaning.lead is Lead.NOTHING else step.before
