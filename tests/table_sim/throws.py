"""The three ways to throw. Each takes dice that are already in the hand, and returns the times of release and rest."""

from collections.abc import Callable

import numpy as np

from tests.table_sim.gestures import Gestures, palm_place
from tests.table_sim.hand import Hand
from tests.table_sim.space import UP, Array, at_height, heading, left_of, length, unit, vec
from tests.table_sim.stage import NOWHERE, Launch, lies_flat
from tests.table_sim.world import CUP_HEIGHT, DIE, TRAY


def from_hand(act: Gestures, hand: Hand, dice: list[int], stray: bool = False) -> tuple[float, float]:
    rng, stage = act.rng, act.stage
    ahead = unit(-hand.side + left_of(hand.side) * rng.normal(0, 0.15))
    release = -ahead * min(hand.edge * 0.55, 0.085 if act.options.tray else 0.12) + UP * rng.uniform(0.055, 0.08)
    wind_up = release - ahead * 0.07 + UP * 0.02
    shake_at = wind_up + hand.side * rng.uniform(0, 0.12)
    act.move(hand, "fist", shake_at, roll=70)
    _shake(act, hand, "fist", 70)
    act.move(hand, "fist", wind_up, 0.2, 70)
    act.move(hand, "open", 2 * release - wind_up + UP * 0.03, 0.36, 55, wait=0.5)
    frame = hand.frame(hand.pose)
    places = [hand.point + frame @ palm_place(index) * 1.25 for index in range(len(dice))]
    released = _toss(act, dict(zip(dice, places, strict=True)), ahead, stray)
    stage.wait(rng.uniform(0.2, 0.35))
    act.withdraw(hand, wait=0)
    if "cocked" in act.options.habits and len(dice) > 2 and not stray and rng.random() < 0.3:
        stage.prop(dice[0], heading(np.pi / 2 * rng.integers(4)))
    return released, stage.settle()


def from_cup(act: Gestures, hand: Hand, dice: list[int], stray: bool = False) -> tuple[float, float]:
    _fill_cup(act, hand, dice)
    mouthward = left_of(unit(at_height(-hand.shoulder, 0)))
    act.move(
        hand, "grasp", -mouthward * min(0.11, act.camera.reach(-mouthward) * 0.85) + UP * 0.08, 0.45, -28, wait=0.85
    )
    fingers, axis, back = hand.frame(hand.pose).T
    places = [hand.point + axis * (0.04 - 0.024 * (i // 3)) + fingers * 0.023 * (i % 3 - 1) for i in range(len(dice))]
    released = _toss(act, dict(zip(dice, places, strict=True)), unit(at_height(axis, 0)), stray)
    act.move(hand, "grasp", hand.point - axis * 0.04 + back * 0.03, 0.3, -45)
    act.withdraw(hand, "grasp", 90, wait=0)
    return released, act.stage.settle()


def slam(act: Gestures, hand: Hand, dice: list[int], stray: bool = False) -> tuple[float, float]:
    """The dice come to rest under the cup, so their rest counts from when it is lifted. None can stray."""
    rng, stage = act.rng, act.stage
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

    stage.launch(stage.rehearse(draw, lambda poses: all(lies_flat(poses[die]) for die in dice)))
    released = stage.time
    stage.settle()
    act.pause(0.1, 0.6)
    stage.fence(NOWHERE)
    act.move(hand, "grasp", spot + UP * 0.08 + hand.side * 0.02, 0.35, -80, wait=0.8)
    act.withdraw(hand, "grasp", 60, wait=0.4)
    return released, max(stage.settle(), stage.time)


STYLES: dict[str, Callable[[Gestures, Hand, list[int], bool], tuple[float, float]]] = {
    "hand": from_hand,
    "cup": from_cup,
    "slam": slam,
}


def _shake(act: Gestures, hand: Hand, shape: str, roll: float) -> None:
    middle = hand.point.copy()
    for beat in range(act.rng.integers(0, 3) if act.options.pace == "fast" else act.rng.integers(2, 7)):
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


def _toss(act: Gestures, places: dict[int, Array], ahead: Array, stray: bool) -> float:
    """Let the dice fly, so that all end flat and in view; with `stray`, the first ends out of view."""
    rng, dice = act.rng, list(places)

    def draw(attempt: int) -> Launch:
        speed = rng.uniform(0.4, 0.75) * max(0.97**attempt, 0.4) * (0.3 if "drop" in act.options.habits else 1)
        velocities = [ahead * speed * rng.uniform(0.75, 1.2) + rng.normal(0, 0.06, 3) for _ in dice]
        if stray:
            velocities[0] = unit(ahead + left_of(ahead) * rng.normal(0, 0.6)) * rng.uniform(0.8, 1.4) + vec(0, 0, 0.1)
        return {die: _flight(rng, places[die], velocity) for die, velocity in zip(dice, velocities, strict=True)}

    def is_good(pose: Array) -> bool:
        inside = not act.options.tray or bool(np.all(np.abs(pose[:2]) < TRAY[:2]))
        wall_hides = (TRAY[2] - DIE) / np.tan(np.radians(act.options.elevation)) + DIE / 2
        inside &= not act.options.tray or act.options.elevation == 90 or bool(pose[1] > wall_hides - TRAY[1])
        return inside and lies_flat(pose) and act.camera.sees(pose[:3], 0.018) and act.is_clear(pose[:3])

    def accept(poses: Array) -> bool:
        gone = not stray or not act.camera.sees(poses[dice[0], :3], -0.02)
        return gone and all(is_good(poses[die]) for die in dice[stray:])

    act.stage.launch(act.stage.rehearse(draw, accept))
    return act.stage.time
