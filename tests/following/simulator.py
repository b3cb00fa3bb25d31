"""Plays whole games on a `Stage`, with players who answer prompts but otherwise never look at the screen."""

from collections import Counter
from dataclasses import dataclass, field

from app.following.prompts import Kind
from scorer import Bank, Bust, Game, Keep, Position, Rules, Throw, advise, legal_keeps
from tests.following.stage import Noise, Stage
from tests.support import roll

# docs/accuracy.md says where each rate comes from.
MEASURED = Noise(
    dropped_frame=0.1,
    missed=0.01,
    false_die=0.02,
    misread=0.01,
    jitter=0.02,
    stays_unsure=0.005,
    stays_misread=0.0013,
    stays_passed_over=0.0013,
    bump=0.03,
)


@dataclass
class Outcome:
    right: bool = False
    turns: int = 0
    questions: Counter = field(default_factory=Counter)  # those that wait for an answer, by kind
    needless: int = 0  # of those, the ones about a throw in which every die was clear
    assumptions_changed: int = 0


def play_game(seed, noise=MEASURED, rules=None):
    stage = Stage(Game.start("ABCD"[: 2 + seed % 3], rules or Rules()), noise=noise, seed=seed)
    rng, truth, outcome = stage.rng, stage.game, Outcome()
    habits = [rng.choice(["slide", "cover", "leave", "remove"]) for _ in truth.players]
    stage.sway = rng.choice([0, 0, 0.5])
    while not truth.state.over:
        habit, brisk = habits[truth.seat - 1], rng.random() < 0.3
        if truth.state.hand.dice_left == 6:
            stage.pick_up()
        values = roll(rng, truth.state.hand.dice_left)
        pieces = stage.throw(*values, wait=0)
        if rng.random() < noise.bump:
            stage.wait(rng.uniform(0, 1))
            stage.bump()
        stage.wait(1.5)
        truth = truth.play(Throw(values))
        _answer(stage, truth, pieces, outcome)
        if not truth.state.hand.throw:
            continue
        truth = _decide(truth, rng)
        if truth.state.hand.begun and not truth.state.hand.hot:
            keep = Counter(truth.state.hand.kept[-1])
            keepers = [
                piece for value, count in keep.items() for piece in [p for p in pieces if p.value == value][:count]
            ]
            if habit in ("slide", "cover"):
                stage.slide(keepers, covered=habit == "cover", wait=0 if brisk else 0.5)
            stage.pick_up(
                [piece for piece in pieces if habit == "remove" or piece not in keepers], wait=0.3 if brisk else 0.8
            )
    stage.wait(6)
    _answer(stage, truth, [], outcome)
    outcome.right = stage.game.turns == truth.turns and stage.game.winners == truth.winners
    outcome.turns = sum(map(len, truth.turns))
    return outcome


def _decide(game, rng):
    """Mostly by the advice for points, and now and then on a whim."""
    position, throw = Position.of(game.state, game.rules), game.state.hand.throw
    options = advise(throw, Position(game.rules, position.me, (), position.turn_points))
    option = rng.choice(options) if rng.random() < 0.15 else options[0]
    keeps = legal_keeps(throw, game.rules)
    highest = game.play(Keep(next(iter(keeps))))
    if option.action == "bank" and not highest.refusal(Bank()):
        return highest.play(Bank())
    if throw not in keeps and highest.refusal(Bank()) and rng.random() < 0.02:
        return highest.play(Bust())  # gives up, short of the opening
    return game.play(Keep(option.dice))


def _same(game, truth):
    hand, true_hand = game.state.hand, truth.state.hand
    return game.turns == truth.turns and (hand.points, hand.throw) == (true_hand.points, true_hand.throw)


def _answer(stage, truth, pieces, outcome):
    follower = stage.follower
    for _ in range(4):
        prompt = follower.prompt
        if prompt is None or (not prompt.waits and _same(follower.game, truth)):
            return
        choice = next((choice for choice in prompt.choices if _same(choice.game, truth)), None)
        if prompt.waits:
            outcome.questions[prompt.kind.value] += 1
            outcome.needless += all(piece.confidence > 0.9 and not piece.passed_over for piece in pieces)
        elif choice and prompt.kind is Kind.NOTE:
            outcome.assumptions_changed += 1
        if choice:
            follower.choose(choice)
        elif not prompt.waits:
            return
        elif (
            pieces
            and prompt.rest.time > stage.time - 2.5
            and (prompt.rest.doubts or prompt.rest.values != sorted(p.value for p in pieces))
        ):
            follower.confirm([piece.value for piece in pieces])
        else:
            follower.choose(prompt.choices[-1])
