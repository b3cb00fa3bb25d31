import pytest

import scorer
from app.views.mending.effects import describe, struck_out
from scorer import Join, Piggyback, Rename, Reseat, Target, Turn, read_game, write_game
from scorer.editing.mending import MOST_MENDS, mended
from scorer.notation.lines import read_line, write_line
from tests.scorer.test_game import THROWN, played


def game_of(moves, players="A, B", rules="opening = 0"):
    return read_game(f"players {players}\nrules {rules}\n" + moves.replace(" / ", "\n"))


def mend(game, *lines):
    for line in lines:
        game = mended(game, read_line(f"mend {line}"))
    return game


def moves_of(game):
    lines = (write_line(move).split() for move in game.moves)
    return " / ".join(" ".join(filter(None, [words[0], "".join(words[1:])])) for words in lines)


def test_a_new_total_keeps_the_turn_in_progress():
    game = mend(played(1000, 1200).play(THROWN), "B, 1, 1500")
    assert (game.totals, game.state.hand.throw) == ([1000, 1500], THROWN.dice)


def test_a_turn_short_of_the_opening_is_struck_out_until_a_mend_allows_it():
    game = mend(played(1000, 0, 300, 0, 1100), "A, 1, 0")
    assert game.turns[0] == [0, 0, 1100]
    assert struck_out(game) == ["A, round 2: 300 is struck out. 300 is 700 short of the opening, 1000."]
    again = mend(read_game(write_game(game)), "A, 1, 1050")
    assert (again.turns[0], struck_out(again)) == ([1050, 300, 1100], [])
    with pytest.raises(scorer.NotOpened):
        mend(played(1000), "A, 1, 500")


def test_a_throw_that_is_mended_one_die_at_a_time_loses_no_later_bank():
    turns = "throw 111234 / keep 111 / bank / bust / turn 600 / bust / turn 750 / bust / turn 400"
    halfway = mend(game_of(turns, rules="standard"), "A, 1, throw, 1, 112334")
    assert (halfway.totals, len(struck_out(halfway))) == ([0, 0], 4)
    assert mend(halfway, "A, 1, throw, 1, 112233").totals == [3250, 0]


def test_throws_that_no_longer_follow_each_other_count_again_when_they_do():
    game = game_of("throw 111234 / keep 111 / throw 235 / keep 5 / bank / turn 50")
    halfway = mend(game, "A, 1, throw, 1, 112234")
    assert halfway.turns == [[0], [50]]
    assert "No keep of 1-1-2-2-3-4 leaves the dice of the next throw, 2-3-5" in struck_out(halfway)[0]
    assert mend(halfway, "A, 1, throw, 1, 122234").turns == [[250], [50]]


def test_turns_after_a_mistaken_end_come_back():
    game = played(1000, 1000, 250, 300, 400, 500).play(THROWN)
    slip = mend(game, "A, 2, 25 000")
    assert (slip.turns, slip.winners) == ([[1000, 25_000], [1000, 300]], [1])
    assert [(turn.name, turn.round, turn.points) for turn in slip.mended_turns if turn.refusal] == [
        ("A", 3, 400),
        ("B", 3, 500),
        ("A", 4, 0),
    ]
    assert mend(read_game(write_game(slip)), "A, 2, 250") == game
    assert slip.undo() == game
    assert mend(played(1000, 10_000), "B, 1, 9000").seat == 1


def test_a_mend_names_a_players_own_turn_and_not_the_round():
    game = game_of("turn 100 / turn 200 / turn 300 / join C / turn 400 / turn 500")
    assert mend(game, "c, 1, 550").turns == [[100, 300], [200, 400], [550]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("mend A, 3, 350", "A has not played a turn number 3"),
        ("mend A, 0, 350", "A has not played a turn number 0"),
        ("mend B, 1, 350", "B has not finished turn number 1"),
        ("mend X, 1, 350", "nobody in this game is called X"),
        ("mend A, 1, 333", "multiple of 50"),
        ("mend A, 350", "mend A, 2, 350"),
        ("mend A, 1, throw, 1", "mend A, 2, 350"),
        ("mend A, 1, false turn, soon", "mend A, 2, 350"),
    ],
)
def test_a_mend_that_cannot_be_made_names_its_line_and_the_cause(line, words):
    with pytest.raises(scorer.BadWrittenGame, match=f"line 4: .*{words}"):
        game_of(f"turn 100 / {line}")


