"""What a player does with the dice that are kept."""

from functools import partial

from tests.table_sim.play.gestures import Gestures
from tests.table_sim.play.hand import Hand
from tests.table_sim.play.players import Player
from tests.table_sim.play.space import UP, Array


class Keeping:
    def __init__(self, act: Gestures) -> None:
        self.act, self.way = act, act.options.keep
        self._shows_the_last = act.rng.choice([0.1, 0.5, 0.9])  # how often keepers are moved though no throw follows
        self._turns_them = act.rng.random() < 0.6  # whether keepers from the palm are laid down any way up
        self._row: list[Array] = []
        self._aside: list[int] = []
        self._in_palm: list[int] = []

    def set_aside(self, player: Player, keep: list[int], spare: list[int], last: bool) -> None:
        """`spare` are scoring dice that are not kept, and `last` says that these dice are not thrown on from."""
        act = self.act
        self._row = self._row or act.find_row(player.hand)
        if self.way == "stay" or (last and act.rng.random() > self._shows_the_last):
            return
        if self.way in ("palm", "other_hand", "away"):
            hand = player.hand if self.way == "away" else player.other
            act.pick_up(hand, keep)
            self._in_palm += keep
            if self.way == "other_hand":
                return self._lay_down_meanwhile(hand)
            act.withdraw(hand, "fist", wait=act.rng.uniform(0.3, 1) if self.way == "palm" else 1)
            return self._put_away(hand) if self.way == "away" else None
        if spare and act.does("take_back", 0.7):
            act.carry(player.hand, spare[0], self._row[-1])
            act.withdraw(player.hand)
            act.pause(0.5, 1.5)
        if self.way == "handful":
            act.pick_up(player.hand, keep)
            self._in_palm += keep
            return self._lay_down(player.hand, turned=False)
        for die in keep:
            slides = self.way == "slide" and not act.does("tray")
            (act.slide if slides else act.carry)(player.hand, die, self._place_for(die))
        return None

    def before_throw(self, player: Player, count: int) -> None:
        if count == 6:
            self.after_turn(player)
        elif player.throw == "cupped":  # it takes both hands
            self.act.stage.finish()
            self._lay_down(player.other, self._turns_them)

    def after_throw(self, player: Player) -> None:
        act = self.act
        if act.rng.random() < 0.25:
            self._lay_down(player.other, self._turns_them)
        in_view = [die for die in self._aside if die in act.in_view()]
        if in_view and act.does("tidy", 0.5):
            self._row, self._aside = act.find_row(player.hand), []
            for die in in_view:
                act.carry(player.hand, die, self._place_for(die))

    def after_turn(self, player: Player) -> None:
        self.act.stage.finish()
        self._lay_down(player.other, self._turns_them)
        self._row, self._aside = [], []

    def _place_for(self, die: int) -> Array:
        self._aside.append(die)
        return self._row[len(self._aside) - 1]

    def _lay_down(self, hand: Hand, turned: bool) -> None:
        if dice := self._in_palm:
            self._in_palm = []
            self.act.put_down(hand, {die: self._place_for(die) for die in dice}, turned)
            self.act.withdraw(hand, wait=0.5)

    def _lay_down_meanwhile(self, hand: Hand) -> None:
        """While the first hand gathers and throws the rest."""
        act, seconds = self.act, self.act.rng.uniform(0.4, 2.5) * self.act.options.slowness
        places, self._in_palm = {die: self._place_for(die) for die in self._in_palm}, []
        act.move(hand, "pinch", sum(places.values()) / len(places) + UP * 0.005, seconds, arc=0.04, wait=0)
        for die, place in places.items():
            act.stage.later(seconds, partial(act.lay, die, place, act.stage.value(die)))
        act.stage.later(seconds + 0.1, lambda: act.set_off(hand))

    def _put_away(self, hand: Hand) -> None:
        self.act.put_away(hand, self._in_palm)
        self._in_palm = []
