"""The advice against dynamic programmes that take their scores from the referee, and share no code with the solver."""

import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from scorer import Game, Rules, advise, read_game
from scorer.advice.points import for_points
from scorer.advice.position import Position, Standing
from scorer.advice.review import review
from scorer.advice.table import build_table
from scorer.advice.takeover import advise_takeover
from scorer.advice.winning import for_winning, is_exact
from tests.scorer import referee
from tests.scorer.random_games import turn_move
from tests.scorer.test_advice import TABLE, at

ALL_AT_ONCE = {"dice": 5, "extend": True, "combinations": {"aaaaa": "win", "12345": 500}}


@cache
def outcomes(rules, left, row):
    """The chance of each set of choices, which are points with the dice and the row that they leave. None is a win."""
    found = Counter()
    for throw, ways in Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=left)).items():
        choices = set()
        for keep, points in referee.keeps(throw, vars(rules), [row] if row else []).items():
            alike = row + tuple(die for die in keep if die in row or keep.count(die) > 2)
            choices.add((points, left - len(keep), alike * rules.extend) if keep != throw else (points, rules.dice, ()))
        found[None if referee.is_win(throw, vars(rules)) else frozenset(choices)] += ways / 6**left
    return found


def plain_turn(rules, bank, bust, win, settled):
    """The worth of throwing. `bank` is by points and `bust` by dice thrown. From `settled` points on, it banks."""

    @cache
    def throw(points, left, row=()):
        return sum(
            chance * (win if keeps is None else max((best(points + p, *to) for p, *to in keeps), default=bust(left)))
            for keeps, chance in outcomes(rules, left, row).items()
        )

    @cache
    def best(points, left, row):
        return bank(points) if points >= settled else max(bank(points), throw(points, left, row))

    for points in range(settled, 0, -500):  # from the top, so that the recursion stays shallow
        throw(points, rules.dice)
    return throw


@pytest.mark.parametrize(
    ("settings", "settled"),
    [
        ({"dice": 5}, 6000),
        ({"extend": True}, 25_000),
        ({"first_bust": 1000}, 20_000),
        ({"combinations": {"aaaa": "win"}}, 20_000),
        (ALL_AT_ONCE | {"first_bust": 500}, 8000),
    ],
)
def test_expected_points_are_exact(settings, settled):
    rules = Rules(**settings)
    throw = plain_turn(rules, lambda points: points, lambda left: -rules.first_bust * (left == rules.dice), 0, settled)
    assert for_points(Position(rules), 0).value("throw", 0, rules.dice) == pytest.approx(throw(0, rules.dice), abs=1e-6)
    row = (4, 4, 4) * rules.extend
    (option,) = advise((5, 3), Position(rules, turn_points=50, extendable=row))
    assert option.expected_points == pytest.approx(max(100, throw(100, 1, row)), abs=1e-6)
    assert option.bust_risk == pytest.approx(outcomes(rules, 1, row)[frozenset()])


def test_a_penalty_costs_no_more_than_the_total_holds():
    def worth(total, **settings):
        return for_points(Position(Rules(**settings), Standing(total)), 0).value("throw", 0, 6)

    assert worth(200, first_bust=1000, below_zero=False) == worth(200, first_bust=200) > worth(200, first_bust=1000)


def test_passing_an_exact_target_is_no_third_bust():
    position = Position(Rules(finish="exact", bust_penalty=500), Standing(9950), busts=2)
    (option,) = advise((1, 2, 3), position)
    assert (option.action, option.expected_points) == ("bank", 0)


