"""A drawn table with an arm over it, and networks that are told what lies there.

It shares nothing with the simulator that the odds are fitted on, and it costs no network's time.
"""

import random
from dataclasses import dataclass

import cv2
import numpy as np

from vision import Box, Die, Doubt, Frame, Reader, Reading
from vision.detect.classifier import FACES, Faces
from vision.detect.finder import Candidate
from vision.evidence import Gap, Scene
from vision.pipeline import Pipeline
from vision.throws import throw_in

WIDTH, HEIGHT, SIZE = 480, 270, 18
RIGHT, LEFT = complex(WIDTH + 120, 150), complex(-120, 150)
PALM = 2.4 * SIZE


@dataclass(eq=False)
class Piece:
    value: int
    at: complex
    confidence: float = 0.99
    flaw: Doubt | None = None
    blurred: bool = False  # drawn, and not read
    in_fingers: bool = False  # in view though the hand is there


def _point(at):
    return round(at.real), round(at.imag)


class ToldNetworks:
    """Stands in for the finder and the classifier. Which parts of which frames they are asked about is for real."""

    def __init__(self, dice_in_view):
        self.finder, self._dice = self, dice_in_view
        self._flaws = [None, *Doubt]

    def find(self, image, zoom=1.0, within=None):
        boxes = [die.box for die in self._dice()]
        return [Candidate(box, 0.9) for box in boxes if within is None or any(map(box.shared_area, within))]

    def find_enlarged(self, image, part, scale):
        return self.find(image, within=[part])

    def classify(self, image, boxes, turns, hasty=False):
        chances = np.zeros((len(boxes), 8))  # the last column carries the flaw
        for row, box in zip(chances, boxes, strict=True):
            there = (die for die in self._dice() if die.box.shared_area(box))
            if die := min(there, key=lambda die: abs(die.box.centre - box.centre), default=None):
                row[FACES], row[-1] = die.chances, self._flaws.index(die.flaw)
        return Faces(chances, np.zeros((len(boxes), 3)), np.zeros((len(boxes), 4)))

    def conclude(self, image, candidates, classify, closer):
        boxes = [box for box, _ in candidates]
        rows = zip(boxes, (self.classify if closer else classify)(image, boxes, 0).chances.tolist(), strict=True)
        return Reading(tuple(Die(box, tuple(row[FACES]), self._flaws[int(row[-1])]) for box, row in rows if any(row)))


class ToldReader(Reader):
    def __init__(self, dice_in_view):
        self._looks = ToldNetworks(dice_in_view)


