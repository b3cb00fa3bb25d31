"""The rules of one game. Every house rule is a field, and they combine freely."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from difflib import SequenceMatcher
from types import MappingProxyType
from typing import Any

from scorer.errors import BadRules

DICE = 6
STEP = 50  # every score is a multiple of this
MOST_POINTS = 100_000  # in a target or a single turn

CHOICES = {
    "alike": ("double", "add", "flat", "none"),
    "hot_dice": ("may_bank", "must_throw"),
    "finish": ("equal_turns", "one_more_turn", "first", "exact"),
    "tie": ("shared", "first"),
}
_RANGES = {"target": (STEP, MOST_POINTS), "three_ones": (300, 5000), "opening": (0, 5000)}
_BONUS_RANGE = (0, 5000)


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

    def __post_init__(self) -> None:
        for field in fields(self):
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

    def settings(self) -> dict[str, int | str]:
        """The settings that differ from the standard game."""
        return {key: value for key, value in asdict(self).items() if value != getattr(Rules, key)}

    def least_to_bank(self, opened: bool) -> int:
        return max(STEP, self.least_bank, 0 if opened else self.opening)


def preset(name: str) -> Rules:
    if _word(name) not in PRESETS:
        raise BadRules(
            "there is no preset '{name}'; the nearest is '{nearest}'", name=name, nearest=_nearest(_word(name), PRESETS)
        )
    return PRESETS[_word(name)]


def whole_number(text: str) -> int | None:
    """Read 10000, 10 000, 10,000 or 10.000. Anything else gives None."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    sign, digits = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    head, *groups = "".join(" " if mark in ",._" else mark for mark in digits).split() or [""]
    digits = head + "".join(groups)
    if digits.isdecimal() and len(digits) < 12 and all(len(group) == 3 for group in groups):
        return sign * int(digits)
    return None


def _word(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def _nearest(word: str, known: Iterable[str]) -> str:
    return max(known, key=lambda other: SequenceMatcher(None, word[:50], other).ratio())


def _tidy(key: str, value: object) -> object:
    if key in CHOICES or key == "preset":
        return _word(value) if isinstance(value, str) else value
    if value is False or (isinstance(value, str) and _word(value) in ("off", "none", "no", "false")):
        return 0
    if isinstance(value, str) and (number := whole_number(value)) is not None:
        value = number
    # 5.000 in TOML is the float 5, which the range check refuses.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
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
    nearest = min(max((value + STEP // 2) // STEP * STEP, low), high)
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
