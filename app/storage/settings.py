"""What the app remembers between games."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from app.storage.store import Store, StoreError
from scorer.errors import BadRules
from scorer.rules import STANDARD, Rules

ADVICE_MODES = ("always", "on_request", "off")


@dataclass
class Settings:
    store: Store
    language: str = ""  # empty for the system's
    camera: str = "0"  # a SOURCE, or empty for none
    following: bool = True
    sound: bool = True
    advice: dict[str, str] = field(default_factory=dict)  # by case-folded name
    house_rules: dict[str, dict[str, Any]] = field(default_factory=dict)  # by their given name
    last_rules: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, store: Store) -> Settings:
        settings = cls(store)
        with suppress(StoreError):  # the session reports a store that cannot be used
            saved = store.settings()
            for key in (setting.name for setting in fields(cls)):
                if isinstance(saved.get(key), type(getattr(settings, key))):
                    setattr(settings, key, saved[key])
        return settings

    def change(self, key: str, value: object) -> None:
        setattr(self, key, value)
        try:
            self.store.set(key, value)
        except StoreError as error:
            self.store.notices.append(str(error))

    def advice_for(self, name: str) -> str:
        mode = self.advice.get(name.casefold())
        return mode if mode in ADVICE_MODES else ADVICE_MODES[0]

    def named_rules(self) -> dict[str, Rules]:
        return {name: rules for name, saved in self.house_rules.items() if (rules := _rules(saved))}

    def usual_rules(self) -> Rules:
        return _rules(self.last_rules) or STANDARD


def _rules(saved: dict[str, Any]) -> Rules | None:
    try:
        return Rules.from_settings(saved)
    except (BadRules, AttributeError):
        return None
