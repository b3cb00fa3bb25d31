"""What the follower tells or asks the players. The words are found when they are read, in the language of then."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from app.following.search.explanation import Anomaly, Lead, Step
from app.text.language import _, explain, ngettext, number
from scorer.keeps import Dice, spell


class Kind(Enum):
    NOTE = "note"  # what was assumed
    REVISED = "revised"  # later evidence has changed the sheet
    STRUCK_OUT = "struck_out"  # or has taken a turn off it
    WHOSE_THROW = "whose_throw"
    FINISH = "finish"  # a bank that no next throw will reveal
    UNSURE = "unsure"
    COUNT = "count"
    ILLEGAL_KEEP = "illegal_keep"
    WAS_IT_A_THROW = "was_it_a_throw"
    LATE_DIE = "late_die"
    TAP_FIRST = "tap_first"
    GAP = "gap"
    TOO_SLOW = "too_slow"


@dataclass(frozen=True)
class Choice:
    kind: Kind  # of its prompt
    step: Step
    stands: bool = False  # it is what the sheet shows already

    @property
    def key(self) -> str:
        """Names it by what it says, and not by its place among the others."""
        if self.kind is Kind.FINISH:
            return "no" if self.stands else "yes"
        meaning = self.step.meaning
        dice, keep = ("".join(map(str, faces)) for faces in (meaning.dice, meaning.keep))
        parts = [dice, meaning.lead.value, keep, meaning.thrower, meaning.hitch and meaning.hitch.value, meaning.late]
        return "/".join(str(part or "") for part in parts)

    @property
    def label(self) -> str:
        step, meaning = self.step, self.step.meaning
        if self.kind is Kind.FINISH:
            return _("Not yet") if self.stands else _("Yes")
        if meaning.hitch is Anomaly.GAP:
            return _("Nothing was missed")
        if not meaning.dice:
            return _("Not a throw")
        if meaning.hitch is Anomaly.FORFEIT:
            return _("The turn is lost")
        if self.stands and meaning.hitch not in (None, Anomaly.UNSURE_BUST):
            return _("Leave it as it is")
        if self.kind is Kind.LATE_DIE:
            return _("Part of the last throw") if meaning.late else _("A new throw")
        if self.kind is Kind.WAS_IT_A_THROW:
            return _("A throw")
        if self.kind is Kind.UNSURE or (meaning.lead is Lead.NOTHING and self.kind is not Kind.WHOSE_THROW):
            return spell(meaning.dice)
        if meaning.lead is Lead.KEPT:
            return _("{name} kept {keep}", name=step.name, keep=spell(meaning.keep))
        if meaning.lead is Lead.HOT:
            return _("{name} threw on", name=step.name)
        if meaning.lead is Lead.BANKED:
            return _("{name} banked {points}", name=step.previous, points=number(step.points))
        if meaning.lead is Lead.TOOK_OVER:
            return _("{name} took over", name=step.name)
        return _("{name} threw", name=step.name)


@dataclass(frozen=True)
class Prompt:
    id: int
    kind: Kind
    step: Step  # what it is about: the best explanation's, or a rival's where that has none
    choices: tuple[Choice, ...] = ()
    asks: bool = False

    def labelled(self) -> list[tuple[Choice, str]]:
        """No two read alike: their dice tell them apart, or else only the likelier is offered."""
        found: dict[str, Choice] = {}
        for choice in self.choices:
            twins = {other.step.meaning.dice for other in self.choices if other.label == choice.label}
            found.setdefault(
                f"{choice.label}: {spell(choice.step.meaning.dice)}"
                if twins - {choice.step.meaning.dice}
                else choice.label,
                choice,
            )
        return [(choice, label) for label, choice in found.items()]

    @property
    def time(self) -> float:
        return self.step.time

    @property
    def seen_at(self) -> float | None:
        return self.step.time if self.dice else None

    @property
    def dice(self) -> Dice:
        return self.step.meaning.dice

    @property
    def unsure(self) -> tuple[int, ...]:
        """Places in `dice`."""
        unsure = sorted(self.step.unsure)
        return tuple(self.dice.index(face) + unsure[:order].count(face) for order, face in enumerate(unsure))

    @property
    def text(self) -> str:
        step, dice = self.step, spell(self.dice)
        match self.kind:
            case Kind.NOTE:
                return _assumption(step)
            case Kind.REVISED:
                return _(
                    "What came next changed the sheet: {name} has {points} for that turn.",
                    name=step.name,
                    points=number(step.points),
                )
            case Kind.STRUCK_OUT:
                return _("What came next changed the sheet: {name}'s last turn is taken back.", name=step.name)
            case Kind.WHOSE_THROW if step.meaning.lead is Lead.HOT:
                return _("Hot dice: is this still {name}?", name=step.name)
            case Kind.WHOSE_THROW:
                return _("Whose turn was it when {dice} was thrown?", dice=dice)
            case Kind.FINISH:
                return _("Does {name} stop at {total}?", name=step.name, total=number(step.points))
            case Kind.UNSURE:
                return _("A die is hard to read. Is it {dice}?", dice=dice)
            case Kind.COUNT:
                return _miscount(step)
            case Kind.ILLEGAL_KEEP:
                rule = explain(step.refusal) if step.refusal else _("A die that was not kept is still on the table.")
                return rule + " " + _("What did {name} keep?", name=step.name)
            case Kind.WAS_IT_A_THROW:
                return _("Was {dice} a throw?", dice=dice)
            case Kind.LATE_DIE:
                return _("Does the new die belong to the last throw?")
            case Kind.TAP_FIRST:
                return _("First tap Throw on or Bank.")
            case Kind.GAP:
                return _("The pictures stopped for a moment. Was a throw missed? If so, add it to the turn.")
            case Kind.TOO_SLOW:
                return _("The camera is too slow to follow the game. Add light, or choose another camera.")


def _miscount(step: Step) -> str:
    count = len(step.meaning.dice)
    if step.meaning.hitch is Anomaly.TOO_FEW:
        return ngettext("I see only {word} die.", "I see only {word} dice.", count)
    if step.meaning.hitch is Anomaly.TOO_MANY:
        return _("I see too many dice. Which were thrown?")
    if step.meaning.hitch is Anomaly.THROW_UNSEEN:
        return _(
            "{dice} does not follow from the throw before. Type the missed throw, or the turn's total.",
            dice=spell(step.meaning.dice),
        )
    return _("Is {dice} the whole throw?", dice=spell(step.meaning.dice))


def _assumption(step: Step) -> str:
    match step.meaning.lead:
        case Lead.HOT:
            return _("Hot dice: assumed that {name} throws on.", name=step.name)
        case Lead.BANKED:
            return _("{name} banked {points}.", name=step.previous, points=number(step.points))
        case Lead.GAVE_UP if step.refusal:
            return _("Nothing is written for {name}.", name=step.previous) + " " + explain(step.refusal)
        case Lead.TOOK_OVER:
            return _("Assumed that {name} took over the last turn's points.", name=step.name)
    return _("Assumed that {name} kept {keep}.", name=step.name, keep=spell(step.meaning.keep))
