"""A table at the level of readings: dice are thrown, slid and picked up in front of the real tracker and follower."""

import cmath
import random
from dataclasses import dataclass

from app.following.follower import Follower
from scorer import Game
from vision.motion import Motion
from vision.reading import Box, Die, Doubt, Reading
from vision.tracker import Tracker

SIZE = 60
STEP_S = 1 / 15


@dataclass(frozen=True)
class Noise:
    # For each frame, or each die in each frame:
    dropped_frame: float = 0
    missed: float = 0
    false_die: float = 0
    misread: float = 0
    jitter: float = 0  # of a box, in die sizes
    # For as long as a thrown die lies there:
    stays_unsure: float = 0
    stays_misread: float = 0  # and unsure
    stays_passed_over: float = 0
    bump: float = 0  # of the camera, for each throw


QUIET = Noise()


@dataclass(eq=False)
class Piece:
    value: int
    at: complex
    confidence: float = 0.99
    seen_as: int = 0  # if it is misread
    flaw: Doubt | None = None
    hidden: bool = False
    passed_over: bool = False


def sighting(value, at, confidence=0.99, flaw=None):
    chances = tuple(confidence if face == value else (1 - confidence) / 6 for face in range(1, 7))
    return Die(Box(0, 0, SIZE, SIZE).around(at), chances, flaw)


class Stage:
    def __init__(self, game=None, lying=(), noise=QUIET, seed=0, **follower):
        self.follower = Follower(game or Game.start(["A", "B"]), **follower)
        self.tracker, self.rng, self.noise = Tracker(), random.Random(seed), noise
        self.time, self.camera, self.sway = 0.0, 0j, 0.0
        self.rests, self.pieces = [], []
        self._noticed = 0j
        for value in lying:
            self.pieces.append(Piece(value, self._free_place()))
        self.wait(1)

    @property
    def game(self):
        return self.follower.game

    @property
    def prompt(self):
        return self.follower.prompt

    @property
    def throws(self):
        return [rest.values for rest in self.rests if rest.thrown]

    def answer(self, label):
        self.follower.choose(next(choice for choice in self.prompt.choices if choice.label.startswith(label)))

    def frame(self, moving=(), intrusions=()):
        rng, noise = self.rng, self.noise
        self.time += STEP_S
        if rng.random() < noise.dropped_frame:
            return
        drift = self.sway * SIZE * (cmath.exp(1.3j * self.time) + 0.2 * cmath.exp(9j * self.time))
        offset, dice, passed_over = self.camera + drift, [], []
        for piece in self.pieces:
            at = piece.at + offset + complex(rng.gauss(0, 1), rng.gauss(0, 1)) * noise.jitter * SIZE
            if piece.hidden or rng.random() < noise.missed:
                continue
            if piece.passed_over:
                passed_over.append(sighting(1, at).box)
            elif rng.random() < noise.misread:
                dice.append(sighting(rng.randint(1, 6), at, rng.uniform(0.3, 0.9)))
            else:
                dice.append(sighting(piece.seen_as or piece.value, at, piece.confidence, piece.flaw))
        dice += [sighting(value, at + offset, confidence) for value, at, confidence in moving]
        if rng.random() < noise.false_die:
            dice.append(sighting(rng.randint(1, 6), self._free_place() + offset, rng.uniform(0.2, 0.9)))
        # The pixels show a slow drift, but a bump is too fast for them.
        motion, self._noticed = Motion(shift=drift - self._noticed, intrusions=intrusions), drift
        if rest := self.tracker.see(self.time, Reading(tuple(dice), tuple(passed_over)), motion):
            self.rests.append(rest)
            self.follower.see(rest)
        self.follower.tick(self.time)

    def wait(self, seconds=1.5):
        for _ in range(round(seconds / STEP_S)):
            self.frame()

    def throw(self, *values, wait=1.5, at=None, late=0.0, **looks):
        """Roll dice in. `late` keeps the last one rolling for that much longer."""
        rng, flights = self.rng, []
        for index, value in enumerate(values):
            piece = Piece(value, at if at is not None and index == 0 else self._free_place(), hidden=True)
            self._spoil(piece)
            self.pieces.append(piece)
            flights.append(
                (piece, rng.uniform(0.4, 0.8) + late * (index == len(values) - 1), complex(rng.uniform(-300, 300), 500))
            )
        for key, value in looks.items():
            setattr(flights[-1][0], key, value)
        began = self.time
        while any(piece.hidden for piece, _, _ in flights):
            moving = []
            for piece, seconds, way in flights:
                left = 1 - (self.time - began) / seconds
                piece.hidden = left > 0
                if left > 0 and rng.random() < 0.35 + 0.6 * (1 - left):  # fast dice are a blur
                    face = piece.value if left < 0.12 else rng.randint(1, 6)
                    moving.append((face, piece.at + way * left**1.5, rng.uniform(0.4, 0.99)))
            self.frame(moving)
        self.wait(wait)
        return [piece for piece, _, _ in flights]

    def slide(self, pieces, covered=False, wait=0.5):
        """To the side, one by one. `covered` hides each under the hand on its way."""
        for piece in pieces:
            start, end = piece.at, self._free_place(left=40, right=250)
            piece.hidden = True
            for step in range(1, 7):
                self.frame(
                    [] if covered else [(piece.value, start + (end - start) * step / 7, self.rng.uniform(0.7, 0.99))]
                )
            piece.at, piece.hidden = end, False
        self.wait(wait)

    def pick_up(self, pieces=None, wait=0.7):
        for piece in list(self.pieces if pieces is None else pieces):
            self.pieces.remove(piece)
            self.frame()
        self.wait(wait)

    def knock(self, piece, value):
        piece.hidden = True
        for step in (0.4, 0.8):
            self.frame([(self.rng.randint(1, 6), piece.at + step * SIZE, 0.6)])
        piece.at, piece.value, piece.hidden = piece.at + 1.1 * SIZE, value, False

    def bump(self):
        self.camera += cmath.rect(self.rng.uniform(0.3, 2) * SIZE, self.rng.uniform(0, 6.3))

    def _spoil(self, piece):
        luck, noise = self.rng.random(), self.noise
        if luck < noise.stays_passed_over:
            piece.passed_over = True
        elif luck < noise.stays_passed_over + noise.stays_misread:
            piece.seen_as, piece.confidence = piece.value % 6 + 1, 0.6
        elif luck < noise.stays_passed_over + noise.stays_misread + noise.stays_unsure:
            piece.confidence = 0.6

    def _free_place(self, left=350, right=1200):
        while True:
            at = complex(self.rng.uniform(left, right), self.rng.uniform(60, 660))
            if all(abs(at - piece.at) > 1.1 * SIZE for piece in self.pieces):
                return at
