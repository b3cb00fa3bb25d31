import random
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from app.storage import win_tables
from scorer import (
    PRESETS,
    Bank,
    Game,
    GameOver,
    Keep,
    Position,
    Rules,
    Standing,
    Throw,
    Turn,
    advise,
    build_table,
    legal_keeps,
)
from scorer.advice.chasing import chase
from scorer.advice.points import average_turn, for_points
from scorer.advice.review import review
from scorer.advice.table import turn_values
from scorer.advice.winning import for_winning, is_exact
from tests.support import play_casually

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


def test_the_bundled_table_solves_its_own_equations():
    rng = np.random.default_rng(0)
    mine, theirs, seat = rng.integers(0, 201, 3000), rng.integers(0, 201, 3000), rng.integers(0, 2, 3000)
    solved = turn_values(TABLE, mine, theirs, seat)(1 - TABLE.chances[1 - seat, theirs, mine])
    assert solved == pytest.approx(TABLE.chances[seat, mine, theirs], abs=1e-5)


@pytest.mark.parametrize("finish", ["equal_turns", "one_more_turn", "first", "exact"])
@pytest.mark.parametrize(
    "settings", [{}, {"tie": "first", "hot_dice": "must_throw", "least_bank": 300, "nothing": 500}]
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


@pytest.mark.parametrize("players", ["A", "AB", "ABC"])
def test_the_review_adds_up(players):
    *_, game = play_casually(Game.start(players), random.Random(1))
    found = review(game, TABLE)
    assert len(found.totals) == 1 + sum(map(len, game.turns))
    assert [decision.cost for decision in found.decisions] == sorted((d.cost for d in found.decisions), reverse=True)
    assert all(sum(chances.values()) == pytest.approx(1) for chances in found.chances)
    if players == "AB":  # the result is the chance at the start, plus luck, less mistakes
        swing = [found.luck[player] - found.given_away(player) for player in (0, 1)]
        assert found.chances[0][0] + swing[0] - swing[1] == pytest.approx(found.chances[-1][0], abs=1e-3)


def test_the_review_finds_a_thrown_away_win():
    game = Game.start("AB").play(Turn(9900), Turn(9900), Turn(500), Throw((1, 2, 3, 4, 5, 6)), Keep((5,)), Bank())
    worst = review(game, TABLE).decisions[0]
    assert (worst.player, worst.kept, worst.best.dice, worst.cost) == (1, (5,), (1, 2, 3, 4, 5, 6), pytest.approx(1))
