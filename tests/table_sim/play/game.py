"""Plays a game on the stage, and notes what truly happened."""

from collections.abc import Sequence
from typing import Any

import mujoco
import numpy as np

from tests.table_sim.optics.camera import Camera
from tests.table_sim.options import Options
from tests.table_sim.play import asides, rules, throws
from tests.table_sim.play.gestures import ALL, Gestures
from tests.table_sim.play.keeping import Keeping
from tests.table_sim.play.players import Player, seat_players
from tests.table_sim.play.space import heading, length
from tests.table_sim.play.stage import Stage


class Game:
    def __init__(self, model: mujoco.MjModel, camera: Camera, options: Options, attempt: int = 0) -> None:
        self.options, self.camera = options, camera
        self.rng = np.random.default_rng([options.seed, 1, attempt])
        self.players = seat_players(options, camera, self.rng)
        self.hands = [hand for player in self.players for hand in (player.hand, player.other)]
        self.stage = Stage(model, self.hands, damping=self.rng.uniform(0.16, 0.45))
        self.act = Gestures(self.stage, camera, options, self.rng)
        self.keeping = Keeping(self.act)
        self.turns: list[list[int]] = [[] for _ in self.players]
        self.throws: list[dict[str, Any]] = []  # those that count
        self.tosses: list[dict[str, Any]] = []  # every time that dice were let go of as in a throw
        self.events: list[dict[str, Any]] = []

    def play(self) -> None:
        """The turns, and then one throw more, since only that shows that the last turn was banked."""
        for die in ALL:
            self.act.lay(die, heading(die + self.rng.uniform(0, 0.3)) * self.rng.uniform(0.035, 0.07))
        self.stage.wait(1.0)
        turn, count = 0, len(self.players)
        while turn < self.options.turns and self.stage.time < self.options.seconds:
            player, following = self.players[turn % count], self.players[(turn + 1) % count]
            self._turn(player)
            self._between_turns(player, following)
            if "mug" in self.options.habits and turn == 1:
                self.act.put_mug(player.hand)
            turn += 1
        if not rules.best_keep(self._throw(self.players[turn % count], ALL)):
            self._end(self.players[turn % count], "bust", 0)
        self.stage.wait(1.5)

    def truth(self) -> dict[str, Any]:
        return {
            "seconds": round(self.stage.time, 2),
            "players": [player.name for player in self.players],
            "rules": {"opening": self.options.opening},
            "turns": self.turns,
            "throws": self.throws,
            "tosses": self.tosses,
            "events": self.events,
        }

    def _turn(self, player: Player) -> None:
        act, live, total = self.act, ALL, 0
        while True:
            faces = self._throw(player, live)
            if not rules.best_keep(faces):
                return self._end(player, "bust", 0)
            if len(live) > 2 and act.does("sort", 0.6):
                act.ponder(player.hand, live)
            keep, banks = self._choose(player, faces, total)
            total += rules.points([faces[die] for die in keep])
            self._note("keep", player, values=sorted(faces[die] for die in keep), turn_points=total)
            spare = [die for die in rules.best_keep(faces) if die not in keep]
            live = [die for die in live if die not in keep]
            self.keeping.set_aside(player, keep, spare, last=banks or not live)
            if 0 < len(live) < 4 and act.does("hold", 0.6):
                asides.hold(act, player.hand, live)
            if live and act.does("fiddle", 0.6 if len(live) == 1 else 0.25):
                asides.fiddle(act, player.hand, live[0])
            if banks:
                return self._end(player, "bank", total)
            live = live or ALL

    def _choose(self, player: Player, faces: dict[int, int], total: int) -> tuple[list[int], bool]:
        needed = 0 if any(self.turns[self.players.index(player)]) else self.options.opening
        keep, banks = rules.choose(faces, total, needed, player.daring, self.rng)
        if len(keep) == len(faces) and self.act.does("bank_hot", 0.6):
            banks = total + rules.points(list(faces.values())) >= needed
        idle = [die for die in faces if die not in rules.best_keep(faces)]
        if not banks and len(idle) > 1 and self.act.does("mistakes", 0.5):
            self._note("mistake", player)
            keep = [*keep, idle[0]]
        return keep, banks

    def _between_turns(self, player: Player, following: Player) -> None:
        act, way = self.act, self.options.handover
        if way != "leave" and self.rng.random() < 0.85 and not (way == "rake" and act.does("tray")):
            self._note(way, player)
            asides.HAND_OVERS[way](act, player.hand, following.hand)
        act.withdraw(player.hand, wait=0)
        act.pause(0.2, 1.4)
        for name, play in asides.PLAY.items():
            if act.does(name, 0.4):
                child = self.players[self.rng.integers(len(self.players))]
                self._note(name, child)
                play(act, child.hand)
        if act.does("practice", 0.25):
            child = following if self.rng.random() < 0.7 else self.players[self.rng.integers(len(self.players))]
            self._note("practice", child)
            self._toss(child, ALL, child.throw)
            self._look(child)

    def _throw(self, player: Player, dice: list[int]) -> dict[int, int]:
        act, stage = self.act, self.stage
        self.keeping.before_throw(player, len(dice))
        if act.does("resting_hand") and player.throw != "slam":  # the cup would land on the hand
            act.rest_in_view(self.players[1].other)
        loose = len(dice) > 2 and player.throw != "slam"
        stray = loose and player.throw in ("hand", "cup") and not act.does("tray") and act.does("stray", 0.3)
        cocked = loose and not stray and act.does("cocked", 0.25)
        release, rest = self._toss(player, dice, player.throw, stray, cocked)
        entry: dict[str, Any] = {"player": player.name, "release": release}
        if stray or cocked or (loose and act.does("rim", 0.25)):
            again = dice[0] if stray or cocked else max(dice, key=lambda die: length(stage.where(die)))
            entry["stray"] = {"others_rest": rest}
            act.pause(0.5, 2.5)
            act.put_cup_down(player.hand)
            entry["stray"]["release"], rest = self._toss(player, [again], "drop" if player.throw == "drop" else "hand")
        faces = {die: stage.value(die) for die in dice}
        self.throws.append(entry | {"rest": rest, "values": sorted(faces.values())})
        self._look(player)
        self.keeping.after_throw(player)
        return faces

    def _toss(
        self, player: Player, dice: list[int], style: str, stray: bool = False, cocked: bool = False
    ) -> tuple[float, float]:
        """Gather the dice and let go of them. Gives the times of release and rest."""
        free = style in ("hand", "drop") and self.options.keep not in ("palm", "other_hand")
        hand = player.other if free and self.act.does("either_hand", 0.3) else player.hand
        if hand is player.other:
            self.act.set_off(player.hand)
        hand.leaning = self.rng.normal(0, 0.07)
        self._note("scoop", player)
        self.act.gather(hand, dice)
        release = throws.STYLES[style](self.act, throws.Throw(player, hand, dice, stray))
        if cocked:
            self.stage.wait(0.3)
            self.stage.prop(dice[0], heading(np.pi / 2 * self.rng.integers(4)))
        times = round(release, 2), round(max(self.stage.settle(), self.act.uncovered), 2)
        self.tosses.append({"release": times[0], "rest": times[1], "dice": self._places(dice)})
        return times

    def _look(self, player: Player) -> None:
        self.stage.wait(max(self.options.looking * self.rng.lognormal(0, 0.3), 0.45))
        self.stage.finish()
        self.act.put_cup_down(player.hand)
        if self.act.does("wave", 0.3):
            asides.wave(self.act, self.players[self.rng.integers(len(self.players))].hand)

    def _places(self, dice: Sequence[int]) -> list[list[float]]:
        """The value of each, and its place in the picture."""
        return [[self.stage.value(die), *self.camera.pixels(self.stage.where(die)).round().tolist()] for die in dice]

    def _end(self, player: Player, kind: str, points: int) -> None:
        self.turns[self.players.index(player)].append(points)
        self._note(kind, player, points=points)
        self.keeping.after_turn(player)

    def _note(self, kind: str, player: Player, **facts: Any) -> None:
        self.events.append({"time": round(self.stage.time, 2), "kind": kind, "player": player.name, **facts})
