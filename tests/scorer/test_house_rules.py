"""Worked examples of five dice, extending, winning at once, penalties, play-offs, new rules and who starts."""

import pytest

from scorer import BadWrittenGame, Game, NewRules, Rules, ScorerError, read_game
from scorer.state import Offer
from tests.scorer.test_table_moves import due, game_of

TIED = "turn 10000 / turn 9900 / turn 10000"
BUST = "throw 223346"


@pytest.mark.parametrize(
    ("rules", "moves", "points"),
    [
        ("extend", "throw 222346 / keep 222 / throw 234 / keep 2", 400),
        ("extend", "throw 222346 / keep 222 / throw 234 / keep 2 / throw 25 / keep 25", 850),
        ("extend", "throw 222346 / keep 222 / throw 134 / keep 1 / throw 23 / keep 2", 500),
        ("extend", "throw 111346 / keep 111 / throw 134 / keep 1", 2000),
        ("extend", "throw 113346 / keep 11 / throw 1346 / keep 1 / throw 134 / keep 1", 400),
        ("extend, alike = flat", "throw 111346 / keep 111 / throw 134 / keep 1", 1100),
        ("extend, alike = flat", "throw 111346 / keep 111 / throw 134 / keep 1 / throw 13 / keep 1", 2000),
        ("extend, combinations = 222222:win", "throw 222226 / keep 22222 / throw 2 / keep 2", 1600),
        ("dice = 5, short_straight = 1000", "throw 23456 / keep 23456 / throw 12346 / keep 1", 1100),
    ],
)
def test_points_set_aside(rules, moves, points):
    assert game_of(moves, rules).state.hand.points == points


@pytest.mark.parametrize(
    ("rules", "moves", "turns"),
    [
        ("extend", "throw 222346 / keep 222 / throw 115 / keep 115 / throw 223346", [0]),
        ("extend, alike = none", "throw 222346 / keep 222 / throw 234", [0]),
        ("dice = 5, nothing = 500", "throw 23346", [0]),
        ("first_bust = 500", BUST, [0]),
        ("first_bust = -500, opening = 0", BUST, [-500]),
        ("first_bust = 500, opening = 0", f"throw 123456 / keep 123456 / {BUST}", [-500]),
        ("first_bust = 500, opening = 0", "throw 123346 / keep 1 / throw 23346", [0]),
        ("first_bust = 500, opening = 0", "bust", [0]),
        ("first_bust = 50, bust_penalty = 500, opening = 0", "bust / " * 6 + BUST, [0, 0, -550]),
        ("bust_penalty = 500, opening = 0", "bust / " * 6 + "turn -50 / bust / bust / bust", [0, 0, -50, 0]),
        ("below_zero = false", "turn 1000 / bust / bust / turn -1500", [1000, -1000]),
        ("standard", "turn \N{MINUS SIGN}500 / bust / bust / turn 1 000 + 350", [-500, 1350]),
        ("standard", "turn 1000 / mend A, 1, 1000+50", [1050]),
        ("standard", "turn 1000 / mend A, 1, -500", [-500]),
        (
            "first_bust = 500, opening = 0",
            f"throw 123346 / keep 1 / bank / mend A, 1, {BUST.replace(' ', ', 1, ')}",
            [-500],
        ),
        (
            "extend, opening = 0",
            "throw 222346 / keep 222 / throw 234 / keep 2 / bank / mend A, 1, throw, 1, 333246",
            [600],
        ),
        (
            "extend, opening = 0",
            "throw 222346 / keep 222 / throw 234 / keep 2 / bank / mend A, 1, throw, 1, 666234",
            [0],
        ),
    ],
)
def test_the_first_players_turns(rules, moves, turns):
    assert game_of(moves, rules).turns[0] == turns


def test_one_who_takes_over_adds_to_the_alike_that_were_left():
    game = game_of("throw 222346 / keep 222 / bank / piggyback / throw 234 / keep 2", "extend, piggyback, opening = 0")
    assert (game.state.hand.points, game.before(3).offer) == (400, Offer(0, 200, 3, (2, 2, 2)))


def test_a_throw_that_wins_at_once():
    game = game_of("turn 9000 / throw 444442", "combinations = aaaaa:WIN 55555:500")
    assert (game.turns, game.winners, game.seat) == ([[9000], [0], []], [2], None)
    assert game_of("throw 555552", "combinations = aaaaa:win 55555:500").state.hand.throw


def test_a_mend_gives_and_takes_a_win():
    text = "throw 111113 / keep 11111 / bank / turn 1000 / mend A, 1, throw, 1, 111111"
    won = game_of(text, "combinations = 111111:win")
    assert (won.totals, won.winners) == ([0, 0, 0], [1])
    again = game_of(f"{text} / mend A, 1, throw, 1, 111112", "combinations = 111111:win")
    assert (again.totals, again.seat) == ([4000, 1000, 0], 3)


