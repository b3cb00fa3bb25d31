"""What people do with dice that is neither a throw nor a keep."""

from collections.abc import Callable

import numpy as np

from tests.table_sim.play.gestures import Gestures, palm_place
from tests.table_sim.play.hand import Hand
from tests.table_sim.play.space import UP, at_height, heading, unit, vec
from tests.table_sim.play.stage import TICK, turned
from tests.table_sim.play.world import DIE


def rake(act: Gestures, hand: Hand, toward: Hand) -> None:
    """Herd the dice in view together and shove them at the next player, so that some tumble."""
    stage, rng = act.stage, act.rng
    dice = sorted(act.in_view(-0.03), key=lambda die: float(stage.where(die) @ toward.side))
    for index, die in enumerate(dice):
        act.move(hand, "claw", at_height(stage.where(die), 0.014), 0.2 if index else 0, 25, 0 if index else 0.04)
        stage.dragged[die] = (hand, palm_place(index) * 1.15)
    goal, force = toward.side * max(toward.edge - rng.uniform(0.07, 0.15), 0.03), rng.uniform(0.3, 1.1)
    act.move(hand, "claw", at_height(goal - toward.side * 0.13, 0.014), roll=40)
    act.move(hand, "open", at_height(goal + toward.side * 0.02, 0.04), 0.45, 60, wait=0.5)
    for die in dice:
        speed = toward.side * rng.uniform(0.3, 0.55) + at_height(rng.normal(0, 0.07, 2), 0)
        tumbles = rng.random() < force / 2
        spin = rng.normal(0, 30 if tumbles else 2, 3)
        stage.launch({die: (stage.pose(die), np.concatenate([force * speed + UP * 0.25 * tumbles, spin]))})
    stage.wait(0.22)
    act.withdraw(hand, wait=0.5)
    stage.settle()


def set_down(act: Gestures, hand: Hand, toward: Hand, speed: float = 0) -> None:
    """Gather the dice, and leave them in a heap by the next player."""
    dice, rng = act.in_view(-0.05), act.rng
    act.scoop(hand, dice)
    place = toward.side * rng.uniform(0.02, 0.07 if act.does("tray") else max(toward.edge - 0.06, 0.03))
    act.move(hand, "claw", at_height(place, 0.012), arc=0.04)
    for index, die in enumerate(dice):
        spot = place + hand.frame(hand.pose) @ palm_place(index) * 1.15 + rng.normal(0, 0.003, 3)
        act.lay(die, spot)
        if speed:
            push = np.concatenate([toward.side * speed + rng.normal(0, 0.05, 3), rng.normal(0, 8, 3)])
            act.stage.launch({die: (act.stage.pose(die) + vec(0, 0, 0.012, 0, 0, 0, 0), push)})
    act.pause(0.1, 0.3)
    act.move(hand, "open", at_height(place, 0.07), 0.25)


def toss_over(act: Gestures, hand: Hand, toward: Hand) -> None:
    set_down(act, hand, toward, act.rng.uniform(0.05, 0.3))


def pass_on(act: Gestures, hand: Hand, toward: Hand) -> None:
    """From hand to hand, out of view."""
    dice = act.in_view(-0.05)
    act.scoop(hand, dice)
    act.withdraw(hand, "fist")
    act.put_away(toward, dice)


def tower(act: Gestures, hand: Hand) -> None:
    stage, rng = act.stage, act.rng
    dice = [int(die) for die in rng.permutation(act.in_view(0.03))[: rng.integers(3, 7)]]
    for level, die in enumerate(dice[1:], 1):
        act.carry(hand, die, stage.where(dice[0]) + UP * DIE * level, stacked=True)
    act.withdraw(hand)
    act.pause(0.5, 2.5)
    if len(dice) > 1 and rng.random() < 0.8:
        act.move(hand, "point", stage.where(dice[-1]) + hand.side * DIE)
        push = unit(-hand.side + at_height(rng.normal(0, 0.4, 2), 0)) * rng.uniform(0.05, 0.13)
        for level, die in enumerate(dice):
            speeds = np.concatenate([push * level, rng.normal(0, 1 + 5 * level, 3)])
            stage.launch({die: (stage.pose(die) + vec(0, 0, 0.002 * level, 0, 0, 0, 0), speeds)})
        act.withdraw(hand)
        stage.settle()
        act.pause(0.5, 2)


def spin(act: Gestures, hand: Hand) -> None:
    stage, rng = act.stage, act.rng
    for die in [int(die) for die in rng.permutation(act.in_view(0.03))[: rng.integers(1, 3)]]:
        act.move(hand, "pinch", stage.where(die), arc=0.03)
        act.pause(0.1, 0.4)
        stage.prop(die, unit(vec(1, 1, 0)), 55)
        act.withdraw(hand, wait=0)
        drift = at_height(rng.normal(0, 0.012, 2), 0)
        for _ in range(round(rng.uniform(0.6, 3) / TICK)):
            stage.propped[die] = turned(stage.propped[die], UP * 40 * TICK)
            stage.propped[die][:3] += drift * TICK
            stage.wait(TICK)
        stage.launch({die: (stage.pose(die) + vec(0, 0, 0.004, 0, 0, 0, 0), vec(0, 0, 0, *rng.normal(0, 14, 3)))})
        stage.settle()
        act.pause(0.4, 1.5)


def fiddle(act: Gestures, hand: Hand, die: int) -> None:
    """Lift a die, perhaps turn it a few times, and put it back."""
    stage, rng, place, turns = act.stage, act.rng, act.stage.where(die), act.rng.integers(0, 4)
    act.move(hand, "pinch", place, arc=0.03)
    stage.hold(die, hand, np.zeros(3), UP * 0.2, 0.3)
    act.move(hand, "pinch", place + UP * 0.03 + hand.side * rng.uniform(0, 0.06), roll=70)
    for _ in range(turns):
        stage.hold(die, hand, np.zeros(3), np.eye(3)[rng.integers(2)] * np.pi / 2, 0.3)
        act.pause(0.6, 1.1)
    act.pause(0.2, 0.6)
    act.put_down(hand, {die: place + heading(rng.uniform(0, 6.3)) * 0.01}, turned=False)
    act.withdraw(hand, wait=0.7)
    act.pause(0.5, 1.2)


def hold(act: Gestures, hand: Hand, dice: list[int]) -> None:
    """Take dice up as if to throw them, think for a while, and put them back."""
    act.pick_up(hand, dice)
    act.withdraw(hand, "fist")
    act.stage.wait(act.rng.uniform(0.5, 7))
    spot = at_height(act.rng.normal(0, 0.03, 2), 0)
    act.put_down(hand, {die: spot + palm_place(index) * 1.2 for index, die in enumerate(dice)}, turned=False)
    act.withdraw(hand)
    act.pause(0.5, 1.5)


def wave(act: Gestures, hand: Hand) -> None:
    for _ in range(act.rng.integers(1, 4)):
        act.move(hand, str(act.rng.choice(["point", "open"])), at_height(act.rng.normal(0, 0.05, 2), 0.06))
        act.pause(0, 0.7)
    act.withdraw(hand, wait=0.6)


HAND_OVERS: dict[str, Callable[[Gestures, Hand, Hand], None]] = {
    "rake": rake,
    "set_down": set_down,
    "toss": toss_over,
    "pass": pass_on,
}
PLAY: dict[str, Callable[[Gestures, Hand], None]] = {"tower": tower, "spin": spin}
