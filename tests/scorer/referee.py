"""The game by brute force, straight from the rule sheet. It shares no code with the scorer.

Its rules are a plain dict of every setting, and it plays the words of a written game. Its players stay in their seats.
"""

from collections import Counter
from functools import cache
from itertools import combinations


class Refused(Exception):
    pass


def require(allowed):
    if not allowed:
        raise Refused


def own_value(dice, own):
    counts = sorted(Counter(dice).values())
    by_digits = [value for pattern, value in own if pattern == "".join(map(str, dice))]
    by_letters = [value for pattern, value in own if pattern.isalpha() and sorted(Counter(pattern).values()) == counts]
    return next(iter(by_digits + by_letters), None)


def as_one_combination(dice, rules):
    if (own := own_value(dice, [pair for pair in rules["combinations"] if pair[1] != "win"])) is not None:
        return own
    shape, most = sorted(Counter(dice).values()), Counter(dice).most_common(1)[0][0]
    triple = rules["three_ones"] if most == 1 else 100 * most
    if len(shape) == 1 and len(dice) > 3:
        ladder = {"double": (2, 4, 8), "add": (2, 3, 4), "none": (0, 0, 0)}.get(rules["alike"])
        return triple * ladder[len(dice) - 4] if ladder else (1000, 2000, 3000)[len(dice) - 4]
    if dice in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)):
        return rules["short_straight"]
    return {
        (1,): {1: 100, 5: 50}.get(most, 0),
        (3,): triple,
        (1, 1, 1, 1, 1, 1): rules["straight"],
        (2, 2, 2): rules["three_pairs"],
        (2, 4): rules["four_and_pair"],
        (3, 3): rules["two_triples"],
        (2, 3): triple + rules["full_house"] if rules["full_house"] else 0,
    }.get(tuple(shape), 0)


def subsets(dice):
    return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}


def without(dice, part):
    return tuple(sorted((Counter(dice) - Counter(part)).elements()))


@cache
def best_split(dice, frozen_rules):
    """None if some die is left over in every split."""
    splits, rules = [], dict(frozen_rules)
    for part in subsets(dice):
        if (points := as_one_combination(part, rules)) and part[0] == dice[0]:
            rest = best_split(without(dice, part), frozen_rules) if part != dice else 0
            splits += [] if rest is None else [points + rest]
    return max(splits, default=None)


def is_win(throw, rules):
    return any(own_value(part, rules["combinations"]) == "win" for part in subsets(throw))


def keeps(throw, rules, aside=()):
    """`aside` has each keep since the last hot dice."""
    frozen, found = tuple(rules.items()), {}
    triples = [at for at, keep in enumerate(aside) if max(Counter(keep).values()) >= 3]
    row = ()
    if rules["extend"] and triples:
        face = Counter(aside[triples[0]]).most_common(1)[0][0]
        row = tuple(die for keep in aside[triples[0] :] for die in keep if die == face)
    for keep in subsets(throw):
        ways = [best_split(keep, frozen)]
        for joining in subsets(tuple(die for die in keep if die in row)):
            added = (best_split(row + joining, frozen) or 0) - (best_split(row, frozen) or 0)
            rest = best_split(without(keep, joining), frozen) if joining != keep else 0
            ways.append(added + rest if added > 0 and rest is not None else None)
        if any(ways):
            found[keep] = max(filter(None, ways))
    if is_win(throw, rules):
        return {}
    return found or ({throw: rules["nothing"]} if len(throw) == 6 and rules["nothing"] else {})


