"""Hypothesis strategies for rules and games."""

from contextlib import suppress

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st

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
    write_game,
)
from scorer.rules import CHOICES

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
    "target": (2000, 5000, 10_000),
    "least_bank": (0, 300, 350),
    "three_ones": (300, 1000),
    "nothing": (0, 500),
    "bust_penalty": (0, 500, 1000),
    "dice": (5, 6),
    "extend": (False, True),
    "first_bust": (0, 500),
    "below_zero": (False, True),
    **BONUSES,
    **CHOICES,
}
PATTERNS = ("111111", "12345", "23456", "111", "22", "aaa", "aaaa", "aabb", "aaabb", "aabbcc", "abcdef")


def examples(count):
    """Seeded, and with no time limit. A failing game is not shrunk, which takes minutes."""
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def points(most):
    return st.integers(0, most // 50).map(lambda steps: 50 * steps)


def throws(count):
    # Scattered, since Hypothesis favours small numbers and these would all be rows of 1s.
    spread = st.integers(0, 6**6 - 1).map(lambda number: (number + 1) * 28_837 % 6**6)
    return spread.map(lambda number: tuple(number // 6**place % 6 + 1 for place in range(count)))


combinations = st.dictionaries(st.sampled_from(PATTERNS), points(3000), max_size=3) | st.just({"aaaa": "win"})
_built_in = {key: st.sampled_from(values) for key, values in PLAYED.items()}
built_in_rules = st.builds(Rules, **_built_in)
house_rules = st.builds(Rules, **_built_in, combinations=combinations, piggyback=st.booleans())
names = st.sampled_from(["C", "D", "Åse og Bjørn", "Kari\r\n", "\ufeffKari", "a, b", '"', "#"]) | st.text(max_size=6)


def turn_move(draw, game):
    hand = game.state.hand
    if hand.throw:
        return Keep(draw(st.sampled_from(list(game.state.keeps))))
    if hand.kept and not game.refusal(Bank()) and draw(st.integers(0, 3)) < 3:
        return Bank()
    if game.offer and draw(st.booleans()):
        return Piggyback()
    return Throw(draw(throws(hand.dice_left)))


def other_move(draw, game):
    def someone():
        return draw(st.sampled_from(game.players))

    makers = [
        *[lambda: Turn(draw(points(2500)))] * 6,
        *[lambda: Retire(someone()), lambda: Return(someone()), lambda: Join(draw(names))] * 2,
        lambda: Reseat(someone(), draw(st.integers(1, len(game.players)))),
        lambda: Rename(someone(), draw(names)),
        lambda: Handicap(someone(), draw(points(3000))),
        lambda: Turn(-draw(points(1000))),
        lambda: NewRules({(key := draw(st.sampled_from(list(PLAYED)))): draw(st.sampled_from(PLAYED[key]))}),
        lambda: Target(50 + draw(points(6000))),
        Bust,
        Skip,
        End if len(game.moves) > 30 else Skip,
    ]
    return draw(st.sampled_from(makers))()


@st.composite
def games(draw, rules=house_rules, longest=60):
    """Any game that can be played, finished or not."""
    players = "ABE"[: draw(st.sampled_from([2, 3, 1]))]
    game = Game.start(players, draw(rules), draw(st.integers(1, len(players))))
    for _ in range(draw(st.integers(longest // 4, longest))):
        if game.state.over:
            break
        if draw(st.integers(0, 2)) < 2:
            game = game.play(turn_move(draw, game))
        else:
            with suppress(ScorerError):
                game = game.play(other_move(draw, game))
    note(write_game(game))
    return game
