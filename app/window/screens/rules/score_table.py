"""What each combination scores under some rules."""

from __future__ import annotations

from kivy.properties import ObjectProperty

from app.text.language import number
from app.window.kv import load_kv
from app.window.screens.rules.rule_words import pattern_text, worth_text
from app.window.widgets.boxes import Card
from scorer.keeps import FACES, Dice, legal_keeps, spell
from scorer.rules import STANDARD, Rules

_EXAMPLES = {
    "straight": FACES,
    "three_pairs": (2, 2, 3, 3, 4, 4),
    "four_and_pair": (2, 2, 2, 2, 3, 3),
    "two_triples": (2, 2, 2, 3, 3, 3),
    "full_house": (2, 2, 2, 3, 3),
    "short_straight": FACES[:5],
    "nothing": (2, 2, 3, 3, 4, 6),
}


def _points(dice: Dice, rules: Rules) -> str:
    scored = legal_keeps(dice, rules).get(dice)
    return number(scored) if scored else "\N{EN DASH}"


class ScoreTable(Card):
    rules: Rules = ObjectProperty(STANDARD, rebind=True)

    def alike(self, rules: Rules) -> list[list[str]]:
        return [[str(count), *(_points((face,) * count, rules) for face in FACES)] for count in FACES]

    def others(self, rules: Rules) -> list[list[str]]:
        built_in = [[spell(dice), _points(dice, rules)] for key, dice in _EXAMPLES.items() if getattr(rules, key)]
        return built_in + [[pattern_text(pattern), worth_text(points)] for pattern, points in rules.combinations]


load_kv(__file__)
