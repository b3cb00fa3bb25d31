"""What must hold for every mend of every game, also where earlier mends have struck turns out."""

import random
from collections import Counter

import pytest

from app.views.mending.effects import describe, struck_out
from scorer import Keep, ScorerError, Throw, Turn, mends, read_game, write_game
from scorer.editing.mending import mended
from scorer.editing.recount import Recount
from scorer.editing.turns import sheet_turns
from tests.scorer.random_games import any_mend, dice, numbered_turns, random_game, total_or_penalty

GAMES = 150


@pytest.fixture(scope="module")
def games():
    return [(random_game(rng), rng) for rng in map(random.Random, range(GAMES))]


def whole(game):
    return game.moves, game.state, struck_out(game)


def exported(game):
    return read_game(write_game(game))


def said(game):
    """Every throw and typed total that the game still holds."""
    turns = [turn.said for turn in sheet_turns(game)]
    return Counter(step.move for turn in turns for step in turn.steps if isinstance(step.move, Throw | Turn))


def inverse_pairs(rng, game):
    for name, number, turn in numbered_turns(game):
        entry = next((e for e in game.state.numbered(turn.player).entries if e.round == turn.round), None)
        if turn.refusal or (entry and entry.outcome != "skip"):
            was = turn.points if turn.refusal or entry.outcome == "past_target" else max(entry.points, 0)
            was = turn.said.typed.move.points if turn.said.typed else was
            yield mends.MendTotal(name, number, total_or_penalty(rng)), mends.MendTotal(name, number, was)
        for at, step in enumerate(turn.said.throws, start=1):
            old, index = step.move.dice, game.move_of(step.line)
            yield mends.MendThrow(name, number, at, dice(rng, len(old))), mends.MendThrow(name, number, at, old)
            if index is not None and isinstance(keep := next(iter(game.moves[index + 1 :]), None), Keep):
                other = rng.choice(list(game.before(index + 1).state.keeps))
                yield mends.MendKeep(name, number, at, other), mends.MendKeep(name, number, at, keep.dice)


def made(game, mend):
    try:
        return mended(game, mend)
    except ScorerError:
        return None


def test_a_mend_and_its_inverse_give_the_same_game_also_across_an_export(games):
    struck = 0
    for game, rng in games:
        pairs = list(inverse_pairs(rng, game))
        for there, back in rng.sample(pairs, min(len(pairs), 5)):
            if changed := made(game, there):
                changed, struck = exported(changed), struck + (len(struck_out(changed)) > len(struck_out(game)))
                assert whole(changed.undo()) == whole(game), write_game(changed)
                assert whole(mended(changed, back)) == whole(game), f"{write_game(changed)}{back}"
    assert struck > GAMES / 2


def test_a_mend_removes_no_throw_or_total_but_those_that_it_names(games):
    kinds = set()
    for game, rng in games:
        splits = [
            mends.MissedBank(name, number, at)
            for name, number, turn in numbered_turns(game)
            for at, step in enumerate(turn.said.throws, start=1)
            if at > 1 and len(step.move.dice) == game.rules.dice
        ]
        for mend in [*splits, *(any_mend(rng, game) for _ in range(8))]:
            if not (after := made(game, mend)):
                continue
            kinds.add(type(mend))
            turn = next(turn.said for *named, turn in numbered_turns(game) if named == [mend.name, mend.turn])
            named = Counter(step.move for step in turn.steps if isinstance(mend, mends.FalseTurn))
            if isinstance(mend, mends.FalseThrow | mends.MendThrow):
                named = Counter([turn.throws[mend.throw - 1].move])
            assert said(game) - said(after) <= named, write_game(after)
            assert whole(exported(after)) == whole(after), write_game(after)
            assert after.totals == game.totals or describe(game, after)
    assert kinds == set(mends.Mend.__subclasses__())


def test_counting_all_that_was_said_from_the_start_gives_the_game(games):
    """So a mend of one turn can change another only through the rules."""
    for game, _rng in games:
        recount = Recount(game, 0)
        recount.take_all([turn.said for turn in sheet_turns(game)])
        assert (recount.game.moves, recount.game.state) == (game.moves, game.state), write_game(game)
