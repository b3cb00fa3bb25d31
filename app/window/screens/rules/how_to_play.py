"""The rules of the game in hand, in words."""

from __future__ import annotations

from kivy.properties import ObjectProperty

from app.text.language import _
from app.views.view import View
from app.window.kv import load_kv
from app.window.link import Link
from app.window.screen import Screen
from app.window.screens.rules import score_table as score_table
from app.window.screens.rules.rule_words import SETTINGS, value_text
from scorer.rules import Rules


class HowToPlayScreen(Screen):
    rules: Rules = ObjectProperty(rebind=True)

    def __init__(self, link: Link, view: View) -> None:
        super().__init__(link, view, rules=link.game.rules if link.game else link.usual_rules)

    def in_force(self) -> list[list[str]]:
        values = {key: getattr(self.rules, key) for key in SETTINGS}
        return [[_(SETTINGS[key][0]), value_text(key, value)] for key, value in values.items() if value]


load_kv(__file__)
