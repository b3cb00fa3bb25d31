"""What each combination scores under some rules."""

from __future__ import annotations

from app.text.language import _, number
from app.views.form import FormCard, FormTable, FormText
from app.views.rules.settings import pattern_text, worth_text
from scorer.advice.points import average_turn
from scorer.keeps import FACES, Dice, legal_keeps, spell, wins_at_once
from scorer.rules import Rules

_EXAMPLES = {
    "straight": FACES,
    "three_pairs": (2, 2, 3, 3, 4, 4),
    "four_and_pair": (2, 2, 2, 2, 3, 3),
    "two_triples": (2, 2, 2, 3, 3, 3),
    "full_house": (2, 2, 2, 3, 3),
    "short_straight": FACES[:5],
    "nothing": (2, 2, 3, 3, 4, 6),
}


def score_table(rules: Rules) -> FormCard:
    counts = range(1, rules.dice + 1)
    alike = tuple((str(count), *(_points((face,) * count, rules) for face in FACES)) for count in counts)
    built_in = [
        (spell(dice), _points(dice, rules))
        for key, dice in _EXAMPLES.items()
        if getattr(rules, key) and len(dice) <= rules.dice
    ]
    own = [(pattern_text(pattern), worth_text(worth)) for pattern, worth in rules.combinations]
    average = _("With the best play, a turn gives {points} on average.", points=number(average_turn(rules)))
    return FormCard(
        (
            FormTable(alike, (_("Alike"), *_("1s 2s 3s 4s 5s 6s").split()), lead=0.8),
            FormTable((*built_in, *own), lead=2, dice=True),
            FormText(average, "remark"),
        )
    )


def _points(dice: Dice, rules: Rules) -> str:
    if wins_at_once(dice, rules):
        return _("wins")
    scored = legal_keeps(dice, rules).get(dice)
    return number(scored) if scored else "\N{EN DASH}"
