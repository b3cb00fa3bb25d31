"""Dice that lie one behind another can be taken for one. Enlarged, the finder tells them apart."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.detect.finder import LIKELY, Candidate, Finder, same_dice
from vision.reading import Box, Image

ENLARGED = 52  # pixels, of a die as the finder is shown it
# Distances are in die sizes.
CLOSE, ROUND = 1.1, 1.5
REACH = 3.0  # from one die of a huddle to any other


def told_apart(finder: Finder, image: Image, fresh: list[Candidate], others: Sequence[Candidate]) -> list[Candidate]:
    """The `fresh` candidates, which have just come to rest, with those in a huddle found again."""
    likely = [box for box, score in (*fresh, *others) if score > LIKELY]
    huddled = [box for box in likely if any(other is not box and _near(box, other, CLOSE) for other in likely)]
    due = [box for box, _ in fresh if box in huddled]
    for _ in range(2):  # the throw, and the keepers
        if not due:
            break
        members = [box for box in huddled if _near(box, due[0], REACH)]
        due = [box for box in due if box not in members]
        fresh = _found_again(finder, image, members, fresh)
    return fresh


def _near(box: Box, other: Box, sizes: float) -> bool:
    return abs(box.centre - other.centre) < sizes * box.size and 0.5 < other.size / box.size < 2


def _found_again(finder: Finder, image: Image, members: list[Box], first: list[Candidate]) -> list[Candidate]:
    size = float(np.median([box.size for box in members]))
    left, top, wide, high = cv2.boundingRect(np.array([(b.centre.real, b.centre.imag) for b in members], np.float32))

    def within(box: Box) -> bool:
        return -size < box.centre.real - left < wide + size and -size < box.centre.imag - top < high + size

    part = Box(left - ROUND * size, top - ROUND * size, wide + 2 * ROUND * size, high + 2 * ROUND * size)
    closer = [each for each in finder.find_enlarged(image, part, ENLARGED / size) if within(each.box)]
    alone = [group[0] for group in same_dice(first + closer) if not any(each in closer for each in group)]
    return closer + [each for each in alone if each.score > LIKELY or not within(each.box)]
