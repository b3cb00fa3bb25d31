"""Labelled photos as people's tools save them. This needs none of the training libraries."""

import json

import cv2
import numpy as np
import pytest

from models.training.photos import Data
from models.training.yolo_folder import BadData
from tests.support import python

NAMES = "names: ['1', '2', '3', '4', '5', '6']\n"
LINE = "4 0.5 0.25 0.2 0.1\n"  # a 5
JPEG = cv2.imencode(".jpg", np.full((200, 100, 3), 99, np.uint8))[1].tobytes()


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def plain(description=NAMES, line=LINE):
    return {"data.yaml": description, "images/a.jpg": JPEG, "labels/a.txt": line}


def dice_in(path):
    (photos,) = Data((path,)).labelled()
    return [(photo.values, photo.boxes.round().tolist()) for photo in photos]


SAVED = {
    "plainly": plain(),
    "by Ultralytics": {
        "dice.yaml": "path: /elsewhere\ntrain: images/train\nval: images/val\nnames:\n  0: 1\n  4: 5\n",
        **{f"images/{part}/a.jpg": JPEG for part in ("train", "val")},
        **{f"labels/{part}/a.txt": LINE for part in ("train", "val")},
    },
    "by Roboflow": {
        "data.yaml": f"train: ../train/images\nval: ../valid/images\ntest: ../test/images\n{NAMES}",
        **{f"{part}/images/a.rf.1.jpg": JPEG for part in ("train", "valid", "test")},
        **{f"{part}/labels/a.rf.1.txt": LINE for part in ("train", "valid", "test")},
    },
    "by labelImg": {"classes.txt": "5\n2\n", "Blå terning.JPG": JPEG, "Blå terning.txt": "0 0.5 0.25 0.2 0.1"},
    "by CVAT": {"obj.names": "1\n2\n3\n4\n5\n6\n", "obj_train_data/a.jpg": JPEG, "obj_train_data/a.txt": LINE},
    "with one folder for both": plain(f"train: images\nval: images\n{NAMES}"),
    "by Notepad": plain("\ufeff" + NAMES.replace("\n", "\r\n"), "\ufeff" + LINE.replace("\n", " \r\n\r\n")),
    "on a Mac": plain() | {"images/._a.jpg": b"\0\5", "._data.yaml": b"\0\5\xff", ".DS_Store": b"\0"},
    "as an outline": plain(line="4\t0.4 0.2 0.6 0.2 0.6 0.3 0.4 0.3"),
    "in the older layout": {
        "train/one/a.jpg": JPEG,
        "train/one/SOURCE.json": '{"box_means": "whole die"}',
        "train/one/labels.json": json.dumps([{"file": "a.jpg", "dice": [{"value": 5, "box": [0.5, 0.25, 0.2, 0.1]}]}]),
    },
}


@pytest.mark.parametrize("how", SAVED)
def test_a_die_is_the_same_however_it_was_saved(tmp_path, how):
    assert dice_in(folder_of(tmp_path / "images" / "set", SAVED[how])) == [([5], [[40, 40, 60, 60]])]


def test_a_picture_without_labels_has_no_dice(tmp_path):
    assert dice_in(folder_of(tmp_path, plain() | {"images/b.jpg": JPEG}))[1] == ([], [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"images/a.jpg": JPEG}, "no data.yaml"),
        (plain("names: [one, two]"), "'one', and the classes must be named 1 to 6"),
        (plain("names: [1, 2"), "not YAML"),
        (plain(NAMES.encode("utf-16")), "not saved as UTF-8"),
        (plain(line="\n6 0.5 0.5 0.1 0.1"), "a.txt, line 2: the class number 6"),
        (plain(line="1 50 50 20 20"), "each from 0 to 1"),
        (plain(line="1 0,5 0,5 0,1 0,1"), "line 1"),
        (plain(line="1 0.5 0.5 0 0.1"), "line 1"),
        (plain(line=""), "no labelled pictures"),
        (plain() | {"images/a.jpg": b"text"}, "a.jpg: this is not a picture"),
        ({"train/one/labels.json": "[]"}, "SOURCE.json"),
    ],
)
def test_bad_data_is_named(tmp_path, files, cause):
    with pytest.raises(BadData, match=cause):
        dice_in(folder_of(tmp_path, files))


def test_a_set_is_held_out_by_its_name(tmp_path):
    folders = tuple(folder_of(tmp_path / name, plain()) for name in "ab")
    assert Data(folders, ("a",)).sets() == [tmp_path / "b"]
    with pytest.raises(BadData, match="no set named c"):
        Data(folders, ("c",)).sets()


def test_the_command_refuses_bad_data_before_it_loads_torch(tmp_path):
    result = python("-m", "models.training", folder_of(tmp_path, plain(line="")), "--out", tmp_path / "new")
    assert (result.returncode, "no labelled pictures" in result.stderr) == (2, True)
    assert not (tmp_path / "new").exists()
