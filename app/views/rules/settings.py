"""Each house rule's name, what it means, and the values that people play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.text.language import _, joined, later, number
from scorer.combinations import WIN, Worth
from scorer.rules import CHOICES, DICE_COUNTS, PRESETS, STANDARD, SWITCHES, Rules


@dataclass(frozen=True)
class RuleWords:
    label: str
    line: str
    values: tuple[Any, ...] = (False, True)


RULES = {
    "target": RuleWords(later("Target"), later("The total that ends the game."), (5000, 10_000, 15_000, 20_000)),
    "opening": RuleWords(
        later("Opening"), later("What a player's first bank must be worth."), (0, 350, 500, 750, 1000)
    ),
    "least_bank": RuleWords(later("Least bank"), later("What every bank must be worth."), (0, 300, 350)),
    "dice": RuleWords(later("Number of dice"), later("How many a turn starts with."), DICE_COUNTS),
    "three_ones": RuleWords(later("Three 1s"), later("What 1-1-1 gives."), (300, 1000)),
    "alike": RuleWords(
        later("Four, five, six alike"), later("What they give, counted from three alike."), CHOICES["alike"]
    ),
    "extend": RuleWords(
        later("Add to three alike"), later("A die from a later throw may join three alike that are set aside.")
    ),
    "straight": RuleWords(later("Straight"), later("One of each face, in one throw."), (0, 1000, 1500, 2000, 2500)),
    "three_pairs": RuleWords(
        later("Three pairs"), later("Three different pairs, in one throw."), (0, 500, 750, 1000, 1500)
    ),
    "four_and_pair": RuleWords(later("Four alike and a pair"), later("Such as 2-2-2-2-3-3."), (0, 1500)),
    "two_triples": RuleWords(
        later("Two triples"), later("Such as 2-2-2-3-3-3. When it is off, they give their sum."), (0, 1500, 2500)
    ),
    "full_house": RuleWords(later("Full house"), later("What a pair adds to three alike."), (0, 250)),
    "short_straight": RuleWords(later("Short straight"), later("Five in a row, in one throw."), (0, 1000)),
    "nothing": RuleWords(
        later("Six dice with nothing"), later("Points and hot dice, where it would have been a bust."), (0, 500)
    ),
    "hot_dice": RuleWords(later("Hot dice"), later("When all the dice are set aside."), CHOICES["hot_dice"]),
    "piggyback": RuleWords(
        later("Taking over"), later("A player who has opened may go on from the last bank's points and dice.")
    ),
    "bust_penalty": RuleWords(
        later("Third bust in a row"), later("Taken off the total of a player who has opened."), (0, 500, 1000)
    ),
    "first_bust": RuleWords(
        later("Bust with all the dice"), later("Taken off the total of a player who has opened."), (0, 100, 500)
    ),
    "below_zero": RuleWords(later("Totals below zero"), later("When it is off, a penalty stops at 0.")),
    "finish": RuleWords(later("Finish"), later("What happens when someone reaches the target."), CHOICES["finish"]),
    "tie": RuleWords(later("Tie"), later("When several have the highest total."), CHOICES["tie"]),
}
_VALUES = {
    ("alike", "double"): later("x2, x4, x8"),
    ("alike", "add"): later("x2, x3, x4"),
    ("alike", "flat"): later("1000, 2000, 3000"),
    ("alike", "none"): later("no bonus"),
    ("hot_dice", "may_bank"): later("may bank"),
    ("hot_dice", "must_throw"): later("must throw on"),
    ("finish", "equal_turns"): later("equal turns"),
    ("finish", "one_more_turn"): later("one more turn for the others"),
    ("finish", "first"): later("first to the target"),
    ("finish", "exact"): later("exactly the target"),
    ("tie", "shared"): later("shared"),
    ("tie", "first"): later("first to get there wins"),
    ("tie", "play_off"): later("a play-off"),
}
_PRESETS = {
    "standard": (later("Standard"), later("The usual Norwegian game: open with 1000, and play to 10\u00a0000.")),
    "short": (later("Short game"), later("About half as long: open with 500, and play to 5000.")),
    "farkle": (later("Farkle"), later("The American game: open with 500; three 1s give only 300.")),
    "zilch": (later("Zilch"), later("No opening, but every bank must be 300, and a third bust in a row costs 500.")),
}


@dataclass(frozen=True)
class NamedRules:
    name: str
    line: str
    rules: Rules
    own: bool = False  # the family's, and no preset


def takes_any_number(key: str) -> bool:
    return key not in (*CHOICES, *SWITCHES, "dice")


def value_text(key: str, value: Any) -> str:
    if key == "combinations":
        return joined([f"{pattern_text(pattern)} {worth_text(worth)}" for pattern, worth in value], ", ") or _("none")
    if key in CHOICES:
        return _(_VALUES[key, value])
    return _("off") if not value else _("on") if value is True else number(value)


def worth_text(worth: Worth) -> str:
    return _("wins the game") if worth == WIN else number(int(worth))


def pattern_text(pattern: str) -> str:
    """Faces are drawn as dice, and letters stay letters."""
    return "-".join(pattern.upper())


def label_of(key: str) -> str:
    return _("Own combinations") if key == "combinations" else _(RULES[key].label)


def setting_text(key: str, value: Any) -> str:
    return joined([label_of(key), value_text(key, value)], ": ")


def changes_text(changes: Mapping[str, Any]) -> str:
    return joined([setting_text(key, value) for key, value in changes.items()], "; ")


def all_named(own: Mapping[str, Rules]) -> list[NamedRules]:
    presets = []
    for key, rules in PRESETS.items():
        name, line = _PRESETS.get(key, ("", ""))
        presets.append(NamedRules(_(name) or key.title(), _(line) or _against_standard(rules), rules))
    return [*presets, *(NamedRules(name, _against_standard(rules), rules, True) for name, rules in own.items())]


def nearest(rules: Rules, own: Mapping[str, Rules]) -> NamedRules:
    """The family's own name for them comes before a preset's."""
    return min(all_named(own), key=lambda named: (len(rules.changes_from(named.rules)), not named.own))


def described(rules: Rules, own: Mapping[str, Rules]) -> tuple[str, str]:
    """Their name, and a line about them."""
    named = nearest(rules, own)
    if changes := rules.changes_from(named.rules):
        return _("{name}, with changes", name=named.name), changes_text(changes)
    return named.name, named.line


def _against_standard(rules: Rules) -> str:
    return changes_text(rules.changes_from(STANDARD))
