import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.support import DEMO_THROW, dice_picture, titusen
from vision import BadPhoto, open_photo

PICTURE = Image.fromarray(dice_picture()[..., ::-1])


def encoded(kind):
    PICTURE.save(file := io.BytesIO(), kind)
    return file.getvalue()


def png_header(width, height):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("blåbær æøå.jpg", "RGB"),
        ("a.jpg", "L"),
        ("a.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.png", "LA"),
        ("a.png", "P"),
        ("a.webp", "RGB"),
        ("a.heic", "RGB"),
    ],
)
def test_photos_as_phones_save_them(reader, tmp_path, name, mode):
    PICTURE.convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert reader.read(open_photo(tmp_path / name).image).values == DEMO_THROW


def test_sixteen_bit_grey(reader, tmp_path):
    Image.fromarray(np.asarray(PICTURE.convert("L"), np.uint16) * 257).save(tmp_path / "deep.png")
    assert reader.read(open_photo(tmp_path / "deep.png").image).values == DEMO_THROW


@pytest.mark.parametrize("name", ["a.jpg", "a.webp", "a.png", "a.heic"])
def test_a_rotated_photo_comes_upright(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    PICTURE.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif.tobytes())
    assert np.abs(open_photo(tmp_path / name).image.astype(int) - dice_picture()).mean() < 4


def test_a_photo_is_turned_clockwise_after_its_own_tag(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 3
    PICTURE.transpose(Image.Transpose.ROTATE_270).save(tmp_path / "a.png", exif=exif.tobytes())
    assert np.array_equal(open_photo(tmp_path / "a.png", rotation=90).image, dice_picture())


@pytest.mark.parametrize("name", ["a.jpg", "a.bmp"])
def test_a_large_photo_is_read_smaller_and_says_by_how_much(tmp_path, name):
    PICTURE.resize((4800, 2700), Image.Resampling.NEAREST).save(tmp_path / name)
    photo = open_photo(tmp_path / name)
    assert (photo.image.shape, photo.scale) == ((1350, 2400, 3), 2)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "empty"),
        (lambda: b"not a picture", "not a picture"),
        (lambda: encoded("JPEG")[:9000], "cut short"),
        (lambda: encoded("PNG")[:9000], "cut short"),
        (lambda: encoded("WEBP")[:900], "cut short"),
        (lambda: encoded("HEIF")[:900], "cut short"),
        (lambda: png_header(20_000, 15_000), "300 megapixels, and the limit is 250"),
        (lambda: png_header(16_320, 12_240), "cut short"),  # a 200-megapixel phone's size is let through
    ],
)
def test_bad_files_are_named(tmp_path, content, words):
    (tmp_path / "a.jpg").write_bytes(content())
    with pytest.raises(BadPhoto, match=words):
        open_photo(tmp_path / "a.jpg")


def test_a_missing_file_or_a_folder(tmp_path):
    with pytest.raises(BadPhoto, match="no such file"):
        open_photo(tmp_path / "none.jpg")
    with pytest.raises(BadPhoto, match="cannot be opened"):
        open_photo(tmp_path)


def test_odd_metadata_is_passed_over_in_silence(tmp_path):
    PICTURE.save(tmp_path / "a.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0\x05\0cut")
    done = titusen("read", tmp_path / "a.jpg")
    assert (done.returncode, done.stderr) == (0, "")
