"""Seeded games in which play and mends are mixed. Hypothesis takes many times as long over as many."""

from contextlib import suppress

from scorer import (
    Bank,
    Bust,
    End,
    Game,
    Handicap,
    Join,
    Keep,
    Piggyback,
    Rename,
    Reseat,
    Retire,
    Return,
    Rules,
    ScorerError,
    Skip,
    Target,
    Throw,
    Turn,
    legal_keeps,
    mends,
)
from scorer.editing.mending import mended
from scorer.editing.turns import sheet_turns
from tests.scorer.strategies import PLAYED


def dice(rng, count):
    return tuple(sorted(rng.randint(1, 6) for _ in range(count)))


def total(rng):
    return 50 * rng.randint(0, rng.choice([10, 30, 30, 600]))


def turn_move(rng, game):
    hand = game.state.hand
    if hand.throw:
        return Keep(rng.choice(list(legal_keeps(hand.throw, game.rules))))
    if hand.kept and not game.refusal(Bank()) and rng.random() < 0.6:
        return Bank()
    if game.offer and rng.random() < 0.7:
        return Piggyback()
    return Turn(50 * rng.randint(0, 30)) if rng.random() < 0.2 else Throw(dice(rng, hand.dice_left))


def other_move(rng, game):
    someone, new = rng.choice(game.players), f"P{game.line_count}"
    seating = [Retire(someone), Return(someone), Join(new), Reseat(someone, rng.randint(1, len(game.players)))]
    rare = [Rename(someone, new), Handicap(someone, total(rng)), Target(50 + total(rng)), Bust(), Skip()]
    return End() if rng.random() < 0.01 else rng.choice([*seating, *rare])


def numbered_turns(game):
    """Each turn that a mend can name: its player's name, its number, and the turn."""
    turns = sheet_turns(game)
    return [
        (player.name, number, turn)
        for player in game.state.players
        for number, turn in enumerate((turn for turn in turns if turn.player == player.number), start=1)
    ]


def any_mend(rng, game):
    turns = numbered_turns(game) or [(game.players[0], 1, None)]
    name, number, turn = (
        rng.choice(turns) if rng.random() < 0.7 else max(turns, key=lambda each: each[2] and each[2].start)
    )
    thrown = turn.said.throws if turn else []
    at, shift = rng.randint(1, max(len(thrown), 1)), rng.random() < 0.5
    throw = dice(rng, len(thrown[at - 1].move.dice) if thrown else 6)
    kinds = [
        *[(mends.MendTotal, total(rng)), (mends.MendThrow, at, throw)] * 3,
        (mends.MendKeep, at, rng.choice([(1,), (5,)])),
        (mends.MissedThrow, at, throw),
        (mends.MissedThrow, at + 1, throw[1:] or throw),
        (mends.FalseThrow, at, shift),
        (mends.MissedTurn, total(rng), shift),
        (mends.FalseTurn, shift),
        (mends.WrongPlayer, rng.choice(game.players), shift),
        (mends.MissedBank, at),
        (mends.FalseBank,),
    ]
    kind, *details = rng.choice(kinds)
    return kind(name, number, *details)


def random_game(rng):
    settings = {key: rng.choice(values) for key, values in PLAYED.items() if rng.random() < 0.4}
    game = Game.start("ABC"[: rng.choice([1, 2, 2, 3, 3])], Rules(**settings, piggyback=rng.random() < 0.4))
    mending, seating = rng.choice([0, 0.05, 0.2]), rng.choice([0, 0.05, 0.25])
    for _ in range(rng.randint(10, 70)):
        with suppress(ScorerError):
            if rng.random() < (0.3 if game.state.over else mending):
                game = mended(game, any_mend(rng, game))
            elif not game.state.over:
                game = game.play((other_move if rng.random() < seating else turn_move)(rng, game))
    return game
