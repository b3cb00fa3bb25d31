"""Seeded whole games under random house rules."""

import random
from dataclasses import replace
from itertools import combinations_with_replacement, islice

import pytest

from scorer import Bank, Game, Keep, Position, Rules, advise, legal_keeps, read_game, write_game
from scorer.keeps import holds
from scorer.rules import CHOICES
from tests.support import play_casually

BONUSES = {
    "straight": (0, 1000, 1500, 2000, 2500),
    "three_pairs": (0, 500, 750, 1000, 1500),
    "four_and_pair": (0, 1500),
    "two_triples": (0, 1500, 2500),
    "full_house": (0, 250),
    "short_straight": (0, 1000),
}
PLAYED = {
    "opening": (0, 350, 500, 750, 1000),
    "target": (5000, 10_000),
    "least_bank": (0, 300, 350),
    "three_ones": (300, 1000),
    "nothing": (0, 500),
    "bust_penalty": (0, 500, 1000),
    **BONUSES,
    **CHOICES,
}


def random_rules(rng):
    return Rules(**{key: rng.choice(values) for key, values in PLAYED.items()})


@pytest.mark.parametrize("seed", range(80))
def test_whole_games(seed):
    rng = random.Random(seed)
    rules = random_rules(rng) if seed % 4 else Rules()
    before = game = Game.start("ABCDE"[: rng.randint(1, 5)], rules)
    for game in islice(play_casually(before, rng), 15_000):
        if isinstance(move := game.moves[-1], Keep):
            assert holds(before.state.hand.throw, move.dice)
            assert game.state.hand.points > before.state.hand.points
            if rng.random() < 0.03:
                options = advise(before.state.hand.throw, Position.of(before.state, rules))
                assert sorted(o.dice for o in options) == sorted(legal_keeps(before.state.hand.throw, rules))
                assert not any(before.refusal(Keep(o.dice), Bank()) for o in options if o.action == "bank")
        before = game
    assert game.state.over
    assert game.totals == [sum(turns) for turns in game.turns]
    assert all(game.totals[seat - 1] == max(game.totals) >= rules.target for seat in game.winners)
    assert all(next((points for points in turns if points > 0), rules.opening) >= rules.opening for turns in game.turns)
    assert len({len(turns) for turns in game.turns}) <= (1 if rules.finish in ("equal_turns", "exact") else 2)
    assert read_game(write_game(game)).state == game.state
    assert game.undo().play(game.moves[-1]).state == game.state


@pytest.mark.parametrize("seed", range(15))
def test_a_bonus_never_lowers_a_score_and_every_kept_die_scores(seed):
    rules = replace(random_rules(random.Random(seed)), nothing=0)
    poorer = [replace(rules, alike="none"), *(replace(rules, **{key: 0}) for key in BONUSES)]
    for throw in combinations_with_replacement(range(1, 7), 6):
        keeps = legal_keeps(throw, rules)
        for other in poorer:
            assert all(keeps[dice] >= points for dice, points in legal_keeps(throw, other).items())
        for dice in keeps:
            assert len(dice) >= 5 or all(face in (1, 5) or dice.count(face) >= 3 for face in dice)