def test_two_player_chances_are_exact():
    """The whole game by value iteration. The first to the target wins, so a turn needs no last round."""
    rules = Rules(target=300, opening=0, finish="first", **ALL_AT_ONCE)
    totals = range(250, -1, -50)
    chances = dict.fromkeys(product(totals, totals), 0.5)

    def turn(mine, theirs):
        def bank(points):
            return 1 if mine + points >= rules.target else 1 - chances[theirs, mine + points]

        return plain_turn(rules, bank, lambda left: 1 - chances[theirs, mine], 1, rules.target - mine)(0, rules.dice)

    for mine, theirs in sorted(chances, key=sum, reverse=True):
        for pair in [(mine, theirs), (theirs, mine)] * 8:
            chances[pair] = turn(*pair)
    table = build_table(rules)
    for mine, theirs in [(0, 0), (0, 250), (200, 100)]:
        position = at(mine, theirs, rules=rules)
        assert is_exact(position)
        assert for_winning(position, table, 0).value("throw", 0, 5) == pytest.approx(chances[mine, theirs], abs=1e-5)


def test_the_last_two_turns_are_exact_where_a_throw_can_win_at_once():
    rules = Rules(target=1000, opening=0, first_bust=500, **ALL_AT_ONCE)

    @cache
    def chase(behind):
        def bank(points):
            return (points > behind) + (points == behind) / 2

        return plain_turn(rules, bank, lambda left: 0, 1, behind + 50)(0, rules.dice)

    assert for_winning(at(9000, 0, seat=2, rules=rules), None, 0).value("throw", 0, 5) == pytest.approx(chase(9000))
    leader = for_winning(at(900, 800, rules=rules), build_table(rules), 2000)
    assert leader.value("bank", 2000, 2) == pytest.approx(1 - chase(2100))


def test_in_a_play_off_only_its_players_count():
    game = read_game("players A, B, C\nrules tie = play_off, finish = exact\nturn 10000\nbust\nturn 10000\nturn 300")
    position = Position.of(game.state, game.rules)
    best = advise((1, 2, 3, 4, 4, 4), position)[0]
    assert (len(position.others), best.action, best.win_chance, is_exact(position)) == (1, "bank", 1, False)


def test_alike_that_are_left_make_a_turn_worth_taking_over():
    def advice(rules):
        game = read_game(f"players A, B\nrules opening = 0, piggyback, {rules}\nthrow 666234\nkeep 666\nbank")
        return advise_takeover(Position.of(game.state, game.rules), game.offer)

    assert (advice("extend").take, advice("extend").bust_risk) == (True, pytest.approx(24 / 216))
    assert advice("extend").taken > advice("extend = false").taken + 300


@pytest.mark.parametrize("seed", range(4))
def test_the_review_adds_up_in_points(seed):
    """What was written is the average, plus luck, less mistakes: so each throw is valued as the game scored it."""
    rng, rules = random.Random(seed), Rules(opening=0, first_bust=500, **ALL_AT_ONCE)
    game = Game.start("A", rules)
    while not game.state.over and (len(game.moves) < 40 or game.state.hand.begun):
        move = turn_move(rng, game)
        game = game if hasattr(move, "points") else game.play(move)
    found, average = review(game, None), for_points(Position(rules), 0).value("throw", 0, rules.dice)
    assert average * len(game.turns[0]) + found.luck[0] - found.given_away(0) == pytest.approx(game.totals[0])


@pytest.mark.parametrize(
    ("rules", "moves", "by_chance"),
    [
        ("tie = play_off", "turn 10000/turn 10000/bust/throw 123346/keep 1/bank/throw 223346", True),
        ("first_bust = 500", "turn 1000/bust/new rules below_zero = false/bust/throw 223346/end", True),
        ("standard", "throw 123346/new rules dice = 5/keep 1/throw 23346/throw 12346/keep 1/end", False),
    ],
)
def test_the_review_has_chances_while_one_table_fits(rules, moves, by_chance):
    game = read_game(f"players A, B, C\nrules {rules}\n" + moves.replace("/", "\n"))
    found = review(game, TABLE)
    assert (found.by_chance, found.totals[-1]) == (by_chance, dict(enumerate(game.totals)))
    assert all(sum(chances.values()) == pytest.approx(1) for chances in found.chances)
