"""Table tops: drawn patterns, and photos with no dice in them."""

from __future__ import annotations

import string
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render.things import PIPS, any_colour, hsv

Image = NDArray[Any]
SIDE = 384
_SUITS = (
    ((0, -4), (3, 0), (0, 4), (-3, 0)),
    ((0, -2), (1, -3), (3, -3), (3, 0), (0, 4), (-3, 0), (-3, -3), (-1, -3)),
    ((0, -4), (3, 0), (3, 2), (0, 2), (1, 4), (-1, 4), (0, 2), (-3, 2), (-3, 0)),
)


def clouds(rng: Generator, columns: int, rows: int, size: tuple[int, int] = (SIDE, SIDE)) -> Image:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    return cv2.resize(rng.standard_normal((rows, columns), np.float32), size, interpolation=cv2.INTER_CUBIC)


def random_ink(rng: Generator) -> tuple[float, ...]:
    return tuple((255 * rng.choice([any_colour(rng), any_colour(rng), np.full(3, 0.1), np.full(3, 0.92)])).tolist())


def _tinted(colour: Any, shade: Image) -> Image:
    return cv2.merge([cv2.convertScaleAbs(np.maximum(shade, 0), alpha=float(channel)) for channel in colour])


def plain(rng: Generator) -> Image:
    weave = int(rng.integers(30, SIDE))
    shade = 1 + clouds(rng, 5, 5) * rng.uniform(0, 0.08) + clouds(rng, weave, weave) * rng.uniform(0, 0.35) ** 2
    return _tinted(random_ink(rng), shade)


def wood(rng: Generator, knots: int | None = None) -> Image:
    u = rng.uniform
    rings = np.linspace(0, u(30, 250), SIDE, dtype=np.float32)[:, None] + clouds(rng, 3, 8) * u(1, 7)
    shade = 1 + np.sin(rings) * u(0.01, 0.12) + clouds(rng, 8, 200) * u(0.01, 0.09) + clouds(rng, 3, 9) * 0.04
    marks = np.zeros((SIDE, SIDE), np.float32)
    for _ in range(rng.choice([0, 0, 6, 25]) if knots is None else knots):
        radius = int(rng.integers(2, 9))
        centre = rng.integers(0, SIDE, 2).tolist()
        cv2.ellipse(marks, centre, (int(radius * u(1, 2)), radius), 0, 0, 360, (u(0.3, 0.8),), -1)
    shade *= 1 - cv2.GaussianBlur(marks, (0, 0), 1.2)
    if rng.random() < 0.4:
        shade[:: rng.integers(40, 130)] *= 0.45
    return _tinted(255 * hsv(u(0.04, 0.11), u(0.2, 0.75), u(0.3, 0.95)), shade)


def _checked(rng: Generator) -> Image:
    period = int(rng.integers(8, 70))
    band = (np.arange(SIDE) % period < period * rng.choice([0.5, 0.5, 0.2, 0.08])).astype(np.uint8)
    share = [band[:, None] + band, 2 * (band[:, None] ^ band), 2 * (band[:, None] | band), 2 * band[:, None] + 0 * band]
    colours = np.linspace(random_ink(rng), random_ink(rng), 3).astype(np.uint8)
    return np.asarray(colours[share[rng.integers(4)]])


def _dotted(rng: Generator) -> Image:
    image, ink, period = plain(rng), random_ink(rng), int(rng.integers(10, 50))
    radius, shift, scatter = max(1, int(period * rng.uniform(0.1, 0.35))), rng.choice([0, 0.5]), rng.choice([0, 0, 0.3])
    for row, y in enumerate(range(0, SIDE, period)):
        for x in range(0, SIDE, period):
            dx, dy = rng.normal(0, scatter * period, 2)
            cv2.circle(image, (int(x + dx + row % 2 * shift * period), int(y + dy)), radius, ink, -1, cv2.LINE_AA)
    return image


def _flowered(rng: Generator) -> Image:
    image, inks = plain(rng), [random_ink(rng) for _ in range(4)]
    for _ in range(rng.integers(20, 120)):
        centre, size, petals = rng.integers(0, SIDE, 2), rng.uniform(3, 14), int(rng.integers(3, 9))
        ink = inks[rng.integers(3)]
        for angle in np.arange(petals) * 2 * np.pi / petals + rng.random():
            at = (centre + size * np.array([np.cos(angle), np.sin(angle)])).astype(int).tolist()
            cv2.ellipse(image, at, (int(size * 0.7), int(size * 0.35)), np.degrees(angle), 0, 360, ink, -1, cv2.LINE_AA)
        cv2.circle(image, centre.tolist(), int(size * 0.35), inks[3], -1, cv2.LINE_AA)
    return image


