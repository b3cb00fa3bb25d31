from collections import Counter
from itertools import compress, product

import pytest

from scorer import BadDice, BadRules, Rules, legal_keeps
from scorer.advice.ranking import bust_risk

SHEET = {
    1: (0, 100, 200, 1000, 2000, 4000, 8000),
    2: (0, 0, 0, 200, 400, 800, 1600),
    3: (0, 0, 0, 300, 600, 1200, 2400),
    4: (0, 0, 0, 400, 800, 1600, 3200),
    5: (0, 50, 100, 500, 1000, 2000, 4000),
    6: (0, 0, 0, 600, 1200, 2400, 4800),
}


def by_the_rule_sheet(dice):
    """Looks each face up in the printed table, and shares nothing with the scorer."""
    counts = Counter(dice)
    if len(counts) == 6:
        return 2000
    if list(counts.values()) == [2, 2, 2]:
        return 1500
    parts = [SHEET[face][count] for face, count in counts.items()]
    return sum(parts) if all(parts) else 0


@pytest.mark.parametrize("count", range(1, 7))
def test_every_throw_against_brute_force(count):
    busts, worked_out = 0, {}
    for throw in product(range(1, 7), repeat=count):
        key = tuple(sorted(throw))
        if key not in worked_out:
            subsets = {tuple(compress(key, mask)) for mask in product((0, 1), repeat=count)}
            worked_out[key] = {dice: points for dice in subsets if (points := by_the_rule_sheet(dice))}
        assert legal_keeps(throw) == worked_out[key]
        busts += not worked_out[key]
    assert busts == {1: 4, 2: 16, 3: 60, 4: 204, 5: 600, 6: 1080}[count]
    assert bust_risk(count) == pytest.approx(busts / 6**count)


@pytest.mark.parametrize(
    ("settings", "dice", "points"),
    [
        ({}, "222233", None),
        ({}, "222333", 500),
        ({"three_ones": 300}, "1111", 600),
        ({"alike": "add"}, "44444", 1200),
        ({"alike": "flat"}, "1111", 1100),
        ({"alike": "flat"}, "22222", 2000),
        ({"alike": "none"}, "2222", None),
        ({"alike": "none"}, "222222", 400),
        ({"straight": 0}, "123456", None),
        ({"three_pairs": 750}, "115566", 750),
        ({"three_pairs": 0}, "223344", None),
        ({"four_and_pair": 1500}, "222233", 1500),
        ({"four_and_pair": 1500}, "111155", 2100),
        ({"two_triples": 2500}, "222333", 2500),
        ({"full_house": 250}, "33344", 550),
        ({"short_straight": 1000}, "123455", 1050),
        ({"short_straight": 1000}, "23456", 1000),
        ({"nothing": 500}, "223346", 500),
        ({"nothing": 500}, "22346", None),
        ({"nothing": 500}, "123346", None),
        ({"combinations": {"111111": 10_000}}, "111111", 10_000),
        ({"combinations": {"12345": 500}}, "123455", 550),
        ({"combinations": {"12345": 500}, "short_straight": 1000}, "12345", 500),
        ({"combinations": {"12345": 500}, "short_straight": 1000}, "23456", 1000),
        ({"combinations": {"aaabb": 1500}}, "22333", 1500),
        ({"combinations": {"aaabb": 1500}}, "22222", 800),
        ({"combinations": {"aaabb": 1500, "22233": 300}}, "22233", 300),
        ({"combinations": {"aabbcc": 500}}, "223344", 500),
        ({"combinations": {"111": 200}}, "111", 300),
        ({"combinations": {"aaa": 0}}, "222", None),
        ({"combinations": {"aa": 100}, "nothing": 500}, "223346", None),
    ],
)
def test_house_rules(settings, dice, points):
    throw = tuple(map(int, dice))
    assert legal_keeps(throw, Rules(**settings)).get(throw) == points


@pytest.mark.parametrize("throw", [(), (7,), (0, 1), (1.5,), ("1",), (True,), (1,) * 7])
def test_impossible_dice_are_refused(throw):
    with pytest.raises(BadDice):
        legal_keeps(throw)


@pytest.mark.parametrize(
    ("combinations", "words"),
    [
        ({"1111111": 500}, "nearest is '111111'"),
        ({"1": 500}, "nearest is '11'"),
        ({"34567": 500}, "nearest is '34566'"),
        ({"111aa": 500}, "nearest is 'aaabb'"),
        ({"abcdefg": 500}, "nearest is 'abcdef'"),
        ({"6x1": 500}, "nearest is '111111'"),
        ({"": 500}, "nearest is 'aa'"),
        ({"2-6": 500}, "write '26' or '23456'"),
        ({"aaabb": 500, "xxyyy": 600}, "aaabb is set twice"),
        ({"aa": 520}, "nearest valid value is 500"),
        ({"aa": 200_000}, "nearest valid value is 100000"),
        ({"aa": -50}, "nearest valid value is 0"),
        ({"aa": 50, "target": 15_000}, "write it before them"),
        ({"aa": True}, "not a number"),
        ("111111", "as in 111111:10000"),
        (["111111"], "as in 111111:10000"),
    ],
)
def test_a_bad_combination_names_the_nearest_good_one(combinations, words):
    with pytest.raises(BadRules, match=words):
        Rules.from_settings({"combinations": combinations})


def test_own_rules_go_through_their_settings_and_back():
    rules = Rules(combinations={"54321": 500, "BBAAA": 1500}, piggyback=True)
    assert rules.settings() == {"combinations": {"12345": 500, "aaabb": 1500}, "piggyback": True}
    assert Rules.from_settings(rules.settings()) == rules
