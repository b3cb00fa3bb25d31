"""The reader on photos that it was not trained on, for choosing thresholds. Needs the `train` extra.

python -m tests.benchmarks.held_out [RENDERS]
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import chain, product

import numpy as np

from models.training.augment import degrade, relight
from models.training.photos import Data, labelled_set
from models.training.render.layouts import random_scene
from models.training.render.surfaces import Surfaces
from tests.benchmarks.altered import burnt_out, dappled, striped
from tests.support import DICE
from vision import Reader


def renders(count):
    """Fresh scenes in which every die is whole, in the frame, and at least 20 pixels wide."""
    rng, surfaces = np.random.default_rng(100), Surfaces([*chain(*Data((DICE,)).without_dice())])
    while count:
        scene, values = random_scene(rng, surfaces, (640, 480))
        low, high = scene.boxes[:, :2], scene.boxes[:, 2:]
        if values and (low > 0).all() and (high < (640, 480)).all() and (high - low >= 20).all():
            count -= 1
            yield degrade(rng, relight(rng, scene.image), blur=1.0), scene.boxes, values


def report(name, examples):
    reader, rows, dice = Reader(threads=1), [], []
    for image, boxes, values in examples:
        reading = reader.read(image)
        plain = replace(reading, hints=(), dice=tuple(replace(die, chances=(1.0,)) for die in reading.dice))
        rows.append(
            (reading.values == sorted(values), plain.sure, min((die.confidence for die in reading.dice), default=0))
        )
        centres = (boxes[:, :2] + boxes[:, 2:]) @ (0.5, 0.5j)
        for die in reading.dice:
            nearest = np.abs(centres - die.box.centre).argmin()
            dice.append(
                (
                    die.confidence,
                    values[nearest] == die.value and abs(centres[nearest] - die.box.centre) < die.box.size / 2,
                )
            )
    right, flawless, least = map(np.array, zip(*rows, strict=True))
    print(f"{name}: {right.sum()} of {len(right)} exact")
    for threshold in (0.5, 0.7, 0.85, 0.9, 0.95):
        sure = flawless & (least >= threshold)
        print(f"  sure at {threshold:4}: {sure.sum():4}, of which wrong {(sure & ~right).sum()}")
    bins = Counter((int(np.digitize(confidence, (0.5, 0.7, 0.85, 0.95))), hit) for confidence, hit in dice)
    for index, label in enumerate(("under 0.5", "0.5-0.7", "0.7-0.85", "0.85-0.95", "over 0.95")):
        print(f"  confidence {label:10} {bins[index, True]:4} of {bins[index, True] + bins[index, False]:4} dice right")


if __name__ == "__main__":
    photos = [*chain(*(labelled_set(DICE / "train" / name) for name in ("skovy", "spezm-red")))]
    report("held-out sets", ((photo.image, photo.boxes, photo.values) for photo in photos))
    spoilt = product(photos, (striped, dappled, burnt_out))
    report("those in hard light", ((spoil(photo.image), photo.boxes, photo.values) for photo, spoil in spoilt))
    report("renders", renders(int(sys.argv[1]) if sys.argv[1:] else 400))