class Referee:
    """Seats count from 0. A move that is not allowed raises `Refused`, and changes nothing."""

    def __init__(self, players, rules, first):
        self.rules, self.coming = dict(rules), {}
        self.order = [(first + step) % players for step in range(players)]
        self.turns = [[] for _ in self.order]
        self.has_banked, self.busts, self.scored_at = [False] * players, [0] * players, [0] * players
        self.waiting, self.in_it = list(self.order), list(self.order)
        self.last_round = self.play_off = False
        self.offer, self.winners, self.clock = None, [], 0
        self.pick_up()

    def pick_up(self):
        self.points, self.aside, self.left, self.table = 0, [], self.rules["dice"], ()
        self.begun = self.may_bank = False

    def play(self, word, detail=None):
        require(not self.winners)
        getattr(self, word)(*([] if detail is None else [detail]))

    def total(self, seat):
        return sum(self.turns[seat])

    @property
    def seat(self):
        return None if self.winners else self.waiting[0]

    @property
    def opened(self):
        return self.has_banked[self.seat] or not self.rules["opening"]

    def throw(self, dice):
        require(not self.table and len(dice) == self.left)
        if is_win(dice, self.rules):
            self.turns[self.seat].append(0)
            self.winners = [self.seat]
        elif keeps(dice, self.rules, self.aside):
            self.table, self.begun = dice, True
        else:
            self.bust(self.rules["first_bust"] if len(dice) == self.rules["dice"] else 0)

    def keep(self, dice):
        require(self.table and dice in (legal := keeps(self.table, self.rules, self.aside)))
        self.points += legal[dice]
        self.left, self.aside, self.table, self.may_bank = self.left - len(dice), [*self.aside, dice], (), True
        if not self.left:
            self.left, self.aside = self.rules["dice"], []

    def piggyback(self):
        require(self.rules["piggyback"] and self.offer and not self.begun and self.opened)
        require(self.offer[0] != self.seat)
        (_, self.points, self.left, self.aside), self.begun = self.offer, True

    def bank(self):
        require(self.may_bank and not self.table)
        offer = (self.seat, self.points, self.left, self.aside) if self.rules["piggyback"] else None
        self.score(self.points, offer, hot=self.left == self.rules["dice"])

    def turn(self, points):
        if points > 0:
            self.score(points)
        elif points < 0:
            self.busts[self.seat] = 0
            self.write(points)
        else:
            self.bust()

    def bust(self, fine=0):
        self.busts[self.seat] += self.opened
        if self.busts[self.seat] == 3:
            self.busts[self.seat], fine = 0, fine + self.rules["bust_penalty"]
        self.write(-fine if self.opened else 0)

    def skip(self):
        self.write(0)

    def end(self):
        self.declare()

    def new_rules(self, settings):
        target, wanted = settings.get("target", self.rules["target"]), self.rules | self.coming | settings
        require(max(wanted["opening"], wanted["least_bank"]) <= target)
        require(not self.last_round or (target, wanted["finish"]) == (self.rules["target"], self.rules["finish"]))
        require(target == self.rules["target"] or target > max(map(self.total, self.order)))
        self.rules["target"], self.coming = target, self.coming | settings
        if not self.begun:
            self.next_turn()

    def score(self, points, offer=None, hot=False):
        rules, short = self.rules, self.rules["target"] - self.total(self.seat)
        exact = rules["finish"] == "exact" and not self.play_off
        if not (exact and points >= short):
            require(points >= rules["least_bank"] and (self.opened or points >= rules["opening"]))
            require(not (hot and rules["hot_dice"] == "must_throw"))
        self.busts[self.seat] = 0
        if exact and points > short:
            self.write(0)
        else:
            self.has_banked[self.seat] = True
            self.write(points, offer)

    def write(self, points, offer=None):
        seat, self.offer = self.waiting.pop(0), offer
        while points < 0 and not self.rules["below_zero"] and self.total(seat) + points < 0:
            points += 50
        self.turns[seat].append(points)
        self.clock += 1
        self.scored_at[seat] = self.clock if points else self.scored_at[seat]
        if self.total(seat) >= self.rules["target"] and not self.last_round:
            self.last_round, at = True, self.order.index(seat)
            others = self.order[at + 1 :] + self.order[:at]
            self.waiting = {"first": [], "one_more_turn": others}.get(self.rules["finish"], self.waiting)
        if not self.waiting and not self.last_round:
            self.waiting = list(self.order)
        elif not self.waiting and self.rules["tie"] == "play_off" and len(self.leaders()) > 1:
            self.play_off, self.in_it, self.waiting = True, self.leaders(), self.leaders()
        elif not self.waiting:
            self.declare()
            return
        self.next_turn()

    def next_turn(self):
        if self.last_round:
            self.coming.pop("finish", None)
        if any(self.coming.get(key, self.rules[key]) != self.rules[key] for key in ("dice", "extend")):
            self.offer = None
        self.rules, self.coming = self.rules | self.coming, {}
        self.pick_up()

    def leaders(self):
        return [seat for seat in self.in_it if self.total(seat) == max(map(self.total, self.in_it))]

    def declare(self):
        leaders = self.leaders()
        first = min(self.scored_at[seat] for seat in leaders)
        self.winners = sorted(s for s in leaders if self.rules["tie"] != "first" or self.scored_at[s] == first)
