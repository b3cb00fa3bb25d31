"""What the follower tells or asks the players. The words are found when they are read, in the language of then."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from app.following.search.explanation import NOT_A_THROW, Anomaly, Cell, Lead, Step
from app.following.search.versions import Stage, Version
from app.text.language import _, explain, ngettext, number
from scorer.game import common_start
from scorer.keeps import Dice, spell

MOST_SHOWN = 6  # dice on one answer


class Kind(Enum):
    NOTE = "note"  # what was assumed
    REVISED = "revised"  # later evidence has changed the sheet
    ANSWERED = "answered"  # what an answer has changed
    SCORE = "score"  # another explanation, about as likely, gives the turn another score
    LOST = "lost"  # no explanation fits well
    UNSURE = "unsure"
    COUNT = "count"
    ILLEGAL_KEEP = "illegal_keep"
    WHOSE_THROW = "whose_throw"
    PRACTICE = "practice"
    GAP = "gap"
    FINISH = "finish"  # a bank that no next throw will reveal
    TAP_FIRST = "tap_first"
    TOO_SLOW = "too_slow"


@dataclass(frozen=True)
class Choice:
    version: Version
    as_of: int = field(default=0, compare=False)  # the place in the log at which an explanation last had it
    stands: bool = False  # it is what the sheet shows


@dataclass(frozen=True)
class Change:
    name: str
    round: int
    was: Version
    now: Version


@dataclass(frozen=True)
class Prompt:
    id: int
    kind: Kind
    step: Step  # the scene that it springs from, as the best explanation takes it
    at: int = -1  # that scene's place in the log
    cell: Cell | None = None  # the turn that it is about
    name: str = ""  # whose that is
    choices: tuple[Choice, ...] = ()
    changes: tuple[Change, ...] = ()
    in_play: bool = False  # its dice are those of the last throw, and can be put right
    asks: bool = False

    @property
    def time(self) -> float:
        return self.step.time

    @property
    def seen_at(self) -> float | None:
        """The time of its picture."""
        return self.step.time if self.at >= 0 and self.kind is not Kind.GAP else None

    @property
    def dice(self) -> Dice:
        """Those that a player may give other values."""
        return self.step.meaning.dice if self.in_play or self.kind in (Kind.COUNT, Kind.UNSURE) else ()

    @property
    def unsure(self) -> tuple[int, ...]:
        """Places in `dice`."""
        unsure = sorted(self.step.unsure) if self.dice else []
        return tuple(self.dice.index(face) + unsure[:order].count(face) for order, face in enumerate(unsure))

    def key(self, choice: Choice) -> str:
        """Names a choice by what it says, and not by its place among the others."""
        if self.kind is Kind.FINISH:
            return "no" if choice.stands else "yes"
        return choice.version.key

    def label(self, choice: Choice) -> str:
        if self.kind is Kind.FINISH:
            return _("Not yet") if choice.stands else _("Yes")
        if choice.version.stage is Stage.BLANK:
            return _("No, someone else") if self._asks_whose else _("Leave it blank")
        if choice.version.stage is Stage.NOT_BEGUN:
            return _("Not yet") if self._asks_if_begun else _("Has not thrown yet")
        points, dice = number(choice.version.points), self._dice_of(choice.version)
        if self._bank_in_doubt:
            points = _worth(choice.version)
        elif len(self.choices) == 1 or self._asks_if_begun or self._asks_whose:
            points = _("Yes, {points}", points=points)
        return f"{points}: {dice}" if dice else points

    def _dice_of(self, version: Version) -> str:
        """Of a long turn, those from where it parts from the answer that is most like it."""
        others = [each.version.dice for each in self.choices if each.version.points > 0 and each.version != version]
        alike = max((common_start(version.dice, dice) for dice in others), default=len(version.dice))
        first = max(min(alike, len(version.dice) - MOST_SHOWN), 0)
        shown = "-".join(map(str, version.dice[first : first + MOST_SHOWN]))
        return "… " * (first > 0) + shown + " …" * (first + MOST_SHOWN < len(version.dice))

    @property
    def text(self) -> str:
        match self.kind:
            case Kind.NOTE:
                return _assumption(self.step, self.name)
            case Kind.REVISED:
                return " ".join([_("What came next changed the sheet."), *map(_changed, self.changes)])
            case Kind.ANSWERED:
                return " ".join(map(_changed, self.changes))
            case Kind.FINISH:
                return _("Does {name} stop at {total}?", name=self.name, total=number(self.step.points))
            case Kind.TAP_FIRST:
                return _("First tap Throw on or Bank.")
            case Kind.TOO_SLOW:
                return _("The camera is too slow to follow the game. Add light, or choose another camera.")
        turn = _("{name}, round {round}", name=self.name, round=self.cell.round if self.cell else 0)
        return f"{turn}: " + " ".join(filter(None, [self._reason(), self._question(), self._way_out()]))

    def _way_out(self) -> str:
        """Where no answer but the sheet's own is on offer, and no die can be put right."""
        if len(self.choices) > 1 or (self.in_play and self.step.meaning.hitch is not Anomaly.THROW_UNSEEN):
            return ""
        blank = all(choice.version.stage is Stage.BLANK for choice in self.choices)
        return _("Type it in.") if blank else _("If not, change the sheet.")

    def _reason(self) -> str:
        step = self.step
        match self.kind, step.meaning.hitch:
            case Kind.COUNT, Anomaly.TOO_FEW:
                return ngettext("I see only {word} die.", "I see only {word} dice.", len(step.meaning.dice))
            case Kind.COUNT, Anomaly.TOO_MANY:
                return _("I see too many dice.")
            case Kind.COUNT, _:
                return _("I must have missed a throw.")
            case Kind.UNSURE, _:
                return _("A die is hard to read.")
            case Kind.ILLEGAL_KEEP, _:
                return explain(step.refusal) if step.refusal else _("A die that was not kept is still on the table.")
            case Kind.WHOSE_THROW, _:
                return _("The dice came from another side.")
            case Kind.PRACTICE, _:
                return _("I took one throw for practice.")
            case Kind.GAP, _:
                return _("The pictures stopped, so I may have missed a throw.")
            case Kind.SCORE, _ if len(self.choices) == 1:
                return _("I may have missed a die.")
            case Kind.LOST, _:
                return _("I lost track of the dice.")
        return ""

    def _question(self) -> str:
        versions = [choice.version for choice in self.choices]
        scores = [version for version in versions if version.stage in (Stage.IN_PLAY, Stage.FINISHED)]
        blank = any(choice.stands and choice.version.stage is Stage.BLANK for choice in self.choices)
        if blank and self.in_play and self.step.meaning.hitch is Anomaly.TOO_FEW:
            return _("What does the missing one show?")
        if self._asks_whose:
            return _("Did {name} throw them?", name=self.name)
        if blank or not (scores or self._asks_if_begun):
            return _("What did {name} get?", name=self.name)
        if banked := self._bank_in_doubt:
            return _("Did {name} bank {points}, or throw on?", name=self.name, points=number(banked.points))
        if len(scores) > 1:
            points = _either([number(version.points) for version in scores])
            in_play = all(version.stage is Stage.IN_PLAY for version in scores)
            return (_("{points} so far", points=points) if in_play else points) + "?"
        if self._asks_if_begun:
            return _("Has {name} thrown yet?", name=self.name)
        return _("Is {points} right?", points=_worth(scores[0]))

    @property
    def _bank_in_doubt(self) -> Version | None:
        """Where the only other answer is that the turn has gone on."""
        versions = sorted((choice.version for choice in self.choices), key=lambda version: version.points)
        went_on = [version.stage for version in versions] == [Stage.FINISHED, Stage.IN_PLAY]
        return versions[0] if went_on and versions[0].points > 0 else None

    @property
    def _asks_whose(self) -> bool:
        stages = [choice.version.stage for choice in self.choices]
        return self.kind is Kind.WHOSE_THROW and Stage.BLANK in stages and len(stages) == 2

    @property
    def _asks_if_begun(self) -> bool:
        stages = [choice.version.stage for choice in self.choices]
        return Stage.NOT_BEGUN in stages and Stage.BLANK not in stages and len(stages) <= 2


