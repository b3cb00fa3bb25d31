"""A game whose players have the habits in `options.HABITS`. With none, it is the plain game."""

import numpy as np

from tests.table_sim import rules
from tests.table_sim.game import ALL, Game
from tests.table_sim.gestures import palm_place
from tests.table_sim.hand import Hand
from tests.table_sim.space import UP, Array, at_height, heading, unit
from tests.table_sim.world import DIE

SQUARE = ([1, 0, 0, 0], [1, 1, 0, 0], [1, -1, 0, 0], [1, 0, 1, 0], [1, 0, -1, 0], [0, 1, 0, 0])  # each face up


class GameWithHabits(Game):
    _spare: tuple[int, ...] = ()  # scoring dice of the last throw that were not kept

    def _does(self, habit: str, chance: float = 1) -> bool:
        return habit in self.options.habits and self.rng.random() < chance

    def _choose(self, seat: int, faces: dict[int, int], total: int) -> tuple[list[int], bool]:
        keep, banks = super()._choose(seat, faces, total)
        if len(keep) == len(faces) and self._does("bank_hot", 0.6):
            banks = banks or total + rules.points(list(faces.values())) >= self.options.opening
        idle = [die for die in faces if die not in rules.best_keep(faces)]
        if not banks and len(idle) > 1 and self._does("mistakes", 0.5):
            self._note("mistake", seat)
            keep = [*keep, idle[0]]
        self._spare = tuple(die for die in rules.best_keep(faces) if die not in keep)
        return keep, banks

    def _set_aside(self, hand: Hand, keep: list[int], row: list[Array], already: int) -> None:
        if self._does("stay"):
            return
        seat = self.hands.index(hand)
        if self._does("two_hands"):
            hand = self.hands[seat + len(self.players)]
        if self._spare and self.options.keep != "away" and self._does("take_back"):
            self._note("take_back", seat)
            super()._set_aside(hand, [*keep, self._spare[0]], row, already)
            self.act.withdraw(hand)
            self.act.pause(0.5, 1.5)
        else:
            super()._set_aside(hand, keep, row, already)
        if self._does("two_hands"):
            self.act.move(hand, "loose", hand.home, self.rng.uniform(1.5, 4), wait=0)

    def _gather(self, seat: int, dice: list[int]) -> None:
        in_view = [die for die in dice if self.camera.sees(self.stage.where(die), 0.02)]
        if in_view and self._does("fiddle", 0.8 if len(dice) == 1 else 0.35):
            self._note("fiddle", seat)
            self._fiddle(self.hands[seat], in_view[0], turns=int(self.rng.integers(0, 4)))
        super()._gather(seat, dice)

    def _fiddle(self, hand: Hand, die: int, turns: int) -> None:
        act, stage, place = self.act, self.stage, self.stage.where(die)
        act.move(hand, "pinch", place, arc=0.03)
        stage.hold(die, hand, np.zeros(3), UP * 0.2, 0.3)
        act.move(hand, "pinch", place + UP * 0.03 + hand.side * self.rng.uniform(0, 0.06), roll=70)
        for _ in range(turns):
            stage.hold(die, hand, np.zeros(3), np.eye(3)[self.rng.integers(2)] * np.pi / 2, 0.3)
            act.pause(0.6, 1.1)
        act.pause(0.2, 0.6)
        act.move(hand, "pinch", act._beside_others(die, place + heading(self.rng.uniform(0, 6.3)) * 0.01))
        if turns:
            self._lay(die, stage.where(die))
        else:
            stage.let_go(die)
        act.pause(0.05, 0.15)
        act.withdraw(hand, wait=0.7)
        act.pause(0.5, 1.2)

    def _lay(self, die: int, place: Array) -> None:
        """Put a die down with any face up."""
        (w, x, y, z), (c, s, _) = unit(np.array(SQUARE[self.rng.integers(6)], float)), heading(self.rng.uniform(0, 3))
        attitude = [c * w - s * z, c * x - s * y, c * y + s * x, c * z + s * w]
        self.stage.launch({die: (np.concatenate([at_height(place, DIE / 2), attitude]), np.zeros(6))})

    def _hand_over(self, seat: int, following: int) -> None:
        if not self._does("set_down", 0.8):
            return super()._hand_over(seat, following)
        hand, toward = self.hands[seat], self.hands[following]
        self._note("set_down", seat)
        dice = [die for die in ALL if self.camera.sees(self.stage.where(die), -0.05)]
        self.act.scoop(hand, dice)
        place = toward.side * self.rng.uniform(0.02, 0.07 if self.options.tray else max(toward.edge - 0.06, 0.03))
        self.act.move(hand, "claw", at_height(place, 0.012), arc=0.04)
        for index, die in enumerate(dice):
            self._lay(die, place + hand.frame(hand.pose) @ palm_place(index) * self.rng.uniform(1.2, 1.45))
        self.act.pause(0.1, 0.3)
        self.act.move(hand, "open", at_height(place, 0.07), 0.25)
