import pickle
import weakref

import pytest

import scorer
from scorer import Bank, Bust, Game, Join, Keep, Rename, Reseat, Retire, Rules, Skip, Throw, Turn

THROWN = Throw((1, 1, 3, 4, 5, 6))


def played(*totals, players="AB", **settings):
    return Game.start(players, Rules(**settings)).play(*map(Turn, totals))


def test_the_worked_turn():
    game = played().play(THROWN, Keep((1, 1, 5)))
    assert game.state.hand.points == 250
    game = game.play(Throw((3, 3, 3)), Keep((3, 3, 3)))
    assert (game.state.hand.points, game.state.hand.dice_left) == (550, 6)
    game = game.play(Throw((2, 2, 4, 4, 6, 6)), Keep((2, 2, 4, 4, 6, 6)), Bank())
    assert (game.totals, game.seat, game.state.players[0].opened) == ([2050, 0], 2, True)


def test_combinations_count_within_one_throw():
    assert played().play(THROWN, Keep((1, 1)), Throw((1, 2, 3, 4)), Keep((1,))).state.hand.points == 300


def test_a_bust_loses_the_turn():
    game = played(1000, 0).play(THROWN, Keep((1, 1)), Throw((2, 2, 3, 4)))
    assert (game.turns, game.seat) == ([[1000, 0], [0]], 2)


