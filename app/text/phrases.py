"""Advice and doubts in plain words, for the screens and the command line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from app.text.language import _, in_words, later, ngettext, number
from scorer.advice.position import Position
from scorer.advice.ranking import Option
from scorer.advice.winning import left_out
from scorer.keeps import FACES, Dice, legal_keeps, spell
from scorer.numbers import DICE
from scorer.rules import Rules
from vision.reading import Doubt, Reading

_COUNTS = (later("one"), later("two"), later("three"), later("four"), later("five"), later("all six"))
_DOUBTS = {
    Doubt.DARK: later("It is too dark: add some light."),
    Doubt.BLURRED: later("The picture is blurred: steady the camera, or wipe the lens."),
    Doubt.FAR: later("The dice are too far away: move the camera closer."),
    Doubt.LOW: later("The camera is too low: raise it and look down."),
    Doubt.HIDDEN: later("A die is partly hidden."),
    Doubt.COCKED: later("A die may be cocked."),
    Doubt.POSSIBLE_DIE: later("There may be one more die."),
    Doubt.UNCLEAR: later("A die is hard to read."),
}
_NOT_EXACT = {
    "combinations": later("The chances are not exact, as these combinations let a turn grow past what is worked out."),
    "tie": later("The chances are not exact, as a play-off is counted as a shared win."),
    "piggyback": later("The chances are not exact, as only this turn's take-over is weighed."),
    "first_bust": later("The chances are not exact, as only this turn's penalty is weighed."),
    "bust_penalty": later("The chances are not exact, as only this turn's penalty is weighed."),
    "handicap": later("The chances are not exact, as a player with a handicap has not opened."),
    "players": later("The chances are not exact, as there are more than two players."),
}


def doubt_text(doubts: Iterable[Doubt]) -> str:
    """The doubt that the player can do most about."""
    found = set(doubts)
    return next((_(text) for doubt, text in _DOUBTS.items() if doubt in found), "")


def aim_text(reading: Reading, dice: int = DICE) -> tuple[str, bool]:
    """For setting a camera up, in a game with so many dice: what to change, and whether all is well."""
    count, word = len(reading.dice), in_words(dice)
    if count == dice and reading.sure:
        return _("Good: I read all {word} dice.", word=word), True
    if not count:
        seen, remedy = _("I see no dice."), _("Put all {word} in view, and look down on them.", word=word)
    elif count < dice:
        seen = ngettext("I see only {word} die.", "I see only {word} dice.", count)
        remedy = _("Put all {word} in view, a little apart.", word=word)
    elif count > dice:
        seen = _("I see more than {word} dice.", word=word)
        remedy = _("Take away other dice, and whatever looks like one.")
    else:
        seen = _("I see {word} dice, but am unsure.", word=word)
        remedy = _("Add some light, or move the camera closer.")
    return f"{seen} {doubt_text(reading.doubts) or remedy}", False


def dice_text(count: int) -> str:
    return ngettext("{word} die", "{word} dice", count)


def spelt(dice: Dice) -> str:
    """Dice in a sentence. One alone is named, since "kept 5" sounds like five dice."""
    names = later("a 1"), later("a 2"), later("a 3"), later("a 4"), later("a 5"), later("a 6")
    return _(names[dice[0] - 1]) if len(dice) == 1 else spell(dice)


def percent(chance: float, decimals: int = 0) -> str:
    return _("{share}%", share=f"{100 * chance:.{decimals}f}".replace(".", _(".")))


def keep_text(dice: Dice, rules: Rules) -> str:
    """The combinations that people overlook are called by name."""
    if dice == FACES and rules.straight:
        return _("the straight")
    if list(Counter(dice).values()) == [2, 2, 2] and rules.three_pairs:
        return _("the three pairs")
    singles: dict[Dice, str] = {(1,): _("the 1"), (5,): _("the 5")}
    return singles.get(dice, spell(dice))


def advice_line(option: Option, set_aside: int, rules: Rules) -> str:
    keep = keep_text(option.dice, rules)
    if option.action == "bank":
        return _("Keep {keep} and bank {points}", keep=keep, points=number(set_aside + option.points))
    count = _(_COUNTS[option.dice_left - 1])
    return _("Keep {keep} and throw {count}: {risk} risk", keep=keep, count=count, risk=percent(option.bust_risk))


def not_exact_text(position: Position) -> str:
    """Why the chances of winning are approximate here, if they are."""
    causes = left_out(position)
    return next((_(text) for cause, text in _NOT_EXACT.items() if cause in causes), "")


def cost_text(cost: float, by_chance: bool) -> str:
    if by_chance:
        return _("costs {share} chance of winning", share=percent(cost, 1))
    return _("costs {points} points on average", points=number(cost))


def throw_remark(throw: Dice, rules: Rules) -> str:
    """What is easy to get wrong about this throw."""
    keeps = legal_keeps(throw, rules)
    if sorted(Counter(throw).values()) == [2, 4] and rules.three_pairs and not rules.four_and_pair:
        return _("Four alike and a pair is not three pairs: the pairs must all differ.")
    if throw in keeps and keep_text(throw, rules) != spell(throw) and len(throw) > 1:
        return _("{points} for {keep}!", points=number(keeps[throw]), keep=keep_text(throw, rules))
    return ""
