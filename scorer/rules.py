"""The rules of one game. Every house rule is a field, and they combine freely."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from difflib import SequenceMatcher
from types import MappingProxyType
from typing import Any

from scorer.combinations import Combinations, checked_combinations
from scorer.errors import BadRules
from scorer.numbers import MOST_POINTS, STEP, nearest_points, typed_points

CHOICES = {
    "alike": ("double", "add", "flat", "none"),
    "hot_dice": ("may_bank", "must_throw"),
    "finish": ("equal_turns", "one_more_turn", "first", "exact"),
    "tie": ("shared", "first"),
}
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

    def __post_init__(self) -> None:
        object.__setattr__(self, "combinations", checked_combinations(self.combinations))
        if type(self.piggyback) is not bool:
            raise BadRules("piggyback = {value} is neither true nor false", value=repr(self.piggyback))
        for field in fields(self):
            if field.name not in ("combinations", "piggyback"):
                _check(field.name, getattr(self, field.name))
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
        changes: dict[str, Any] = {}
        known = ["preset", *(field.name for field in fields(cls))]
        for typed, value in settings.items():
            key = _word(typed)
            if key not in known:
                raise BadRules(
                    "there is no setting '{key}'; the nearest is '{nearest}'", key=typed, nearest=_nearest(key, known)
                )
            if key in changes:
                raise BadRules("{key} is set twice", key=key)
            changes[key] = _tidy(key, value)
        return replace(preset(str(changes.pop("preset", "standard"))), **changes)

    def settings(self) -> dict[str, Any]:
        """The settings that differ from the standard game, ready for JSON and for `from_settings`."""
        changed = {field.name: value for field in fields(self) if (value := getattr(self, field.name)) != field.default}
        return {**changed, "combinations": dict(self.combinations)} if self.combinations else changed

    def least_to_bank(self, opened: bool) -> int:
        return max(STEP, self.least_bank, 0 if opened else self.opening)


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
    if key == "piggyback":
        return _SWITCH.get(_word(str(value)), value)
    if key == "combinations":
        return () if typed_points(value) == 0 else value
    value = typed_points(value)
    # Rule sheets write the penalty as -500.
    return abs(value) if key == "bust_penalty" and type(value) is int else value


def _check(key: str, value: object) -> None:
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