class Stage:
    def __init__(self, lying=(), rate=15, plain=False):
        self.rng, self.step, self.time = random.Random(1), 1 / rate, 0.0
        self.pieces, self.evidence = [], []
        self.home = self.hand = RIGHT
        self.camera, self.light, self.mug = 0j, 1.0, None
        grain = np.random.default_rng(0).normal(0, 0 if plain else 60, (HEIGHT + 80, WIDTH + 80, 1))
        self._table = (cv2.GaussianBlur(grain, (0, 0), 3)[..., None] + (70, 110, 50)).astype(np.uint8)
        self.observer = Pipeline(ToldReader(self.dice_in_view))
        for value in lying:
            self.pieces.append(Piece(value, self.free_place()))
        self.wait(1)

    @property
    def scenes(self):
        return [each for each in self.evidence if isinstance(each, Scene)]

    @property
    def gaps(self):
        return [each for each in self.evidence if isinstance(each, Gap)]

    @property
    def seen(self):
        return list(filter(None, map(throw_in, self.evidence)))

    @property
    def throws(self):
        return [throw.values for throw in self.seen]

    def dice_in_view(self):
        dice = []
        for piece in self.pieces:
            along = np.clip(((piece.at - self.hand) / (self.home - self.hand + 1e-6)).real, 0, 1)
            under_arm = abs(piece.at - self.hand - along * (self.home - self.hand)) < 0.6 * PALM
            if piece.in_fingers or not (piece.blurred or under_arm or abs(piece.at - self.hand) < PALM):
                rest = (1 - piece.confidence) / 6
                chances = tuple(piece.confidence if face == piece.value else rest for face in range(1, 7))
                dice.append(Die(Box(0, 0, SIZE, SIZE).around(piece.at + self.camera), chances, piece.flaw))
        return [die for die in dice if 0 < die.box.centre.real < WIDTH]

    def picture(self):
        left, top = _point(40 + 40j - self.camera)
        image = self._table[top : top + HEIGHT, left : left + WIDTH].copy()

        def draw(pieces):
            for piece in pieces:
                corners = (_point(piece.at + self.camera + corner * SIZE / 2) for corner in (-1 - 1j, 1 + 1j))
                # Whatever changes how it is read must show in the picture, or it is not read again.
                blue = 110 + 24 * piece.value
                green, red = 155 + 100 * piece.confidence, 195 if piece.blurred else 235
                cv2.rectangle(image, *corners, (blue, green, red), -1)

        draw(self.pieces)
        if self.mug:
            cv2.circle(image, _point(self.mug + self.camera), 2 * SIZE, (200, 120, 60), -1)
        cv2.line(image, _point(self.hand), _point(self.home), (130, 160, 215), round(1.2 * PALM))
        cv2.circle(image, _point(self.hand), round(PALM), (130, 160, 215), -1)
        draw(piece for piece in self.pieces if piece.in_fingers)
        # A camera's noise, without which every still moment would look frozen.
        image[:10, :10] = 80 + 4 * (round(self.time / self.step) % 3)
        return cv2.convertScaleAbs(image, alpha=self.light)

    def frame(self, image=None):
        self.time += self.step
        self.evidence += self.observer.see(Frame(self.picture() if image is None else image, self.time))

    def during(self, seconds):
        """Yields the share that has passed, and takes a frame after each."""
        count = max(round(seconds / self.step), 1)
        for done in range(1, count + 1):
            yield done / count
            self.frame()

    def wait(self, seconds):
        for _ in self.during(seconds):
            pass

    def reach(self, to, seconds=0.5, holding=()):
        start = self.hand
        for share in self.during(seconds):
            moved = start + (to - start) * share * share * (3 - 2 * share) - self.hand
            self.hand += moved
            for piece in holding:
                piece.at += moved

    def withdraw(self, wait=0.8):
        self.reach(self.home)
        self.wait(wait)

    def pick_up(self, pieces=None):
        for piece in list(self.pieces if pieces is None else pieces):
            self.reach(piece.at, 0.5 if self.hand == self.home else 0.2)
            self.pieces.remove(piece)
        self.withdraw()

    def throw(self, *values, wait=1.0, late=0.0, **looks):
        """`late` keeps the last die rolling for that much longer, and `looks` is how it is read."""
        source = self.home + (complex(WIDTH / 2, 150) - self.home) * 0.5
        self.reach(source, 0.4)
        flights = []
        for value in values:
            goal = self.free_place([goal for _, _, goal, _ in flights])
            flights.append((Piece(value, source), value, goal, self.rng.uniform(0.45, 0.7)))
        flights[-1] = (*flights[-1][:3], flights[-1][3] + late)
        self.pieces += [piece for piece, *_ in flights]
        for share in self.during(0.7 + late):
            self.hand = source + (self.home - source) * min(1, share * (0.7 + late) / 0.7) ** 2
            for piece, value, goal, seconds in flights:
                left = max(1 - share * (0.7 + late) / seconds, 0)
                piece.at = goal + (source - goal) * left**1.5
                piece.value = value if left < 0.1 else self.rng.randint(1, 6)
                piece.confidence = self.rng.uniform(0.5, 0.99) if left else 0.99
                piece.blurred = self.rng.random() < left
            vars(flights[-1][0]).update(looks)
        self.wait(wait) if wait else None
        return [piece for piece, *_ in flights]

    def slam(self, *values):
        spot = complex(WIDTH / 2, HEIGHT / 2)
        self.reach(spot, 0.4)
        self.pieces += [Piece(value, spot + 1.4 * SIZE * 1j ** (place / 1.5)) for place, value in enumerate(values)]
        self.wait(0.8)
        self.withdraw()

    def drop(self, *values, linger=0.8):
        """Under the hand, where they stay hidden until it leaves."""
        self.reach(spot := complex(WIDTH / 2, HEIGHT / 2), 0.4)
        self.pieces += [Piece(value, spot + 1.7 * SIZE * 1j ** (place / 1.5)) for place, value in enumerate(values)]
        self.wait(linger)
        self.withdraw()

    def carry(self, piece, to=None, in_view=False):
        self.reach(piece.at)
        piece.in_fingers = in_view
        self.reach(to or self.free_place(left=380, right=450), 0.6, [piece])
        self.wait(0.15)
        piece.in_fingers = False

    def free_place(self, taken=(), left=150, right=330):
        while True:
            at = complex(self.rng.uniform(left, right), self.rng.uniform(40, HEIGHT - 40))
            if all(abs(at - other) > 1.6 * SIZE for other in [*taken, *(piece.at for piece in self.pieces)]):
                return at
