"""What a poor camera or a careless table does to a film. Each takes frames and a seeded generator, and gives frames."""

import math
from dataclasses import replace

import cv2
import numpy as np


def _every(frames, rng, least, most, seconds):
    """Each frame, and whether it falls in one of the spells of `seconds` that come `least` to `most` apart."""
    start = rng.uniform(least, most)
    for frame in frames:
        if frame.time > start + seconds:
            start += seconds + rng.uniform(least, most)
        yield frame, frame.time >= start


def slow(frames, rng, rate=7):
    due = 0.0
    for frame in frames:
        if frame.time >= due - 0.034:
            due += 1 / rate
            yield frame


def phone(frames, rng):
    return slow(frames, rng, rate=8)


def stalls(frames, rng, seconds=0.5, apart=(3, 9)):
    return (frame for frame, stalled in _every(frames, rng, *apart, seconds) if not stalled)


def gaps(frames, rng):
    return stalls(frames, rng, rng.uniform(1, 4), (15, 35))


def freezes(frames, rng):
    shown = None
    for frame, frozen in _every(frames, rng, 15, 35, rng.uniform(1, 4)):
        shown = shown if frozen else frame.image
        yield replace(frame, image=shown)


def flicker(frames, rng):
    """A lamp that beats against the shutter: the whole picture pulses, and bands roll down it."""
    for frame in frames:
        rows = np.linspace(0, 9, len(frame.image), dtype=np.float32)[:, None, None]
        light = 1 + 0.08 * math.sin(23 * frame.time) + 0.05 * np.sin(rows + 11 * frame.time)
        yield replace(frame, image=(frame.image * light).clip(0, 255).astype(np.uint8))


def dim(frames, rng):
    """Candlelight: a third of the light, orange, and noisy."""
    noise = None
    for frame in frames:
        height, width = frame.image.shape[:2]
        if noise is None:
            noise = np.random.default_rng(0).normal(128, 4, (height + 32, width + 32, 3)).astype(np.uint8)
        top, left = rng.randrange(32), rng.randrange(32)
        lit = cv2.transform(frame.image, np.diag([0.18, 0.32, 0.45]))
        yield replace(frame, image=cv2.addWeighted(lit, 1, noise[top : top + height, left : left + width], 1, -128))


def bumps(frames, rng):
    """Now and then the camera is knocked aside, or a lamp is switched."""
    shift, light, due = np.eye(3)[:2], np.eye(3), rng.uniform(5, 15)
    for frame in frames:
        if frame.time > due:
            due += rng.uniform(5, 15)
            if rng.random() < 0.6:
                shift[:, 2] = rng.uniform(-18, 18), rng.uniform(-18, 18)
            else:
                light = np.diag([rng.uniform(0.55, 0.75), 0.75, 0.8]) if light[0, 0] == 1 else np.eye(3)
        moved = cv2.warpAffine(frame.image, shift, frame.image.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        yield replace(frame, image=cv2.transform(moved, light))


SPOILERS = {spoil.__name__: spoil for spoil in (slow, phone, stalls, gaps, freezes, flicker, dim, bumps)}
