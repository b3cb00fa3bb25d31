"""What a player does with dice between throws."""

from collections.abc import Iterable

import numpy as np

from tests.table_sim.optics.camera import Camera
from tests.table_sim.options import Options
from tests.table_sim.play.hand import Hand
from tests.table_sim.play.space import UP, Array, at_height, heading, left_of, length, unit, vec
from tests.table_sim.play.stage import NOWHERE, Stage, turned
from tests.table_sim.play.world import CUP_HEIGHT, DIE, TRAY

ALL = list(range(6))
PITCH = 0.022  # between dice in a row
FACE_UP = (
    [1, 0, 0, 0],
    [1, 0, -1, 0],
    [1, 1, 0, 0],
    [1, -1, 0, 0],
    [1, 0, 1, 0],
    [0, 1, 0, 0],
)  # attitudes, for 1 to 6


def palm_place(index: int) -> Array:
    return vec(0.02 * (index % 2) - 0.01, 0.02 * (0, 1, -1)[index // 2 % 3], 0)


class Gestures:
    def __init__(self, stage: Stage, camera: Camera, options: Options, rng: np.random.Generator) -> None:
        self.stage, self.camera, self.options, self.rng = stage, camera, options, rng
        self.obstacles: list[tuple[Array, float]] = []  # things that dice keep clear of, with a radius
        self.uncovered = 0.0  # when a hand or a cup last left the dice that it had thrown

    def does(self, habit: str, chance: float = 1) -> bool:
        return habit in self.options.habits and self.rng.random() < chance

    def in_view(self, margin: float = 0.0) -> list[int]:
        """The dice that lie in the picture."""
        return [die for die in ALL if die not in self.stage.held and self.camera.sees(self.stage.where(die), margin)]

    def move(
        self, hand: Hand, shape: str, to: Array, seconds: float = 0, roll: float = 0, arc: float = 0, wait: float = 1
    ) -> None:
        """Move a hand, and let the share `wait` of that time pass. A reach of 30 cm takes about 0.55 s."""
        natural = (0.17 + 0.7 * length(to - hand.point) ** 0.5) * self.options.slowness
        seconds = seconds or natural * self.rng.uniform(0.85, 1.2)
        hand.head_for(shape, to, roll, self.stage.time, seconds, arc)
        self.stage.wait(seconds * wait + 0.02 * (wait == 1))

    def pause(self, least: float, most: float) -> None:
        self.stage.wait(self.rng.uniform(least, most) * self.options.slowness)

    def withdraw(self, hand: Hand, shape: str = "loose", roll: float = 0, wait: float = 1) -> None:
        self.move(hand, shape, hand.home, roll=roll, arc=0.03, wait=wait)

    def set_off(self, hand: Hand) -> None:
        """Withdraw a hand with no time passing."""
        hand.head_for("loose", hand.home, 0, self.stage.time, 0.55 * self.options.slowness, 0.03)

    def is_clear(self, point: Array) -> bool:
        return all(length((point - centre)[:2]) > radius for centre, radius in self.obstacles)

    def find_row(self, hand: Hand) -> list[Array]:
        """Six places in a line: in view, near the player, and clear of the dice and of the next throw."""
        dice = [self.stage.where(die) for die in range(6)]

        def merit(row: list[Array]) -> float:
            for place in row:
                on_wall = self.does("tray") and abs(np.max(np.abs(place[:2]) - TRAY[:2]) - 0.005) < 0.022
                if on_wall or not (self.camera.sees(place, 0.02) and self.is_clear(place)):
                    return -np.inf
            room = min(length(place - die) for place in row for die in dice)
            aside = min(length(place) for place in row)
            if self.does("knock"):
                return 3 * min(room, 0.03) - length(row[0] + hand.side * 0.05)
            return 3 * min(room, 0.05) + min(aside, 0.12) + 0.2 * min(float(row[2] @ hand.side), 0.12)

        rows = []
        for _ in range(60):
            start = at_height(self.rng.uniform(-0.22, 0.22, 2), DIE / 2)
            along = heading(self.rng.integers(4) * np.pi / 2 + self.rng.normal(0, 0.12))
            rows.append([start + along * PITCH * i + at_height(self.rng.normal(0, 0.0012, 2), 0) for i in range(6)])
        return max(rows, key=merit)

    def carry(self, hand: Hand, die: int, to: Array, stacked: bool = False) -> None:
        """Pick a die up and put it down, with the same face up and turned a little."""
        self.move(hand, "pinch", self.stage.where(die), arc=0.03)
        self.stage.hold(die, hand, np.zeros(3), UP * self.rng.normal(0, 0.4), 0.4)
        self.pause(0.05, 0.12)
        self.move(hand, "pinch", to if stacked else self._beside_others(die, to), arc=0.035)
        if stacked:
            self.stage.propped[die] = self.stage.pose(die)
            del self.stage.held[die]
        else:
            self.stage.let_go(die)
        self.pause(0.04, 0.1)

    def slide(self, hand: Hand, die: int, to: Array) -> None:
        """Drag a die under one fingertip, round any die in the way."""
        start, to, tip = self.stage.where(die), self._beside_others(die, to), UP * DIE
        self.move(hand, "point", start + tip, arc=0.025)
        self.stage.dragged[die] = (hand, np.zeros(3))
        others = np.array([self.stage.where(other) for other in range(6) if other != die])
        for bend in (0, 0.03, -0.03, 0.06, -0.06):
            via = (start + to) / 2 + left_of(unit(to - start)) * bend
            path = np.concatenate([np.linspace(start, via, 10)[2:], np.linspace(via, to, 10)[:-2]])
            if np.linalg.norm(path[:, None] - others, axis=2).min() > DIE * 1.15:
                if bend:
                    self.move(hand, "point", via + tip, wait=0.7)
                break
        self.move(hand, "point", to + tip)
        self.stage.wait(0.06)
        del self.stage.dragged[die]

    def pick_up(self, hand: Hand, dice: list[int]) -> None:
        """One by one, into the palm, with the same face up."""
        for index, die in enumerate(dice):
            self.move(hand, "pinch", self.stage.where(die), arc=0.025)
            self.stage.hold(die, hand, palm_place(index) + vec(-0.015, -0.01, 0.025), np.zeros(3) + 1e-6, 0.3)
            self.pause(0.05, 0.16)

    def put_down(self, hand: Hand, places: dict[int, Array], turned: bool) -> None:
        """Dice from the palm, all at once or one by one."""
        together = self.rng.random() < 0.6
        if together:
            self.move(hand, "claw", at_height(sum(places.values()) / len(places), 0.012), arc=0.03)
        for die, place in places.items():
            if not together:
                self.move(hand, "pinch", at_height(place, DIE / 2), arc=0.015)
            self.lay(die, place, None if turned else self.stage.value(die))
        self.pause(0.05, 0.3)

    def put_away(self, hand: Hand, dice: list[int]) -> None:
        """By the player, out of the picture."""
        for die in dice:
            self.lay(die, hand.home + left_of(hand.side) * 0.025 * (die - 2))

    def lay(self, die: int, place: Array, value: int | None = None) -> None:
        """Have a die lie here at once, with this face up or any."""
        attitude = unit(vec(*FACE_UP[value - 1 if value else self.rng.integers(6)]))
        pose = np.concatenate([self._beside_others(die, at_height(place, DIE / 2)), attitude])
        self.stage.launch({die: (turned(pose, UP * self.rng.uniform(0, 6.3)), np.zeros(6))})

    def gather(self, hand: Hand, dice: list[int]) -> None:
        """Dice that lie far out of the picture are fetched there, unseen."""
        near = [die for die in dice if die in self.in_view(-0.05)]
        if near:
            self.scoop(hand, near)
        if len(near) < len(dice):
            self.withdraw(hand, "fist")
            self.pause(0.4, 0.8)
            self.receive(hand, [die for die in dice if die not in near])

    def put_cup_down(self, hand: Hand) -> None:
        if 0 in self.stage.carried:
            while np.abs(hand.point - hand.home).max() > 0.01:
                self.stage.wait(0.05)
            del self.stage.carried[0]
            self.stage.data.mocap_pos[0] = NOWHERE

    def ponder(self, hand: Hand, dice: list[int]) -> None:
        """Point at some dice, and push a pair together if there is one."""
        for die in self.rng.permutation(dice)[:2]:
            self.move(hand, "point", self.stage.where(die) + UP * 0.03, arc=0.01)
            self.pause(0.15, 0.5)
        pairs = [(a, b) for a in dice for b in dice if a < b and self.stage.value(a) == self.stage.value(b)]
        if pairs:
            here, there = (self.stage.where(die) for die in pairs[0])
            self.slide(hand, pairs[0][0], there + unit(here - there) * PITCH)
        self.move(hand, "loose", hand.side * hand.edge + UP * 0.07)
        self.pause(0.4, 1.0)

    def scoop(self, hand: Hand, dice: Iterable[int]) -> None:
        """Sweep dice into the hand, the farthest first."""
        left = sorted(dice, key=lambda die: float(self.stage.where(die) @ hand.side))
        second_grab = len(left) // 2 if self.does("two_grabs") else 0
        self._grab(hand, left[: len(left) - second_grab])
        if second_grab:
            self.move(hand, "fist", at_height(hand.point, 0.09) + hand.side * 0.12, roll=40)
            self.pause(0.3, 0.7)
            self._grab(hand, left[-second_grab:])

    def receive(self, hand: Hand, dice: list[int]) -> None:
        """Have dice in the hand at once, with no way there to be seen."""
        for index, die in enumerate(dice, len(self.stage.held)):
            self.stage.launch({die: (np.concatenate([hand.point, [1, 0, 0, 0]]), np.zeros(6))})
            self.stage.hold(die, hand, palm_place(index), self.rng.normal(0, 1.2, 3), 0.1)

    def put_mug(self, hand: Hand) -> None:
        places = [heading(angle) * (self.camera.reach(heading(angle)) - 0.035) for angle in np.linspace(0.2, 2.9, 14)]
        places = [place for place in places if length(place) > 0.2] or places
        place = max(
            places, key=lambda p: min(0.1, *(length(p - self.stage.where(d)) for d in range(6))) + 0.05 * p @ hand.side
        )
        self.move(hand, "grasp", hand.home + UP * 0.05, 0.2, 90)
        self.stage.carried[1] = hand
        self.move(hand, "grasp", at_height(place, CUP_HEIGHT / 2), 1.0, 90, 0.04)
        del self.stage.carried[1]
        self.obstacles.append((place, 0.085))
        self.withdraw(hand, roll=60, wait=0.5)

    def rest_in_view(self, hand: Hand) -> None:
        """Lay an idle hand at the edge of the picture, or shift it a little."""
        place = hand.side * (hand.edge - 0.07)
        if self.is_clear(place):
            self.obstacles += [(place + hand.side * 0.03, 0.07), (place + hand.side * 0.1, 0.08)]
        self.move(hand, "flat", at_height(place + self.rng.normal(0, 0.005, 3), 0.002), 0.9, wait=0)

    def _grab(self, hand: Hand, dice: list[int]) -> None:
        left, first = list(dice), True
        while left:
            lead = left[0] if first else min(left, key=lambda die: length(self.stage.where(die) - hand.point))
            near = [die for die in left if length(self.stage.where(die) - self.stage.where(lead)) < 0.055]
            middle = np.mean([self.stage.where(die) for die in near], axis=0)
            self.move(hand, "claw", at_height(middle, 0.012), arc=0.04 if first else 0.012, wait=1 if first else 0.85)
            for die in near:
                self.stage.hold(die, hand, palm_place(len(self.stage.held)), self.rng.normal(0, 1.2, 3), 0.5)
                left.remove(die)
            first = False
        self.move(hand, "fist", at_height(hand.point, 0.035), 0.2)

    def _beside_others(self, die: int, place: Array) -> Array:
        """The nearest spot to `place` that no other die is on."""
        others = [self.stage.where(other) for other in range(6) if other != die]
        spots = [place + heading(angle) * radius for radius in (0, 0.006, 0.012, 0.024, 0.04) for angle in range(6)]
        return next((spot for spot in spots if all(length(spot - other) > 0.0205 for other in others)), place)
