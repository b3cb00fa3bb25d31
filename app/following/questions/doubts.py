"""Finds what is worth asking: where a close rival gives another sheet, or the best explanation has a hitch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from app.following.questions.prompts import Choice, Kind, Prompt
from app.following.search import costs
from app.following.search.beam import Beam, first_difference
from app.following.search.explanation import NOT_A_THROW, Anomaly, Explanation, Lead, Meaning, Step
from scorer.keeps import legal_keeps

MOST_CHOICES = 5
_KINDS = {
    Anomaly.TOO_FEW: Kind.COUNT,
    Anomaly.TOO_MANY: Kind.COUNT,
    Anomaly.THROW_UNSEEN: Kind.COUNT,
    Anomaly.ILLEGAL_KEEP: Kind.ILLEGAL_KEEP,
    Anomaly.TAP_FIRST: Kind.TAP_FIRST,
    Anomaly.GAP: Kind.GAP,
}


def doubts(beam: Beam) -> dict[int, Prompt]:
    """By their place in the log. None asks yet."""
    best, sheet = beam.best, _sheet(beam.best)
    rivals: dict[int, dict[Meaning, Step | None]] = defaultdict(dict)
    for rival in beam.explanations[1:]:
        at = first_difference(best, rival) if rival.cost < costs.CLOSE else None
        if at is not None and _sheet(rival) != sheet and _difference(best.meaning_at(at), rival.meaning_at(at)):
            rivals[at].setdefault(rival.meaning_at(at), rival.steps.get(at))
    found = {}
    for at in sorted({*best.steps, *rivals}):
        step, others = best.steps.get(at), [step for step in rivals[at].values() if step]
        kind = _hitch(best, at) or next((_difference(best.meaning_at(at), other) for other in rivals[at]), None)
        if kind and step and not step.replaced:
            sure = [other for other in step.others if _answers(kind, step, other)]
            found[at] = Prompt(at, kind, step, _choices(kind, step, [*others, *sure]))
        elif kind and not step:
            shown = replace(others[0], meaning=NOT_A_THROW)
            found[at] = Prompt(at, kind, others[0], _choices(kind, shown, others[:1]))
    return found


def assumption(best: Explanation) -> Prompt | None:
    """What was assumed for the last throw, with the other choices."""
    step = best.steps.get(best.last.at) if best.last else None
    if best.last is None or step is None or not step.assumed or step.meaning.lead in (Lead.NOTHING, Lead.PASSED_OVER):
        return None
    others = [other for other in step.others if not other.meaning.hitch and other.meaning.lead is not Lead.PASSED_OVER]
    if step.meaning.lead is Lead.HOT:
        others = others[:1]
    return Prompt(best.last.at, Kind.NOTE, step, _choices(Kind.NOTE, step, others)[1:])


def _choices(kind: Kind, shown: Step, others: Iterable[Step]) -> tuple[Choice, ...]:
    """What stands first, and "not a throw" last."""
    choices = {shown.meaning: Choice(kind, shown, stands=True)}
    for other in others:
        if len(choices) < MOST_CHOICES - 1 and (not other.meaning.hitch or _answers(kind, shown, other)):
            choices.setdefault(other.meaning, Choice(kind, other))
    if kind is not Kind.GAP:
        choices.setdefault(NOT_A_THROW, Choice(kind, replace(shown, meaning=NOT_A_THROW)))
    return tuple(choices.values())


def _answers(kind: Kind, shown: Step, other: Step) -> bool:
    """Whether another way to the same dice is an answer to this kind of question, however unlikely it seems."""
    hitch, lead = other.meaning.hitch, other.meaning.lead
    if kind is Kind.ILLEGAL_KEEP:
        return hitch is Anomaly.FORFEIT or (lead is Lead.KEPT and hitch in (None, Anomaly.ILLEGAL_KEEP))
    if kind is Kind.WHOSE_THROW:
        return hitch is None and lead is not shown.meaning.lead and (lead is not Lead.BANKED or _is_first(shown, other))
    return kind is Kind.COUNT and hitch is None


def _is_first(shown: Step, other: Step) -> bool:
    return other is next(step for step in shown.others if step.meaning.lead is Lead.BANKED)


def _hitch(best: Explanation, at: int) -> Kind | None:
    meaning = best.meaning_at(at)
    if meaning.hitch is Anomaly.UNSURE_BUST:
        return Kind.UNSURE if best.held and best.held[0].at == at else None
    if meaning.hitch:
        return _KINDS.get(meaning.hitch)
    return Kind.WHOSE_THROW if meaning.lead is Lead.PASSED_OVER else None


def _difference(one: Meaning, other: Meaning) -> Kind | None:
    """What to ask to tell them apart. Which of several keeps was made is shown as an assumption instead."""
    if one.late != other.late:
        return Kind.LATE_DIE
    if not (one.dice and other.dice):
        return Kind.WAS_IT_A_THROW
    if one.dice != other.dice:
        return Kind.UNSURE if len(one.dice) == len(other.dice) else Kind.COUNT
    if one.hitch != other.hitch:
        return Kind.ILLEGAL_KEEP if Anomaly.ILLEGAL_KEEP in (one.hitch, other.hitch) else Kind.COUNT
    return Kind.WHOSE_THROW if (one.lead, one.thrower) != (other.lead, other.thrower) else None


def _sheet(explanation: Explanation) -> object:
    """The recent turns, and what the one in play can come to."""
    state, hand = explanation.game.state, explanation.game.state.hand
    keeps = dict(legal_keeps(hand.throw, explanation.game.rules)) if hand.throw else {}
    turns = [[(entry.round, entry.points) for entry in player.entries[-8:]] for player in state.players]
    return turns, state.queue[:1], hand.points, len(hand.throw), keeps, explanation.hitch
