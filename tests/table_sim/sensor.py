"""What a cheap camera does to pictures: shake, automatic exposure, noise and H.264."""

import subprocess
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from tests.table_sim.options import Options
from tests.table_sim.render import FPS
from tests.table_sim.space import Picture


def expose(pictures: Iterable[Picture], size: tuple[int, int], options: Options) -> Iterator[Picture]:
    rng = np.random.default_rng([options.seed, 2])
    width, height = size
    noise = rng.normal(0, 2.5, (height + 64, width + 64, 1)) + rng.normal(0, 1.2, (height + 64, width + 64, 3))
    noise = np.clip(noise + 128.5, 0, 255).astype(np.uint8)
    hertz, phases = rng.uniform(0.6, 1.4, (3, 4)) * [0.07, 0.3, 1.1, 3.5], rng.uniform(0, 6.3, (3, 4))
    gain, usual = 1.0, 0.0
    for index, picture in enumerate(pictures):
        if options.shaky:
            x, y, turn = np.sin(2 * np.pi * hertz * index / FPS + phases) @ [5, 2.5, 0.9, 0.35]
            shift = cv2.getRotationMatrix2D((width / 2, height / 2), turn * 0.06, 1.0)
            shift[:, 2] += x, y
            picture = cv2.warpAffine(picture, shift, size, borderMode=cv2.BORDER_REPLICATE)
        level = float(picture[::12, ::12].mean())
        usual = usual or level
        gain += ((usual / level) ** 0.8 - gain) * 0.15
        top, left = rng.integers(0, 64, 2)
        yield cv2.addWeighted(picture, gain, noise[top : top + height, left : left + width], 1, -128)


def encode(pictures: Iterable[Picture], size: tuple[int, int], seconds: float, options: Options) -> None:
    rate = int(options.megabytes * 8e6 / (seconds + 6))
    command = f"ffmpeg -v error -y -f rawvideo -pix_fmt yuv420p -s {size[0]}x{size[1]} -r {FPS} -i - -c:v libx264"
    command += f" -preset veryfast -threads 1 -crf 23 -maxrate {rate} -bufsize {6 * rate} -g 300"
    with subprocess.Popen([*command.split(), str(options.out)], stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for picture in pictures:
            ffmpeg.stdin.write(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420).tobytes())
    if ffmpeg.returncode:
        raise RuntimeError("ffmpeg could not write the film")
