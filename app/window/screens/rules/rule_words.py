"""The house rules in words."""

from __future__ import annotations

from typing import Any

from app.storage.settings import Settings
from app.text.language import _, later, number
from scorer.combinations import Worth
from scorer.rules import CHOICES, PRESETS, Rules

_PRESET_NAMES = {"standard": later("Standard"), "short": later("Short game"), "farkle": "Farkle", "zilch": "Zilch"}
# Each setting's name, and the values that people play.
SETTINGS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "opening": (later("Opening"), (0, 350, 500, 750, 1000)),
    "target": (later("Target"), (5000, 10_000, 15_000, 20_000)),
    "least_bank": (later("Least bank"), (0, 300, 350)),
    "three_ones": (later("Three 1s"), (300, 1000)),
    "alike": (later("Four, five, six alike"), CHOICES["alike"]),
    "straight": (later("Straight"), (0, 1000, 1500, 2000, 2500)),
    "three_pairs": (later("Three pairs"), (0, 500, 750, 1000, 1500)),
    "four_and_pair": (later("Four alike and a pair"), (0, 1500)),
    "two_triples": (later("Two triples"), (0, 1500, 2500)),
    "full_house": (later("Full house, on top of the triple"), (0, 250)),
    "short_straight": (later("Short straight"), (0, 1000)),
    "nothing": (later("Six dice with nothing"), (0, 500)),
    "hot_dice": (later("Hot dice"), CHOICES["hot_dice"]),
    "bust_penalty": (later("Third bust in a row costs"), (0, 500, 1000)),
    "finish": (later("Finish"), CHOICES["finish"]),
    "tie": (later("Tie"), CHOICES["tie"]),
    "piggyback": (later("Take over the last player's points and dice"), (False, True)),
}
_WORDS = {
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
    ("tie", "play_off"): later("play-off"),
}


def value_text(key: str, value: Any) -> str:
    if key in CHOICES:
        return _(_WORDS[key, value])
    return _("off") if not value else _("on") if value is True else number(value)


def worth_text(worth: Worth) -> str:
    return _("wins at once") if isinstance(worth, str) else number(worth)


def pattern_text(pattern: str) -> str:
    """Faces are drawn as dice, and letters stay letters."""
    return "-".join(pattern.upper())


def all_named(settings: Settings) -> dict[str, Rules]:
    return {_(_PRESET_NAMES[key]): rules for key, rules in PRESETS.items()} | settings.named_rules()


def rules_name(rules: Rules, settings: Settings) -> str:
    return next((name for name, named in reversed(all_named(settings).items()) if named == rules), _("House rules"))
