"""What a player does with dice between throws."""

from collections.abc import Iterable

import numpy as np

from tests.table_sim.camera import Camera
from tests.table_sim.hand import Hand
from tests.table_sim.options import Options
from tests.table_sim.space import UP, Array, at_height, heading, left_of, length, unit, vec
from tests.table_sim.stage import Stage
from tests.table_sim.world import CUP_HEIGHT, DIE, TRAY

SLOWNESS = {"fast": 0.75, "normal": 1.0, "slow": 1.2}
PITCH = 0.022  # between dice in a row


def palm_place(index: int) -> Array:
    return vec(0.02 * (index % 2) - 0.01, 0.02 * (0, 1, -1)[index // 2], 0)


class Gestures:
    def __init__(self, stage: Stage, camera: Camera, options: Options, rng: np.random.Generator) -> None:
        self.stage, self.camera, self.options, self.rng = stage, camera, options, rng
        self.obstacles: list[tuple[Array, float]] = []  # things that dice keep clear of, with a radius

    def move(
        self, hand: Hand, shape: str, to: Array, seconds: float = 0, roll: float = 0, arc: float = 0, wait: float = 1
    ) -> None:
        """Move a hand, and let the share `wait` of that time pass. A reach of 30 cm takes about 0.55 s."""
        natural = (0.17 + 0.7 * length(to - hand.point) ** 0.5) * SLOWNESS[self.options.pace]
        seconds = seconds or natural * self.rng.uniform(0.85, 1.2)
        hand.head_for(shape, to, roll, self.stage.time, seconds, arc)
        self.stage.wait(seconds * wait + 0.01 * (wait == 1))

    def pause(self, least: float, most: float) -> None:
        self.stage.wait(self.rng.uniform(least, most) * SLOWNESS[self.options.pace])

    def withdraw(self, hand: Hand, shape: str = "loose", roll: float = 0, wait: float = 1) -> None:
        self.move(hand, shape, hand.home, roll=roll, arc=0.03, wait=wait)

    def is_clear(self, point: Array) -> bool:
        return all(length((point - centre)[:2]) > radius for centre, radius in self.obstacles)

    def find_row(self, hand: Hand) -> list[Array]:
        """Six places in a line: in view, near the player, and clear of the dice and of the next throw."""
        dice = [self.stage.where(die) for die in range(6)]

        def merit(row: list[Array]) -> float:
            for place in row:
                on_wall = self.options.tray and abs(np.max(np.abs(place[:2]) - TRAY[:2]) - 0.005) < 0.022
                if on_wall or not (self.camera.sees(place, 0.02) and self.is_clear(place)):
                    return -np.inf
            room = min(length(place - die) for place in row for die in dice)
            aside = min(length(place) for place in row)
            return 3 * min(room, 0.05) + min(aside, 0.12) + 0.2 * min(float(row[2] @ hand.side), 0.12)

        rows = []
        for _ in range(300):
            start = at_height(self.rng.uniform(-0.22, 0.22, 2), DIE / 2)
            along = heading(self.rng.integers(4) * np.pi / 2 + self.rng.normal(0, 0.12))
            rows.append([start + along * PITCH * i + at_height(self.rng.normal(0, 0.0012, 2), 0) for i in range(6)])
        return max(rows, key=merit)

    def carry(self, hand: Hand, die: int, to: Array) -> None:
        """Pick a die up and put it down, with the same face up and turned a little."""
        self.move(hand, "pinch", self.stage.where(die), arc=0.03)
        self.stage.hold(die, hand, np.zeros(3), UP * self.rng.normal(0, 0.4), 0.4)
        self.pause(0.05, 0.12)
        self.move(hand, "pinch", self._beside_others(die, to), arc=0.035)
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

    def take_away(self, hand: Hand, dice: list[int], already: int) -> None:
        """Pick dice up, and put them down by the player, out of the picture."""
        for index, die in enumerate(dice):
            self.move(hand, "pinch", self.stage.where(die), arc=0.025)
            self.stage.hold(die, hand, palm_place(index) + vec(-0.015, -0.01, 0.025), np.zeros(3) + 1e-6, 0.3)
            self.pause(0.1, 0.16)
        self.withdraw(hand, "pinch")
        for index, die in enumerate(dice, already):
            place = at_height(hand.home, DIE / 2) + left_of(hand.side) * 0.025 * (index - 2)
            self.stage.launch({die: (np.concatenate([place, [1, 0, 0, 0]]), np.zeros(6))})
        self.pause(0.1, 0.3)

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
        second_grab = len(left) // 2 if self.options.two_grabs else 0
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

    def rake(self, hand: Hand, toward: Hand) -> None:
        """Herd the dice in view together and shove them at the next player, so that some tumble."""
        left = [die for die in range(6) if self.camera.sees(self.stage.where(die), -0.03)]
        left.sort(key=lambda die: float(self.stage.where(die) @ toward.side))
        for index, die in enumerate(left):
            self.move(
                hand, "claw", at_height(self.stage.where(die), 0.014), 0.2 if index else 0, 25, 0 if index else 0.04
            )
            self.stage.dragged[die] = (hand, palm_place(index) * 1.15)
        goal = toward.side * max(toward.edge - 0.1, 0.03)
        self.move(hand, "claw", at_height(goal - toward.side * 0.13, 0.014), roll=40)
        self.move(hand, "open", at_height(goal + toward.side * 0.02, 0.04), 0.45, 60, wait=0.5)
        for die in left:
            speed = toward.side * self.rng.uniform(0.3, 0.55) + at_height(self.rng.normal(0, 0.07, 2), 0)
            tumbles = self.rng.random() < 0.5
            spin = self.rng.normal(0, 30 if tumbles else 2, 3)
            self.stage.launch({die: (self.stage.pose(die), np.concatenate([speed + UP * 0.25 * tumbles, spin]))})
        self.stage.wait(0.22)
        self.withdraw(hand, wait=0.5)
        self.stage.settle()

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
        spots = [place + heading(angle) * radius for radius in (0, 0.006, 0.012, 0.024) for angle in range(6)]
        return next((spot for spot in spots if all(length(spot - other) > 0.0205 for other in others)), place)
