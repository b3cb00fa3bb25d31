from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from app.storage import win_tables
from scorer import PRESETS, GameOver, Rules, advise, legal_keeps
from scorer.advice.chasing import chase
from scorer.advice.points import average_turn, for_points
from scorer.advice.position import Position, Standing
from scorer.advice.table import WinTable, build_table, turn_values
from scorer.advice.takeover import advise_takeover
from scorer.advice.winning import for_winning, is_exact
from scorer.state import Offer

TABLE = win_tables.load(Rules())


def at(*totals, seat=1, turn=0, rules=Rules()):
    return Position.at_table([Standing(total, total != 0 or not rules.opening) for total in totals], seat, rules, turn)


def test_the_published_table():
    solved = for_points(Position(), 0)
    assert solved.throw[0, ::-1, 0] == pytest.approx([590.66, 336.84, 240.80, 197.23, 185.01, 217.15], abs=0.005)
    throw_on = solved.throw[:, ::-1, 0] > solved.bank[: len(solved.throw), ::-1, 0]
    assert [50 * (np.flatnonzero(column).max() + 1) for column in throw_on.T] == [18_100, 3100, 1050, 450, 250, 350]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (Rules(), 590.6578),
        (Rules(least_bank=1000), 483.9290),
        (Rules(four_and_pair=1500), 599.0511),
        (PRESETS["farkle"], 542.06324),
        (replace(PRESETS["zilch"], bust_penalty=0), 623.0175),
        (PRESETS["zilch"], 620.855),
    ],
)
def test_published_rule_sets(rules, points):
    assert average_turn(rules) == pytest.approx(points, abs=5e-4)


@pytest.mark.parametrize(("opening", "chance"), [(500, 0.569534), (750, 0.411546), (1000, 0.3273)])
def test_the_best_chance_to_open(opening, chance):
    assert chase(np.array(0), False, Rules(opening=opening)) == pytest.approx(chance, abs=5e-5)


def test_advice_respects_the_opening():
    throw, unopened = (1, 4, 4, 4, 2, 3), Position(me=Standing(opened=False))
    assert (advise(throw)[0].dice, advise(throw)[0].action) == ((1, 4, 4, 4), "bank")
    assert {option.action for option in advise(throw, unopened)} == {"throw"}
    assert for_points(unopened, 0).value("throw", 0, 6) == pytest.approx(483.9290, abs=1e-4)


def test_a_huge_turn_is_banked():
    assert advise((1, 2, 3, 4, 5, 6), Position(turn_points=90_000))[0].expected_points == 92_000


@pytest.mark.parametrize(
    ("totals", "seat", "first_seat_wins"),
    [
        ((0, 0), 1, 0.483062),
        ((0, 0), 2, 0.424276),
        ((1000, 0), 1, 0.616373),
        ((1000, 0), 2, 0.554020),
        ((5000, 5000), 1, 0.473977),
        ((5000, 5000), 2, 0.384254),
        ((10_000, 9000), 2, 0.690795),
    ],
)
def test_two_player_chances(totals, seat, first_seat_wins):
    chance = for_winning(at(*totals, seat=seat), TABLE, 0).value("throw", 0, 6)
    assert (chance if seat == 1 else 1 - chance) == pytest.approx(first_seat_wins, abs=1e-5)


@pytest.mark.parametrize("name", PRESETS)
def test_each_presets_table_is_bundled_and_solves_its_own_equations(name):
    table = win_tables.load(PRESETS[name])
    assert table, "run python -m app.storage.win_tables"
    seat, mine, theirs = np.unravel_index(np.arange(0, table.chances.size, 59), table.chances.shape)
    solved = turn_values(table, mine, theirs, seat)(1 - table.chances[1 - seat, theirs, mine])
    assert solved == pytest.approx(table.chances[seat, mine, theirs], abs=1e-5)


