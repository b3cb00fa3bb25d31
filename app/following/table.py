"""The follower's memory of which dice on the table are which."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorer.keeps import FACES, Dice
from vision.reading import Box, Die
from vision.tracker import Rest, TableDie

KNOCK_REACH = 2.2  # die sizes


@dataclass
class Table:
    throw: dict[int, int] = field(default_factory=dict)  # the last throw's recorded values, by identity
    kept: set[int] = field(default_factory=set)  # from earlier throws of the turn
    in_view: tuple[TableDie, ...] = ()  # at the last rest

    def record(self, rest: Rest, same_turn: bool) -> None:
        earlier = self.kept | set(self.throw) if same_turn else set()
        self.throw = {thrown.identity: thrown.die.value for thrown in rest.thrown}
        self.kept = earlier - set(self.throw)  # dice thrown to the values that they had keep their identities

    def correct(self, dice: Dice) -> None:
        """Follow a fix made on the screen. More than one changed die makes it another throw."""
        wrong, right = Counter(self.throw.values()) - Counter(dice), Counter(dice) - Counter(self.throw.values())
        if wrong.total() == right.total() == 1:
            identity = next(identity for identity, value in self.throw.items() if value in wrong)
            self.throw[identity] = next(iter(right))
        elif wrong or right:
            self.throw = {}

    def of_throw(self, dice: tuple[TableDie, ...]) -> Dice:
        """The recorded values of those of `dice` that came with the last throw."""
        return tuple(sorted(self.throw[die.identity] for die in dice if die.identity in self.throw))

    def with_returned(self, rest: Rest) -> Rest | None:
        """The rest, if a lying die that has been out of sight is counted as thrown."""
        seen = {die.identity for die in self.in_view}
        returned = tuple(die for die in rest.lying if die.identity not in seen or die in rest.uncovered)
        if len(returned) != 1:
            return None
        return replace(
            rest, thrown=rest.thrown + returned, lying=tuple(die for die in rest.lying if die not in returned)
        )

    def knocked(self, rest: Rest) -> tuple[TableDie, TableDie] | None:
        """The one die that has left its place since the last rest, and the new die next to that place."""
        staying = {die.identity for die in rest.lying}
        gone = [die for die in self.in_view if die.identity not in staying]
        kept = [die for die in gone if die.identity in self.kept]
        if len(kept or gone) != 1:
            return None
        old = (kept or gone)[0]
        new = min(rest.thrown, key=lambda die: abs(die.die.box.centre - old.die.box.centre))
        return (old, new) if abs(new.die.box.centre - old.die.box.centre) < KNOCK_REACH * old.die.box.size else None

    def pardon(self, rest: Rest, old: TableDie, new: TableDie) -> Rest:
        """The rest without the knocked die, whose recorded value stands."""
        if old.identity in self.throw:
            self.throw[new.identity] = self.throw[old.identity]
            del self.throw[old.identity]
        else:
            self.kept.add(new.identity)
        return without(rest, new)


def without(rest: Rest, die: TableDie) -> Rest:
    return replace(rest, thrown=tuple(other for other in rest.thrown if other is not die), lying=(*rest.lying, die))


def completed(first: Rest, second: Rest) -> Rest:
    """The throw made of what still lies from `first`, and the dice thrown in `second`."""
    earlier = {die.identity: die for die in first.thrown}
    staying = tuple(earlier[die.identity] for die in second.lying if die.identity in earlier)
    doubts = tuple(dict.fromkeys([*second.doubts, *(die.die.doubt for die in staying if die.die.doubt)]))
    lying = tuple(die for die in second.lying if die.identity not in earlier)
    return replace(second, thrown=staying + second.thrown, lying=lying, doubts=doubts)


def confirmed(rest: Rest, values: Sequence[int]) -> Rest:
    """The throw with the values that a player has given. The surest dice keep their identity first."""
    unmatched = sorted(rest.thrown, key=lambda thrown: -thrown.die.confidence)
    pairs, changed = [], []
    for value in values:
        if same := next((thrown for thrown in unmatched if thrown.die.value == value), None):
            unmatched.remove(same)
            pairs.append((same.identity, same.die.box, value))
        else:
            changed.append(value)
    places = [(thrown.identity, thrown.die.box) for thrown in unmatched]
    places += [(-1 - index, Box(0, 0, 1, 1)) for index in range(len(changed))]  # dice that the camera missed
    pairs += [(*place, value) for place, value in zip(places, changed, strict=False)]
    dice = (
        TableDie(identity, Die(box, tuple(float(face == value) for face in FACES))) for identity, box, value in pairs
    )
    return replace(rest, thrown=tuple(dice), doubts=())
