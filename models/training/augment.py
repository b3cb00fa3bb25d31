"""What cheap cameras and poor light do to a picture."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render.shadows import random_shadow
from models.training.render.surfaces import Image, clouds

_NOISE = np.random.default_rng(0).standard_normal((1024, 1024, 3), np.float32)


def relight(rng: Generator, image: Image) -> Image:
    """Change colour, exposure and contrast, and add uneven light, hard shadows or glare."""
    u = rng.uniform
    size = image.shape[1], image.shape[0]
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.15 else np.eye(3)
    saturation = rng.choice([u(0.7, 1.25), u(0, 1)], p=[0.85, 0.15])
    mixing = saturation * mixing + (1 - saturation) / 3
    warmth = rng.normal(0, 0.05) + (u(0, 0.35) if rng.random() < 0.15 else 0)
    gain = np.exp(rng.normal(-0.03, 0.16)) * (u(0.2, 0.7) if rng.random() < 0.1 else 1)
    mixing *= (gain * (1 + rng.normal(0, 0.025, 3) + warmth * np.array([-1, -0.2, 0.4])))[:, None]
    light = 1 + clouds(rng, 3, 3, size) * u(0, 0.16)
    if rng.random() < 0.4:
        light *= u(1, 1.2) * (1 - u(0.3, 0.75) * random_shadow(rng, size))
    if rng.random() < 0.12:  # sunlight or a lamp burns part of the picture out
        light *= 1 + u(0.3, 0.9) * np.clip(0.6 + clouds(rng, 3, 3, size), 0, 1)
    result = cv2.transform(image.astype(np.float32), mixing) * light[..., None]
    if rng.random() < 0.06:  # exposed for a darker room: whatever is bright burns out, and bleeds over its edges
        result *= u(255, 400) / max(float(np.percentile(result[::4, ::4], 60)), 130)
        result += cv2.GaussianBlur(np.maximum(result - 255, 0), (0, 0), u(0.7, 2)) * u(0, 0.8)
    if rng.random() < 0.15:
        result += (np.clip(clouds(rng, 4, 4, size), 0, 2) * u(10, 55))[..., None]
    floor = u(0, 45) * (rng.random() < 0.3)
    curve = floor + (255 - floor) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return cv2.LUT(cv2.convertScaleAbs(np.maximum(result, 0)), curve.astype(np.uint8))


def degrade(rng: Generator, image: Image, blur: float) -> Image:
    """Add up to `blur` pixels of defocus or shake, then sharpening, noise and compression."""
    u = rng.uniform
    if rng.random() < 0.45:
        image = cv2.GaussianBlur(image, (0, 0), u(0.3, max(blur, 0.4)))
    elif rng.random() < 0.15:
        streak = np.zeros((7, 7), np.float32)
        end = np.clip(rng.normal(0, blur, 2), -3, 3).round().astype(int)
        cv2.line(streak, (3 - end).tolist(), (3 + end).tolist(), (1.0,))
        image = cv2.filter2D(image, -1, streak / streak.sum())
    if rng.random() < 0.25:
        amount = u(0.3, 1.4)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), u(0.8, 2)), -amount, 0)
    if rng.random() < 0.5:
        y, x = rng.integers(0, 1024 - max(image.shape), 2)
        noise = _NOISE[y : y + image.shape[0], x : x + image.shape[1]]
        image = (image + noise[..., : rng.choice([1, 3])] * u(1, 3.2) ** 2).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.45:
        _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(u(25, 92))])
        image = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return image
