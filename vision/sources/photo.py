"""Opens photos as phones save them, and turns pictures."""

from __future__ import annotations

import math
import os
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from vision.errors import BadPhoto
from vision.reading import Image

MOST_PIXELS = 250_000_000
WORKING_PIXELS = 3_000_000  # a larger photo is halved for as long as it stays above this
STRIP = 64  # rows
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM"]

with suppress(ImportError):  # Android has no build of it
    import pillow_heif

    pillow_heif.register_heif_opener()
    _FORMATS.append("HEIF")

# Pillow's own limit is below a 200-megapixel phone's. `decode_photo` checks ours before decoding.
Pillow.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", module=r"PIL\.")  # about odd metadata, which does no harm


@dataclass(frozen=True)
class Photo:
    image: Image  # upright
    scale: float  # pixels in the file for each pixel in `image`


def checked_rotation(degrees: int) -> int:
    if degrees and degrees not in _TURNS:
        raise ValueError(f"a rotation is 0, 90, 180 or 270 degrees, not {degrees!r}")
    return degrees


def turned(image: Image, degrees: int) -> Image:
    """Clockwise."""
    return np.asarray(cv2.rotate(image, _TURNS[degrees]), np.uint8) if checked_rotation(degrees) else image


def open_photo(path: str | os.PathLike[str], rotation: int = 0) -> Photo:
    """As a viewer shows it, and then turned `rotation` degrees clockwise."""
    try:
        with open(path, "rb") as file:
            if not file.peek(1):
                raise BadPhoto("the file is empty")
            photo = decode_photo(file)
        return Photo(turned(photo.image, rotation), photo.scale)
    except FileNotFoundError:
        raise BadPhoto("there is no such file") from None
    except OSError as error:
        raise BadPhoto("the file cannot be opened: {reason}", reason=error.strerror) from error


def decode_photo(file: BinaryIO, most_pixels: int = MOST_PIXELS) -> Photo:
    try:
        known = Pillow.registered_extensions().values()
        with Pillow.open(file, formats=[name for name in _FORMATS if name in known]) as picture:
            return _decoded(picture, most_pixels)
    except UnidentifiedImageError:
        raise BadPhoto("this is not a picture (JPEG, PNG, WebP or HEIC)") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadPhoto("the picture is damaged or cut short") from error


def _decoded(picture: Pillow.Image, most_pixels: int) -> Photo:
    width, height = picture.size
    if width * height > most_pixels:
        raise BadPhoto(
            "the picture has {size} megapixels, and the limit is {most}",
            size=math.ceil(width * height / 1e6),
            most=most_pixels // 1_000_000,
        )
    factor = 2 ** max(0, int(math.log(width * height / WORKING_PIXELS, 4)))
    picture.draft(None, (max(1, width // factor), max(1, height // factor)))  # a JPEG decodes straight to this size
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):  # 16-bit grey, which `convert` would clip
        levels = np.asarray(picture, np.float32)
        picture = Pillow.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    if (further := round(factor * max(picture.size) / max(width, height))) > 1:
        picture = picture.reduce(further)
    if mode == "RGBA":
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "gray"), picture).convert("RGB")
    return Photo(_as_bgr(picture), max(width, height) / max(picture.size))


def _as_bgr(picture: Pillow.Image) -> Image:
    """Strip by strip, since fresh memory for whole copies takes longer than the decoding."""
    image = np.empty((picture.height, picture.width, 3), np.uint8)
    for top in range(0, picture.height, STRIP):
        strip = picture.crop((0, top, picture.width, min(top + STRIP, picture.height)))
        rgbx = np.frombuffer(strip.tobytes("raw", "RGBX"), np.uint8)  # as Pillow holds it, so this is a plain copy
        cv2.cvtColor(rgbx.reshape(-1, picture.width, 4), cv2.COLOR_RGBA2BGR, image[top : top + STRIP])
    return image
