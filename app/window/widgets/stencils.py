"""White shapes with soft edges, to be tinted. Kivy's own smooth shapes cost several passes over the screen each."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from kivy.graphics.texture import Texture
from numpy.typing import NDArray

Plane = NDArray[np.floating[Any]]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _texture(side: int, depth: Callable[[Plane, Plane], Plane]) -> Any:
    """`depth` says how many pixels inside the shape each place is, by its distance from the middle."""
    steps = np.arange(side) - (side - 1) / 2
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., 3] = 255 * np.clip(depth(steps[None], steps[:, None]) + 0.5, 0, 1)

    def fill(texture: Any) -> None:
        texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")

    texture = Texture.create(size=(side, side), colorfmt="rgba")
    texture.add_reload_observer(fill)  # Android may drop all textures while the app is paused
    fill(texture)
    return texture


@lru_cache(maxsize=128)
def rounded(radius: int) -> Any:
    """Four corners around a middle that can be stretched."""
    return _texture(
        2 * radius + 4, lambda x, y: radius - np.hypot(np.maximum(abs(x) - 2, 0), np.maximum(abs(y) - 2, 0))
    )


@lru_cache(maxsize=128)
def pips(value: int, side: int) -> Any:
    radius, step = side * (0.105 if side < 30 else 0.09), side / 4
    return _texture(
        side, lambda x, y: radius - np.min([np.hypot(x - a * step, y - b * step) for a, b in _PIPS[value]], axis=0)
    )
