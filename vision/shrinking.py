"""Makes pictures smaller, quickly and without aliasing."""

from __future__ import annotations

import cv2
import numpy as np

from vision.reading import Image, Pixels


def halved(image: Pixels, size: tuple[int, int]) -> Pixels:
    """As often as it stays this wide and high. Halving is OpenCV's only fast way to average pixels."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return image


def shrink(image: Pixels, size: tuple[int, int]) -> Image:
    image = halved(image, size)
    if image.shape[1] > 1.37 * size[0]:
        image = cv2.resize(image, (2 * size[0], 2 * size[1]))
    return np.asarray(cv2.resize(image, size), np.uint8)
