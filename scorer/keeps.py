"""What dice score. The game, the advice and the screens all take their keeps from here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, permutations
from types import MappingProxyType

from scorer.combinations import WIN, Combinations, own_scores
from scorer.errors import BadDice, BadKeep
from scorer.numbers import DICE
from scorer.rules import STANDARD, Rules

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)


def as_dice(values: Iterable[int]) -> Dice:
    """One to six real faces, sorted."""
    dice = tuple(values)
    for value in dice:
        if isinstance(value, bool) or value not in FACES:
            raise BadDice("a die shows 1 to 6, not {value}", value=value)
    if not 1 <= len(dice) <= DICE:
        raise BadDice("there must be one to six dice, not {count}", count=len(dice))
    return tuple(sorted(map(int, dice)))


def spell(dice: Iterable[int]) -> str:
    return "-".join(map(str, dice))


def holds(whole: Iterable[int], part: Iterable[int]) -> bool:
    return Counter(part) <= Counter(whole)


def alike(face: int, count: int, rules: Rules) -> int:
    """The points for three or more of one face as a single combination; 0 if there is none."""
    triple = rules.three_ones if face == 1 else 100 * face
    extra = count - 3
    if extra == 0:
        return triple
    return {"double": triple << extra, "add": triple * (extra + 1), "flat": 1000 * extra, "none": 0}[rules.alike]


def _combinations(rules: Rules) -> Iterator[tuple[Dice, int]]:
    yield (1,), 100
    yield (5,), 50
    yield FACES, rules.straight
    yield FACES[:5], rules.short_straight
    yield FACES[1:], rules.short_straight
    for face in FACES:
        for count in range(3, DICE + 1):
            yield (face,) * count, alike(face, count, rules)
    for faces in combinations(FACES, 3):
        yield faces * 2, rules.three_pairs
    for a, b in permutations(FACES, 2):
        yield (a, a, a, a, b, b), rules.four_and_pair
        yield (a, a, a, b, b, b), rules.two_triples
        yield (a, a, a, b, b), rules.full_house and alike(a, 3, rules) + rules.full_house


@lru_cache(maxsize=32)
def _scores(rules: Rules) -> dict[Dice, int]:
    """Every set of dice that splits wholly into combinations, with the points of its best split."""
    own = own_scores(tuple(pair for pair in rules.combinations if pair[1] != WIN))
    built_in = [(dice, points) for dice, points in _combinations(rules) if tuple(sorted(dice)) not in own]
    parts = [(dice, int(points)) for dice, points in (*built_in, *own.items()) if points]
    best: dict[Dice, int] = {(): 0}
    for size in range(DICE):
        for dice, points in [item for item in best.items() if len(item[0]) == size]:
            for more, extra in parts:
                if size + len(more) <= DICE:
                    both = tuple(sorted(dice + more))
                    best[both] = max(best.get(both, 0), points + extra)
    return best


def _extended(dice: Dice, extendable: Dice, scores: dict[Dice, int]) -> int:
    """The best split in which some of the dice join the alike that are set aside; 0 if there is none."""
    face, best = extendable[0], 0
    for count in range(1, dice.count(face) + 1):
        added = scores.get(extendable + (face,) * count, 0) - scores.get(extendable, 0)
        rest = dice[: dice.index(face)] + dice[dice.index(face) + count :]
        if added > 0 and rest in scores:
            best = max(best, added + scores[rest])
    return best


@lru_cache(maxsize=32)
def _winning(own: Combinations) -> list[Dice]:
    return [dice for dice, worth in own_scores(own).items() if worth == WIN]


@lru_cache(maxsize=4096)
def _keeps(throw: Dice, rules: Rules, extendable: Dice) -> Mapping[Dice, int]:
    if wins_at_once(throw, rules):
        return MappingProxyType({})
    scores, found = _scores(rules), {}
    for dice in (dice for count in range(1, len(throw) + 1) for dice in combinations(throw, count)):
        if points := max(scores.get(dice, 0), _extended(dice, extendable, scores) if extendable else 0):
            found[dice] = points
    if not found and len(throw) == DICE and rules.nothing:
        found = {throw: rules.nothing}
    return MappingProxyType(dict(sorted(found.items(), key=lambda keep: (-keep[1], len(keep[0])))))


def legal_keeps(throw: Iterable[int], rules: Rules = STANDARD, extendable: Dice = ()) -> Mapping[Dice, int]:
    """Each legal keep of a throw with its points, the highest first. A bust has none, nor has a throw that wins.

    `extendable` is the three or more alike that are set aside, which count where the rules have `extend`.
    """
    return _keeps(as_dice(throw), rules, extendable if rules.extend else ())


def wins_at_once(throw: Dice, rules: Rules) -> bool:
    return any(holds(throw, dice) for dice in _winning(rules.combinations))


def extendable_after(keep: Dice, throw: Dice, rules: Rules, extendable: Dice) -> Dice:
    """Three alike come from one throw, later dice of that face join them, and hot dice take them all up."""
    if not rules.extend or len(keep) == len(throw):
        return ()
    face = extendable[0] if extendable else next((face for face in keep if keep.count(face) >= 3), 0)
    return extendable + (face,) * keep.count(face)


def points_for(keep: Dice, throw: Dice, rules: Rules, extendable: Dice = ()) -> int:
    """The points for a keep, or an error that says why it cannot be kept."""
    keeps = legal_keeps(throw, rules, extendable)
    if keep in keeps:
        return keeps[keep]
    if not holds(throw, keep):
        raise BadKeep("{keep} is not among the thrown dice, {throw}", keep=spell(keep), throw=spell(throw))
    if sorted(Counter(keep).values()) == [2, 4] and rules.three_pairs:
        raise BadKeep(
            "every kept die must score, and {keep} is not three pairs: the pairs must all differ", keep=spell(keep)
        )
    scoring = max((dice for dice in keeps if holds(keep, dice)), key=len, default=())
    idle = sorted((Counter(keep) - Counter(scoring)).elements())
    raise BadKeep("every kept die must score, and {idle} does not", idle=spell(idle))
