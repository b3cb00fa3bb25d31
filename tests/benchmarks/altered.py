"""The real photos, changed as other cameras would show them: python -m tests.benchmarks.altered"""

import json
from collections import Counter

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


CHANGES = {
    "mirrored": lambda image: image[:, ::-1],
    "red and blue swapped": lambda image: image[..., ::-1],
    "480 pixels, compressed": compressed,
    "dark and noisy": dark,
    "overexposed": lambda image: cv2.convertScaleAbs(image, alpha=1.5),
    "tilted 12 degrees": tilted,
    "stretched 30%": lambda image: cv2.resize(image, None, fx=1, fy=1.3),
    "on its side": np.rot90,
}


def main():
    reader, counts = Reader(), {name: Counter() for name in CHANGES}
    for truth in json.loads((DICE / "check" / "photos.json").read_text("utf-8")):
        image = at_most(open_photo(DICE / "check" / truth["file"]).image, 1600)
        for name, change in CHANGES.items():
            reading = reader.read(np.ascontiguousarray(change(image)))
            right = reading.values == truth["values"]
            counts[name].update(exact=int(right), sure=int(reading.sure), sure_but_wrong=int(reading.sure > right))
    for name, count in counts.items():
        print(f"{name:24}{dict(count)}")


if __name__ == "__main__":
    main()
