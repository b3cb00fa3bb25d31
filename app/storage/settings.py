"""What the app remembers between games."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

from app.storage.store import Store, StoreError
from scorer.errors import BadRules
from scorer.rules import STANDARD, Rules

ADVICE_MODES = ("always", "on_request", "off")
FIRST_CHOICES = ("phone", "webcam", "hand", "demo")
ROTATIONS = (0, 90, 180, 270)
_ALLOWED: dict[str, tuple[object, ...]] = {"first_choice": FIRST_CHOICES, "rotation": ROTATIONS}
_BY_NAME = ("advice", "house_rules")  # what another window adds to these is kept


@dataclass
class Settings:
    store: Store
    language: str = ""  # empty for the system's
    camera: str = "0"  # a SOURCE, such as a number or camera:NAME, or empty for none
    following: bool = True
    sound: bool = True
    advising: bool = True  # off, nobody gets advice, whatever `advice` says
    advice: dict[str, str] = field(default_factory=dict)  # by case-folded name
    house_rules: dict[str, dict[str, Any]] = field(default_factory=dict)  # by their given name
    last_rules: dict[str, Any] = field(default_factory=dict)
    first_choice: str = ""  # the answer to the first start's question; empty until it is given
    rotation: int = 0  # degrees clockwise
    speech: bool = False
    full_screen: bool = False
    phones: bool = False  # whether the page for phones is served from the start
    model: str = ""  # the folder of a reader that the user trained; empty for the shipped one
    filming: bool = False  # whether a film of each game is kept
    # For each change that the store would not take, the value before it.
    _unsaved: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def load(cls, store: Store) -> Settings:
        settings = cls(store)
        settings.reload()
        return settings

    def reload(self) -> None:
        """Take up what another window or a restored backup has changed."""
        with suppress(StoreError):  # the game's next save reports a store that cannot be used
            saved = self._usable(self.store.settings())
            if "camera" in saved:  # whoever has chosen a camera is not asked again
                saved.setdefault("first_choice", {"phone": "phone", "": "hand"}.get(saved["camera"], "webcam"))
            for key in saved.keys() - self._unsaved.keys():
                setattr(self, key, saved[key])

    def change(self, key: str, value: Any) -> None:
        old = self._unsaved.pop(key, getattr(self, key))
        setattr(self, key, value)
        try:
            if key in _BY_NAME:
                setattr(self, key, self.store.update(key, partial(_changed, key, old, value)))
            else:
                self.store.set(key, value)
        except StoreError as error:
            self._unsaved[key] = old
            self.store.notices.append(str(error))

    def merge(self, saved: Mapping[str, Any]) -> None:
        """Add the settings of a backup. What has been chosen here stays. Raises `StoreError`."""
        for key, value in self._usable(saved).items():
            if key != "filming":  # only those who use this machine can agree to that
                self.store.update(key, partial(_merged, key, value))
        self.reload()

    def advice_for(self, name: str) -> str:
        mode = self.advice.get(name.casefold())
        return mode if mode in ADVICE_MODES else ADVICE_MODES[0]

    def named_rules(self) -> dict[str, Rules]:
        return {name: rules for name, saved in self.house_rules.items() if (rules := _rules(saved))}

    def usual_rules(self) -> Rules:
        return _rules(self.last_rules) or STANDARD

    def _usable(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        return {
            key: saved[key]
            for key in (setting.name for setting in fields(self) if setting.init)
            if type(saved.get(key)) is type(getattr(self, key)) and saved[key] in _ALLOWED.get(key, [saved[key]])
        }


def _changed(key: str, old: dict[str, Any], new: dict[str, Any], stored: object) -> dict[str, Any]:
    """What is stored, with only the entries that this window changed."""
    result = dict(stored if isinstance(stored, dict) else old)
    for name in old.keys() - new.keys():
        if result.get(name) == old[name]:
            del result[name]
    for name, value in new.items():
        if key == "house_rules" and name not in old:
            _add_rules(result, name, value)
        elif value != old.get(name):
            result[name] = value
    return result


def _merged(key: str, value: Any, stored: object) -> object:
    if key in _BY_NAME and isinstance(stored, dict):
        for name, entry in value.items():
            if key == "house_rules":
                _add_rules(stored, name, entry)
            else:
                stored.setdefault(name, entry)
    return value if stored is None else stored


def _add_rules(named: dict[str, Any], name: str, rules: object) -> None:
    """Other rules of the same name stay, and these get a number."""
    taken = {other.casefold(): saved for other, saved in named.items()}
    for candidate in itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2))):
        if candidate.casefold() not in taken:
            named[candidate] = rules
            return
        if taken[candidate.casefold()] == rules:
            return


def _rules(saved: dict[str, Any]) -> Rules | None:
    try:
        return Rules.from_settings(saved)
    except (BadRules, AttributeError):
        return None
