import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer import Bank, Game, Keep, Rules, Throw, Turn, read_game
from scorer.advice.review import Choices, review
from tests.scorer.strategies import examples, games, turn_move
from tests.scorer.test_advice import TABLE


@examples(6)
@given(st.data())
def test_the_review_adds_up(data):
    """The result is the chance at the start, plus luck, less mistakes."""
    game = Game.start("AB").play(Turn(8000), Turn(8500))
    while not game.state.over and (len(game.moves) < 60 or game.state.hand.begun):
        game = game.play(turn_move(data.draw, game))
    found = review(game, TABLE)
    swing = [found.luck[player] - found.given_away(player) for player in (0, 1)]
    assert found.chances[2][0] + swing[0] - swing[1] == pytest.approx(found.chances[-1][0], abs=1e-3)
    assert [decision.cost for decision in found.decisions] == sorted((d.cost for d in found.decisions), reverse=True)


@examples(20)
@given(games(st.builds(Rules, piggyback=st.booleans()), longest=40))
def test_any_game_can_be_reviewed(game):
    found = review(game, TABLE)
    assert len(found.totals) == 1 + sum(map(len, game.turns))
    assert all(sum(chances.values()) == pytest.approx(1) for chances in found.chances)
    assert all(0 <= choices.best <= choices.made for choices in found.chosen.values())


def test_choices_are_counted_and_priced_in_points():
    moves = "throw 123346/keep 1/throw 22246/keep 222/bank/throw 123456/keep 1/bank".replace("/", "\n")
    found = review(read_game(f"players A\nrules opening = 0\n{moves}"), None)
    assert found.choices(0) == Choices(made=3, best=2, points_lost=2317)
    assert 590.66 * 2 + found.luck_points[0] - found.choices(0).points_lost == pytest.approx(400, abs=1)


def test_a_throw_that_leaves_no_choice_is_not_counted():
    assert review(read_game("players A\nthrow 123346\nkeep 1\nthrow 22346"), None).choices(0) == Choices()


def test_passing_up_a_good_piggyback_is_counted():
    text = "players A, B\nrules opening = 0, piggyback = true\nthrow 111346\nkeep 111\nbank\nthrow 223346"
    made, best, lost = vars(review(read_game(text), None).choices(1)).values()
    assert (made, best, lost > 200) == (1, 0, True)


def test_a_game_that_was_ended_early_ends_its_chart_on_the_winner():
    found = review(read_game("players A, B\nhandicap B, 2000\nturn 1000\nend"), TABLE)
    assert (found.totals, found.chances[-1]) == ([{0: 0, 1: 2000}, {0: 1000, 1: 2000}], {0: 0, 1: 1})


def test_the_review_finds_a_thrown_away_win():
    game = Game.start("AB").play(Turn(9900), Turn(9900), Turn(500), Throw((1, 2, 3, 4, 5, 6)), Keep((5,)), Bank())
    worst = review(game, TABLE).decisions[0]
    assert (worst.player, worst.kept, worst.best.dice, worst.cost) == (1, (5,), (1, 2, 3, 4, 5, 6), pytest.approx(1))
