"""Choosing the rules of a new game."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.properties import ObjectProperty, StringProperty

from app.text.language import _
from app.window.dialogs.pads import NumberPad
from app.window.dialogs.simple import Choice, ChoiceDialog, TextEntry
from app.window.kv import load_kv
from app.window.screen import Screen
from app.window.screens.rules import score_table as score_table
from app.window.screens.rules.rule_words import SETTINGS, all_named, pattern_text, rules_name, value_text, worth_text
from app.window.widgets.boxes import Row
from scorer.combinations import checked_pattern
from scorer.errors import BadName
from scorer.names import LONGEST_NAME, tidy_name
from scorer.rules import CHOICES, Rules


class RuleRow(Row):
    text = StringProperty()
    value = StringProperty()
    ask = ObjectProperty()


class HouseRulesScreen(Screen):
    rules: Rules = ObjectProperty(rebind=True)
    accept = ObjectProperty()  # gets each change
    named = ObjectProperty({})
    name = StringProperty()

    def kept(self) -> dict[str, Any]:
        return {"rules": self.rules}

    def come_forward(self) -> None:
        self._rows = {
            key: RuleRow(text=_(label), ask=partial(self._ask, key)) for key, (label, _all) in SETTINGS.items()
        }
        self.ids.settings.fill_with(self._rows.values())
        self.use(self.rules)

    def use(self, rules: Rules) -> None:
        self.rules, self.named = rules, all_named(self.link.settings)
        self.name = rules_name(rules, self.link.settings)
        self.accept(rules)
        for key, row in self._rows.items():
            row.value = value_text(key, getattr(rules, key))
        self.ids.combinations.fill_with(
            RuleRow(text=pattern_text(pattern), value=worth_text(points), ask=partial(self._ask_about, pattern))
            for pattern, points in rules.combinations
        )

    def add_combination(self) -> None:
        note = _("Two to six faces, such as 12345, or letters that stand for any faces: aaabb is a full house.")
        TextEntry(_("Which dice?"), "", lambda typed: self._ask_points(checked_pattern(typed)), note)

    def remember_or_forget(self) -> None:
        saved = self.link.settings.house_rules
        if self.name in saved:
            self._save({name: rules for name, rules in saved.items() if name != self.name})
        else:
            TextEntry(_("A name for these rules"), "", self._remember)

    def _set(self, key: str, value: Any) -> None:
        self.use(replace(self.rules, **{key: value}))

    def _ask(self, key: str) -> None:
        label, values = SETTINGS[key]
        choices: list[Choice] = [(value_text(key, value), partial(self._set, key, value)) for value in values]
        if key not in (*CHOICES, "piggyback"):
            pad = partial(NumberPad, _(label), partial(self._set, key), getattr(self.rules, key))
            choices.append((_("Another number"), pad))
        ChoiceDialog(_(label), choices)

    def _ask_points(self, pattern: str) -> None:
        own = dict(self.rules.combinations)
        title = _("Points for {name}", name=pattern_text(pattern))
        shown = worth if isinstance(worth := own.get(pattern), int) else None
        NumberPad(title, lambda points: self._set("combinations", own | {pattern: points}), shown)

    def _ask_about(self, pattern: str) -> None:
        others = {other: points for other, points in self.rules.combinations if other != pattern}
        choices: list[Choice] = [
            (_("Another number"), partial(self._ask_points, pattern)),
            (_("Remove"), partial(self._set, "combinations", others)),
        ]
        ChoiceDialog(pattern_text(pattern), choices)

    def _remember(self, typed: str) -> None:
        name = tidy_name(typed)[:LONGEST_NAME]
        if not name or name.casefold() in map(str.casefold, self.named):
            raise BadName("give the rules a name that is not in use")
        self._save({**self.link.settings.house_rules, name: self.rules.settings()})

    def _save(self, house_rules: dict[str, dict[str, Any]]) -> None:
        self.link.settings.change("house_rules", house_rules)
        self.use(self.rules)


load_kv(__file__)