def test_undo_takes_a_mend_back_and_the_format_with_it():
    game = game_of("turn 100 / turn 200 / Endre a\t1\t1 050 / turn 50")
    assert (game.turns, write_game(game).split("\n")[0]) == ([[1050, 50], [200]], "format 3")
    assert write_game(read_game(write_game(game) + "undo\nundo")) == write_game(game_of("turn 100 / turn 200"))


def test_the_number_of_mends_is_limited():
    with pytest.raises(scorer.BadWrittenGame, match=f"{MOST_MENDS} changes"):
        game_of("turn 100" + " / mend A, 1, 200" * (MOST_MENDS + 1))


def test_a_new_total_keeps_seating_changes_made_during_the_turn():
    game = mend(played().play(Reseat("B", 1), THROWN, Rename("A", "C"), Turn(1000), Turn(2000)), "B, 1, 1500")
    assert (game.players, game.totals) == (["B", "C"], [1500, 2000])


@pytest.mark.parametrize(
    "moves",
    [
        "turn 1000 / join C / turn 1100",
        "turn 1000 / throw 123346 / join C / keep 1 / turn 1100",
        "turn 1000 / join C / throw 223346",
    ],
)
def test_a_new_total_does_not_skip_one_who_joined(moves):
    game = mend(game_of(moves), "B, 1, 1200")
    assert (game.turns, game.seat, game.state.round) == ([[1000], [1200], []], 3, 1)


def test_table_moves_that_a_mend_rules_out_are_kept():
    game = game_of("turn 100 / target 5000 / join C / turn 200 / turn 300 / rename C, D")
    slip = mend(game, "A, 1, 10000")
    assert slip.turns == [[10_000], [200]]
    left_out = [each.said.move for turn in slip.mended_turns for each in turn.left_out]
    assert left_out == [Target(5000), Join("C"), Rename("C", "D")]
    assert "A turn of 300 is struck out. That player was not in the game then." in struck_out(slip)
    assert mend(slip, "A, 1, 100") == game


@pytest.mark.parametrize(
    ("moves", "change", "after"),
    [
        ("throw 123346 / keep 1 / bank / turn 50", "1, 123356", "throw 123356 / keep 15 / bank / turn 50"),
        ("throw 123356 / keep 1 / bank", "1, 113356", "throw 113356 / keep 1 / bank"),
        ("throw 123346 / keep 1 / throw 22346", "1, 523346", "throw 233456 / keep 5 / throw 22346"),
        ("throw 123346 / keep 1 / throw 12346 / keep 1 / bank / turn 50", "1, 223346", "throw 223346 / turn 50"),
        ("throw 223346 / turn 50", "1, 223345", "throw 223345 / keep 5 / bank / turn 50"),
        ("throw 223346", "1, 223345", "throw 223345"),
        ("throw 113346 / keep 11 / throw 2346", "2, 23466", "throw 113346 / keep 1 / throw 23466"),
        ("throw 123346 / turn 350", "1, 223346", "turn 350"),
    ],
)
def test_changing_a_throw_refits_its_turn(moves, change, after):
    assert moves_of(mend(game_of(moves), f"A, 1, throw, {change}")) == after


def test_changing_a_keep():
    game = game_of("throw 123356 / keep 1 / throw 12346 / keep 1 / bank")
    assert mend(game, "A, 1, keep, 1, 5").totals == [150, 0]
    with pytest.raises(scorer.BadDice, match="keeping 1-5 does not leave the dice of the next throw, 1-2-3-4-6"):
        mend(game, "A, 1, keep, 1, 15")
    with pytest.raises(scorer.BadKeep):
        mend(game, "A, 1, keep, 1, 3")
    short = mend(game_of("throw 111346 / keep 111 / bank", rules="standard"), "A, 1, keep, 1, 1")
    assert (short.totals, struck_out(short)[0][:31]) == ([0, 0], "A, round 1: 100 is struck out. ")


