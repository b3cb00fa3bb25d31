"""What a cheap camera does to pictures: shake, automatic exposure, noise and H.264."""

import itertools
import subprocess
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from tests.table_sim.options import Options
from tests.table_sim.play.space import Array, Picture

SWAY = np.array([5, 2.5, 0.9, 0.35])  # pixels of 960, from slow to quick


def sways(options: Options, size: tuple[int, int]) -> Iterator[Array]:
    """For each frame, how the picture is turned and shifted."""
    rng, (width, height) = np.random.default_rng([options.seed, 4]), size
    hertz, phases = rng.uniform(0.6, 1.4, (3, 4)) * [0.07, 0.3, 1.1, 3.5], rng.uniform(0, 6.3, (3, 4))
    for index in itertools.count():
        x, y, turn = np.sin(2 * np.pi * hertz * index / options.rate + phases) @ SWAY * ("shaky" in options.habits)
        shift = cv2.getRotationMatrix2D((width / 2, height / 2), turn * 0.06, 1.0)
        yield shift + np.outer((x, y), (0, 0, max(size) / 960))


def expose(pictures: Iterable[Picture], size: tuple[int, int], options: Options, noise: float = 1) -> Iterator[Picture]:
    rng = np.random.default_rng([options.seed, 2])
    width, height = size
    grain = rng.normal(0, 2.5, (height + 64, width + 64, 1)) + rng.normal(0, 1.2, (height + 64, width + 64, 3))
    grain = np.clip(grain * noise + 128.5, 0, 255).astype(np.uint8)
    gain, usual = 1.0, 0.0
    for picture, sway in zip(pictures, sways(options, size), strict=False):
        if "shaky" in options.habits:
            picture = cv2.warpAffine(picture, sway, size, borderMode=cv2.BORDER_REPLICATE)
        level = float(picture[::12, ::12].mean())
        usual = usual or level
        gain += ((usual / level) ** 0.8 - gain) * 0.15
        top, left = rng.integers(0, 64, 2)
        yield cv2.addWeighted(picture, gain, grain[top : top + height, left : left + width], 1, -128)


def encode(pictures: Iterable[Picture], size: tuple[int, int], options: Options) -> None:
    command = (
        f"ffmpeg -v error -y -f rawvideo -pix_fmt yuv420p -s {size[0]}x{size[1]} -r {options.rate} -i - -c:v libx264"
    )
    command += " -preset superfast -threads 1 -crf 26 -g 300"
    with subprocess.Popen([*command.split(), str(options.out)], stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for picture in pictures:
            ffmpeg.stdin.write(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420).tobytes())
    if ffmpeg.returncode:
        raise RuntimeError("ffmpeg could not write the film")
