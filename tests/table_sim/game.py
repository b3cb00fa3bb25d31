"""Plays a game on the stage, and notes what truly happened."""

from typing import Any

import mujoco
import numpy as np

from tests.table_sim import rules, throws
from tests.table_sim.camera import Camera
from tests.table_sim.gestures import Gestures
from tests.table_sim.hand import Hand
from tests.table_sim.options import Options
from tests.table_sim.space import Array, at_height, heading
from tests.table_sim.stage import NOWHERE, Stage
from tests.table_sim.world import DIE

LOOKING = {"fast": (0.5, 0.6), "normal": (0.8, 2.0), "slow": (2.2, 4.0)}  # from rest until the hand sets off
SEATS = (0, 180, 90)  # degrees: right, left, opposite the camera
BENCH = (75, 105, 0)
ALL = list(range(6))


class Game:
    def __init__(self, model: mujoco.MjModel, camera: Camera, options: Options) -> None:
        self.options, self.camera = options, camera
        self.rng = np.random.default_rng([options.seed, 1])
        seats = BENCH if "side_by_side" in options.habits else SEATS
        angles = [angle + self.rng.uniform(-20, 20) for angle in seats[: options.players]]
        sides = [heading(np.radians(angle)) for angle in angles]
        if "two_hands" in options.habits:
            sides += [heading(np.radians(angle - 35)) for angle in angles]
        looks = [index % options.players for index in range(len(sides))] + [1]
        sides.append(heading(np.radians(angles[1] - 32)))  # an idle hand
        self.hands = [Hand(side, camera.reach(side), look) for side, look in zip(sides, looks, strict=True)]
        self.stage = Stage(model, self.hands)
        self.act = Gestures(self.stage, camera, options, self.rng)
        self.players = list("ABC"[: options.players])
        self.turns: list[list[int]] = [[] for _ in self.players]
        self.throws: list[dict[str, Any]] = []
        self.events: list[dict[str, Any]] = []

    def play(self) -> None:
        """The turns, and then one throw more, since only that shows that the last turn was banked."""
        for die in ALL:
            place = at_height(heading(die + self.rng.uniform(0, 0.3)) * self.rng.uniform(0.035, 0.07), DIE / 2)
            attitude = np.array([[1, 0, 0, 0.3], [1, 1, 0.2, 0.2], [1, -0.4, 1, 0.4]][die % 3])
            self.stage.launch({die: (np.concatenate([place, attitude / np.linalg.norm(attitude)]), np.zeros(6))})
        self.stage.wait(1.5)
        turn = 0
        while turn < self.options.turns and self.stage.time < self.options.seconds:
            seat, following = turn % len(self.players), (turn + 1) % len(self.players)
            self._turn(seat)
            self._hand_over(seat, following)
            self.act.withdraw(self.hands[seat], wait=0)
            self.act.pause(0.4, 1.4)
            if self.options.mug and turn == 1:
                self._note("mug", seat)
                self.act.put_mug(self.hands[seat])
            turn += 1
        seat = turn % len(self.players)
        if not rules.best_keep(self._throw(seat, ALL)):
            self._end(seat, "bust", 0)
        self.stage.wait(2.0)

    def _hand_over(self, seat: int, following: int) -> None:
        if self.options.handover == "rake" and not self.options.tray:
            self._note("rake", seat)
            self.act.rake(self.hands[seat], self.hands[following])

    def _choose(self, seat: int, faces: dict[int, int], total: int) -> tuple[list[int], bool]:
        return rules.choose(faces, total, 0 if any(self.turns[seat]) else self.options.opening, self.rng)

    def _turn(self, seat: int) -> None:
        hand, live, total = self.hands[seat], ALL, 0
        row: list[Array] = []
        while True:
            faces = self._throw(seat, live)
            if not rules.best_keep(faces):
                return self._end(seat, "bust", 0)
            if self.options.sort and len(live) > 2 and self.rng.random() < 0.7:
                self._note("sort", seat)
                self.act.ponder(hand, live)
            keep, banks = self._choose(seat, faces, total)
            total += rules.points([faces[die] for die in keep])
            moved = len(keep) < len(live) and (not banks or self.rng.random() < 0.4)
            self._note("keep", seat, values=sorted(faces[die] for die in keep), turn_points=total, moved=moved)
            if moved:
                row = row if len(live) < 6 else self.act.find_row(hand)
                self._set_aside(hand, keep, row, 6 - len(live))
            if banks:
                return self._end(seat, "bank", total)
            live = [die for die in live if die not in keep] or ALL

    def _set_aside(self, hand: Hand, keep: list[int], row: list[Array], already: int) -> None:
        if self.options.keep == "away":
            return self.act.take_away(hand, keep, already)
        slides = self.options.keep == "slide" and not self.options.tray
        for die, place in zip(keep, row[already:], strict=False):
            (self.act.slide if slides else self.act.carry)(hand, die, place)

    def _throw(self, seat: int, dice: list[int]) -> dict[int, int]:
        options, stage, hand = self.options, self.stage, self.hands[seat]
        if options.pace == "slow" and options.throw != "slam":  # the cup would land on the hand
            self.act.rest_in_view(self.hands[-1])
        self._gather(seat, dice)
        lying = {die: stage.value(die) for die in ALL if die not in dice}
        can_stray = options.stray and options.throw != "slam" and not options.tray and len(dice) > 1
        stray = can_stray and self.rng.random() < 0.3
        release, rest = throws.STYLES[options.throw](self.act, hand, dice, stray)
        entry: dict[str, Any] = {"player": self.players[seat], "release": round(release, 2)}
        if stray or stage.propped:
            entry["stray"] = {"others_rest": round(rest, 2), "cocked": not stray}
            self.act.pause(*(0.5, 1.0) if stray else (1.0, 2.5))
            self._put_cup_down(hand)
            self.act.scoop(hand, dice[:1])
            again, rest = throws.from_hand(self.act, hand, dice[:1])
            entry["stray"]["release"] = round(again, 2)
        faces = {die: stage.value(die) for die in dice}
        if knocked := [value for die, value in lying.items() if stage.value(die) != value]:
            self._note("knocked", seat, values=knocked)
        pixels = [self.camera.pixels(stage.where(die)).round().tolist() for die in sorted(dice, key=faces.__getitem__)]
        self.throws.append(entry | {"rest": round(rest, 2), "values": sorted(faces.values()), "pixels": pixels})
        stage.wait(self.rng.uniform(*LOOKING[options.pace]))
        self._put_cup_down(hand)
        return faces

    def _gather(self, seat: int, dice: list[int]) -> None:
        """Dice that lie far out of the picture are passed along there, unseen."""
        hand = self.hands[seat]
        near = [die for die in dice if self.camera.sees(self.stage.where(die), -0.05)]
        self._note("scoop", seat, count=len(near))
        if near:
            self.act.scoop(hand, near)
        if len(near) < len(dice):
            self.act.withdraw(hand, "fist")
            self.act.pause(0.4, 0.8)
            self.act.receive(hand, [die for die in dice if die not in near])

    def _put_cup_down(self, hand: Hand) -> None:
        if 0 in self.stage.carried:
            while np.abs(hand.point - hand.home).max() > 0.01:
                self.stage.wait(0.05)
            del self.stage.carried[0]
            self.stage.data.mocap_pos[0] = NOWHERE

    def _end(self, seat: int, kind: str, points: int) -> None:
        self.turns[seat].append(points)
        self._note(kind, seat, points=points)

    def _note(self, kind: str, seat: int, **facts: Any) -> None:
        self.events.append({"time": round(self.stage.time, 2), "kind": kind, "player": self.players[seat], **facts})
