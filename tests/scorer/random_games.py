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
    NewRules,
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
    mends,
)
from scorer.editing.mending import mended
from scorer.editing.turns import sheet_turns
from tests.scorer.strategies import PLAYED


def dice(rng, count):
    """Now and then from few faces, so that three alike are common, and so are dice that add to them."""
    faces = rng.choice([range(1, 7), range(1, 7), (1, 2, 2, 2, 3)])
    return tuple(sorted(rng.choices(faces, k=count)))


def total(rng):
    return 50 * rng.randint(0, rng.choice([10, 30, 30, 600]))


def total_or_penalty(rng):
    return -50 * rng.randint(1, 20) if rng.random() < 0.15 else total(rng)


def settings(rng, share):
    own = [{}, {"aaaaa": "win"}, {"22222": "win", "2222": 900, "33": 100}]
    every = PLAYED | {"piggyback": (False, True, True), "combinations": own}
    return {key: rng.choice(values) for key, values in every.items() if rng.random() < share}


def turn_move(rng, game):
    hand = game.state.hand
    if hand.throw:
        return Keep(rng.choice(list(game.state.keeps)))
    if hand.kept and not game.refusal(Bank()) and rng.random() < 0.6:
        return Bank()
    if game.offer and rng.random() < 0.7:
        return Piggyback()
    return Turn(50 * rng.randint(-4, 30)) if rng.random() < 0.2 else Throw(dice(rng, hand.dice_left))


def other_move(rng, game):
    someone, new = rng.choice(game.players), f"P{game.line_count}"
    seating = [Retire(someone), Return(someone), Join(new), Reseat(someone, rng.randint(1, len(game.players)))]
    rare = [Rename(someone, new), Handicap(someone, total(rng)), Target(50 + total(rng)), Bust(), Skip()]
    rare += [NewRules(settings(rng, 0.3) or {"dice": 5})] * 3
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
    throw = dice(rng, len(thrown[at - 1].move.dice) if thrown else game.rules.dice)
    kinds = [
        *[(mends.MendTotal, total_or_penalty(rng)), (mends.MendThrow, at, throw)] * 3,
        (mends.MendKeep, at, rng.choice([(1,), (2,), (5,), (2, 2, 2)])),
        (mends.MissedThrow, at, throw),
        (mends.MissedThrow, at + 1, throw[1:] or throw),
        (mends.FalseThrow, at, shift),
        (mends.MissedTurn, total_or_penalty(rng), shift),
        (mends.FalseTurn, shift),
        (mends.WrongPlayer, rng.choice(game.players), shift),
        (mends.MissedBank, at),
        (mends.FalseBank,),
    ]
    kind, *details = rng.choice(kinds)
    return kind(name, number, *details)


def random_game(rng):
    players = "ABC"[: rng.choice([1, 2, 2, 3, 3])]
    game = Game.start(players, Rules(**settings(rng, 0.6)), rng.randint(1, len(players)))
    if len(players) > 1 and rng.random() < 0.2:  # a tie, which chance alone hardly ever gives
        game = game.play(*[Turn(game.rules.target)] * (1 if game.rules.finish == "first" else 2))
    mending, seating = rng.choice([0, 0.05, 0.2]), rng.choice([0, 0.05, 0.25])
    for _ in range(rng.randint(10, 70)):
        with suppress(ScorerError):
            if rng.random() < (0.3 if game.state.over else mending):
                game = mended(game, any_mend(rng, game))
            elif not game.state.over:
                game = game.play((other_move if rng.random() < seating else turn_move)(rng, game))
    return game
