"""The rules in words."""

from dataclasses import fields, replace

import pytest

from app.views.rules import how_to_play, settings
from app.views.rules.score_table import score_table
from scorer import PRESETS, Rules


def test_every_rule_and_preset_has_its_words():
    assert {*settings.RULES, "combinations"} == {field.name for field in fields(Rules)}
    assert len({named.line for named in settings.all_named({})} - {""}) == len(PRESETS)


def shown(rules):
    return [*how_to_play.a_turn(rules), *how_to_play.opening_and_finish(rules), score_table(rules).parts[:2]]


@pytest.mark.parametrize("key", settings.RULES)
def test_the_help_or_the_score_table_follows_each_rule(key, monkeypatch):
    monkeypatch.setattr("app.views.rules.score_table.average_turn", lambda rules: 0)
    values = settings.RULES[key].values
    assert len({str(shown(replace(Rules(), **{key: value}))) for value in values}) == len(values)
    assert len({settings.value_text(key, value) for value in values}) == len(values)
