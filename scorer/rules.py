"""The rules of one game. Every house rule is a field, and they combine freely."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from difflib import SequenceMatcher
from types import MappingProxyType
from typing import Any

from scorer.combinations import Combinations, checked_combinations
from scorer.errors import BadRules
from scorer.numbers import DICE, MOST_POINTS, STEP, nearest_points, typed_points

CHOICES = {
    "alike": ("double", "add", "flat", "none"),
    "hot_dice": ("may_bank", "must_throw"),
    "finish": ("equal_turns", "one_more_turn", "first", "exact"),
    "tie": ("shared", "first", "play_off"),
}
SWITCHES = ("piggyback", "extend", "below_zero")
DICE_COUNTS = (5, DICE)
_RANGES = {"target": (STEP, MOST_POINTS), "three_ones": (300, 5000), "opening": (0, 5000)}
_BONUS_RANGE = (0, 5000)
_SWITCH = {
    **dict.fromkeys(("true", "on", "yes", "ja", "på", "1"), True),
    **dict.fromkeys(("false", "off", "no", "none", "nei", "av", "0"), False),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the standard Norwegian game. A bonus of 0 is off."""

    opening: int = 1000
    target: int = 10_000
    least_bank: int = 0
    three_ones: int = 1000
    alike: str = "double"  # four, five and six alike: x2 x4 x8; x2 x3 x4; 1000 2000 3000; no bonus
    straight: int = 2000
    three_pairs: int = 1500
    four_and_pair: int = 0
    two_triples: int = 0
    full_house: int = 0  # on top of the triple
    short_straight: int = 0
    nothing: int = 0  # six dice that would otherwise be a bust
    hot_dice: str = "may_bank"
    bust_penalty: int = 0  # taken off on the third bust in a row
    finish: str = "equal_turns"
    tie: str = "shared"
    combinations: Combinations = ()  # the house's own, as (pattern, points); a mapping or their written form will do
    piggyback: bool = False
    dice: int = DICE
    extend: bool = False  # later dice add to three alike
    first_bust: int = 0  # taken off for a bust that is thrown with all the dice
    below_zero: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "combinations", checked_combinations(self.combinations))
        for key in _KEYS:
            _check(key, getattr(self, key))
        for key in ("opening", "least_bank"):
            if getattr(self, key) > self.target:
                raise BadRules(
                    "{key} = {value} is above the target; the nearest valid value is {nearest}",
                    key=key,
                    value=getattr(self, key),
                    nearest=self.target,
                )

    @classmethod
    def from_settings(cls, settings: Mapping[str, object]) -> Rules:
        """Rules from keys and values as people type them. The key `preset` names the starting point."""
        return cls(**checked_settings(settings))

    def settings(self) -> dict[str, Any]:
        """The settings that differ from the standard game, ready for JSON and for `from_settings`."""
        changed = self.changes_from(STANDARD)
        return {**changed, "combinations": dict(self.combinations)} if self.combinations else changed

    def changes_from(self, other: Rules) -> dict[str, Any]:
        return {key: value for key in _KEYS if (value := getattr(self, key)) != getattr(other, key)}

    def payable(self, penalty: int, total: int) -> int:
        """How much of a penalty is taken off this total."""
        return penalty if self.below_zero else min(penalty, max(total, 0))

    def least_to_bank(self, opened: bool) -> int:
        return max(STEP, self.least_bank, 0 if opened else self.opening)


_KEYS = tuple(field.name for field in fields(Rules))
NORWEGIAN_KEYS = {"mål": "target", "åpning": "opening", "åpningskrav": "opening"}


def checked_settings(settings: Mapping[str, object]) -> dict[str, Any]:
    """Keys and values as people type them, in the form and order of `Rules`. A `preset` stands for all its settings."""
    found: dict[str, Any] = {}
    known = ("preset", *_KEYS)
    for typed, value in settings.items():
        key = NORWEGIAN_KEYS.get(_word(typed), _word(typed))
        if key not in known:
            raise BadRules(
                "there is no setting '{key}'; the nearest is '{nearest}'", key=typed, nearest=_nearest(key, known)
            )
        if key in found:
            raise BadRules("{key} is set twice", key=key)
        found[key] = _tidy(key, value)
    if "preset" in found:
        found = vars(preset(str(found.pop("preset")))) | found
    for key, value in found.items():
        _check(key, value)
    return {key: found[key] for key in _KEYS if key in found}


def preset(name: str) -> Rules:
    if _word(name) not in PRESETS:
        raise BadRules(
            "there is no preset '{name}'; the nearest is '{nearest}'", name=name, nearest=_nearest(_word(name), PRESETS)
        )
    return PRESETS[_word(name)]


def _word(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def _nearest(word: str, known: Iterable[str]) -> str:
    return max(known, key=lambda other: SequenceMatcher(None, word[:50], other).ratio())


def _tidy(key: str, value: object) -> object:
    if key in CHOICES or key == "preset":
        return _word(value) if isinstance(value, str) else value
    if key in SWITCHES:
        return _SWITCH.get(_word(str(value)), value)
    if key == "combinations":
        return () if typed_points(value) == 0 else checked_combinations(value)
    value = typed_points(value)
    # Rule sheets write a penalty as -500.
    return abs(value) if key in ("bust_penalty", "first_bust") and type(value) is int else value


def _check(key: str, value: object) -> None:
    if key == "combinations":
        return
    if key in SWITCHES:
        if type(value) is not bool:
            raise BadRules("{key} = {value} is neither true nor false", key=key, value=repr(value))
        return
    if key == "dice":
        if type(value) is not int or value not in DICE_COUNTS:
            raise BadRules("dice = {value} is neither 5 nor 6", value=repr(value))
        return
    if key in CHOICES:
        if value not in CHOICES[key]:
            raise BadRules(
                "{key} = {value} is not one of {choices}; the nearest is '{nearest}'",
                key=key,
                value=repr(value),
                choices=", ".join(CHOICES[key]),
                nearest=_nearest(str(value), CHOICES[key]),
            )
        return
    if type(value) is not int:
        raise BadRules(
            "{key} = {value} is not a number of points, such as {example}",
            key=key,
            value=repr(value),
            example=getattr(Rules, key) or 500,
        )
    low, high = _RANGES.get(key, _BONUS_RANGE)
    nearest = nearest_points(value, low, high)
    if value != nearest:
        raise BadRules(
            "{key} = {value} is not a multiple of 50 from {low} to {high}; the nearest valid value is {nearest}",
            key=key,
            value=value,
            low=low,
            high=high,
            nearest=nearest,
        )


STANDARD = Rules()
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": STANDARD,
        "short": Rules(opening=500, target=5000),
        "farkle": Rules(
            opening=500,
            three_ones=300,
            alike="flat",
            straight=1500,
            four_and_pair=1500,
            two_triples=2500,
            finish="one_more_turn",
        ),
        "zilch": Rules(
            opening=0,
            least_bank=300,
            straight=1500,
            four_and_pair=1500,
            nothing=500,
            bust_penalty=500,
            finish="one_more_turn",
        ),
    }
)
