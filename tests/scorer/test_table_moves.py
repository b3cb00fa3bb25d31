"""Ending early, returning, handicaps, a new target, and piggybacking."""

import pytest

from scorer import BadWrittenGame, Piggyback, read_game
from scorer.state import Offer

BANKED = "turn 1000 / turn 1000 / bust / throw 113456 / keep 115 / bank"


def game_of(moves, rules="standard"):
    return read_game(f"players A, B, C\nrules {rules}\n" + moves.replace(" / ", "\n"))


def due(game):
    return "".join(game.state.numbered(number).name for number in game.state.queue)


@pytest.mark.parametrize(
    ("moves", "rules", "winners"),
    [
        ("turn 1000 / throw 111111 / keep 111111 / end", "standard", [1]),
        ("end", "standard", [1, 2, 3]),
        ("end", "tie = first", [1, 2, 3]),
        ("bust / turn 1000 / bust / turn 1000 / bust / end", "tie = first", [2]),
        ("handicap C, 1000 / turn 1000 / end", "tie = first", [3]),
        ("turn 2000 / turn 1000 / retire A / end", "standard", [2]),
    ],
)
def test_an_early_end(moves, rules, winners):
    game = game_of(moves, rules)
    assert (game.winners, game.seat, game.state.ended_early, game.state.hand.begun) == (winners, None, True, False)
    assert not game.undo().state.over


@pytest.mark.parametrize(
    ("moves", "rules", "queue"),
    [
        ("retire A / return A", "standard", "ABC"),
        ("retire A / bust / return A", "standard", "C"),
        ("retire A / throw 123346 / return A", "standard", "BC"),
        ("retire A / bust / return A / bust", "standard", "ABC"),
        ("retire B / bust / bust / bust / return B", "standard", "BC"),
        ("bust / retire A / return A", "standard", "BC"),
        ("retire C / turn 10000 / return C", "standard", "BC"),
        ("retire A / turn 10000 / return A", "standard", "C"),
        ("retire A / turn 10000 / return A", "finish = one_more_turn", "CA"),
        ("retire C / bust / turn 10000 / return C", "finish = one_more_turn", "CA"),
        ("retire B / turn 10000 / throw 123346 / return B", "finish = one_more_turn", "C"),
        ("turn 10000 / retire A / return A / bust / bust", "standard", ""),
    ],
)
def test_one_who_returns_gets_their_seat_and_no_missed_turn(moves, rules, queue):
    assert due(game_of(moves, rules)) == queue


def test_one_who_returns_has_their_total_and_opening():
    game = game_of("turn 1000 / retire A / bust / bust / bust / bust / return A / turn 50")
    assert (game.turns[0], game.totals[0], game.state.players[0].entries[-1].round) == ([1000, 50], 1050, 3)


def test_a_handicap_counts_but_is_no_turn():
    game = game_of("handicap B, 500 / bust / handicap B, 9 000")
    assert (game.totals, game.turns, game.seat) == ([0, 9000, 0], [[0], [], []], 2)
    assert game_of("handicap C, 9000 / bust / bust / turn 1000").winners == [3]


def test_a_new_target_holds_from_there_on():
    game = game_of("turn 4000 / target 5000 / turn 5000 / bust")
    assert (game.winners, game.rules.target, game.first_rules.target) == ([2], 5000, 10_000)
    assert game.before(1).rules.target == 10_000


def test_a_piggyback_starts_from_the_bank_and_its_dice():
    game = game_of(BANKED, "piggyback = true")
    assert game.offer == Offer(0, 250, 3)
    assert (game.play(Piggyback()).state.hand.points, game.play(Piggyback()).state.hand.dice_left) == (250, 3)
    hot = game_of(f"{BANKED} / piggyback / throw 222 / keep 222 / throw 123346 / keep 1 / bank", "piggyback = true")
    assert (hot.totals, hot.offer) == ([1250, 1550, 0], None)  # C has not opened
    assert game_of(f"{BANKED} / piggyback / throw 234", "piggyback = true").totals == [1250, 1000, 0]
    assert game_of("throw 123456 / keep 123456 / bank", "piggyback = true, opening = 0").offer == Offer(0, 2000, 6)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("return A", "A has not retired"),
        ("bust / handicap A, 500", "before their first turn"),
        ("throw 123346 / handicap A, 500", "before their first turn"),
        ("handicap A, 10000", "below the target"),
        ("handicap A, -50", "from 0 up"),
        ("handicap A, 2000 / turn 500", "short of the opening"),
        ("turn 5000 / target 5000", "above every total, and A has 5000"),
        ("turn 10000 / target 15000", "last round"),
        ("target 500", "least first bank, 1000"),
        ("target 5025", "multiple of 50"),
        ("end / end", "over"),
        ("throw 111346 / keep 111 / bank / piggyback", "B must open"),
        (f"{BANKED} / piggyback / bank", "nothing to bank"),
        (f"{BANKED} / throw 123346 / piggyback", "before the first throw"),
        (f"{BANKED} / bust / bust / piggyback", "right after it"),
        (f"{BANKED} / retire B / retire C / piggyback", "another player's bank"),
        ("turn 1000 / turn 1000 / turn 1000 / piggyback", "typed as a total"),
    ],
)
def test_what_is_refused(moves, words):
    with pytest.raises(BadWrittenGame, match=words):
        game_of(moves, "piggyback = true")


def test_piggybacking_is_off_in_the_standard_game():
    assert "do not allow" in str(game_of(BANKED).refusal(Piggyback()))
