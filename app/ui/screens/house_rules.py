"""Choosing the rules, and the score table that follows from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from app.storage.settings import Settings
from app.text.language import _, later, number
from app.ui import theme
from app.ui.dialogs import Choices, NumberPad, TextEntry
from app.ui.screens.base import Screen
from app.ui.widgets import Caption, Tap, card, heading, options_of, remark, row
from scorer.advice.points import average_turn
from scorer.errors import BadName
from scorer.keeps import FACES, legal_keeps
from scorer.moves import LONGEST_NAME, tidy_name
from scorer.rules import CHOICES, PRESETS, Rules

if TYPE_CHECKING:
    from app.ui.application import TitusenApp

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
}


def value_text(key: str, value: Any) -> str:
    return _(_WORDS[key, value]) if key in CHOICES else number(value) if value else _("off")


def _all_named(settings: Settings) -> dict[str, Rules]:
    return {_(_PRESET_NAMES[key]): rules for key, rules in PRESETS.items()} | settings.named_rules()


def rules_name(rules: Rules, settings: Settings) -> str:
    return next((name for name, named in reversed(_all_named(settings).items()) if named == rules), _("House rules"))


def score_table(rules: Rules) -> Widget:
    def line(label: str, cells: list[str], colour: theme.Colour = theme.IVORY) -> Widget:
        figures = (Caption(cell, theme.SMALL, colour, halign="right") for cell in cells)
        return row(Caption(label, theme.SMALL, theme.MUTED), *figures, height=dp(24), spacing=0)

    def points(dice: tuple[int, ...]) -> str:
        scored = legal_keeps(dice, rules).get(dice)
        return number(scored) if scored else "\N{EN DASH}"

    lines = [line(_("Alike"), _("1s 2s 3s 4s 5s 6s").split(), theme.AMBER)]
    lines += [line(str(count), [points((face,) * count) for face in FACES]) for count in FACES]
    examples = {
        "straight": FACES,
        "three_pairs": (2, 2, 3, 3, 4, 4),
        "four_and_pair": (2, 2, 2, 2, 3, 3),
        "two_triples": (2, 2, 2, 3, 3, 3),
        "full_house": (2, 2, 2, 3, 3),
        "short_straight": FACES[:5],
        "nothing": (2, 2, 3, 3, 4, 6),
    }
    lines += [line("-".join(map(str, dice)), [points(dice)]) for key, dice in examples.items() if getattr(rules, key)]
    return card(
        *lines, remark(_("With the best play, a turn gives {points} on average.", points=number(average_turn(rules))))
    )


class HouseRulesScreen(Screen):
    game_goes_on = False

    def __init__(self, app: TitusenApp, rules: Rules, accept: Callable[[Rules], object]) -> None:
        super().__init__(app)
        self.rules, self._accept = rules, accept

    def build(self) -> Widget:
        named, name = _all_named(self.app.options), rules_name(self.rules, self.app.options)
        settings = [
            row(
                Caption(_(label), shorten=False),
                Tap(value_text(key, getattr(self.rules, key)), partial(self._ask, key)),
            )
            for key, (label, _values) in SETTINGS.items()
        ]
        own = name in self.app.options.house_rules
        content = [
            options_of({key: key for key in named}, name, lambda key: self._use(named[key]), columns=2),
            heading(_("Score table")),
            score_table(self.rules),
            heading(_("House rules")),
            *settings,
            Tap(_("Forget {name}", name=name), partial(self._forget, name))
            if own
            else Tap(_("Remember these rules"), partial(TextEntry, _("A name for these rules"), "", self._remember)),
        ]
        return self.page(_("Rules"), content)

    def _use(self, rules: Rules) -> None:
        self.rules = rules
        self._accept(rules)
        self.app.refresh()

    def _set(self, key: str, value: Any) -> None:
        self._use(replace(self.rules, **{key: value}))

    def _ask(self, key: str) -> None:
        label, values = SETTINGS[key]
        choices: list[tuple[str, Callable[[], object]]] = [
            (value_text(key, value), partial(self._set, key, value)) for value in values
        ]
        if key not in CHOICES:
            choices.append((_("Another number"), partial(NumberPad, _(label), partial(self._set, key))))
        Choices(_(label), choices)

    def _remember(self, typed: str) -> None:
        name = tidy_name(typed)[:LONGEST_NAME]
        if not name or name.casefold() in map(str.casefold, _all_named(self.app.options)):
            raise BadName("give the rules a name that is not in use")
        self.app.options.change("house_rules", {**self.app.options.house_rules, name: self.rules.settings()})
        self.app.refresh()

    def _forget(self, name: str) -> None:
        self.app.options.change(
            "house_rules", {key: saved for key, saved in self.app.options.house_rules.items() if key != name}
        )
        self.app.refresh()
