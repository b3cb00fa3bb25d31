"""Where the camera stands, and what part of the table it sees."""

import numpy as np

from tests.table_sim.options import Options
from tests.table_sim.play.space import UP, Array, vec
from tests.table_sim.play.world import DIE

FOCAL = 900.0  # pixels
NARROWEST = 22  # dice along the picture's longer side; a game needs that much room


class Camera:
    """A pinhole on the -y side of the table, aimed at the origin."""

    def __init__(self, options: Options) -> None:
        self.size = tuple(map(int, options.size.split("x")))
        angle = np.radians(options.elevation)
        back = vec(0, -np.cos(angle), np.sin(angle))
        die_pixels = min(options.die_pixels, max(self.size) / NARROWEST)
        self.position = back * FOCAL * DIE / die_pixels
        self.axes = np.array([vec(1, 0, 0), np.cross(back, vec(1, 0, 0)), back])

    def xml(self) -> str:
        position, axes = (" ".join(map(str, numbers.flat)) for numbers in (self.position, self.axes[:2]))
        fovy = np.degrees(2 * np.arctan(self.size[1] / 2 / FOCAL))
        return f'<camera name="eye" pos="{position}" xyaxes="{axes}" fovy="{fovy}"/>'

    def scale(self, points: Array) -> Array:
        """Pixels to the metre at each point."""
        return FOCAL / np.maximum((self.position - points) @ self.axes[2], 0.05)

    def pixels(self, points: Array) -> Array:
        across = (points - self.position) @ self.axes[:2].T * vec(1, -1)
        return across * self.scale(points)[..., None] + vec(*self.size) / 2

    def sees(self, point: Array, margin: float = 0.0) -> bool:
        """Whether the point is at least `margin` metres inside the picture."""
        pixel, border = self.pixels(point), margin * self.scale(point)
        return bool(np.all(pixel > border) and np.all(pixel < vec(*self.size) - border))

    def reach(self, direction: Array) -> float:
        """How far the picture goes from its middle, along the table."""
        return next((d for d in np.linspace(0, 0.6, 61) if not self.sees(direction * d + UP * DIE)), 0.6)
