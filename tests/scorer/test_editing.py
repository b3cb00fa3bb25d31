from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorer
from scorer import Join, Keep, Piggyback, Rename, Reseat, Target, Throw, Turn, read_game, write_game
from scorer.editing.effects import describe
from scorer.editing.mends import (
    add_throw,
    add_turn,
    change_keep,
    change_throw,
    edit_turn,
    give_turn,
    join_turns,
    remove_turn,
    split_turn,
    strike_throw,
)
from tests.scorer.strategies import examples, games, points, throws
from tests.scorer.test_game import THROWN, played


def game_of(moves, players="A, B", rules="opening = 0"):
    return read_game(f"players {players}\nrules {rules}\n" + moves.replace(" / ", "\n"))


def moves_of(revision):
    return " / ".join(
        line.split()[0] + " " * (" " in line) + "".join(line.split()[1:])
        for line in write_game(revision.game).splitlines()[3:]
    )


def entry(game, seat, turn):
    return game.state.players[seat - 1].entries[turn - 1]


def dice(text):
    return tuple(map(int, text))


def edit(game, seat, turn, points):
    return edit_turn(game, entry(game, seat, turn), points)


def test_an_edit_keeps_the_turn_in_progress():
    revision = edit(played(1000, 1200).play(THROWN), 2, 1, 1500)
    assert (revision.game.totals, revision.game.state.hand.throw) == ([1000, 1500], THROWN.dice)


def test_an_edit_can_undo_an_opening():
    revision = edit(played(1000, 0, 300, 0, 1100), 1, 1, 0)
    assert (revision.game.turns[0], revision.voided) == ([0, 0, 1100], (("A", 2),))
    with pytest.raises(scorer.NotOpened):
        edit(played(1000), 1, 1, 500)


def test_an_edit_can_move_the_finish():
    revision = edit(played(1000, 1000, 300, 300), 2, 1, 10_000)
    assert (revision.game.winners, revision.dropped_turns) == ([2], 2)
    assert edit(played(1000, 10_000), 2, 1, 9000).game.seat == 1


def test_an_edit_keeps_seating_changes_made_during_the_turn():
    game = played().play(Reseat("B", 1), THROWN, Rename("A", "C"), Turn(1000), Turn(2000))
    edited = edit(game, 1, 1, 1500).game
    assert (edited.players, edited.totals) == (["B", "C"], [1500, 2000])


@pytest.mark.parametrize(
    "moves",
    [
        "turn 1000 / join C / turn 1100",
        "turn 1000 / throw 123346 / join C / keep 1 / turn 1100",
        "turn 1000 / join C / throw 223346",
    ],
)
def test_an_edit_does_not_skip_one_who_joined(moves):
    edited = edit(game_of(moves), 2, 1, 1200).game
    assert (edited.turns, edited.seat, edited.state.round) == ([[1000], [1200], []], 3, 1)


def test_an_edit_drops_the_table_moves_that_it_makes_impossible():
    revision = edit(game_of("turn 100 / target 5000 / join C / turn 200 / turn 300 / rename C, D"), 1, 1, 10_000)
    assert revision.game.turns == [[10_000], [200]]
    assert (revision.dropped_moves, revision.dropped_turns) == ((Target(5000), Join("C"), Rename("C", "D")), 1)


@pytest.mark.parametrize(
    ("moves", "index", "throw", "mended"),
    [
        ("throw 123346 / keep 1 / bank / turn 50", 0, "123356", "throw 123356 / keep 15 / bank / turn 50"),
        ("throw 123356 / keep 1 / bank", 0, "113356", "throw 113356 / keep 1 / bank"),
        ("throw 123346 / keep 1 / throw 22346", 0, "523346", "throw 233456 / keep 5 / throw 22346"),
        ("throw 123346 / keep 1 / throw 12346 / keep 1 / bank / turn 50", 0, "223346", "throw 223346 / turn 50"),
        ("throw 223346 / turn 50", 0, "223345", "throw 223345 / keep 5 / bank / turn 50"),
        ("throw 223346", 0, "223345", "throw 223345"),
        ("throw 113346 / keep 11 / throw 2346", 2, "23466", "throw 113346 / keep 1 / throw 23466"),
    ],
)
def test_changing_a_throw_refits_its_turn(moves, index, throw, mended):
    revision = change_throw(game_of(moves), index, dice(throw))
    assert moves_of(revision) == mended
    assert revision.moved[index] == index