def no_step(time: float, points: int = 0) -> Step:
    """For a prompt that springs from no one scene."""
    return Step(time, NOT_A_THROW, 0, points=points)


def _worth(version: Version) -> str:
    match version.stage:
        case Stage.NOT_BEGUN:
            return _("not thrown yet")
        case Stage.BLANK:
            return _("blank")
        case Stage.IN_PLAY:
            return _("{points} so far", points=number(version.points))
    return number(version.points)


def _either(words: Sequence[str]) -> str:
    return _("{some} or {last}", some=", ".join(words[:-1]), last=words[-1])


def _changed(change: Change) -> str:
    turn = _("{name}, round {round}", name=change.name, round=change.round)
    if change.was.key == change.now.key:
        return _("{turn} stays as it was.", turn=turn)
    if change.now.stage is Stage.NOT_BEGUN:
        return _("{turn} is taken off the sheet.", turn=turn)
    if change.was.stage in (Stage.NOT_BEGUN, Stage.BLANK):
        return _("{turn} is now {now}.", turn=turn, now=_worth(change.now))
    return _("{turn} is now {now}, not {was}.", turn=turn, now=_worth(change.now), was=number(change.was.points))


def _assumption(step: Step, name: str) -> str:
    match step.meaning.lead:
        case Lead.HOT:
            return _("Hot dice: assumed that {name} throws on.", name=name)
        case Lead.BANKED:
            return _("{name} banked {points}.", name=name, points=number(step.points))
        case Lead.GAVE_UP if step.refusal:
            return _("Nothing is written for {name}.", name=name) + " " + explain(step.refusal)
        case Lead.TOOK_OVER:
            return _("Assumed that {name} took over the last turn's points.", name=name)
    return _("Assumed that {name} kept {keep}.", name=name, keep=spell(step.meaning.keep))
