"""Following a game under the house rules that change what a throw is, or how the game ends."""

from scorer import Game, Keep, NewRules, Rules, Throw, Turn
from tests.following.table import Table, die

SIX_ALIKE_WIN = {"aaaaaa": "win"}


def next_player(table, *dice):
    """The dice are raked over, and thrown."""
    table.hand_over(*(6,) * len(dice))
    table.throw(*dice)


def test_five_dice_are_a_whole_throw_and_begin_the_next_turn():
    table = Table(dice=5)
    table.throw(1, 1, 1, 3, 4)
    table.throw(5, 2, take=(3, 4))
    next_player(table, 2, 2, 3, 4, 6)
    next_player(table, 1, 2, 3, 4, 6)
    assert (table.game.turns, table.game.state.hand.throw, table.asked) == ([[1050], [0]], (1, 2, 3, 4, 6), [])


def test_five_dice_set_aside_are_hot():
    table = Table(dice=5, hot_dice="must_throw")
    table.throw(1, 1, 1, 5, 5)
    table.throw(1, 2, 3, 4, 6)
    assert (table.game.seat, table.game.state.hand.points, table.asked) == (1, 1100, [])


def test_a_sixth_die_is_not_scored_in_a_game_of_five():
    table = Table(dice=5)
    table.throw(1, 2, 3, 4, 5, 6)
    table.wait(10)
    assert (table.game.moves, table.asked) == ((), ["count"])


def test_a_die_that_adds_to_three_alike_is_no_bust():
    table = Table(extend=True)
    table.throw(2, 2, 2, 3, 4, 6)
    table.throw(2, 3, 4, take=(3, 4, 6))
    table.throw(2, 6, take=(3, 4))
    next_player(table, 2, 2, 3, 3, 4, 6)
    assert (table.game.turns, table.asked) == ([[800], [0]], [])


def test_a_throw_that_wins_at_once_ends_the_game():
    table = Table(combinations=SIX_ALIKE_WIN)
    table.throw(2, 2, 3, 3, 4, 6)
    next_player(table, 4, 4, 4, 4, 4, 4)
    table.wait(10)
    assert (table.game.winners, table.game.turns, table.asked) == ([2], [[0], [0]], [])


def test_a_win_that_hangs_on_an_unsure_die_is_asked_about():
    table = Table(combinations=SIX_ALIKE_WIN)
    table.throw(4, 4, 4, 4, 4, die(4, 6))
    table.wait(10)
    assert table.asked == ["unsure"]
    table.answer("1600: 4-4-4-4-4")
    assert table.game.moves == (Throw((4, 4, 4, 4, 4, 6)),)


def test_a_die_that_was_never_seen_wins_nothing():
    table = Table(combinations=SIX_ALIKE_WIN)
    table.throw(4, 4, 4, 4, 4)
    next_player(table, 1, 2, 3, 4, 6, 6)
    table.wait(10)
    assert (table.game.seat, table.asked) == (2, ["count"])


def test_a_thrown_bust_with_all_the_dice_is_paid_for():
    table = Table(first_bust=500)
    table.throw(2, 2, 3, 3, 4, 6)
    next_player(table, 1, 2, 3, 4, 6, 6)
    table.throw(2, 3, 4, 6, 6, take=(2, 3, 4, 6, 6))
    assert (table.game.turns, table.asked) == ([[-500], [0]], [])


def test_a_play_off_is_followed_to_its_end():
    rules = Rules(tie="play_off", finish="exact")
    table = Table(Game.start("ABC", rules).play(Turn(10_000), Turn(0), Turn(10_000)))
    table.throw(1, 1, 1, 3, 4, 6)
    next_player(table, 2, 2, 3, 3, 4, 6)
    table.wait(10)
    assert (table.game.totals, table.game.winners) == ([11_000, 0, 10_000], [1])


def test_the_next_turn_has_the_number_of_dice_that_was_agreed_during_this_one():
    table = Table()
    table.throw(1, 1, 1, 3, 4, 6)
    table.tap(NewRules({"dice": 5}))
    table.throw(5, 2, 3, take=(3, 4, 6))
    next_player(table, 1, 2, 3, 4, 6)
    assert (table.game.turns, table.game.moves[-1], table.asked) == ([[1050], []], Throw((1, 2, 3, 4, 6)), [])


def test_the_seat_that_starts_gets_the_first_throw():
    table = Table(Game.start("ABC", Rules(opening=0), first_seat=3))
    table.throw(1, 1, 1, 3, 4, 6)
    next_player(table, 1, 2, 3, 4, 6, 6)
    assert (table.game.totals, table.game.seat, table.game.moves[1]) == ([0, 0, 1000], 1, Keep((1, 1, 1)))