def _scribble(rng: Generator, image: Image, marks: int) -> Image:
    """Print, squares, rings and cables, as on a game board, a magazine or a keyboard."""
    for _ in range(marks):
        x, y = rng.integers(0, SIDE, 2).tolist()
        size, ink, kind = int(rng.integers(5, 45)), random_ink(rng), rng.integers(6)
        thickness = int(rng.choice([-1, -1, 1, 2]))
        if kind == 0:
            cv2.rectangle(image, (x, y), (x + size, y + int(size * rng.choice([1, 0.6, 3]))), ink, thickness)
        elif kind == 1:
            cv2.circle(image, (x, y), size // 2, ink, thickness, cv2.LINE_AA)
        elif kind == 2:
            bends = np.cumsum(rng.normal(0, 40, (4, 2)), axis=0) + np.array([x, y])
            cv2.polylines(image, [bends.astype(np.int32)], False, ink, int(rng.integers(1, 7)), cv2.LINE_AA)
        elif kind == 3:
            letters = random_ink(rng)
            for column in range(rng.integers(1, 6)):
                left = x + column * (size + 3)
                cv2.rectangle(image, (left, y), (left + size, y + size), ink, -1)
                key = str(rng.choice(list(string.ascii_uppercase)))
                cv2.putText(image, key, (left + size // 4, y + size * 2 // 3), 0, size / 55, letters, 1, cv2.LINE_AA)
        else:
            word = "".join(rng.choice(list(string.ascii_letters + string.digits), rng.integers(1, 12)))
            cv2.putText(image, word, (x, y), int(rng.integers(5)), size / 35, ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    return image


def _board(rng: Generator) -> Image:
    return _scribble(rng, plain(rng), int(rng.integers(20, 120)))


def _race_board(rng: Generator) -> Image:
    """A board for a race game such as Ludo: a track of fields, and homes with four spots each."""
    u, image, line = rng.uniform, plain(rng), random_ink(rng)
    step, inks, round_fields = int(rng.integers(14, 40)), [random_ink(rng) for _ in range(4)], rng.random() < 0.6

    def field(x: float, y: float, radius: float, ink: tuple[float, ...], is_round: bool) -> None:
        for colour, thickness in ((ink, -1), (line, 1)):
            if is_round:
                cv2.circle(image, (int(x), int(y)), int(radius), colour, thickness, cv2.LINE_AA)
            else:
                corners = (int(x - radius), int(y - radius)), (int(x + radius), int(y + radius))
                cv2.rectangle(image, *corners, colour, thickness)

    home, spread, spot, round_homes = u(1.4, 2), u(0.45, 0.8), u(0.28, 0.45), rng.random() < 0.6
    for row, column in np.ndindex(SIDE // step + 1, SIDE // step + 1):
        x, y, ink = column * step, row * step, inks[(row // 7 + 2 * (column // 7)) % 4]
        if row % 7 > 3 or column % 7 > 3:
            field(x, y, step * 0.47, ink if rng.random() < 0.3 else inks[0], round_fields)
        elif row % 7 == column % 7 == 3:
            x, y = x - step * 3 // 2, y - step * 3 // 2
            field(x, y, step * home, inks[rng.integers(1, 4)], round_homes)
            for across, down in PIPS[4]:
                field(x + across * step * spread, y + down * step * spread, step * spot, inks[0], True)
    return image


def _cards(rng: Generator) -> Image:
    """Playing cards, whose suit marks stand as pips do."""
    image = _DRAWN[rng.integers(6)](rng)
    for _ in range(rng.integers(3, 12)):
        width, value = int(rng.integers(24, 80)), int(rng.integers(1, 7))
        size, card = np.array([width, width * 3 // 2]), np.full((width * 3 // 2, width, 3), 240, np.uint8)
        ink, suit = (20, 20, int(rng.choice([20, 200]))), _SUITS[rng.integers(len(_SUITS))]
        for pip in PIPS[value]:
            mark = size * (0.5 + np.array(pip) * (0.2, 0.3)) + np.array(suit) * width / 30
            cv2.fillPoly(card, [mark.astype(np.int32)], ink, cv2.LINE_AA)
        cv2.putText(card, str(value), (1, width // 5), 0, width / 150, ink, 1, cv2.LINE_AA)
        warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
        warp[:, 2] = rng.uniform(0, SIDE, 2)
        cv2.warpAffine(card, warp, (SIDE, SIDE), image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def _paper(rng: Generator) -> Image:
    return _tinted(255 * hsv(rng.random(), rng.uniform(0, 0.1), rng.uniform(0.7, 1)), 1 + clouds(rng, 4, 4) * 0.03)


def _page(rng: Generator) -> Image:
    """A newspaper or a score sheet: white dice on it show little but their pips."""
    image, height = _paper(rng), int(rng.integers(6, 30))
    ink, font = (float(rng.uniform(0, 110)),) * 3, int(rng.integers(5))
    for y in range(height, SIDE, round(height * rng.uniform(1.1, 2))):
        line = "".join(rng.choice(list(string.ascii_letters + string.digits + " " * 12 + ".,:"), 3 * SIDE // height))
        cv2.putText(image, line, (0, y), font, height / 32, ink, 1 + height // 18, cv2.LINE_AA)
    return _scribble(rng, image, int(rng.choice([0, 4, 12])))


def _spotted(rng: Generator) -> Image:
    """Stains, knots, screws and printed rings. Each has a middle, like a die showing 1."""
    image = _DRAWN[rng.integers(6)](rng)
    for _ in range(rng.integers(6, 30)):
        centre, radius = rng.uniform(0, SIDE, 2).tolist(), rng.uniform(5, 28)
        squash, angle = rng.uniform(0.75, 1), rng.uniform(0, 180)
        for share in (1, rng.uniform(0.7, 1), rng.uniform(0.15, 0.5))[:: rng.choice([1, 2])]:
            sides = (2 * radius * share, 2 * radius * share * squash)
            cv2.ellipse(image, (centre, sides, angle), random_ink(rng), -1, cv2.LINE_AA)
    return image


def _stone(rng: Generator) -> Image:
    grain = int(rng.integers(15, 200))
    share = np.clip(clouds(rng, grain, grain) * rng.uniform(0.3, 2) + clouds(rng, 9, 9) * 0.3, 0, 1)
    return cv2.add(_tinted(random_ink(rng), 1 - share), _tinted(random_ink(rng), share))


def _carpet(rng: Generator) -> Image:
    """Ornaments in a few colours, with a coarse pile."""
    image, pile = plain(rng), clouds(rng, 160, 160) * rng.uniform(0, 0.5)
    for _ in range(rng.integers(2, 5)):
        bumps = int(rng.integers(10, 50))
        image[clouds(rng, bumps, bumps) + pile > rng.uniform(0.5, 1.3)] = random_ink(rng)
    return cv2.multiply(image, _tinted((128, 128, 128), 1 + pile * 0.5), scale=1 / 128)


_DRAWN: list[Callable[[Generator], Image]] = [plain, plain, plain, wood, wood, wood]
_DRAWN += [
    _checked,
    _dotted,
    _flowered,
    _board,
    _race_board,
    _cards,
    _paper,
    _paper,
    _stone,
    _carpet,
    _page,
    _page,
    _spotted,
]


def _drawn(rng: Generator) -> Image:
    image = _DRAWN[rng.integers(len(_DRAWN))](rng)
    if rng.random() < 0.2:  # a sheet of paper, a mat or the table's edge
        corner = rng.integers(0, SIDE // 2, 2)
        patch = np.s_[corner[0] : corner[0] + 200, corner[1] : corner[1] + 250]
        image[patch] = plain(rng)[patch]
    return _scribble(rng, image, 6) if rng.random() < 0.2 else image


class Surfaces:
    """Pictures to tile a table with. Drawing one costs more than a close-up, so each serves a few times."""

    def __init__(self, photos: Sequence[Image]) -> None:
        self._photos = photos
        self._recent: deque[Image] = deque(maxlen=200)

    def pick(self, rng: Generator) -> Image:
        if self._photos and rng.random() < 0.35:
            return self._photos[int(rng.integers(len(self._photos)))]
        if len(self._recent) < 20 or rng.random() < 0.15:
            self._recent.append(_drawn(rng))
        return self._recent[rng.integers(len(self._recent))]