def test_changing_a_keep():
    game = game_of("throw 123356 / keep 1 / throw 12346 / keep 1 / bank")
    assert change_keep(game, 1, (5,)).game.totals == [150, 0]
    assert change_keep(game, 0, (5,)).game.totals == [150, 0]
    with pytest.raises(scorer.BadDice, match="keeping 1-5 does not leave the dice of the next throw, 1-2-3-4-6"):
        change_keep(game, 1, (1, 5))
    with pytest.raises(scorer.BadKeep):
        change_keep(game, 1, (3,))
    with pytest.raises(scorer.NotOpened):
        change_keep(game_of("throw 111346 / keep 111 / bank", rules="standard"), 1, (1,))


def test_striking_a_false_throw():
    game = game_of("throw 113346 / keep 1 / throw 12346 / keep 1 / throw 2345 / keep 5 / bank / throw 223346")
    revision = strike_throw(game, 2)
    assert moves_of(revision) == "throw 113346 / keep 11 / throw 2345 / keep 5 / bank / throw 223346"
    assert revision.moved == {0: 0, 1: 1, 4: 2, 5: 3, 6: 4, 7: 5}
    false_bust = game_of("throw 113346 / keep 1 / throw 22346 / turn 50")
    assert moves_of(strike_throw(false_bust, 2)) == "throw 113346 / keep 11 / bank / turn 50"
    false_turn = game_of("throw 223346 / turn 50")
    assert strike_throw(false_turn, 0).game.turns == [[50], []]
    assert moves_of(strike_throw(false_turn, 0, shift=False)) == "skip / turn 50"


def test_adding_a_missed_throw():
    game = game_of("throw 113346 / keep 11 / throw 2345 / keep 5 / bank / turn 50")
    first = entry(game, 1, 1)
    assert add_throw(game, first, 1, dice("23456")).game.turns == [[200], [50]]
    assert add_throw(game, first, 2, dice("234")).game.turns == [[0], [50]]
    assert add_throw(game, first, 2, dice("155"), keep=(5,)).game.turns == [[300], [50]]
    assert add_throw(game, None, 0, dice("123346")).game.state.hand.throw == dice("123346")
    with pytest.raises(scorer.BadDice, match="no keep of 2-3-4-5 leaves"):
        add_throw(game, first, 2, dice("15"))
    with pytest.raises(scorer.OutOfOrder, match="follow a bust"):
        add_throw(bust := game_of("throw 223346"), entry(bust, 1, 1), 1, dice("123346"))


def test_this_was_another_players_turn():
    game = game_of("turn 100 / turn 200 / turn 300 / turn 400", "A, B, C")
    assert give_turn(game, entry(game, 2, 1), 2).game.turns == [[100, 300], [0, 400], [200]]
    assert give_turn(game, entry(game, 2, 1), 2, shift=False).game.turns == [[100, 400], [300], [200]]
    assert give_turn(game.play(THROWN), None, 2).game.state.player.name == "C"
    given_back = give_turn(shifted := give_turn(game, entry(game, 2, 1), 2).game, entry(shifted, 3, 1), 1)
    assert given_back.game == game
    with pytest.raises(scorer.IllegalMove, match="over before"):
        give_turn(played(10_000), None, 0)


def test_adding_and_removing_a_turn():
    game = game_of("turn 100 / turn 200 / turn 300")
    assert add_turn(game, entry(game, 2, 1), 50).game.turns == [[100, 200], [50, 300]]
    assert add_turn(game, entry(game, 2, 1), 50, shift=False).game.turns == [[100, 0, 300], [50, 200]]
    assert remove_turn(game, entry(game, 2, 1)).game.turns == [[100], [300]]
    assert remove_turn(game, entry(game, 2, 1), shift=False).game.turns == [[100, 300], [0]]