@pytest.mark.parametrize(
    ("finish", "moves", "queue", "winners"),
    [
        ("equal_turns", TIED, "AC", []),
        ("equal_turns", f"{TIED} / turn 500 / turn 500", "AC", []),
        ("equal_turns", f"{TIED} / bust / bust / turn 50 / turn 100", "", [3]),
        ("equal_turns", f"{TIED} / turn -500 / turn -1000", "", [1]),
        ("equal_turns", f"{TIED} / turn 500 / retire A", "", [3]),
        ("equal_turns", f"{TIED} / retire B", "AC", []),
        ("equal_turns", f"{TIED} / end", "", [1, 3]),
        ("equal_turns", "turn 10000 / turn 10000 / retire C", "AB", []),
        ("exact", f"{TIED} / turn 500 / turn 50", "", [1]),
        ("one_more_turn", "bust / turn 10000 / bust / turn 10000", "AB", []),
    ],
)
def test_a_play_off(finish, moves, queue, winners):
    game = game_of(moves, f"tie = play-off, finish = {finish}")
    assert (due(game), game.winners) == (queue, winners)


def test_a_play_off_has_a_row_of_its_own():
    game = game_of("bust / turn 10000 / bust / turn 10000 / turn 50 / bust", "tie = play_off, finish = one_more_turn")
    assert [player.entries[-1].round for player in game.state.players] == [3, 3, 1]


def test_new_rules_hold_from_the_next_turn_and_are_noted():
    game = game_of("throw 123456 / new rules straight = 1500, dice = 5 / keep 123456 / throw 123346 / keep 1")
    assert (game.rules, game.state.next_rules) == (Rules(), Rules(straight=1500, dice=5))
    game = game_of("bust / throw 123456 / new rules straight = 1500 / keep 123456 / bank / throw 123456 / keep 123456")
    (change,) = game.state.rule_changes
    assert (game.totals[1], game.state.hand.points, game.first_rules) == (2000, 1500, Rules())
    assert (change.round, change.player, change.settings) == (1, 2, {"straight": 1500})
    assert NewRules(change.settings) in game.moves


def test_a_mend_scores_a_turn_by_the_rules_that_it_was_played_under():
    moves = "throw 111346 / new rules three_ones = 300, opening = 0 / keep 111 / bank / mend A, 1, throw, 1, 111546"
    assert game_of(moves).totals == [1050, 0, 0]


def test_new_rules_stay_out_of_their_turn_when_its_only_throw_is_struck():
    game = game_of("throw 111346 / new rules opening = 5000 / turn 1000 / mend A, 1, false throw, 1")
    assert (game.totals, game.rules.opening) == ([1000, 0, 0], 5000)


def test_who_has_opened_follows_a_new_opening():
    assert game_of("new rules opening = 0 / turn 50 / new rules opening = 500 / bust / bust / turn 50").totals[0] == 100
    with pytest.raises(ScorerError, match="short of the opening"):
        game_of("new rules short / turn 50", "zilch")


@pytest.mark.parametrize(
    ("rules", "moves", "words"),
    [
        ("dice = 5", "throw 123456", "takes 5 of the dice, not 6"),
        ("standard", "turn -500 / bust / bust / turn 50", "short of the opening"),
        ("standard", "turn 10000 / new rules finish = exact", "finish cannot be changed in the last round"),
        ("standard", "turn 5000 / new rules short", "above every total"),
        ("target = 2000", "new rules opening = 3000", "above the target"),
        ("standard", "throw 123346 / new rules opening = 3000 / target 2000", "least first bank, 3000"),
        ("tie = play_off", "retire B / turn 10000 / turn 10000 / return B", "during a play-off"),
    ],
)
def test_what_is_refused(rules, moves, words):
    with pytest.raises(BadWrittenGame, match=words):
        game_of(moves, rules)


@pytest.mark.parametrize(
    ("moves", "rules", "queue"),
    [
        ("", "standard", "BCA"),
        ("bust / bust / bust", "standard", "BCA"),
        ("bust / turn 10000", "standard", "A"),
        ("bust / turn 10000", "finish = one_more_turn", "AB"),
        ("bust / bust / join D", "standard", "AD"),
        ("bust / bust / join D / bust / bust", "standard", "BCDA"),
        ("seat C, 1", "standard", "BCA"),
        ("retire B / bust / bust", "standard", "CA"),
    ],
)
def test_each_round_begins_with_the_one_who_started(moves, rules, queue):
    assert due(game_of(f"start b / {moves}", rules)) == queue


def test_the_starter_keeps_their_column():
    game = read_game("Spillere A og B\nstarter B\nomgang 1000\nangre\nomgang 2000")
    assert (game.players, game.turns, game.before(0)) == (["A", "B"], [[], [2000]], Game.start("AB", first_seat=2))
    assert game.before(0) != Game.start("AB")
    with pytest.raises(ScorerError, match="seats are 1 to 2"):
        Game.start("AB", first_seat=3)
