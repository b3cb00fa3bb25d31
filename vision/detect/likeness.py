"""Whether two things look like dice of one set."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from vision.reading import Box, Image

SAME_SIZE = 1.4  # times larger or smaller; a die that is turned, or nearer the camera, has a larger box
SAME_TINT = 0.3  # the most that two colour channels' ratio differs, as a logarithm
SAME_LIGHT = 1.0  # and their brightness; a hard shadow takes 60% of it
BLACK = 20  # of 255, added to each channel, since the tint of near black is noise
SHEEN = 0.25  # and this share of the brightest, since a little gloss doubles the weakest channel of a strong colour


class Look(NamedTuple):
    size: float  # pixels
    body: tuple[float, ...]  # the logarithm of its blue, green and red

    @classmethod
    def of(cls, image: Image, box: Box) -> Look:
        left, top, width, height = (max(int(edge), 0) for edge in box.around(box.centre, 0.7))
        step = max(width // 8, 1)
        part = image[min(top, len(image) - 1) :, min(left, image.shape[1] - 1) :]
        pixels = np.sort(part[: height + 1 : step, : width + 1 : step].reshape(-1, 3), axis=0)
        body = pixels[len(pixels) // 2].tolist()
        return cls(box.size, tuple(math.log(BLACK + SHEEN * max(body) + level) for level in body))

    def sized_like(self, other: Look) -> bool:
        return 1 / SAME_SIZE < self.size / other.size < SAME_SIZE

    def coloured_like(self, other: Look) -> bool:
        steps = [ours - theirs for ours, theirs in zip(self.body, other.body, strict=True)]
        return max(steps) - min(steps) < SAME_TINT and abs(sum(steps)) < 3 * SAME_LIGHT