@pytest.mark.parametrize("finish", ["equal_turns", "one_more_turn", "first", "exact"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"tie": "first", "hot_dice": "must_throw", "least_bank": 300, "combinations": "12345:500 aaabb:1500"}],
)
def test_a_built_table_agrees_with_turns_solved_on_demand(finish, settings):
    rules = Rules(target=800, opening=350, finish=finish, **settings)
    table = build_table(rules)
    for mine, theirs, seat in product((0, 350, 750), (0, 400, 700), (0, 1)):
        position = at(*(mine, theirs)[:: 1 - 2 * seat], seat=seat + 1, rules=rules)
        stored = table.chances[seat, mine // 50 + (mine > 0), theirs // 50 + (theirs > 0)]
        assert for_winning(position, table, 0).value("throw", 0, 6) == pytest.approx(stored, abs=5e-5)


def test_the_last_turn_of_three_against_plain_recursion():
    @cache
    def chance(points, dice):
        outcomes = [
            [after(points + more, dice - len(keep) or 6) for keep, more in legal_keeps(throw).items()]
            for throw in product(range(1, 7), repeat=dice)
        ]
        return sum(max(choices, default=0) for choices in outcomes) / 6**dice

    def after(points, dice):  # 300 ties with both leaders
        return 1 if points > 300 else max(chance(points, dice), (points == 300) / 3)

    position = at(10_000, 10_000, 9700, seat=3)
    assert is_exact(position)
    for option in advise((1, 1, 5, 2, 3, 3), position):
        assert option.win_chance == pytest.approx(after(option.points, option.dice_left))


def test_the_last_player_never_banks_a_losing_total_and_the_leader_plays_safe():
    assert advise((1, 2, 3), at(11_000, 8000, seat=2, turn=1500))[0].action == "throw"
    assert advise((1, 2, 3), Position(turn_points=1500))[0].action == "bank"
    safe = advise((1, 2, 3, 4, 6, 6), at(3000, 9900, seat=2), TABLE)[0]
    assert (safe.action, safe.win_chance) == ("bank", 1)


def test_an_exact_finish_takes_the_keep_that_lands():
    best = advise((1, 5, 2, 3, 3, 6), at(0, 9950, seat=2, rules=Rules(finish="exact")))[0]
    assert (best.dice, best.action) == ((5,), "bank")


@pytest.mark.parametrize(("totals", "seat"), [((5000, 10_000), 1), ((10_000, 0), 1)])
def test_a_game_that_is_over_gets_no_advice(totals, seat):
    with pytest.raises(GameOver):
        at(*totals, seat=seat)


def plain_turn(rules, payoff, settled):
    """A turn by plain recursion, which shares only the keeps with the solver. It banks from `settled` points on."""
    tallies = {
        count: Counter(
            frozenset((points, count - len(keep) or 6) for keep, points in legal_keeps(throw, rules).items())
            for throw in product(range(1, 7), repeat=count)
        )
        for count in range(1, 7)
    }

    @cache
    def throw(points, dice):
        outcomes = (
            ways * max((best(points + more, left) for more, left in keeps), default=0)
            for keeps, ways in tallies[dice].items()
        )
        return sum(outcomes) / 6**dice

    @cache
    def best(points, dice):
        if points >= settled:
            return payoff(points)
        return max(throw(points, dice), 0 if dice == 6 and rules.hot_dice == "must_throw" else payoff(points))

    for points in range(settled, 0, -50):  # from the top, so that the recursion stays shallow
        for dice in range(1, 7):
            best(points, dice)
    return throw


def test_points_are_exact_where_own_combinations_make_huge_turns():
    rules = Rules(combinations={"aaabb": 6000, "12345": 500, "aa": 50})
    throw = plain_turn(rules, lambda points: points, 150_000)
    solved = for_points(Position(rules), 9000)
    for points, dice in product((0, 9000), (1, 3, 6)):
        assert solved.value("throw", points, dice) == pytest.approx(throw(points, dice), abs=0.005)


@pytest.mark.parametrize(
    ("rules", "behind"), [(Rules(combinations={"aaabb": 20_000}), 60_000), (Rules(hot_dice="must_throw"), 1500)]
)
def test_a_chase_is_exact_however_long_and_with_forced_hot_dice(rules, behind):
    throw = plain_turn(rules, lambda points: (points > behind) + (points == behind) / 2, behind + 20_000)
    assert chase(np.array(behind), True, rules) == pytest.approx(throw(0, 6), abs=1e-7)


def test_a_leader_throws_on_while_own_combinations_could_catch_up():
    rules = Rules(target=1000, opening=0, combinations={"aaabb": 20_000, "aa": 50})
    position, table = at(900, 900, rules=rules), WinTable(rules, np.full((2, 21, 21), 0.5, np.float32))
    assert is_exact(position)
    assert advise((1,), replace(position, turn_points=9000), table)[0].action == "throw"
    assert not is_exact(at(900, 900, rules=replace(rules, combinations={"aaa": 100_000})))


def test_tables_serve_with_and_without_piggybacking_but_not_other_combinations():
    assert win_tables.load(Rules(piggyback=True)).fits(Rules())
    own = Rules(target=300, opening=0, combinations={"aa": 100})
    built = win_tables.build(own, lambda share: None)
    assert np.array_equal(win_tables.load(own).chances, built.chances)
    assert win_tables.load(replace(own, combinations={"aa": 150})) is None


@pytest.mark.parametrize(
    ("points", "dice", "take"), [(300, 2, False), (1000, 3, True), (50, 6, True), (1000, 1, False)]
)
def test_whether_to_take_over_for_points(points, dice, take):
    advice = advise_takeover(Position(Rules(piggyback=True)), Offer(1, points, dice))
    assert (advice.take, advice.by_chance, advice.fresh) == (take, False, pytest.approx(590.6578, abs=1e-4))


def test_the_last_player_takes_over_the_turn_that_would_have_won():
    position = at(10_500, 8600, seat=2, rules=Rules(piggyback=True))
    advice = advise_takeover(position, Offer(0, 2000, 1))
    assert (advice.take, advice.by_chance, advice.taken) == (True, True, pytest.approx(1 / 3))
    assert is_exact(position)


def test_a_bank_is_worth_less_where_it_can_be_taken_over():
    def bank(totals, points, dice, **settings):
        return for_winning(at(*totals, rules=Rules(**settings)), TABLE, points).value("bank", points, dice)

    assert bank((8000, 8000), 2500, 3, piggyback=True) == pytest.approx(60 / 216)  # only a bust saves the win
    assert bank((3000, 3000), 2000, 5, piggyback=True) < bank((3000, 3000), 2000, 1, piggyback=True) - 0.05
    assert bank((3000, 3000), 300, 2, piggyback=True) == bank((3000, 3000), 300, 2)
    assert bank((3000, 0), 2000, 5, piggyback=True) == bank((3000, 0), 2000, 5)


def test_a_handicap_counts_in_the_chances():
    def chance(*others):
        return for_winning(Position.at_table([Standing(2000), *others], 1), TABLE, 0).value("throw", 0, 6)

    assert chance(Standing(3000)) < chance(Standing(3000, opened=False)) < chance(Standing(2000))
    assert not is_exact(Position.at_table([Standing(2000), Standing(3000, opened=False)], 1))
