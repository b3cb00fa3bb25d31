"""What stands between the lamp and the table: fingers, leaves, blinds, a wicker shade, a chair's back."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.surfaces import Image, clouds

_SIDE = 96


def _patches(rng: Generator) -> Image:
    columns, rows = np.exp(rng.uniform(1, 2.8, 2)).astype(int)
    return (clouds(rng, columns, rows, (_SIDE, _SIDE)) > rng.normal(0, 0.4)).astype(np.float32)


def _bands(rng: Generator) -> Image:
    widths = np.exp(rng.normal(rng.uniform(1.5, 3.2), rng.uniform(0.15, 0.6), 40))
    dark = np.searchsorted(np.cumsum(widths), np.arange(_SIDE)) % 2
    return np.tile(dark.astype(np.float32), (_SIDE, 1))


def _lattice(rng: Generator) -> Image:
    return np.asarray(_bands(rng) * _bands(rng).T)


def _fingers(rng: Generator) -> Image:
    mask, wrist = np.zeros((_SIDE, _SIDE), np.float32), rng.uniform((0, -60), (_SIDE, 10))
    width, fan = int(rng.integers(5, 20)), rng.uniform(0.15, 0.45)
    for angle in (np.arange(5) - 2) * fan + rng.normal(0, 0.04, 5):
        tip = wrist + rng.uniform(70, 130) * np.array([np.sin(angle), np.cos(angle)])
        cv2.line(mask, wrist.astype(int).tolist(), tip.astype(int).tolist(), (1.0,), width)
    return mask


_SHAPES = (_patches, _patches, _patches, _bands, _bands, _fingers, _fingers, _lattice)


def random_shadow(rng: Generator, size: tuple[int, int]) -> Image:
    """How much of the lamp each pixel loses, from 0 to 1."""
    mask = cv2.GaussianBlur(_SHAPES[rng.integers(len(_SHAPES))](rng), (0, 0), np.exp(rng.uniform(-0.7, 0.9)))
    mask = 1 - mask if rng.random() < 0.3 else mask
    zoom = np.sqrt(max(size)) / rng.uniform(2.5, 10)
    warp = cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), rng.uniform(0, 360), zoom)
    warp[:, 2] += (np.array(size) - _SIDE) / 2
    shadow = cv2.warpAffine(mask, warp, size, borderMode=cv2.BORDER_REFLECT)
    # The sun and a bare bulb cast edges as sharp as print, and a patch of such shadow on a die looks like a numeral.
    return np.clip(0.5 + (shadow - 0.5) * rng.choice([1, rng.uniform(1.5, 4)]), 0, 1).astype(np.float32)