@pytest.mark.parametrize(
    ("moves", "error", "words"),
    [
        ([THROWN, Keep((1, 1, 5)), Bank()], scorer.NotOpened, "250 is 750 short of the opening"),
        ([Turn(950)], scorer.NotOpened, "50 short"),
        ([Bank()], scorer.OutOfOrder, "nothing to bank"),
        ([Keep((1,))], scorer.OutOfOrder, "no throw"),
        ([THROWN, Bank()], scorer.OutOfOrder, "must be kept first"),
        ([THROWN, THROWN], scorer.OutOfOrder, "must be kept first"),
        ([THROWN, Keep((1, 3))], scorer.BadKeep, "every kept die must score, and 3 does not"),
        ([THROWN, Keep((5, 5))], scorer.BadKeep, "not among"),
        ([Throw((2, 2, 2, 2, 3, 3)), Keep((2, 2, 2, 2, 3, 3))], scorer.BadKeep, "not three pairs"),
        ([THROWN, Keep((1,)), THROWN], scorer.BadDice, "takes 5"),
        ([Turn(1000), Turn(10_000), THROWN], scorer.GameOver, "over"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, error, words):
    with pytest.raises(error, match=words):
        played().play(*moves)


@pytest.mark.parametrize("points", [75, -75, -100_050, 100_050, 50.0])
def test_impossible_totals(points):
    with pytest.raises(scorer.BadTotal):
        Turn(points)


@pytest.mark.parametrize(
    "names", [[], [""], [" \u200b"], ["Å", "a\u030a "], ["x" * 41], ["a\0b"], map(str, range(101))]
)
def test_bad_names(names):
    with pytest.raises(scorer.BadName):
        Game.start(names)


@pytest.mark.parametrize(
    ("settings", "totals", "seat", "winners"),
    [
        ({}, [1000, 10_000], 3, []),
        ({}, [1000, 10_000, 10_050], None, [3]),
        ({}, [0, 0, 10_000], None, [3]),
        ({}, [10_000, 0, 10_000], None, [1, 3]),
        ({"tie": "first"}, [10_000, 0, 10_000], None, [1]),
        ({"finish": "first"}, [0, 10_000], None, [2]),
        ({"finish": "one_more_turn"}, [0, 10_000, 10_500], 1, []),
        ({"finish": "one_more_turn"}, [0, 10_000, 10_500, 11_000], None, [1]),
        ({"finish": "one_more_turn", "tie": "first"}, [0, 10_000, 0, 10_000], None, [2]),
        ({"finish": "exact"}, [10_050, 0, 0], 1, []),
        ({"finish": "exact", "least_bank": 300}, [9950, 0, 0, 50, 10_000, 0], None, [1, 2]),
    ],
)
def test_the_finish(settings, totals, seat, winners):
    game = played(*totals, players="ABC", **settings)
    assert (game.seat, game.winners) == (seat, winners)


def test_one_player_may_practise():
    assert played(1000, 50, 8950, players="A").winners == [1]


def test_least_bank_and_forced_hot_dice():
    with pytest.raises(scorer.BelowLeastBank):
        played(1000, 0, 250, least_bank=300)
    straight = [Throw((1, 2, 3, 4, 5, 6)), Keep((1, 2, 3, 4, 5, 6)), Bank()]
    with pytest.raises(scorer.MustThrowOn):
        played(hot_dice="must_throw").play(*straight)
    assert played(8000, 0, hot_dice="must_throw", finish="exact").play(*straight).totals == [10_000, 0]


def test_the_bust_penalty_needs_an_opening_and_can_go_below_zero():
    game = played(0, 0, 0, 500, *[0] * 6, players="A", opening=500, bust_penalty=1000)
    assert game.turns == [[0, 0, 0, 500, 0, 0, -1000, 0, 0, -1000]]
    assert game.play(Turn(50)).totals == [-1450]
    assert played(500, 0, 0, players="A", opening=500, bust_penalty=1000).play(Skip()).totals == [500]


def test_undo_crosses_the_win_and_the_opening():
    game = played(1000, 10_000)
    assert game.undo().winners == []
    assert not game.undo().undo().state.player.opened
    with pytest.raises(scorer.OutOfOrder):
        played().undo()


def test_players_come_move_and_go():
    game = played(1000).play(Join("C"), Rename("a", "Å"), Reseat("C", 2))
    assert (game.players, game.seat) == (["Å", "C", "B"], 2)
    game = game.play(THROWN, Reseat("C", 3))
    assert game.state.player.name == "C"  # a begun turn stays with its player
    game = game.play(Retire("C"))
    assert (game.state.player.name, game.state.hand.begun) == ("B", False)
    assert game.play(Bust()).state.player.name == "Å"


def test_a_retired_leader_neither_wins_nor_ends_the_game():
    game = played(10_000, players="ABC").play(Retire("A"), Turn(1000), Bust())
    assert (game.winners, game.seat) == ([], 2)
    with pytest.raises(scorer.OutOfOrder):
        game.play(Retire("B"), Retire("C"))


@pytest.mark.parametrize(
    ("totals", "settings", "throw", "keep"),
    [
        ([1000, 0], {}, "115236", "115"),
        ([], {}, "115236", None),
        ([], {}, "111523", "1115"),
        ([9800, 0], {"finish": "exact"}, "115236", "11"),
        ([9900, 0], {"finish": "exact", "least_bank": 300}, "115236", "1"),
        ([9950, 0], {"finish": "exact"}, "112346", "11"),
        ([1000, 0], {"hot_dice": "must_throw"}, "111555", "11155"),
        ([8500, 0], {"hot_dice": "must_throw", "finish": "exact"}, "111555", "111555"),
        ([1000, 0], {"hot_dice": "must_throw"}, "223344", None),
    ],
)
def test_the_highest_keep_that_may_be_banked(totals, settings, throw, keep):
    game = played(*totals, **settings)
    assert game.keep_to_bank() is None
    assert game.play(Throw(tuple(map(int, throw)))).keep_to_bank() == (keep and tuple(map(int, keep)))


def test_the_longest_game_can_be_undone_and_pickled():
    game = played().play(*[THROWN, Keep((1,)), Throw((1, 2, 3, 4, 6)), Keep((1,)), Bust()] * 4000)
    assert pickle.loads(pickle.dumps(game)).undo().turns == [[0] * 2000, [0] * 1999]
    assert "at most" in str(game.refusal(Bust()))


def test_a_game_made_from_its_four_fields_plays_and_undoes():
    game = played(*[1000] * 12)
    made = Game(game.rules, game.first_players, game.moves, game.state)
    assert made.play(*[Bust()] * 8).before(17).state == game.play(*[Bust()] * 5).state


def test_a_refusal_that_is_kept_holds_nothing_of_those_who_asked():
    def ask():
        frame = {"as large as a camera's"}
        return Game.start("AB").refusal(Bank()), weakref.ref(frame)

    refusal, frame = ask()
    assert (isinstance(refusal, scorer.IllegalMove), frame()) == (True, None)