def test_striking_a_false_throw():
    game = game_of("throw 113346 / keep 1 / throw 12346 / keep 1 / throw 2345 / keep 5 / bank / throw 223346")
    after = mend(game, "A, 1, false throw, 2")
    assert moves_of(after) == "throw 113346 / keep 11 / throw 2345 / keep 5 / bank / throw 223346"
    assert [after.line_of(index) for index in range(6)] == [0, 1, 4, 5, 6, 7]
    false_bust = game_of("throw 113346 / keep 1 / throw 22346 / turn 50")
    assert moves_of(mend(false_bust, "A, 1, false throw, 2")) == "throw 113346 / keep 11 / bank / turn 50"
    false_turn = game_of("throw 223346 / turn 50")
    assert mend(false_turn, "A, 1, false throw, 1").turns == [[50], []]
    assert moves_of(mend(false_turn, "A, 1, false throw, 1, stay")) == "skip / turn 50"
    with pytest.raises(scorer.BadDice, match="takes 6 of the dice"):
        mend(game, "A, 1, false throw, 1")


def test_adding_a_missed_throw():
    game = game_of("throw 113346 / keep 11 / throw 2345 / keep 5 / bank / turn 50")
    assert mend(game, "A, 1, missed throw, 2, 23456").turns == [[200], [50]]
    assert mend(game, "A, 1, missed throw, 3, 234").turns == [[0], [50]]
    assert mend(game, "A, 1, missed throw, 3, 155", "A, 1, keep, 3, 5").turns == [[300], [50]]
    assert mend(game, "A, 2, missed throw, 1, 123346").state.hand.throw == (1, 2, 3, 3, 4, 6)
    assert mend(game, "B, 1, missed throw, 1, 123346").turns == [[250], [50]]
    with pytest.raises(scorer.BadDice, match="no keep of 2-3-4-5 leaves"):
        mend(game, "A, 1, missed throw, 3, 15")
    with pytest.raises(scorer.OutOfOrder, match="follow a bust"):
        mend(game_of("throw 223346"), "A, 1, missed throw, 2, 123346")


def test_this_was_another_players_turn():
    game = game_of("turn 100 / turn 200 / turn 300 / turn 400", "A, B, C")
    assert mend(game, "B, 1, player, C").turns == [[100, 300], [0, 400], [200]]
    assert mend(game, "B, 1, player, C, stay").turns == [[100, 400], [300], [200]]
    assert mend(game.play(THROWN), "B, 2, player, C").state.player.name == "C"
    assert mend(game, "B, 1, player, C", "C, 1, player, B") == game
    with pytest.raises(scorer.IllegalMove, match="over before"):
        mend(played(10_000), "B, 1, player, A")


def test_adding_and_removing_a_turn():
    game = game_of("turn 100 / turn 200 / turn 300")
    assert mend(game, "B, 1, missed turn, 50").turns == [[100, 200], [50, 300]]
    assert mend(game, "B, 1, missed turn, 50, stay").turns == [[100, 0, 300], [50, 200]]
    assert mend(game, "B, 1, false turn").turns == [[100], [300]]
    assert mend(game, "B, 1, false turn, stay").turns == [[100, 300], [0]]


def test_hot_dice_that_were_banked_and_those_that_were_not():
    thrown_on = game_of("throw 123456 / keep 123456 / throw 123346 / keep 1 / bank / turn 50")
    banked = mend(thrown_on, "A, 1, missed bank, 2")
    assert banked.turns == [[2000, 50], [100]]
    assert mend(banked, "A, 1, false bank") == thrown_on


def test_a_piggyback_follows_the_bank_that_it_took_over():
    moves = "throw 113346 / keep 11 / bank / piggyback / throw 2345 / keep 5 / bank"
    game = game_of(moves, rules="opening = 0, piggyback = true")
    for change, turns in [("throw, 1, 153346", [[150], [200]]), ("500", [[500], [550]])]:
        after = mend(game, f"A, 1, {change}")
        assert (after.turns, Piggyback() in after.moves) == (turns, True)
    assert mend(game, "A, 1, throw, 1, 123346").turns == [[100], [150]]
    assert mend(game, "A, 1, 0").turns == [[0], [50]]


def test_the_effect_is_put_into_words():
    game = played(1000, 9000, 300, 1000)
    assert describe(game, mend(game, "A, 1, 0")) == [
        "A, round 1: 0, not 1000.",
        "A now has 0 in all, not 1300.",
        "A has no longer opened.",
        "A, round 2: 300 is struck out. 300 is 700 short of the opening, 1000.",
        "What is struck out is kept, and counts again if the sheet allows it.",
    ]
    assert describe(game, mend(game, "B, 2, 50"))[-2:] == [
        "The game is no longer over.",
        "It is now A's turn.",
    ]
    assert describe(game, mend(game, "A, 1, 1000")) == []
