"""The real photos, changed as other cameras would show them: python -m tests.benchmarks.altered [CHANGE...]"""

import json
import sys
from collections import Counter, defaultdict
from itertools import product

import cv2
import numpy as np

from tests.support import DICE
from vision import Reader, open_photo


def at_most(image, side):
    scale = min(1, side / max(image.shape))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def compressed(image):
    return cv2.imdecode(cv2.imencode(".jpg", at_most(image, 480), [cv2.IMWRITE_JPEG_QUALITY, 50])[1], cv2.IMREAD_COLOR)


def dark(image):
    return (0.4 * image + np.random.default_rng(0).normal(0, 3, image.shape)).clip(0, 255).astype(np.uint8)


def tilted(image):
    size, table = image.shape[1::-1], np.median(image.reshape(-1, 3)[::97], axis=0).tolist()
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), 12, 0.85)
    return cv2.warpAffine(image, turn, size, borderValue=table)


def shaded(image, light):
    return cv2.multiply(image, cv2.merge([light.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def striped(image):
    diagonal = np.add.outer(np.arange(image.shape[0]), np.arange(image.shape[1]))
    wave = np.sin(20 * np.pi * np.arange(diagonal.max() + 1) / max(image.shape))
    return shaded(image, (0.7 + 0.3 * np.clip(3 * wave, -1, 1))[diagonal])


def dappled(image):
    spots = cv2.resize(np.random.default_rng(0).normal(size=(14, 14)), image.shape[1::-1], None, 0, 0, cv2.INTER_CUBIC)
    return shaded(image, 0.7 + 0.3 * np.clip(6 * spots, -1, 1))


def own_shadow(image):
    """Sharp bands, patches or a lattice, of a size and depth that differ from photo to photo."""
    rng, (high, wide) = np.random.default_rng(int(image[::9, ::9].sum())), np.array(image.shape[:2]) // 4
    places = np.add.outer(1j * np.arange(high), np.arange(wide)) / max(high, wide)
    places *= rng.uniform(15, 75) * np.exp(1j * rng.uniform(0, np.pi))
    patches = cv2.resize(rng.normal(size=[rng.integers(6, 18)] * 2), (wide, high), None, 0, 0, cv2.INTER_CUBIC)
    shapes = np.sin(places.real), patches, np.minimum(np.sin(places.real), np.sin(places.imag)) + 0.5
    shadow = np.clip(0.5 - shapes[rng.integers(3)] * rng.uniform(2, 10), 0, 1)
    return shaded(image, cv2.resize(1 - rng.uniform(0.45, 0.65) * shadow, image.shape[1::-1]))


def burnt_out(image):
    """The table's usual brightness becomes white."""
    return cv2.convertScaleAbs(image, alpha=255 / max(np.median(image[::9, ::9].max(axis=2)), 110))


def soft_close_up(image, dice):
    low = np.min([die.box[:2] for die in dice], axis=0)
    high = np.max([np.add(die.box[:2], die.box[2:]) for die in dice], axis=0)
    size = np.median([die.box.size for die in dice])
    (left, top), (right, bottom) = (low - size / 2).clip(0).astype(int), (high + size / 2).astype(int)
    return cv2.GaussianBlur(image[top:bottom, left:right], (0, 0), size / 35)


def faint_pips(image, dice):
    """Each die loses 60% of its contrast, and takes on the colour of wood."""
    image = image.copy()
    for die in dice:
        left, top, width, height = map(round, die.box)
        part = image[top : top + height, left : left + width]
        share = np.zeros(part.shape[:2], np.float32)
        cv2.ellipse(share, ((width / 2, height / 2), (width * 0.95, height * 0.95), 0), (0.6,), -1)
        share = cv2.GaussianBlur(share, (0, 0), width / 25)[..., None]
        part[:] = part * (1 - share) + share * (120, 165, 205)
    return image


def upright_face(image, box, side):
    """A die seen from above, turned so that its edges are level, with a little of the table round it."""
    centre, reach = (box.centre.real, box.centre.imag), round(1.1 * box.size)
    grey = cv2.resize(cv2.getRectSubPix(image, (reach, reach), centre), (48, 48), None, 0, 0, cv2.INTER_AREA).mean(
        axis=2
    )
    down, across = np.gradient(cv2.GaussianBlur(grey, (0, 0), 1))
    slopes = across + 1j * down
    angle = np.angle((np.abs(slopes) ** 2 * np.exp(4j * np.angle(slopes))).sum()) / 4
    width = box.size / (1 + 0.55 * (np.cos(angle) + abs(np.sin(angle)) - 1))  # its corners are rounded
    warp = cv2.getRotationMatrix2D(centre, np.degrees(angle), side / (0.96 * width))
    warp[:, 2] += np.subtract(side / 2, centre)
    return cv2.warpAffine(image, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)


def in_a_block(image, dice, columns=3):
    """The dice are cut out, and laid side to side in rows. Only one from above looks right so."""
    side = round(np.median([die.box.size for die in dice]) * 0.9)
    table = np.full(np.maximum(image.shape, ((len(dice) // columns + 3) * side, (columns + 2) * side, 3)), 0, np.uint8)
    table[:] = np.median(image[::9, ::9], axis=(0, 1))
    top, left = (np.array(table.shape[:2]) - (side * (len(dice) // columns + 1), side * columns)) // 2
    for index, die in enumerate(dice):
        y, x = top + index // columns * side, left + index % columns * side
        table[y : y + side, x : x + side] = upright_face(image, die.box, side)
    return table


def beside_a_board(image):
    """A drawn Ludo board takes up a third of the picture."""
    board = np.full((600, 300, 3), (150, 205, 225), np.uint8)
    for y, colour in ((130, (50, 50, 200)), (470, (70, 150, 40))):
        cv2.circle(board, (150, y), 95, colour, -1, cv2.LINE_AA)
        for across, down in product((-35, 35), repeat=2):
            cv2.circle(board, (150 + across, y + down), 22, (200, 230, 240), -1, cv2.LINE_AA)
    for x, y in product(range(25, 300, 50), (250, 300, 350)):
        cv2.circle(board, (x, y), 22, (30, 30, 30), 2, cv2.LINE_AA)
    return np.hstack([image, cv2.resize(board, (len(image) // 2, len(image)))])


CHANGES = {
    "mirrored": lambda image: image[:, ::-1],
    "red and blue swapped": lambda image: image[..., ::-1],
    "480 pixels, compressed": compressed,
    "dark and noisy": dark,
    "overexposed": lambda image: cv2.convertScaleAbs(image, alpha=1.5),
    "tilted 12 degrees": tilted,
    "stretched 30%": lambda image: cv2.resize(image, None, fx=1, fy=1.3),
    "on its left side": np.rot90,
    "upside down": lambda image: np.rot90(image, 2),
    "on its right side": lambda image: np.rot90(image, 3),
    "striped shadows": striped,
    "dappled shadows": dappled,
    "a shadow of its own": own_shadow,
    "burnt out": burnt_out,
    "beside a board": beside_a_board,
}
# These need to know where the dice are.
OF_THE_DICE = {"soft close-up": soft_close_up, "faint pips": faint_pips, "in a block": in_a_block}


def measure(reader, names, views=("top", "oblique")):
    """Counts by change and view."""
    counts = defaultdict(Counter)
    for truth in json.loads((DICE / "check" / "photos.json").read_text("utf-8")):
        if truth["view"] not in views:
            continue
        image = at_most(open_photo(DICE / "check" / truth["file"]).image, 1600)
        dice = reader.read(image).dice if OF_THE_DICE.keys() & names else ()
        for name in names:
            changed = CHANGES[name](image) if name in CHANGES else OF_THE_DICE[name](image, dice) if dice else image
            reading = reader.read(np.ascontiguousarray(changed))
            right, sure = reading.values == truth["values"], reading.sure
            counts[name, truth["view"]].update(photos=1, exact=+right, sure=+sure, sure_but_wrong=+(sure > right))
    return counts


def main():
    names = sys.argv[1:] or [*CHANGES, *OF_THE_DICE]
    counts = measure(Reader(threads=1), names)
    for name, view in product(names, ("top", "oblique")):
        print(f"{name:24}{view:9}{dict(counts[name, view])}")


if __name__ == "__main__":
    main()
