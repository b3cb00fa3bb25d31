"""The ways to throw. Each takes dice that are already in the hand, and gives the time of their release."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tests.table_sim.play.gestures import Gestures, palm_place
from tests.table_sim.play.hand import Hand
from tests.table_sim.play.players import Player
from tests.table_sim.play.space import UP, Array, at_height, heading, left_of, length, unit, vec
from tests.table_sim.play.stage import NOWHERE, Launch, lies_flat
from tests.table_sim.play.world import CUP_HEIGHT, DIE, TRAY

KNOCKING_TRIES = 25  # at a throw that sends a keeper on its way


@dataclass(frozen=True)
class Throw:
    player: Player
    hand: Hand
    dice: list[int]
    stray: bool = False  # the first die ends out of view


def from_hand(act: Gestures, throw: Throw) -> float:
    rng, hand = act.rng, throw.hand
    ahead = unit(-hand.side + left_of(hand.side) * rng.normal(0, 0.15))
    back = min(hand.edge * throw.player.reach, 0.085 if act.does("tray") else 0.06 + 0.13 * throw.player.vigour)
    release = -ahead * back + UP * rng.uniform(0.045, 0.08)
    wind_up = release - ahead * 0.07 + UP * 0.02
    roll = rng.choice([10, 70])
    act.move(hand, "fist", wind_up + hand.side * rng.uniform(0, 0.2), roll=roll)
    _shake(act, hand, "fist", roll)
    act.move(hand, "fist", wind_up, 0.2, roll)
    act.move(hand, "open", 2 * release - wind_up + UP * 0.03, 0.36, 0.8 * roll, wait=0.5)
    released = _toss(act, throw, _in_palm(throw), ahead * 0.7 * throw.player.vigour)
    _leave(act, hand)
    return released


def drop(act: Gestures, throw: Throw) -> float:
    """From a hand that opens above the table, so that the dice roll little and mostly out of sight."""
    rng, hand = act.rng, throw.hand
    spot = _free_spot(act, hand, rng.uniform(0.03, 0.09))
    if rng.random() < 0.4:
        act.withdraw(hand, "fist", wait=rng.uniform(0.5, 1))
    act.move(hand, "fist", spot)
    _shake(act, hand, "fist", 0)
    act.move(hand, "open", spot + UP * 0.01, 0.15, wait=0.5)
    released = _toss(act, throw, _in_palm(throw), -hand.side * rng.uniform(0, 0.08), 0.14 * throw.player.vigour)
    _leave(act, hand)
    return released


def from_cupped_hands(act: Gestures, throw: Throw) -> float:
    """The dice lie in two open hands, are shaken there in plain view, and fall as the hands part."""
    rng, hand, other = act.rng, throw.player.hand, throw.player.other
    spot = _free_spot(act, hand, rng.uniform(0.07, 0.11))
    across = unit(at_height(other.home - hand.home, 0))

    def both(to: Array, apart: float, seconds: float, roll: float = 180) -> None:
        act.move(other, "cupped", to + across * apart, seconds, roll, wait=0)
        act.move(hand, "cupped", to - across * apart, seconds, roll)

    def tumble(turn: Array, seconds: float) -> None:
        for index, die in enumerate(throw.dice):
            place = palm_place(index) + hand.frame(hand.pose).T @ across * 0.02 + rng.normal(0, 0.001, 3)
            act.stage.hold(die, hand, place, turn * rng.normal(0, 1, 3), seconds)

    both(spot, 0.03, 0.6 * act.options.slowness)
    for die in throw.dice:  # they settle flat in the palm
        place = act.stage.where(die)
        act.lay(die, vec(3 + die, 3, 0))
        act.stage.launch({die: (np.concatenate([place, act.stage.pose(die)[3:]]), np.zeros(6))})
    tumble(vec(0.08, 0.08, 0.08), 0.1)
    act.pause(0.15, 1.2)
    for beat in range(rng.integers(2, 8)):
        tumble(vec(1.5, 1.5, 1.5), 0.12)
        both(spot + (hand.side * 0.012 + UP * 0.012) * (-1) ** beat, 0.03, 0.12)
    places = _in_palm(throw, across * 0.02)
    released = _toss(act, throw, places, -hand.side * 0.25 * throw.player.vigour, 0.1)
    both(spot, rng.uniform(0.05, 0.1), 0.25, 90)
    act.set_off(other)
    _leave(act, hand)
    return released


def from_cup(act: Gestures, throw: Throw) -> float:
    hand, dice = throw.hand, throw.dice
    _fill_cup(act, hand, dice)
    mouthward = left_of(unit(at_height(-hand.shoulder(hand.pose), 0)))
    act.move(
        hand, "grasp", -mouthward * min(0.11, act.camera.reach(-mouthward) * 0.85) + UP * 0.08, 0.45, -28, wait=0.85
    )
    fingers, axis, back = hand.frame(hand.pose).T
    places = [hand.point + axis * (0.04 - 0.024 * (i // 3)) + fingers * 0.023 * (i % 3 - 1) for i in range(len(dice))]
    released = _toss(act, throw, places, unit(at_height(axis, 0)) * 0.7 * throw.player.vigour)
    act.move(hand, "grasp", hand.point - axis * 0.04 + back * 0.03, 0.3, -45)
    act.withdraw(hand, "grasp", 90, wait=0)
    return released


def slam(act: Gestures, throw: Throw) -> float:
    """The dice come to rest under the cup, so their rest counts from when it is lifted. None can stray."""
    rng, stage, hand, dice = act.rng, act.stage, throw.hand, throw.dice
    _fill_cup(act, hand, dice)
    spots = [at_height(rng.normal(0, 0.025, 2), CUP_HEIGHT / 2) for _ in range(20)]
    spot = max(spots, key=lambda s: min(0.08, *(length(s - stage.where(die)) for die in range(6))))
    act.move(hand, "grasp", spot + UP * 0.05, 0.3, -60, wait=0.8)
    act.move(hand, "grasp", spot, 0.12, -90)
    stage.fence(spot)

    def draw(_: int) -> Launch:
        start = rng.uniform(0, 6.3)
        places = [
            at_height(spot + heading(start + 1.047 * i) * 0.023, 0.016 + 0.02 * (i % 2)) for i in range(len(dice))
        ]
        return {
            die: _flight(rng, place, rng.normal(0, 0.2, 3) - UP * 0.5) for die, place in zip(dice, places, strict=True)
        }

    stage.launch(stage.rehearse(draw, lambda poses, _: all(lies_flat(poses[die]) for die in dice)))
    released = stage.time
    stage.settle()
    act.pause(0.1, 0.6)
    stage.fence(NOWHERE)
    act.move(hand, "grasp", spot + UP * 0.08 + hand.side * 0.02, 0.35, -80, wait=0.8)
    act.withdraw(hand, "grasp", 60, wait=0.4)
    act.uncovered = stage.time
    return released


STYLES: dict[str, Callable[[Gestures, Throw], float]] = {
    "hand": from_hand,
    "drop": drop,
    "cupped": from_cupped_hands,
    "cup": from_cup,
    "slam": slam,
}


def _in_palm(throw: Throw, shift: Array | float = 0.0) -> list[Array]:
    frame = throw.hand.frame(throw.hand.pose)
    return [throw.hand.point + shift + frame @ palm_place(index) * 1.25 for index in range(len(throw.dice))]


def _free_spot(act: Gestures, hand: Hand, height: float) -> Array:
    """Near the middle, and clear of the keepers unless they are to be knocked."""
    spots = [at_height(hand.side * 0.02 + act.rng.normal(0, 0.025, 3), 0) for _ in range(1 if act.does("knock") else 6)]
    spot = max(spots, key=lambda spot: min(0.06, *(length(spot - act.stage.where(die)) for die in range(6))))
    return at_height(spot, height)


def _leave(act: Gestures, hand: Hand) -> None:
    act.stage.wait(act.rng.uniform(0.4, 1.1) if act.does("linger") else act.rng.uniform(0.03, 0.3))
    act.withdraw(hand, wait=0)
    act.uncovered = act.stage.time + 0.2


def _shake(act: Gestures, hand: Hand, shape: str, roll: float) -> None:
    middle = hand.point.copy()
    for beat in range(act.rng.integers(0, 1 + round(7 * act.options.slowness**2))):
        act.move(hand, shape, middle + (hand.side * 0.015 + UP * 0.012) * (-1) ** beat, 0.11, roll + 8 * (-1) ** beat)


def _fill_cup(act: Gestures, hand: Hand, dice: list[int]) -> None:
    """The cup is filled by the player, out of the picture, and shaken at its edge."""
    act.withdraw(hand, "fist", 90)
    act.stage.hide(dice)
    act.stage.carried[0] = hand
    act.pause(0.2, 0.5)
    act.move(hand, "grasp", hand.side * hand.edge * 0.8 + UP * 0.09, roll=90)
    _shake(act, hand, "grasp", 90)


def _flight(rng: np.random.Generator, place: Array, velocity: Array) -> tuple[Array, Array]:
    return np.concatenate([place, unit(rng.normal(size=4))]), np.concatenate([velocity, rng.normal(0, 14, 3)])


def _toss(act: Gestures, throw: Throw, places: list[Array], velocity: Array, scatter: float = 0.06) -> float:
    """Let the dice fly, so that all end flat and in view, but for a stray one."""
    rng, dice, stray = act.rng, throw.dice, throw.stray
    keepers = {die: act.stage.where(die) for die in act.in_view() if die not in dice}
    aim = keepers[rng.choice(list(keepers))] if keepers and act.does("knock", 0.6) else None

    def draw(attempt: int) -> Launch:
        usual = velocity * rng.uniform(0.7, 1.25) * max(0.95**attempt, 0.3)
        velocities = [usual * rng.uniform(0.75, 1.2) + rng.normal(0, scatter, 3) for _ in dice]
        if stray:
            velocities[0] = unit(unit(velocity) + at_height(rng.normal(0, 0.5, 2), 0)) * rng.uniform(0.8, 1.6)
        elif aim is not None and attempt < KNOCKING_TRIES:
            velocities[0] = unit(at_height(aim - places[0], 0)) * rng.uniform(0.3, 1.0)
        return {die: _flight(rng, *start) for die, *start in zip(dice, places, velocities, strict=True)}

    def is_good(pose: Array) -> bool:
        inside = not act.does("tray") or bool(np.all(np.abs(pose[:2]) < TRAY[:2]))
        wall_hides = (TRAY[2] - DIE) / np.tan(np.radians(act.options.elevation)) + DIE / 2
        inside &= not act.does("tray") or act.options.elevation == 90 or bool(pose[1] > wall_hides - TRAY[1])
        return inside and lies_flat(pose) and act.camera.sees(pose[:3], 0.018) and act.is_clear(pose[:3])

    def accept(poses: Array, attempt: int) -> bool:
        gone = not stray or not act.camera.sees(poses[dice[0], :3], -0.02)
        knocked = any(length(poses[die, :3] - place) > DIE for die, place in keepers.items())
        as_meant = gone and (knocked or aim is None or attempt >= KNOCKING_TRIES)
        return as_meant and all(is_good(poses[die]) for die in dice[stray:])

    act.stage.launch(act.stage.rehearse(draw, accept))
    return act.stage.time
