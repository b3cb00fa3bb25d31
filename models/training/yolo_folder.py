"""Reads a folder in YOLO's data set format, as Ultralytics, Roboflow, CVAT and labelImg write it."""

from __future__ import annotations

import math
from pathlib import Path

import yaml

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif")
Label = tuple[int, list[float]]  # the value, and the box's centre and size in shares of the picture


class BadData(Exception):
    """The message names the file, and what is wrong with it."""


def pictures_in(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS puts a `._` copy beside each picture."""
    return sorted(path for path in folder.rglob("[!.]*") if path.suffix.lower() in PICTURES)


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BadData(f"{path} is not saved as UTF-8") from None


def _description(folder: Path) -> tuple[Path, dict[str, object]]:
    for path in sorted(folder.glob("[!.]*.y*ml")):
        try:
            described = yaml.safe_load(_text(path))
        except yaml.YAMLError as error:
            raise BadData(f"{path} is not YAML: {error}") from None
        if isinstance(described, dict) and "names" in described:
            return path, described
    for path in sorted([*folder.rglob("classes.txt"), *folder.rglob("obj.names")]):
        return path, {"names": _text(path).split()}
    raise BadData(f"{folder} has no train/SET/labels.json, and no data.yaml or classes.txt that names its classes")


def _values(path: Path, names: object) -> dict[str, int]:
    """The value of each class number."""
    pairs = list(names.items() if isinstance(names, dict) else enumerate(names if isinstance(names, list) else [names]))
    for _, name in pairs:
        if str(name) not in tuple("123456"):
            raise BadData(f"{path} has the class {name!r}, and the classes must be named 1 to 6")
    return {str(number): int(str(name)) for number, name in pairs}


def _held_back(folder: Path, described: dict[str, object]) -> list[Path]:
    """The folders of `val` and `test`. Roboflow starts them with a `../` that is not there."""

    def places(key: str) -> set[Path]:
        given = described.get(key) or []
        names = [str(name).replace("\\", "/") for name in (given if isinstance(given, list) else [given])]
        return {folder / name.removeprefix("../") for name in names}

    return [place for place in places("val") | places("test") if not any(map(place.__eq__, places("train")))]


def _label_file(picture: Path) -> Path:
    parts = list(picture.with_suffix(".txt").parts)
    if "images" in parts and not Path(*parts).exists():
        parts[len(parts) - 1 - parts[::-1].index("images")] = "labels"
    return Path(*parts)


def _label(line: str, values: dict[str, int], where: str) -> Label:
    number, *words = line.split()
    if number not in values:
        raise BadData(f"{where}: the class number {number} is not one of {', '.join(values)}")
    try:
        box = [float(word) for word in words]
    except ValueError:
        box = []
    if len(box) >= 6 and len(box) % 2 == 0:  # an outline, or a turned box
        xs, ys = box[::2], box[1::2]
        box = [(min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys)]
    if len(box) != 4 or not all(math.isfinite(share) and 0 <= share <= 1.05 for share in box) or 0 in box[2:]:
        raise BadData(f"{where}: a class number must be followed by x, y, width and height, each from 0 to 1")
    return values[number], box


def labels(folder: Path) -> dict[Path, list[Label]]:
    """The dice in each picture to train on. As in Ultralytics, a picture without labels has no dice."""
    path, described = _description(folder)
    values, held_back, found = _values(path, described["names"]), _held_back(folder, described), {}
    for picture in pictures_in(folder):
        if not any(map(picture.is_relative_to, held_back)):
            file = _label_file(picture)
            lines = enumerate(_text(file).splitlines() if file.exists() else [], 1)
            found[picture] = [_label(line, values, f"{file}, line {row}") for row, line in lines if line.strip()]
    if not any(found.values()):
        raise BadData(f"{folder} has no labelled pictures to train on: images/NAME.jpg needs labels/NAME.txt")
    return found
