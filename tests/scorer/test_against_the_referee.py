"""The scorer and a brute-force referee must agree, under any mix of house rules."""

import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from app.storage.records import records_of
from scorer import (
    Bank,
    Bust,
    End,
    Game,
    Keep,
    NewRules,
    Piggyback,
    Rules,
    ScorerError,
    Skip,
    Throw,
    Turn,
    legal_keeps,
    read_game,
    write_game,
)
from scorer.editing.mending import mended
from tests.scorer import referee
from tests.scorer.random_games import any_mend, dice, settings, turn_move
from tests.scorer.referee import Referee, Refused


@pytest.mark.parametrize("seed", range(4))
def test_every_throw_beside_every_row_of_alike(seed):
    rules = Rules(**settings(random.Random(seed), 0.7) | {"extend": True})
    rows = [(), *((face,) * count for face in range(1, 7) for count in (3, 4, 5))]
    for row in rows:
        for count in range(1, 7 - len(row)):
            for throw in combinations_with_replacement(range(1, 7), count):
                assert legal_keeps(throw, rules, row) == referee.keeps(throw, vars(rules), [row] if row else [])


def words(move):
    if isinstance(move, NewRules):
        return "new_rules", dict(move.settings)
    return type(move).__name__.lower(), getattr(move, "dice", getattr(move, "points", None))


def any_move(rng, game):
    """Legal or not. Totals that draw level are favoured, since chance hardly ever gives a tie."""
    state = game.state
    if rng.random() < 0.7 and not state.last_round:
        return turn_move(rng, game)
    level = max(game.rules.target, *game.totals) - state.player.total
    moves = [Bank(), Bust(), Skip(), Piggyback(), Turn(level), Turn(level), Turn(-500), turn_move(rng, game)]
    moves += [Throw((2, 2, 3, 4, 6, 6)[: state.hand.dice_left])] * 2
    moves += [Keep(dice(rng, 1)), Throw(dice(rng, rng.randint(4, 6))), NewRules(settings(rng, 0.2) or {"dice": 5})]
    moves += [Turn(level)] * (8 if state.last_round and not state.play_off else 0)
    return End() if rng.random() < 0.01 else rng.choice(moves)


def start(rng):
    players = rng.choice([1, 2, 2, 3, 4])
    return Game.start("ABCD"[:players], Rules(**settings(rng, 0.6)), rng.randint(1, players))


def referee_of(game):
    return Referee(len(game.first_players), vars(game.first_rules), game.first_seat - 1)


def assert_same(game, judge):
    seat = None if judge.seat is None else judge.seat + 1
    assert (game.turns, game.seat, game.winners) == (judge.turns, seat, [s + 1 for s in judge.winners]), write_game(
        game
    )
    if seat:
        assert (game.state.hand.points, game.state.hand.dice_left) == (judge.points, judge.left), write_game(game)
        assert vars(game.rules) == judge.rules, write_game(game)


def allowed(play, *move):
    try:
        return play(*move) or True
    except (ScorerError, Refused):
        return False


def test_whole_games_with_their_written_form_and_records():
    seen = Counter()
    for rng in map(random.Random, range(200)):
        judge = referee_of(game := start(rng))
        while not game.state.over and len(game.moves) < 80:
            move = any_move(rng, game)
            after = allowed(game.play, move)
            assert bool(after) == allowed(judge.play, *words(move)), f"{write_game(game)}{move}"
            if after and isinstance(move, Keep):
                seen["extended"] += game.state.keeps != legal_keeps(game.state.hand.throw, game.rules)
            if after and isinstance(move, Throw) and len(move.dice) == game.rules.dice and game.rules.first_bust:
                seen["first bust"] += sum(after.totals) < sum(game.totals)
            game = after or game
            assert_same(game, judge)
        assert_same(read_game(write_game(game)), judge)
        assert [(r.wins, r.points, r.best_turn) for r in records_of(game)] == [
            (seat in judge.winners, sum(turns), max([0, *turns])) for seat, turns in enumerate(judge.turns)
        ]
        seen.update(entry.outcome for player in game.state.players for entry in player.entries[-1:])
        seen.update({"play-off": judge.play_off, "new rules": bool(game.state.rule_changes)})
    assert min(seen[kind] for kind in ("extended", "first bust", "win", "penalty", "play-off", "new rules")) >= 5, seen


def test_the_moves_that_count_after_mends_are_a_legal_game_with_that_sheet():
    made = 0
    for rng in map(random.Random, range(60)):
        game = start(rng)
        for _ in range(50):
            if game.state.over or rng.random() < 0.15:
                game = allowed(mended, game, any_mend(rng, game)) or game
            else:
                game = allowed(game.play, any_move(rng, game)) or game
        judge = referee_of(game)
        for move in game.moves:
            judge.play(*words(move))
        assert_same(game, judge)
        made += game.last_mend.count if game.last_mend else 0
    assert made > 200