def test_hot_dice_that_were_banked_and_those_that_were_not():
    thrown_on = game_of("throw 123456 / keep 123456 / throw 123346 / keep 1 / bank / turn 50")
    banked = split_turn(thrown_on, 2).game
    assert banked.turns == [[2000, 50], [100]]
    assert join_turns(banked, entry(banked, 1, 1)).game == thrown_on


def test_a_piggyback_follows_the_bank_that_it_took_over():
    moves = "throw 113346 / keep 11 / bank / piggyback / throw 2345 / keep 5 / bank"
    game = game_of(moves, rules="opening = 0, piggyback = true")
    same_dice_left = change_throw(game, 0, dice("153346"))
    assert (same_dice_left.game.turns, Piggyback() in same_dice_left.game.moves) == ([[150], [200]], True)
    typed = edit(game, 1, 1, 500)
    assert (typed.game.turns, typed.retyped) == ([[500], [550]], (("B", 1),))
    assert edit(game, 1, 1, 0).game.turns == [[0], [50]]


def test_the_effect_is_put_into_words():
    game = played(1000, 9000, 300, 1000)
    assert list(map(str, describe(game, edit(game, 1, 1, 0)))) == [
        "A, round 1: 0, not 1000.",
        "A, round 2: 0, not 300.",
        "A now has 0 in all, not 1300.",
        "A has no longer opened.",
        "A cannot bank in round 2, and gets 0.",
    ]
    assert list(map(str, describe(game, edit(game, 2, 2, 50))))[-2:] == [
        "The game is no longer over.",
        "It is now A's turn.",
    ]
    assert describe(game, edit(game, 1, 1, 1000)) == []


def sheet(game):
    players = [(p.name, p.retired, [(e.points, e.round) for e in p.entries]) for p in game.state.players]
    return players, game.state.queue, game.state.round, game.rules


@examples(80)
@given(games())
def test_a_mending_that_changes_nothing_changes_nothing(game):
    for index, move in enumerate(game.moves):
        if isinstance(move, Throw | Keep) and index % 3 == 0:
            revision = (change_throw if isinstance(move, Throw) else change_keep)(game, index, move.dice)
            assert sheet(revision.game) == sheet(game)
            assert len(revision.moved) == len(game.moves)
    for player in game.state.players:
        for turn in player.entries[-2:]:
            if turn.outcome in ("bank", "bust"):
                assert sheet(edit_turn(game, turn, max(turn.points, 0)).game) == sheet(game)


@examples(80)
@given(games(), st.data())
def test_any_mending_gives_a_sound_game_or_says_why_not(game, data):
    turns = [turn for player in game.state.players for turn in player.entries]
    thrown = [index for index, move in enumerate(game.moves) if isinstance(move, Throw)] or [0]
    turn, index = data.draw(st.sampled_from([*turns, None])), data.draw(st.sampled_from(thrown))
    count = len(game.moves[index].dice) if thrown != [0] else 6
    new, total, shift = data.draw(throws(count)), data.draw(points(5000)), data.draw(st.booleans())
    player = data.draw(st.integers(0, len(game.players) - 1))
    mendings = [
        lambda: change_throw(game, index, new),
        lambda: change_keep(game, index, new[:1]),
        lambda: strike_throw(game, index, shift),
        lambda: add_throw(game, turn, 6 - count, new),
        lambda: give_turn(game, turn, player, shift),
        lambda: add_turn(game, turn, total, shift),
        lambda: split_turn(game, index),
        *(
            [
                lambda: edit_turn(game, turn, total),
                lambda: remove_turn(game, turn, shift),
                lambda: join_turns(game, turn),
            ]
            if turn
            else []
        ),
    ]
    for mend in mendings:
        revision = None
        with suppress(scorer.IllegalMove, scorer.BadName):
            revision = mend()
        if revision:
            assert read_game(write_game(revision.game)).state == revision.game.state
            assert len(set(revision.moved.values())) == len(revision.moved)
            kept = [old for old in thrown if old in revision.moved and old != index]
            assert [revision.game.moves[revision.moved[old]] for old in kept] == [game.moves[old] for old in kept]
            if revision.game.totals != game.totals:
                assert describe(game, revision)
