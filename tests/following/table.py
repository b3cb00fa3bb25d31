"""A table told as evidence, so that the follower is tested apart from the tracker and its fitted odds."""

import itertools
from dataclasses import dataclass

from app.following.follower import Follower
from scorer import Game, Rules
from scorer.editing.mending import mended
from scorer.mends import Mend
from scorer.notation.lines import read_line
from vision.evidence import Arrival, Gap, Scene, Tick
from vision.reading import Box, Die, Doubt

RIGHT, LEFT, FAR = 0, 180, -90


@dataclass(eq=False)
class Piece:
    identity: int
    die: Die


def die(value, other=None, flaw=None):
    """A die that is clearly read, or that may as well show `other`."""
    chances = {value: 0.55, other: 0.43} if other else {value: 0.99}
    return Die(Box(0, 0, 30, 30), tuple(chances.get(face, 0.002) for face in range(1, 7)), flaw)


def cocked(value):
    return die(value, flaw=Doubt.COCKED)


class Table:
    def __init__(self, game=None, following=True, **rules):
        self.lines, self.proposals = [], []
        game = game or Game.start(["A", "B"], Rules(**{"opening": 0} | rules))
        self.follower = Follower(game, following, self.lines.append)
        self.pieces, self.covered, self.time = [], [], 0.0
        self._identities = itertools.count(1)

    @property
    def game(self):
        return self.follower.game

    @property
    def asked(self):
        return [question.kind.value for question in self.follower.questions]

    @property
    def question(self):
        """The first, as a player reads it."""
        prompt = self.follower.questions[0]
        return prompt.text, [*map(prompt.label, prompt.choices)]

    @property
    def note(self):
        return self.follower.notes[-1]

    def answer(self, label, prompt=None):
        prompt = prompt or (self.follower.questions or self.follower.notes)[-1]
        key = {prompt.label(choice): prompt.key(choice) for choice in prompt.choices}[label]
        if isinstance(mend := self.follower.answer(prompt.id, key), Mend):
            self.follower.told(mended(self.game, mend), self.game.line_count)

    def tap(self, *moves):
        self.follower.told(self.game.play(*moves), self.game.line_count)

    def mend(self, line):
        self.follower.told(mended(self.game, read_line(f"mend {line}")), self.game.line_count)

    def undo(self, *instead):
        self.follower.told(self.game.undo().play(*instead), self.game.line_count - 1)

    def wait(self, seconds):
        for _ in range(seconds):
            self.time += 1
            self.follower.see(Tick(self.time))

    def arrive(self, dice, thrown, handed_over=-8.0, side=None, twins=(), members=(), displaced=(), after=3):
        self.wait(after)
        new = [Piece(next(self._identities), each if isinstance(each, Die) else die(each)) for each in dice]
        arrivals = tuple(
            Arrival(piece.identity, piece.die, 6.0 if odds is None else odds, *(it and it.identity for it in was))
            for piece, odds, *was in itertools.zip_longest(new, members, twins, displaced)
        )
        lying = {piece.identity: piece.die for piece in self.pieces if piece not in self.covered}
        hidden = tuple(piece.identity for piece in self.covered)
        self.time += 0.25
        if proposal := self.follower.see(Scene(self.time, arrivals, lying, hidden, thrown, handed_over, side)):
            self.proposals.append(proposal)
        self.pieces += new
        return new

    def throw(self, *dice, take=None, odds=8.0, **options):
        """Pick up the dice that show `take`, or all of them, and throw these."""
        self.take(*([piece.die.value for piece in self.pieces] if take is None else take))
        return self.arrive(dice, odds, **options)

    def take(self, *values):
        """Of dice that show the same, those that came last are taken."""
        taken = []
        for value in values:
            taken.append(next(piece for piece in reversed(self.pieces) if piece.die.value == value))
            self.pieces.remove(taken[-1])
        return taken

    def move(self, *values, odds=-8.0):
        return self.arrive(values, odds, twins=self.take(*values), after=1)

    def hand_over(self, *dice, odds=6.0, **options):
        self.pieces.clear()
        return self.arrive(dice, 0.0, odds, **options)

    def look(self):
        self.arrive((), 0.0, after=0)

    def gap(self, seconds):
        self.time += seconds
        self.follower.see(Gap(self.time, seconds))
